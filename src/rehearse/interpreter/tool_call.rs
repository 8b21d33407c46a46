//! The one wrapper around every tool call.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Attempt, Need, Question, ToolReply, Topic,
    books::count,
    node_run::{Failure, NodeRun},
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

pub(super) fn refuse(run: &NodeRun, message: String) -> Envelope {
    run.notice("refused_call", message.clone());
    Envelope::Error(message)
}

pub(super) fn check_arguments(
    run: &NodeRun,
    tool: &str,
    parameters: &Object,
    arguments: &Value,
) -> Result<(), Envelope> {
    let Some(problem) = problem_with(arguments, parameters, "") else {
        return Ok(());
    };
    Err(refuse(run, say("call.invalid", &[("tool", tool), ("problem", &problem)])))
}

pub(super) async fn call_tool(
    run: &NodeRun<'_>,
    called: &Name,
    given: &Object,
) -> Result<Envelope, Failure> {
    let (mut name, mut retry, mut approved) = (called, 0, Value::Null);
    loop {
        let tool = &run.checked.workflow().tools[name];
        let mut arguments = given.clone();
        let mut overlay = tool.retry_with.iter().take(retry.try_into().unwrap_or(usize::MAX));
        if let Some(overlay) = overlay.next_back() {
            arguments.extend(overlay.clone());
        }
        let mut arguments = Value::Object(arguments);
        if let Err(refused) = check_arguments(run, name, &tool.parameters, &arguments) {
            return Ok(refused);
        }
        if tool.asks_approval() && !types::same_value(&approved, &arguments) {
            approved = arguments.clone();
            if let Err(denied) = ask_approval(run, name, &approved).await {
                return Ok(denied);
            }
        }

        let number = retry + 1;
        let arguments = arguments.as_object_mut().map_or_default(std::mem::take);
        match attempt(run, tool, Attempt { tool: name.clone(), arguments, number }).await? {
            Sorted::Good(value) => {
                if retry > 0 {
                    let values = [("tool", &**name), ("attempt", &number.to_string())];
                    run.notice("degraded_tool", say("notice.tool_retried", &values));
                }
                return Ok(Envelope::Value(value));
            }
            Sorted::Declined(message) => {
                let message = start_of(&message, LONGEST_MESSAGE).unwrap_or(&message);
                let error = say("call.declined", &[("tool", called), ("message", message)]);
                return Ok(give_up(run, called, "declined_call", error).await);
            }
            Sorted::Unknown { message: error, .. } => {
                return Ok(match give_up(run, called, "degraded_tool", error.clone()).await {
                    // Not even `return_none` hides that something may have happened.
                    Envelope::Excused(_) => Envelope::Excused(error),
                    envelope => envelope,
                });
            }
            Sorted::Broken { retry_after, .. } if retry < tool.retry_limit() => {
                run.wait(tool.wait(retry, retry_after))?;
                retry += 1;
            }
            Sorted::Broken { cause, .. } => {
                let Some(fallback) = &tool.fallback else {
                    let error = say("call.unavailable", &[("tool", called), ("cause", &cause)]);
                    return Ok(match give_up(run, called, "degraded_tool", error).await {
                        Envelope::Error(error) => Envelope::Unavailable(error),
                        envelope => envelope,
                    });
                };
                let message =
                    say("notice.tool_fallback", &[("tool", name), ("fallback", fallback)]);
                run.notice("degraded_tool", message);
                (name, retry, approved) = (fallback, 0, Value::Null);
            }
        }
    }
}

async fn attempt(run: &NodeRun<'_>, tool: &Tool, attempt: Attempt) -> Result<Sorted, Failure> {
    run.take_step(0).await;
    let seconds = run.seconds_allowed(tool.timeout_seconds.0)?;
    let attempt = Arc::new(attempt);
    let reply = run.ask_within(seconds, |slot| Need::Tool(attempt.clone(), slot)).await;
    count(&mut run.books().attempts, &attempt.tool, 1);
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
    run.record(|| Event::Attempt { attempt, reply, problem: sorted.problem() });
    if !was_cut_short {
        return Ok(sorted);
    }
    if let Sorted::Unknown { message, .. } = sorted {
        run.notice("degraded_tool", message);
    }
    Err(run.out_of_time())
}

fn question(run: &NodeRun, topic: Topic, text: String, choices: &[&str]) -> Question {
    let choice = |&name: &&str| (name.into(), say(&format!("choice.{name}"), &[]));
    Question { node: run.id.clone(), topic, text, choices: choices.iter().map(choice).collect() }
}

async fn ask_approval(run: &NodeRun<'_>, tool: &Name, arguments: &Value) -> Result<(), Envelope> {
    let values = [("node", run.title()), ("tool", tool), ("arguments", &compact(arguments))];
    let (topic, text) = (Topic::Approval { tool: tool.clone() }, say("question.approval", &values));
    let decision = run.ask_person(question(run, topic, text, &["approve", "deny"])).await;
    if &*decision.choice == "approve" {
        return Ok(());
    }
    let key = if decision.reason.is_empty() { "call.denied" } else { "call.denied_because" };
    Err(refuse(run, say(key, &[("tool", tool), ("reason", &decision.reason)])))
}

async fn give_up(run: &NodeRun<'_>, tool: &Name, kind: &'static str, error: String) -> Envelope {
    run.notice(kind, error.clone());
    match run.checked.workflow().tools[tool].on_error {
        OnError::ReturnError => Envelope::Error(error),
        OnError::Raise => Envelope::Fatal(error),
        OnError::ReturnNone => Envelope::Excused(String::new()),
        OnError::AskPerson => {
            let text = say("question.tool_error", &[("error", &error), ("node", run.title())]);
            let topic = Topic::ToolError { tool: tool.clone() };
            let asked = question(run, topic, text, &["value", "error", "fail"]);
            let decision = run.ask_person(asked).await;
            match &*decision.choice {
                "value" => {
                    run.notice("degraded_tool", say("notice.value_supplied", &[("tool", tool)]));
                    Envelope::Value(decision.value)
                }
                "error" => Envelope::Error(error),
                _ => Envelope::Fatal(error),
            }
        }
    }
}
