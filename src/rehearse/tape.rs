//! The replies that a rehearsal was given, so that an exported project can be given the same.

use serde_json::{Value, json};

use super::{Event, Rehearsal};
use crate::model::Workflow;

/// The inputs, then the replies of each model and tool and the decisions, each in order.
pub fn tape(rehearsal: &Rehearsal) -> Value {
    let mut tape = json!({"inputs": rehearsal.inputs, "models": {}, "tools": {}, "decisions": []});
    let mut clock = 0.0;
    for moment in &rehearsal.trace {
        let seconds = moment.usage.seconds - std::mem::replace(&mut clock, moment.usage.seconds);
        let timed = |mut reply: Value| {
            if reply.is_object() {
                reply["seconds"] = seconds.into();
            }
            reply
        };
        // Branches run in any order, so each has replies of its own.
        let queue = |name: &str| match &*moment.branch {
            [] => name.to_owned(),
            branch => format!("{name} in {branch:?}"),
        };
        let (queue, entry) = match &moment.event {
            Event::Model { reply, .. } => {
                (&mut tape["models"][queue(&moment.node)], timed(json!(reply)))
            }
            Event::Attempt { attempt, reply, .. } => {
                (&mut tape["tools"][queue(&attempt.tool)], timed(json!(reply)))
            }
            Event::Decided { decision } => (&mut tape["decisions"], json!(decision)),
            _ => continue,
        };
        match queue {
            Value::Array(entries) => entries.push(entry),
            absent => *absent = json!([entry]),
        }
    }
    tape
}

/// Which branch the limit on model calls cuts depends on real time. Where branches take turns after
/// questions, rehearsal sees the time run out at the join, and the export in mid-branch.
pub fn is_a_race(workflow: &Workflow, rehearsal: &Rehearsal) -> bool {
    let seconds = rehearsal.books.outcome.usage.seconds;
    let is_out_of_time = workflow.limits.max_seconds.is_some_and(|limit| seconds >= limit.0);
    rehearsal.trace.iter().filter(|moment| !moment.branch.is_empty()).any(|moment| {
        match moment.event {
            Event::Failed { reason, .. } => reason == "model_call_limit",
            Event::Decided { .. } => is_out_of_time,
            _ => false,
        }
    })
}
