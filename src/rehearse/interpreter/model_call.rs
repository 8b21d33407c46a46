//! One call to a model, within the run's limits and with its retries.

use std::sync::Arc;

use super::{
    ModelReply, Need, Request, Speech,
    node_run::{Failure, NodeRun},
};
use crate::{
    compile::{WHITESPACE, say},
    model::Model,
    rehearse::Event,
};

pub(super) async fn call_model(
    run: &NodeRun<'_>,
    request: Request,
    tokens: u64,
) -> Result<Speech, Failure> {
    let workflow = run.checked.workflow();
    let model = workflow.model_of(&run.step.node);
    let fail = |cause: &str| {
        let values = [("node", run.title()), ("cause", cause)];
        run.failure("model_error", say("failure.model_error", &values))
    };
    let room = model.context_tokens.count();
    if tokens > room && model.dearest_call().is_some() {
        let values = [("tokens", &*tokens.to_string()), ("limit", &room.to_string())];
        return Err(fail(&say("model.too_large", &values)));
    }
    let made = run.books().outcome.usage.model_calls;
    if let Some(limit) = workflow.limits.max_model_calls.filter(|limit| made >= limit.count()) {
        return Err(run.limit_reached("model_call_limit", limit.count()));
    }
    let mut seconds = run.seconds_allowed(model.timeout_seconds.0)?;
    run.books().outcome.usage.model_calls += 1;
    let (request, mut retry) = (Arc::new(request), 0);
    loop {
        // Results that have become one message of text still count one by one.
        run.take_step(request.messages.len().max(request.counters.calls as usize)).await;
        let reply = run.ask_within(seconds, |slot| Need::Model(request.clone(), slot)).await;
        run.record(|| Event::Model { request: request.clone(), reply: reply.clone() });
        let (cause, may_pass, asked) = match reply {
            Some(ModelReply::Said(speech)) => return Ok(without_reasoning(speech)),
            Some(ModelReply::Failed { status, retry_after }) => {
                let cause = say("model.status", &[("status", &status.to_string())]);
                (cause, matches!(status, 408 | 429 | 500..), retry_after)
            }
            None if seconds < model.timeout_seconds.0 => return Err(run.out_of_time()),
            None => (say("model.timeout", &[]), true, None),
        };
        if !may_pass || retry >= model.retries.count() {
            return Err(fail(&cause));
        }
        run.wait(Model::wait(retry, asked))?;
        seconds = run.seconds_allowed(model.timeout_seconds.0)?;
        retry += 1;
    }
}

fn without_reasoning(speech: Speech) -> Speech {
    if !speech.text.trim_start_matches(WHITESPACE).starts_with("<think>") {
        return speech;
    }
    let answer = speech.text.split_once("</think>").map_or("", |(_, answer)| answer);
    Speech { text: answer.trim_start_matches(WHITESPACE).into(), ..speech }
}
