//! The limit on an agent's tools: presets, the strip of rounds, and the warning.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use loopwright::model::{Node, OnLimit, ToolLimit, Whole, template};

use crate::{
    forms::{self, Lens, field, side_by_side, slider},
    widgets::{icon, keyed, lucide, steady, words::counted},
};

/// A job, the rounds that suit it, and the number that a click sets.
const PRESETS: [(&str, RangeInclusive<i64>, i64); 6] = [
    ("Classifier", 0..=0, 0),
    ("Simple lookup", 5..=10, 8),
    ("Start here", 15..=15, 15),
    ("Investigation", 15..=30, 25),
    ("Trial and error", 30..=50, 40),
    ("Autonomous", 50..=100, 75),
];
const MOST_TICKS: u64 = 50;

pub fn section(node: Lens<Node>) -> AnyView {
    let rounds = field!(node, max_tool_iterations, "Max tool rounds").into_number();
    let range = slider(rounds.lens, "Tool rounds slider", 100);
    let calls = field!(node, max_tool_calls, "Max tool calls")
        .live_placeholder(move || format!("{} (3 a round)", node.get().call_limit()));
    let warn_at =
        field!(node, warn_at, "Warn at (% of limit)").into_number().placeholder("80").via(
            |share| share.map(|share| (share * 1e6).round() / 1e4),
            |share, percent| *share = percent.map(|percent| percent / 100.0),
        );
    let message = field!(node, iteration_warning_message, "Warning message")
        .placeholder(Node::DEFAULT_WARNING);
    let endings =
        [(OnLimit::Continue, "Must answer"), (OnLimit::Error, "Fails"), (OnLimit::End, "Run ends")];
    let ending = move || match node.get().on_limit {
        OnLimit::Continue => "The tools are taken away, and the model answers from what it has.",
        OnLimit::Error => {
            "Asking for more fails this node, which takes its failure edge if it has one."
        }
        OnLimit::End => "Asking for more ends the whole run as incomplete.",
    };
    forms::section(
        "Tool limit",
        [
            side_by_side(rounds.input(true), calls.number()),
            range,
            presets(node),
            keyed(move || node.get().first_limit(), strip),
            message.prompt(&Node::WARNING_PLACEHOLDERS),
            keyed(move || warning_preview(&node.get()), |text| text.map(bubble).into_any()),
            warn_at.input(false),
            field!(node, on_limit, "At the limit")
                .live_hint(move || ending().to_owned())
                .segments(&endings),
        ],
    )
}

fn presets(node: Lens<Node>) -> AnyView {
    let current = steady(move || {
        let rounds = node.get().max_tool_iterations.0;
        PRESETS.iter().position(|(_, range, _)| range.contains(&rounds))
    });
    let preset =
        |(index, (job, range, rounds)): (usize, (&'static str, RangeInclusive<i64>, i64))| {
            let (least, most) = range.into_inner();
            view! {
                <button
                    type="button"
                    aria-pressed=move || (current.get() == Some(index)).to_string()
                    on:click=move |_| node.update(|node| node.max_tool_iterations = Whole(rounds))
                >
                    <span>{job}</span>
                    " "
                    <strong>
                        {if least == most {
                            least.to_string()
                        } else {
                            format!("{least}–{most}")
                        }}
                    </strong>
                </button>
            }
        };
    let presets = PRESETS.into_iter().enumerate().map(preset).collect_view();
    view! {
        <div class="presets" role="group" aria-label="Presets">
            {presets}
        </div>
    }
    .into_any()
}

fn strip(ToolLimit { unit, most: limit, mark }: ToolLimit) -> AnyView {
    if limit == 0 {
        return view! { <p class="hint">"It answers at once, and calls no tools."</p> }.into_any();
    }
    let ticks = limit.min(MOST_TICKS);
    let marked = mark.saturating_mul(ticks).div_ceil(limit);
    let tick = |tick| {
        let is_late = mark > 0 && tick > marked;
        view! { <i class:late=is_late class:mark=tick == marked></i> }
    };
    let warning =
        if mark == 0 { "No warning".to_owned() } else { format!("Warns after {unit} {mark}") };
    view! {
        <figure class="strip">
            <div class="ticks" aria-hidden="true">
                {(1..=ticks).map(tick).collect_view()}
            </div>
            <figcaption>
                <span>{icon(lucide::LuBell)}{warning}</span>
                <span>
                    {icon(lucide::LuOctagonX)}"Stops after "{counted(limit as usize, unit)}
                </span>
            </figcaption>
        </figure>
    }
    .into_any()
}

/// The warning as it goes out at its mark.
fn warning_preview(node: &Node) -> Option<String> {
    let limit = node.first_limit();
    let value = |path: &str| limit.fill(path).unwrap_or_else(|| super::preview::stand_in(path));
    (limit.mark > 0).then(|| template::render(node.warning_message(), value))
}

fn bubble(text: String) -> AnyView {
    super::preview::message("The model is told", text)
}
