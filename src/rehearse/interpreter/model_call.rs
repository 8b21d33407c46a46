//! One call to a model, within the run's limits and with its retries.

use std::sync::Arc;

use super::{
    ModelReply, Need, Request, Speech,
    scene::{Failure, Scene},
};
use crate::{
    compile::{WHITESPACE, say},
    model::Model,
    rehearse::Event,
};

pub(super) async fn call_model(
    scene: &Scene<'_>,
    request: Request,
    tokens: u64,
) -> Result<Speech, Failure> {
    let workflow = scene.checked.workflow();
    let model = workflow.model_of(&scene.step.node);
    let fail = |cause: &str| {
        let values = [("node", scene.title()), ("cause", cause)];
        scene.failure("model_error", say("failure.model_error", &values))
    };
    let room = model.context_tokens.count();
    if tokens > room && model.dearest_call().is_some() {
        let values = [("tokens", &*tokens.to_string()), ("limit", &room.to_string())];
        return Err(fail(&say("model.too_large", &values)));
    }
    let made = scene.books().outcome.usage.model_calls;
    if let Some(limit) = workflow.limits.max_model_calls.filter(|limit| made >= limit.count()) {
        return Err(scene.limit_reached("model_call_limit", limit.count()));
    }
    let mut seconds = scene.seconds_allowed(model.timeout_seconds.0)?;
    scene.books().outcome.usage.model_calls += 1;
    let (request, mut retry) = (Arc::new(request), 0);
    loop {
        // Results that have become one message of text still count one by one.
        scene.take_step(request.messages.len().max(request.counters.calls as usize)).await;
        let reply = scene.ask_within(seconds, |slot| Need::Model(request.clone(), slot)).await;
        scene.record(|| Event::Model { request: request.clone(), reply: reply.clone() });
        let (cause, may_pass, asked) = match reply {
            Some(ModelReply::Said(speech)) => return Ok(without_reasoning(speech)),
            Some(ModelReply::Failed { status, retry_after }) => {
                let cause = say("model.status", &[("status", &status.to_string())]);
                (cause, matches!(status, 408 | 429 | 500..), retry_after)
            }
            None if seconds < model.timeout_seconds.0 => return Err(scene.out_of_time()),
            None => (say("model.timeout", &[]), true, None),
        };
        if !may_pass || retry >= model.retries.count() {
            return Err(fail(&cause));
        }
        scene.wait(Model::wait(retry, asked))?;
        seconds = scene.seconds_allowed(model.timeout_seconds.0)?;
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
