//! One visit to an agent or worker: rounds of tool calls within its limits, then an answer.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Call, Counters, Offered, Request,
    agent::delegate,
    answer,
    history::History,
    model_call::call_model,
    node_run::{Failure, NodeRun},
    offer::on_offer,
    state::Changes,
    tool_call::{Envelope, call_tool, check_arguments, refuse},
};
use crate::{
    compile::{Action, Agent, Offer, render, say, show},
    model::{Name, OnLimit, ToolLimit},
    rehearse::Event,
};

pub(super) struct Answered {
    pub text: String,
    pub writes: Changes,
}

/// One of a visit's two limits.
#[derive(Clone, Copy)]
struct Limit {
    unit: &'static str,
    most: u64,
    used: u64,
}

struct Visit<'a> {
    run: &'a NodeRun<'a>,
    agent: &'a Agent,
    history: &'a mut History,
    /// Emptied for good once the model has to answer.
    tools: Arc<[Arc<Offered>]>,
    has_warned: bool,
}

/// Whether it answers or fails, the history is left with a reply to every call.
pub(super) async fn visit(
    run: &NodeRun<'_>,
    agent: &Agent,
    history: &mut History,
) -> Result<Answered, Failure> {
    let node = &run.step.node;
    let model = run.checked.workflow().model_of(node);
    let context = model.context_tokens.count();
    let system: Arc<str> = agent.system(node, &|path| run.text_at(path)).into();
    let tools = on_offer(run, &agent.offers);
    let tools_size = tools.iter().map(|tool| tool.size).sum();
    let mut visit = Visit { run, agent, history, tools, has_warned: false };
    let mut was_trimmed = false;
    loop {
        let (has_tools, counters) = (!visit.tools.is_empty(), run.counters.get());
        let extra = system.len() as u64
            + match (model.dearest_call(), has_tools) {
                (None, _) => 0,
                (_, true) => tools_size,
                (_, false) => visit.history.size_of_labels(),
            };
        if visit.history.trim(extra, context) && !std::mem::replace(&mut was_trimmed, true) {
            let values = [("node", run.title()), ("limit", &context.to_string())];
            run.notice("trimmed_history", say("notice.trimmed_history", &values));
        }
        let (system, tools) = (system.clone(), visit.tools.clone());
        let messages = visit.history.as_sent(has_tools);
        let request = Request { node: run.id.clone(), system, messages, tools, counters };
        let tokens = visit.history.tokens_with(extra);
        let speech = call_model(run, request, tokens).await?;
        visit.history.add_reply(&speech.text, &speech.calls, has_tools);
        if has_tools && !speech.calls.is_empty() {
            visit.round(&speech.calls).await?;
            continue;
        }
        let problem = match answer::read(run, &agent.answer, &speech) {
            Ok(writes) => return Ok(Answered { text: speech.text, writes }),
            Err(problem) => problem,
        };
        let values = [("node", run.title()), ("problem", &problem)];
        if counters.output_retries >= node.max_output_retries.count() {
            return Err(run.failure("invalid_output", say("failure.invalid_output", &values)));
        }
        run.counters.update(|it| Counters { output_retries: it.output_retries + 1, ..it });
        run.record(|| Event::Rejected { problem: problem.clone() });
        visit.history.add_user(say("prompt.retry", &values));
        visit.tools = Arc::default();
    }
}

