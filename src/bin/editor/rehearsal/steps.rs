//! A run's moments, one to a row.

use leptos::prelude::*;
use loopwright::rehearse::{Event, ModelReply, Moment};

use super::{Show, lights::tone_of, state::Shared, take::Take};
use crate::{
    browser,
    state::Tone,
    widgets::{Icon, button, effect, icon, keyed, kind_chip, lucide},
};

/// Only the stretch of this many that holds the present moment is in the page.
const STRETCH: usize = 150;

pub fn steps(show: Show) -> AnyView {
    effect(move || {
        show.position.track();
        show.take.track();
        browser::after_render(|| browser::scroll_to(".steps [aria-current]"));
    });
    let stretch = move |(take, first): (Shared<Take>, usize)| {
        let (end, count) = (first + STRETCH, take.rehearsal.trace.len() + 1);
        let jump =
            |label: &str, to| button("quiet small", None, label, move || show.rehearsing.go_to(to));
        let indices: Vec<_> = (first..end.min(count)).collect();
        let rows = rows(show, &take, &indices, 0);
        let earlier = (first > 0).then(|| jump("Earlier steps", first - 1));
        (earlier, rows, (end < count).then(|| jump("Later steps", end))).into_any()
    };
    let shown = move || (show.take.get(), show.position.get() / STRETCH * STRETCH);
    view! {
        <div class="steps" role="group" aria-label="Steps">
            {keyed(shown, stretch)}
        </div>
    }
    .into_any()
}

/// The branches of a fork stand side by side. `depth` numbers of their place are shared already.
fn rows(show: Show, take: &Take, indices: &[usize], depth: usize) -> AnyView {
    let place = |&index: &usize| take.rehearsal.trace.get(index)?.branch.get(depth..depth + 2);
    let column = |indices: &[usize]| {
        let name = take.stage.moment_in_words(&take.rehearsal.trace[indices[0]]);
        let rows = rows(show, take, indices, depth + 2);
        view! {
            <div class="branch" role="group" aria-label=name>
                {rows}
            </div>
        }
        .into_any()
    };
    let part = |indices: &[usize]| {
        if place(&indices[0]).is_none() {
            return row(show, take, indices[0]);
        }
        let columns: Vec<_> = indices.chunk_by(|a, b| place(a) == place(b)).map(column).collect();
        view! { <div class="branches">{columns}</div> }.into_any()
    };
    let parts = indices.chunk_by(|a, b| place(a).is_some() && place(b).is_some());
    parts.map(part).collect::<Vec<_>>().into_any()
}

fn row(show: Show, take: &Take, index: usize) -> AnyView {
    let (stage, outcome) = (&take.stage, &take.rehearsal.books.outcome);
    let toned = |(symbol, tone): (Icon, Option<Tone>)| {
        view! {
            <span class="toned" data-tone=tone.map(Tone::name)>
                {icon(symbol)}
            </span>
        }
        .into_any()
    };
    let (depth, symbol, words) = match take.rehearsal.trace.get(index) {
        None => {
            let flag = toned((lucide::LuFlag, Some(tone_of(outcome.status))));
            (0, flag, stage.outcome_in_words(outcome))
        }
        Some(moment) => {
            let kind = stage.checked.steps()[&moment.node].node.kind;
            let is_worker = u8::from(kind == loopwright::model::Kind::Worker);
            let (depth, symbol) = match moment.event {
                Event::Entered { .. } | Event::Delegated { .. } => (is_worker, kind_chip(kind)),
                Event::Branched { .. } | Event::Arrived { .. } => (0, kind_chip(kind)),
                _ => (is_worker + 1, toned(look_of(moment))),
            };
            (depth, symbol, stage.moment_in_words(moment))
        }
    };
    view! {
        <button
            type="button"
            class="row"
            data-depth=depth
            class:ahead=move || { index > show.position.get() }
            aria-current=move || (index == show.position.get()).then_some("step")
            tabindex=move || if index == show.position.get() { 0 } else { -1 }
            on:click=move |_| show.rehearsing.go_to(index)
            on:keydown=move |key| walk(show, &key)
        >
            {symbol}
            <span class="name">{words}</span>
        </button>
    }
    .into_any()
}

fn walk(show: Show, key: &web_sys::KeyboardEvent) {
    let position = show.position.get_untracked();
    show.rehearsing.go_to(match key.key().as_str() {
        "ArrowDown" => position + 1,
        "ArrowUp" => position.saturating_sub(1),
        _ => return,
    });
    key.prevent_default();
    key.stop_propagation();
    browser::after_render(|| _ = browser::find(".steps [aria-current]").map(|row| row.focus()));
}

fn look_of(moment: &Moment) -> (Icon, Option<Tone>) {
    match &moment.event {
        Event::Model { reply: Some(ModelReply::Said(_)), .. } => (lucide::LuMessageSquare, None),
        Event::Attempt { problem: None, .. } => (lucide::LuWrench, None),
        Event::Model { .. } | Event::Attempt { .. } | Event::Failed { .. } => {
            (lucide::LuCircleX, Some(Tone::Error))
        }
        Event::Warned { .. } => (lucide::LuBell, Some(Tone::Warning)),
        Event::Rejected { .. } | Event::Noticed { .. } => {
            (lucide::LuTriangleAlert, Some(Tone::Warning))
        }
        Event::Waited { .. } => (lucide::LuTimer, None),
        Event::Asked { .. } | Event::Decided { .. } => (lucide::LuUser, None),
        Event::Wrote { .. } | Event::Appended { .. } => (lucide::LuVariable, None),
        _ => (lucide::LuCornerDownLeft, None),
    }
}
