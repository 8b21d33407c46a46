//! The run on the canvas: where it is, where it has been, and what it has used up.

use leptos::prelude::*;
use loopwright::{
    model::{Name, Node, Status},
    rehearse::{Event, Presence},
};

use super::Show;
use crate::{
    state::{Highlight, Tone},
    widgets::{effect, memo},
};

pub(super) fn tone_of(status: Status) -> Tone {
    match status {
        Status::Answered => Tone::Good,
        Status::Incomplete | Status::Paused => Tone::Warning,
        Status::Failed => Tone::Error,
    }
}

pub fn follow(show: Show) {
    let editor = show.editor;
    effect(move || {
        // An edit puts the lights out.
        editor.workflow.track();
        editor.light_up(highlight(show));
    });
    on_cleanup(move || editor.clear_highlight());

    let active = memo(move || show.moment().map(|moment| moment.node));
    effect(move || {
        let Some(id) = active.get() else { return };
        if let Some(card) = editor.scene.read_untracked().bounds_of(&[id], &[]) {
            editor.fly(|camera| camera.revealing(card));
        }
    });
}

fn highlight(show: Show) -> Highlight {
    let (take, snapshot) = (show.take.get(), show.snapshot.get());
    let workflow = take.stage.checked.workflow();
    let mut lit = Highlight::default();
    for (id, presence) in &snapshot.nodes {
        let tone = if presence.has_failed { Tone::Error } else { Tone::Good };
        lit.nodes.insert(id.clone(), (tone, tag(&workflow.nodes[id], presence).join(" · ")));
    }
    for (&edge, &taken) in &snapshot.takes {
        let light = match workflow.edges[edge].max_times.map(|cap| cap.count()) {
            Some(cap) if taken >= cap => (Tone::Warning, format!("{taken} of {cap}, spent")),
            Some(cap) => (Tone::Good, format!("{taken} of {cap} used")),
            None => (Tone::Good, String::new()),
        };
        lit.edges.insert(edge, light);
    }
    let mut single_out = |id: &Name, tone, word: &str| {
        let presence = snapshot.nodes.get(id).copied().unwrap_or_default();
        let words = [vec![word.to_owned()], tag(&workflow.nodes[id], &presence)].concat();
        lit.nodes.insert(id.clone(), (tone, words.join(" · ")));
    };
    let outcome = &take.rehearsal.books.outcome;
    match show.moment() {
        Some(moment) if matches!(moment.event, Event::Warned { .. }) => {
            single_out(&moment.node, Tone::Warning, "warned");
        }
        Some(moment) => single_out(&moment.node, Tone::Accent, "now"),
        None => single_out(&outcome.node, tone_of(outcome.status), outcome.status.key()),
    }
    lit
}

fn tag(node: &Node, &Presence { visits, counters, has_failed }: &Presence) -> Vec<String> {
    let most = node.round_limit();
    let rounds = format!("round {} of {most}", counters.rounds.min(most));
    let words = [
        has_failed.then(|| "stopped".to_owned()),
        (visits > 1).then(|| format!("{visits}×")),
        (counters.rounds > 0).then_some(rounds),
    ];
    words.into_iter().flatten().collect()
}
