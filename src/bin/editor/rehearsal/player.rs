//! A run with its controls: play, pause, step and scrub.

use leptos::prelude::*;
use loopwright::{model::Owner, rehearse::Usage};

use super::{Page, Show, detail::detail, lights, state::END, steps::steps, what_if::cue_list};
use crate::{
    forms::{Lens, slider},
    widgets::{
        Delay, button, effect, icon, icon_button, keyed, live, lucide, memo, when,
        words::{duration, grouped},
    },
};

/// A short run goes no slower than this, and a long one hurries to be over in time.
const SLOWEST_STEP_MS: usize = 450;
const QUICKEST_STEP_MS: usize = 40;
const LONGEST_SHOW_MS: usize = 14_000;

pub fn player(show: Show) -> AnyView {
    let rehearsing = show.rehearsing;
    keep_time(show);
    narrate(show);
    lights::follow(show);
    let save =
        move || button("small", lucide::LuBookmarkPlus, "Save as scenario", move || show.save());
    let cues =
        cue_list(show, |_| true, move |actor| show.try_out(|it| it.set_cues(actor, Vec::new())));
    view! {
        <div class="player">
            <div class="rehearsal-bar">
                {transport(show)}
                <span class="divider"></span>
                {button(
                    "small",
                    lucide::LuZap,
                    "What if…",
                    move || rehearsing.page.set(Page::WhatIf),
                )}
                {button(
                    "small",
                    lucide::LuListChecks,
                    "Script",
                    move || rehearsing.page.set(Page::Script),
                )} {when(move || show.name.read().is_none(), save)}
            </div>
            {cues}
            {failures(show)}
            <div class="panes">{steps(show)}{detail(show)}</div>
            {usage(show)}
        </div>
    }
    .into_any()
}

fn keep_time(show: Show) {
    let (rehearsing, timer) = (show.rehearsing, Delay::default());
    effect(move || {
        let (position, length) = (show.position.get(), show.length().max(1));
        if !rehearsing.is_playing.get() {
            return;
        }
        if position >= length {
            return rehearsing.go_to(END);
        }
        let pause = (LONGEST_SHOW_MS / length).clamp(QUICKEST_STEP_MS, SLOWEST_STEP_MS);
        let stride = (length * pause).div_ceil(LONGEST_SHOW_MS);
        timer.restart(pause as u32, move || {
            if rehearsing.is_playing.get_untracked() {
                rehearsing.position.set(position + stride);
            }
        });
    });
}

/// Tells a screen reader where the run stands, whenever it stands still.
fn narrate(show: Show) {
    let words = memo(move || {
        let take = (!show.rehearsing.is_playing.get()).then(|| show.take.get())?;
        let outcome = || take.stage.outcome_in_words(&take.rehearsal.books.outcome);
        Some(show.moment().map_or_else(outcome, |moment| take.stage.moment_in_words(&moment)))
    });
    effect(move || words.get().into_iter().for_each(|words| show.editor.announce(words)));
}

fn transport(show: Show) -> AnyView {
    let (rehearsing, position) = (show.rehearsing, show.position);
    let toggle = move |_| {
        if position.get() >= show.length() {
            rehearsing.position.set(0);
        }
        rehearsing.is_playing.update(|is_playing| *is_playing = !*is_playing);
    };
    let is_playing = move || rehearsing.is_playing.get();
    let scrubbed = Lens::new(
        Owner::Workflow.into(),
        move || Some(position.get() as f64),
        move |to: Option<f64>| rehearsing.go_to(to.unwrap_or_default() as usize),
    );
    view! {
        <button
            type="button"
            class="play"
            aria-label=move || if is_playing() { "Pause" } else { "Play" }
            on:click=toggle
        >
            {live(move || icon(if is_playing() { lucide::LuPause } else { lucide::LuPlay }))}
        </button>
        {icon_button(
            lucide::LuChevronLeft,
            "Step back",
            move || rehearsing.go_to(position.get().saturating_sub(1)),
        )}
        {icon_button(
            lucide::LuChevronRight,
            "Step forward",
            move || rehearsing.go_to(position.get() + 1),
        )}
        {icon_button(lucide::LuChevronLast, "Skip to the end", move || rehearsing.go_to(END))}
        {keyed(move || show.length(), move |length| slider(scrubbed, "Step", length as u32))}
    }
    .into_any()
}

/// Why the scenario on show fails, if it does.
pub(super) fn failures(show: Show) -> AnyView {
    let failures = move || {
        let take = show.take.get();
        // New expectations cannot mend a cue that had no effect.
        let can_accept = show.name.read().is_some() && take.accepted() != take.scenario;
        (take.failures.clone(), can_accept)
    };
    keyed(failures, move |(failures, can_accept)| {
        let accept = || button("small", None, "Expect this run instead", move || show.accept());
        let banner = || {
            view! {
                <div class="banner" data-tone="error" role="status">
                    {icon(lucide::LuCircleX)}
                    <p>{failures.join("\n")}</p>
                    {can_accept.then(accept)}
                </div>
            }
        };
        (!failures.is_empty()).then(banner).into_any()
    })
}

/// What the run has used so far, against the budget.
fn usage(show: Show) -> AnyView {
    let figures = move || {
        let used =
            show.moment().map_or(show.take.get().rehearsal.books.outcome.usage, |it| it.usage);
        (used, show.editor.report.read().budget.clone())
    };
    keyed(figures, |(Usage { model_calls, tool_calls, seconds }, budget)| {
        let meters = budget.map(|most| {
            let count = |label, used: u64, most: u64| {
                meter(label, grouped(&used), grouped(&most), used as f64 / most.max(1) as f64)
            };
            let share = seconds / most.seconds.max(f64::MIN_POSITIVE);
            [
                count("Model calls", model_calls, most.model_calls),
                count("Tool calls", tool_calls, most.tool_calls),
                meter("Time", duration(seconds), duration(most.seconds), share),
            ]
        });
        view! {
            <div class="usage" role="group" aria-label="Usage against the budget">
                {meters}
            </div>
        }
        .into_any()
    })
}

fn meter(label: &'static str, used: String, most: String, share: f64) -> AnyView {
    view! {
        <p>
            <span>{label}" "<strong>{used}</strong>" of "{most}</span>
            {bar(share)}
        </p>
    }
    .into_any()
}

pub(super) fn bar(share: f64) -> AnyView {
    view! {
        <span class="bar">
            <i style:width=format!("{:.1}%", share * 100.0)></i>
        </span>
    }
    .into_any()
}
