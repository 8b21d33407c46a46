//! The one wrapper around every tool call.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Attempt, Need, Question, ToolReply, Topic,
    books::count,
    scene::{Failure, Scene},
    sorting::{Sorted, sort},
    values::start_of,
};
use crate::{
    compile::{compact, problem_with, say, show, write_compact, write_quoted},
    model::{Effect, Name, Object, OnError, Tool},
    rehearse::Event,
    types,
};

const LONGEST_MESSAGE: u64 = 500;

/// What comes of a call.
pub(super) enum Envelope {
    Value(Value),
    Error(String),
    /// An error after which a model might make up the data.
    Unavailable(String),
    /// An error that a tool step may carry on from.
    Excused(String),
    /// An error that fails the node.
    Fatal(String),
}

impl Envelope {
    /// `{ok, error, value}`, with a long value cut.
    pub fn as_seen(&self, most_chars: Option<u64>) -> String {
        let mut json = String::with_capacity(64);
        match self {
            Self::Value(value) => {
                json += r#"{"ok":true,"error":"","value":"#;
                let shorter = most_chars.and_then(|most| cut(value, most));
                write_compact(shorter.as_ref().unwrap_or(value), &mut json);
            }
            Self::Unavailable(error) => {
                return Self::Error(say("call.no_invention", &[("error", error)])).as_seen(None);
            }
            Self::Error(error) | Self::Excused(error) | Self::Fatal(error) => {
                json += r#"{"ok":false,"error":"#;
                write_quoted(error, &mut json);
                json += r#","value":null"#;
            }
        }
        json + "}"
    }
}

fn cut(value: &Value, most_chars: u64) -> Option<Value> {
    let text = show(value);
    let start = start_of(&text, most_chars)?;
    let (shown, length) = (most_chars.to_string(), text.chars().count().to_string());
    Some(say("history.cut", &[("start", start), ("shown", &shown), ("length", &length)]).into())
}

pub(super) fn refuse(scene: &Scene, message: String) -> Envelope {
    scene.notice("refused_call", message.clone());
    Envelope::Error(message)
}

pub(super) fn check_arguments(
    scene: &Scene,
    tool: &str,
    parameters: &Object,
    arguments: &Value,
) -> Result<(), Envelope> {
    let Some(problem) = problem_with(arguments, parameters, "") else {
        return Ok(());
    };
    Err(refuse(scene, say("call.invalid", &[("tool", tool), ("problem", &problem)])))
}

pub(super) async fn call_tool(
    scene: &Scene<'_>,
    called: &Name,
    given: &Object,
) -> Result<Envelope, Failure> {
    let (mut name, mut retry, mut approved) = (called, 0, Value::Null);
    loop {
        let tool = &scene.checked.workflow().tools[name];
        let mut arguments = given.clone();
        let mut overlay = tool.retry_with.iter().take(retry.try_into().unwrap_or(usize::MAX));
        if let Some(overlay) = overlay.next_back() {
            arguments.extend(overlay.clone());
        }
        let mut arguments = Value::Object(arguments);
        if let Err(refused) = check_arguments(scene, name, &tool.parameters, &arguments) {
            return Ok(refused);
        }
        if tool.asks_approval() && !types::same_value(&approved, &arguments) {
            approved = arguments.clone();
            if let Err(denied) = ask_approval(scene, name, &approved).await {
                return Ok(denied);
            }
        }

        let number = retry + 1;
        let arguments = arguments.as_object_mut().map_or_default(std::mem::take);
        match attempt(scene, tool, Attempt { tool: name.clone(), arguments, number }).await? {
            Sorted::Good(value) => {
                if retry > 0 {
                    let values = [("tool", &**name), ("attempt", &number.to_string())];
                    scene.notice("degraded_tool", say("notice.tool_retried", &values));
                }
                return Ok(Envelope::Value(value));
            }
            Sorted::Declined(message) => {
                let message = start_of(&message, LONGEST_MESSAGE).unwrap_or(&message);
                let error = say("call.declined", &[("tool", called), ("message", message)]);
                return Ok(give_up(scene, called, "declined_call", error).await);
            }
            Sorted::Unknown { message: error, .. } => {
                return Ok(match give_up(scene, called, "degraded_tool", error.clone()).await {
                    // Not even `return_none` hides that something may have happened.
                    Envelope::Excused(_) => Envelope::Excused(error),
                    envelope => envelope,
                });
            }
            Sorted::Broken { retry_after, .. } if retry < tool.retry_limit() => {
                scene.wait(tool.wait(retry, retry_after))?;
                retry += 1;
            }
            Sorted::Broken { cause, .. } => {
                let Some(fallback) = &tool.fallback else {
                    let error = say("call.unavailable", &[("tool", called), ("cause", &cause)]);
                    return Ok(match give_up(scene, called, "degraded_tool", error).await {
                        Envelope::Error(error) => Envelope::Unavailable(error),
                        envelope => envelope,
                    });
                };
                let message =
                    say("notice.tool_fallback", &[("tool", name), ("fallback", fallback)]);
                scene.notice("degraded_tool", message);
                (name, retry, approved) = (fallback, 0, Value::Null);
            }
        }
    }
}

