//! Two versions compared: in words here, and drawn over each other on the canvas.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    canvas::{Selection, with_positions},
    diff::{Change, ChangeKind, Diff, diff},
    edit::Edit,
    model::{Edge, Name, Owner, Workflow},
};

use super::header;
use crate::{
    browser,
    forms::section,
    panels::Side,
    state::{Editor, Highlight, Tone},
    widgets::{button, empty_state, icon, lucide, paged, words::counted},
};

pub struct Comparison {
    caption: String,
    diff: Diff,
    /// The newer version, with what the older had and it has not.
    both: Workflow,
}

impl Comparison {
    /// Changes are re-addressed, so that their owners are in `both`.
    fn new(caption: String, old: Workflow, new: Workflow) -> Self {
        let mut diff = diff(&old, &new);
        let (old, mut both) = (diff.old.clone(), new);
        for Change { owner, .. } in
            diff.changes.iter_mut().filter(|change| change.kind == ChangeKind::Removed)
        {
            match owner {
                Owner::Node(id) => {
                    Edit::PutNode(id.clone(), old.nodes[&*id].clone()).apply(&mut both);
                    Edit::Move(
                        old.layout.get(&*id).map(|&at| (id.clone(), at)).into_iter().collect(),
                    )
                    .apply(&mut both);
                }
                Owner::Edge(index) => {
                    let edge = Edge::clone(&old.edges[*index]);
                    *index = both.edges.len();
                    Edit::AddEdge(edge).apply(&mut both);
                }
                _ => {}
            }
        }
        Self { caption, diff, both: with_positions(both) }
    }

    fn highlight(&self) -> Highlight {
        let mut highlight = Highlight::default();
        for Change { kind, owner, .. } in &self.diff.changes {
            let (tone, word) = look(*kind);
            match owner {
                Owner::Node(id) => _ = highlight.nodes.insert(id.clone(), (tone, word.to_owned())),
                Owner::Edge(index) => _ = highlight.edges.insert(*index, (tone, word.to_owned())),
                _ => {}
            }
        }
        highlight
    }
}

fn look(kind: ChangeKind) -> (Tone, &'static str) {
    match kind {
        ChangeKind::Added => (Tone::Good, "added"),
        ChangeKind::Removed => (Tone::Error, "removed"),
        ChangeKind::Changed => (Tone::Warning, "changed"),
    }
}

impl Editor {
    pub fn compare(self, caption: String, old: Workflow, new: Workflow) {
        let comparison = Comparison::new(caption, old, new);
        self.announce(format!("Comparison: {}", counted(comparison.diff.changes.len(), "change")));
        self.select(Selection::default());
        self.with_board(|board| board.show(&comparison.both));
        self.light_up(comparison.highlight());
        self.comparison.set(Some(Arc::new(comparison)));
        self.show_panel(Side::Right);
        self.fit();
        browser::after_render(|| _ = browser::find(".inspector-head button").map(|it| it.focus()));
    }

    pub fn stop_comparing(self) {
        if self.comparison.with_untracked(Option::is_some) {
            self.comparison.set(None);
            self.with_board(|board| board.show(&self.workflow.get_untracked()));
            self.clear_highlight();
        }
    }
}

pub fn changes(editor: Editor, comparison: Arc<Comparison>) -> AnyView {
    let Comparison { caption, diff, .. } = &*comparison;
    let count = diff.changes.len();
    let caption = view! { <p class="hint">{caption.clone()}</p> }.into_any();
    let worst_case = diff.worst_case.clone().map(
        |sentence| view! { <p class="summary">{icon(lucide::LuGauge)}<span>{sentence}</span></p> },
    );
    let same = diff
        .is_empty()
        .then(|| empty_state(lucide::LuCheck, "No differences", "The two versions are the same."));
    let row = move |index: usize| {
        let Change { kind, owner, sentence } = comparison.diff.changes[index].clone();
        let (nodes, edges): (Vec<Name>, Vec<usize>) = match owner {
            Owner::Node(id) => (vec![id], vec![]),
            Owner::Edge(index) => (vec![], vec![index]),
            _ => Default::default(),
        };
        let symbol = match kind {
            ChangeKind::Added => lucide::LuPlus,
            ChangeKind::Removed => lucide::LuMinus,
            ChangeKind::Changed => lucide::LuPenLine,
        };
        view! {
            <button
                type="button"
                class="row wrapping"
                on:click=move |_| editor.fly_to(&nodes, &edges)
            >
                <span class="toned" data-tone=look(kind).0.name()>
                    {icon(symbol)}
                </span>
                <span>{sentence}</span>
            </button>
        }
        .into_any()
    };
    let done = button("small primary", None, "Done", move || editor.stop_comparing());
    (
        header::header(icon(lucide::LuGitCompare), "Comparison", done),
        section("", [caption, worst_case.into_any(), same.into_any(), paged(move || count, row)]),
    )
        .into_any()
}
