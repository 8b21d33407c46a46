//! An agent or a worker.

use leptos::prelude::*;
use loopwright::model::{Kind, LoopMode, Node};

use super::{
    limit,
    node::{Subject, model_field, reads_field},
    preview,
};
use crate::forms::{Lens, Source, field, section, side_by_side};

pub fn sections(subject: Subject, kind: Kind) -> AnyView {
    let node = subject.node;
    let is_agent = kind == Kind::Agent;
    let system_prompt = field!(node, system_prompt, "System prompt")
        .placeholder("Who it is, and how it should work")
        .prompt(&[]);
    let instructions = if is_agent {
        [
            system_prompt,
            field!(node, prompt, "Prompt")
                .placeholder("The task. Type { to insert a variable")
                .prompt(&[]),
        ]
    } else {
        let purpose =
            field!(node, description, "Description").placeholder("What agents are told it can do");
        [purpose.paragraph(), system_prompt]
    };
    let tools = field!(node, tools, "Tools").placeholder("Add a tool").names(Source::TOOLS);
    let writes = is_agent.then(|| {
        let hint = "One text variable takes its plain answer. Anything else is asked for as JSON, and checked.";
        field!(node, writes, "Writes").placeholder("Add a variable").hint(hint).names(Source::VARIABLES)
    });
    let retries = field!(node, max_output_retries, "Answer retries").number();
    vec![
        section(
            "",
            instructions
                .into_iter()
                .chain([preview::preview(subject)])
                .chain(writes)
                .chain([tools]),
        ),
        limit::section(node),
        section("State", [reads_field(node)]),
        is_agent.then(|| looping(node)).into_any(),
        section("", [side_by_side(model_field(node), retries)]),
    ]
    .into_any()
}

fn looping(node: Lens<Node>) -> AnyView {
    let modes = [
        (None, "Not set"),
        (Some(LoopMode::Fresh), "Fresh"),
        (Some(LoopMode::Continue), "Continue"),
    ];
    let meaning = move || match node.get().loop_mode {
        Some(LoopMode::Continue) => "It keeps its conversation, and is sent only the feedback.",
        Some(LoopMode::Fresh) => "It starts a new conversation from its prompt.",
        None => "Needed only if a loop comes back here.",
    };
    section(
        "In a loop",
        [
            field!(node, loop_mode, "Loop mode")
                .live_hint(move || meaning().to_owned())
                .segments(&modes),
            field!(node, loop_feedback, "Feedback")
                .placeholder("A variable, such as routing_reason")
                .into_list()
                .names(Source::VARIABLES),
        ],
    )
}
