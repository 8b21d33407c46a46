//! The present moment in full, the state, and the notices so far.

use leptos::prelude::*;
use loopwright::{
    compile::{compact, show as as_text},
    model::Owner,
    order::Order,
    rehearse::{Call, Event, Message, ModelReply, Request, Speaker, ToolReply},
};

use super::{
    Show,
    runs::{mark, row},
    state::Shared,
    take::Take,
    turn::change_of_turn,
};
use crate::{
    forms::{Field, Lens},
    inspector::message,
    state::Tone,
    widgets::{keyed, lucide, paged},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Side {
    #[default]
    Step,
    State,
    Notices,
}

pub fn detail(show: Show) -> AnyView {
    let side = RwSignal::new(Side::Step);
    let lens = Lens::new(Owner::Workflow.into(), move || side.get(), move |to| side.set(to));
    let sides = [(Side::Step, "This step"), (Side::State, "State"), (Side::Notices, "Notices")];
    let content = move |(side, take, position): (Side, Shared<Take>, usize)| {
        let parts = match side {
            Side::Step => (step(&take, position), change_of_turn(show, &take, position)).into_any(),
            Side::State => state(show),
            Side::Notices => notices(show, take),
        };
        view! {
            <div class="parts" tabindex="0" role="group" aria-label="Details">
                {parts}
            </div>
        }
        .into_any()
    };
    view! {
        <div class="step-detail">
            {Field::new(lens, "", "", "Show").segments(&sides)}
            {keyed(move || (side.get(), show.take.get(), show.position.get()), content)}
        </div>
    }
    .into_any()
}

fn step(take: &Take, position: usize) -> Vec<AnyView> {
    let Some(moment) = take.rehearsal.trace.get(position) else {
        let outcome = &take.rehearsal.books.outcome;
        let parts = [
            ("Outcome", Some(take.stage.outcome_in_words(outcome))),
            ("Error", outcome.error.clone()),
            ("First notice", outcome.notices.first().map(|notice| notice.message.clone())),
            ("Last answer", outcome.answer.clone()),
        ];
        return parts.into_iter().filter_map(|(label, text)| Some(message(label, text?))).collect();
    };
    let node = &take.stage.checked.steps()[&moment.node].node;
    match &moment.event {
        Event::Entered { .. } => {
            vec![message(node.kind.label(), node.title_or(&moment.node).into())]
        }
        Event::Delegated { task } => vec![message("Task", task.clone())],
        Event::Model { request, reply } => exchange(request, reply.as_ref()),
        Event::Attempt { attempt, reply, problem } => {
            let reply = match reply {
                None => "None in time".to_owned(),
                Some(ToolReply::Raised { raised }) => format!("It raised: {raised}"),
                Some(ToolReply::Sent { status: 200, body, .. }) => as_text(body),
                Some(ToolReply::Sent { status, body, .. }) => {
                    format!("Status {status}\n{}", as_text(body))
                }
            };
            let arguments = message("Arguments", compact(&attempt.arguments.clone().into()));
            let label = if problem.is_some() { "Reply, as the log has it" } else { "Reply" };
            vec![arguments, message(label, reply)]
        }
        Event::Result { envelope, .. } => vec![message("Envelope", envelope.clone())],
        Event::Warned { message: text } => vec![message("Sent with the last result", text.clone())],
        Event::Asked { question } => {
            let choices =
                question.choices.iter().map(|(name, meaning)| format!("{name}: {meaning}"));
            let choices = choices.collect::<Vec<_>>().join("\n");
            vec![message("Question", question.text.clone()), message("Choices", choices)]
        }
        Event::Wrote { values } => {
            values.iter().map(|(name, it)| message(name, as_text(it))).collect()
        }
        Event::Appended { variable, items } => {
            items.iter().map(|it| message(format!("Added to {variable}"), as_text(it))).collect()
        }
        Event::Noticed { kind, message: text } => {
            vec![message(format!("Notice: {kind}"), text.clone())]
        }
        Event::Failed { reason, message: text } => {
            vec![message(format!("Failure: {reason}"), text.clone())]
        }
        _ => vec![message(node.title_or(&moment.node), take.stage.moment_in_words(moment))],
    }
}

/// The reply, and then exactly what the model was sent.
fn exchange(request: &std::sync::Arc<Request>, reply: Option<&ModelReply>) -> Vec<AnyView> {
    let reply = match reply {
        None => "None in time".to_owned(),
        Some(ModelReply::Failed { status, .. }) => format!("Status {status}"),
        Some(ModelReply::Said(it)) if it.text.is_empty() && it.calls.is_empty() => "Empty".into(),
        Some(ModelReply::Said(it)) => with_calls(&it.text, &it.calls),
    };
    let (sent, count) = (request.clone(), request.messages.len());
    let history = paged(move || count, move |index| as_sent(&sent.messages[index]));
    let offers = request.tools.iter().map(|tool| {
        format!("{}: {}\n{}", tool.name, tool.description, compact(&tool.parameters.clone().into()))
    });
    let offers = Some(offers.collect::<Vec<_>>().join("\n\n")).filter(|offers| !offers.is_empty());
    let system =
        (!request.system.is_empty()).then(|| message("System", request.system.to_string()));
    vec![
        message("Reply", reply),
        view! { <h3>"What the model was sent"</h3> }.into_any(),
        system.into_any(),
        history,
        message("Tools on offer", offers.unwrap_or("None".into())),
    ]
}

fn as_sent(Message { speaker, content }: &Message) -> AnyView {
    match speaker {
        Speaker::User => message("User", content.clone()),
        Speaker::Assistant { calls } => message("Assistant", with_calls(content, calls)),
        Speaker::Tool { tool, .. } => message(format!("Result of {tool}"), content.clone()),
    }
}

fn with_calls(text: &str, calls: &[Call]) -> String {
    let calls = calls.iter().map(|call| format!("{}({})", call.name, as_text(&call.arguments)));
    let text = (!text.is_empty()).then(|| text.to_owned());
    text.into_iter().chain(calls).collect::<Vec<_>>().join("\n")
}

fn state(show: Show) -> AnyView {
    let snapshot = show.snapshot.get();
    let mut names: Vec<String> = snapshot.state.keys().cloned().collect();
    names.order_by_key(|name| !snapshot.changed.contains(name));
    let count = names.len();
    let variable = move |index: usize| {
        let name = names[index].clone();
        let changed = snapshot.changed.contains(&name).then(|| view! { <em>"changed"</em> });
        let value = as_text(&snapshot.state[&name]);
        view! {
            <p class="variable">
                <span>
                    <strong>{name}</strong>
                    " "
                    {changed}
                </span>
                <span>{value}</span>
            </p>
        }
        .into_any()
    };
    if count == 0 { hint("Nothing is set yet.") } else { paged(move || count, variable) }
}

fn notices(show: Show, take: Shared<Take>) -> AnyView {
    let snapshot = show.snapshot.get();
    let count = snapshot.notices.len();
    let notice = move |index: usize| {
        let position = snapshot.notices[index];
        let words = take.stage.moment_in_words(&take.rehearsal.trace[position]);
        let symbol = mark(Tone::Warning, lucide::LuTriangleAlert, "Notice:");
        row(symbol, &words, || false, move || show.rehearsing.go_to(position))
    };
    if count == 0 {
        hint("No safeguard has had to step in so far.")
    } else {
        paged(move || count, notice)
    }
}

pub(super) fn hint(text: impl Into<String>) -> AnyView {
    view! { <p class="hint">{text.into()}</p> }.into_any()
}
