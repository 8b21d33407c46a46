//! Restore points, and comparing any two versions.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    edit::Edit,
    model::{Owner, Workflow},
    order::Order,
};
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser,
    forms::{Lens, text_input},
    state::Editor,
    storage::{Point, Shelf},
    widgets::{button, delete_button, empty_state, icon, keyed, live, lucide, paged, when},
};

/// A stored version, or the present one, whose key is empty.
#[derive(Clone, Default, PartialEq)]
struct Version {
    key: String,
    name: String,
}

impl Version {
    fn present() -> Self {
        Self { key: String::new(), name: "The present version".to_owned() }
    }

    fn of(point: &Point) -> Self {
        let label = if point.label.is_empty() { "Automatic" } else { &point.label };
        Self {
            key: point.key.clone(),
            name: format!("{label}, {}", browser::local_time(point.made_at)),
        }
    }
}

#[derive(Clone, Copy)]
struct Versions {
    editor: Editor,
    shelf: Shelf,
    points: RwSignal<Vec<Point>>,
    /// The other workflows in the library.
    others: RwSignal<Vec<Version>>,
    problem: RwSignal<String>,
}

impl Versions {
    fn run(self, work: impl Future<Output = Result<(), String>> + 'static) {
        spawn_local(async move { _ = self.problem.try_set(work.await.err().unwrap_or_default()) });
    }

    async fn refresh(self) -> Result<(), String> {
        let entries =
            self.shelf.entries().await.into_iter().filter(|entry| entry.id != self.shelf.open_id());
        let other = |entry: crate::storage::Entry| Version {
            key: entry.id,
            name: format!("Library: {}, {}", entry.name, browser::local_time(entry.saved_at)),
        };
        let others = entries.map(other).collect();
        let points = self.shelf.points().await;
        self.others.try_set(others);
        let mut points = points.map_err(|error| error.to_string())?;
        points.order_by_key(|point| point.label.is_empty());
        self.points.try_set(points);
        Ok(())
    }

    async fn add(self, label: String) -> Result<(), String> {
        let label = if label.trim().is_empty() { "Restore point" } else { label.trim() };
        self.shelf.add_point(label).await.map_err(|error| error.to_string())?;
        self.editor.announce(format!("Saved {label}"));
        self.refresh().await
    }

    async fn delete(self, version: Version) -> Result<(), String> {
        self.shelf.delete_point(&version.key).await.map_err(|error| error.to_string())?;
        self.editor.announce("Deleted");
        self.refresh().await
    }

    async fn load(self, version: &Version) -> Result<Workflow, String> {
        if version.key.is_empty() {
            Ok(self.editor.workflow.get_untracked())
        } else {
            self.shelf.version(&version.key).await
        }
    }

    async fn compare(self, old: Version, new: Version) -> Result<(), String> {
        let _busy = self.editor.busy_if(self.editor.is_large(), "Comparing").await;
        let (from, to) = (self.load(&old).await?, self.load(&new).await?);
        self.editor.close_dialog();
        self.editor.breathe().await;
        self.editor.compare(format!("From: {}\nTo: {}", old.name, new.name), from, to);
        Ok(())
    }

    /// The present is kept as a point of its own first, so that restoring loses nothing.
    async fn restore(self, version: Version) -> Result<(), String> {
        let _busy = self.editor.busy_if(self.editor.is_large(), "Restoring").await;
        let (id, workflow) = (self.shelf.open_id(), self.load(&version).await?);
        self.editor.breathe().await;
        self.shelf.add_point("Before restoring").await.map_err(|error| error.to_string())?;
        if self.shelf.open_id() == id {
            self.editor.close_dialog();
            self.editor.apply_in_stages(Edit::Replace(Box::new(workflow)));
            self.editor.announce(format!("Restored {}", version.name));
            self.editor.fit();
        }
        Ok(())
    }
}

fn scratch<T: crate::forms::Data>(signal: RwSignal<T>) -> Lens<T> {
    Lens::new(Owner::Workflow.into(), move || signal.get(), move |value| signal.set(value))
}

pub fn versions(editor: Editor) -> AnyView {
    let (points, others, problem) = Default::default();
    let versions = Versions { editor, shelf: expect_context(), points, others, problem };
    versions.run(versions.refresh());

    let label = RwSignal::new(String::new());
    let add = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        versions.run(versions.add(label.try_update(std::mem::take).unwrap_or_default()));
    };
    let point = move |index: usize| {
        keyed(
            move || points.read().get(index).cloned(),
            move |point| point.map(|point| row(versions, &point)).into_any(),
        )
    };
    let none = || {
        empty_state(
            lucide::LuHistory,
            "No restore points yet",
            "One is kept for every ten minutes of editing.",
        )
    };
    view! {
        <div class="stack">
            <form class="inline" on:submit=add>
                {text_input(
                    scratch(label),
                    None,
                    "Name of the restore point",
                    Arc::new(|| "Name this version".to_owned()),
                )}
                <button class="button primary">
                    {icon(lucide::LuBookmarkPlus)}"Save restore point"
                </button>
            </form>
            <div class="records">
                {paged(move || points.read().len(), point)}
                {when(move || points.read().is_empty(), none)}
            </div>
            {any_two(versions)}
            <p class="refusal" role="alert">
                {live(move || problem.get())}
            </p>
        </div>
    }
    .into_any()
}

fn row(versions: Versions, point: &Point) -> AnyView {
    let version = StoredValue::new(Version::of(point));
    let label = if point.label.is_empty() { "Automatic".to_owned() } else { point.label.clone() };
    view! {
        <div class="record" role="group" aria-label=label.clone()>
            <span class="two-lines">
                <strong>{label.clone()}</strong>
                <span>{browser::local_time(point.made_at)}</span>
            </span>
            {button(
                "small",
                lucide::LuGitCompare,
                "Compare",
                move || versions.run(versions.compare(version.get_value(), Version::present())),
            )}
            {button(
                "small",
                lucide::LuRotateCcw,
                "Restore",
                move || versions.run(versions.restore(version.get_value())),
            )}
            {delete_button(&label, move || versions.run(versions.delete(version.get_value())))}
        </div>
    }
    .into_any()
}

fn any_two(versions: Versions) -> AnyView {
    let all = move || {
        let points: Vec<Version> = versions.points.read().iter().map(Version::of).collect();
        [vec![Version::present()], points, versions.others.get()].concat()
    };
    keyed(
        move || (all().into_iter().nth(1), all().len()),
        move |(first, _)| first.map(|first| pair(versions, first, all)).into_any(),
    )
}

fn pair(
    versions: Versions,
    first: Version,
    all: impl Fn() -> Vec<Version> + Copy + Send + Sync + 'static,
) -> AnyView {
    let (old, new) = (RwSignal::new(first), RwSignal::new(Version::present()));
    let select =
        |chosen, label| scratch(chosen).select(None, label, all, |version| version.name.clone());
    view! {
        <h3>"Compare any two"</h3>
        <div class="inline">
            {select(old, "Older version")}{icon(lucide::LuArrowRight)}{select(new, "Newer version")}
            {button(
                "",
                None,
                "Compare these",
                move || versions.run(versions.compare(old.get_untracked(), new.get_untracked())),
            )}
        </div>
    }
    .into_any()
}