async fn attempt(scene: &Scene<'_>, tool: &Tool, attempt: Attempt) -> Result<Sorted, Failure> {
    scene.take_step(0).await;
    let seconds = scene.seconds_allowed(tool.timeout_seconds.0)?;
    let attempt = Arc::new(attempt);
    let reply = scene.ask_within(seconds, |slot| Need::Tool(attempt.clone(), slot)).await;
    count(&mut scene.books().attempts, &attempt.tool, 1);
    let sorted = match &reply {
        // The answer lies elsewhere, or a gateway gave up waiting for it.
        Some(ToolReply::Sent { status: status @ (303 | 504), .. })
            if tool.effect != Effect::Read =>
        {
            let cause = say("broken.status", &[("status", &status.to_string())]);
            let message = say("call.no_answer", &[("tool", &attempt.tool), ("cause", &cause)]);
            Sorted::Unknown { cause, message }
        }
        Some(reply) => sort(reply, &tool.returns),
        None if tool.effect == Effect::Read => Sorted::broken("broken.timeout"),
        None => {
            let values = [("tool", &*attempt.tool), ("seconds", &seconds.to_string())];
            let message = say("call.outcome_unknown", &values);
            Sorted::Unknown { cause: say("broken.timeout", &[]), message }
        }
    };
    let was_cut_short = reply.is_none() && seconds < tool.timeout_seconds.0;
    scene.record(|| Event::Attempt { attempt, reply, problem: sorted.problem() });
    if !was_cut_short {
        return Ok(sorted);
    }
    if let Sorted::Unknown { message, .. } = sorted {
        scene.notice("degraded_tool", message);
    }
    Err(scene.out_of_time())
}

fn question(scene: &Scene, topic: Topic, text: String, choices: &[&str]) -> Question {
    let choice = |&name: &&str| (name.into(), say(&format!("choice.{name}"), &[]));
    Question { node: scene.id.clone(), topic, text, choices: choices.iter().map(choice).collect() }
}

async fn ask_approval(scene: &Scene<'_>, tool: &Name, arguments: &Value) -> Result<(), Envelope> {
    let values = [("node", scene.title()), ("tool", tool), ("arguments", &compact(arguments))];
    let (topic, text) = (Topic::Approval { tool: tool.clone() }, say("question.approval", &values));
    let decision = scene.ask_person(question(scene, topic, text, &["approve", "deny"])).await;
    if &*decision.choice == "approve" {
        return Ok(());
    }
    let key = if decision.reason.is_empty() { "call.denied" } else { "call.denied_because" };
    Err(refuse(scene, say(key, &[("tool", tool), ("reason", &decision.reason)])))
}

async fn give_up(scene: &Scene<'_>, tool: &Name, kind: &'static str, error: String) -> Envelope {
    scene.notice(kind, error.clone());
    match scene.checked.workflow().tools[tool].on_error {
        OnError::ReturnError => Envelope::Error(error),
        OnError::Raise => Envelope::Fatal(error),
        OnError::ReturnNone => Envelope::Excused(String::new()),
        OnError::AskPerson => {
            let text = say("question.tool_error", &[("error", &error), ("node", scene.title())]);
            let topic = Topic::ToolError { tool: tool.clone() };
            let asked = question(scene, topic, text, &["value", "error", "fail"]);
            let decision = scene.ask_person(asked).await;
            match &*decision.choice {
                "value" => {
                    scene.notice("degraded_tool", say("notice.value_supplied", &[("tool", tool)]));
                    Envelope::Value(decision.value)
                }
                "error" => Envelope::Error(error),
                _ => Envelope::Fatal(error),
            }
        }
    }
}