impl Visit<'_> {
    /// Rounds come first, and so win a tie.
    fn limits(&self) -> [Limit; 2] {
        let (node, used) = (&self.run.step.node, self.run.counters.get());
        [
            Limit { unit: "rounds", most: node.round_limit(), used: used.rounds },
            Limit { unit: "calls", most: node.call_limit(), used: used.calls },
        ]
    }

    async fn round(&mut self, calls: &[Call]) -> Result<(), Failure> {
        let (run, on_limit) = (self.run, self.run.step.node.on_limit);
        let mut asked = self.limits().into_iter().zip([1, calls.len() as u64]);
        if on_limit != OnLimit::Continue
            && let Some((limit, _)) = asked.find(|(limit, more)| limit.used + more > limit.most)
        {
            calls.iter().for_each(|call| self.refuse(call, limit));
            let message = limit.say("failure.tool_limit", "node", run.title());
            let ends_run = on_limit == OnLimit::End;
            return Err(Failure { ends_run, ..run.failure("tool_limit", message) });
        }
        run.counters.update(|it| Counters { rounds: it.rounds + 1, ..it });
        let mut failure = None;
        for call in calls {
            let [_, limit] = self.limits();
            if failure.is_none() && limit.used >= limit.most {
                self.refuse(call, limit);
                continue;
            }
            let cancelled = || Envelope::Error(say("call.cancelled", &[("tool", &call.name)]));
            let envelope = match failure {
                Some(_) => cancelled(),
                None => self.call(call).await.unwrap_or_else(|stopped| {
                    failure = Some(stopped);
                    cancelled()
                }),
            };
            self.reply(call, &envelope);
            if let Envelope::Fatal(error) = envelope {
                failure = Some(run.failure("tool_error", error));
            }
        }
        if let Some(failure) = failure {
            return Err(failure);
        }
        self.warn();
        if on_limit == OnLimit::Continue
            && let Some(limit) = self.limits().into_iter().find(|limit| limit.used >= limit.most)
        {
            run.notice("forced_answer", limit.say("notice.forced_answer", "node", run.title()));
            self.history.add_note(&limit.say("prompt.final", "node", run.title()));
            self.tools = Arc::default();
        }
        Ok(())
    }

    async fn call(&self, call: &Call) -> Result<Envelope, Failure> {
        let run = self.run;
        run.counters.update(|it| Counters { calls: it.calls + 1, ..it });
        run.books().outcome.usage.tool_calls += 1;
        let Some(index) = self.tools.iter().position(|tool| tool.name == call.name) else {
            let names: Vec<&str> = self.tools.iter().map(|tool| &*tool.name).collect();
            let values = [("tool", &*call.name), ("tools", &names.join(", "))];
            return Ok(refuse(run, say("call.unknown", &values)));
        };
        let Value::Object(arguments) = &call.arguments else {
            return Ok(refuse(run, say("call.unparseable", &[("tool", &call.name)])));
        };
        match &self.agent.offers[index] {
            Offer::Tool(name) => call_tool(run, name, arguments).await,
            Offer::Worker { id, .. } => {
                self.ask_worker(id, &self.tools[index], &call.arguments).await
            }
        }
    }

    async fn ask_worker(
        &self,
        id: &Name,
        offered: &Offered,
        arguments: &Value,
    ) -> Result<Envelope, Failure> {
        let name = &offered.name;
        if let Err(refused) = check_arguments(self.run, name, &offered.parameters, arguments) {
            return Ok(refused);
        }
        let run = self.run.at(id);
        let Action::Worker(worker) = &run.step.action else { unreachable!("it is a worker") };
        match delegate(&run, worker, &show(&arguments["task"])).await {
            Ok(answer) => Ok(Envelope::Value(answer.into())),
            Err(failure) if failure.ends_run => Err(failure),
            Err(Failure { reason, message, .. }) => {
                run.record(|| Event::Failed { reason, message: message.clone() });
                let error = say("call.worker_failed", &[("tool", name), ("error", &message)]);
                self.run.notice("failed_worker", error.clone());
                Ok(Envelope::Error(error))
            }
        }
    }

    fn warn(&mut self) {
        let marks = self.run.step.node.warning_marks();
        let mut limits = self.limits().into_iter().zip([marks.round, marks.call]);
        let near = limits.find(|(limit, mark)| (1..=limit.used).contains(mark));
        let Some((Limit { unit, most, used }, _)) = near.filter(|_| !self.has_warned) else {
            return;
        };
        let limit = ToolLimit { unit: unit.trim_suffix('s'), most, mark: used };
        let value = |path: &str| limit.fill(path).unwrap_or_else(|| self.run.text_at(path));
        let message = render(self.run.step.node.warning_message(), &value);
        self.history.add_note(&message);
        self.run.record(|| Event::Warned { message });
        self.has_warned = true;
    }

    fn refuse(&mut self, call: &Call, limit: Limit) {
        self.reply(call, &refuse(self.run, limit.say("call.refused", "tool", &call.name)));
    }

    fn reply(&mut self, call: &Call, envelope: &Envelope) {
        let tool = self.run.checked.workflow().tools.get(&call.name);
        let envelope = envelope.as_seen(tool.map(|tool| tool.max_result_chars.count()));
        self.run.record(|| Event::Result { tool: call.name.clone(), envelope: envelope.clone() });
        self.history.add_result(call, envelope);
    }
}

impl Limit {
    fn say(self, key: &str, subject: &str, name: &str) -> String {
        say(key, &[(subject, name), ("limit", &self.most.to_string()), ("unit", self.unit)])
    }
}
