//! Each node as a call of the runtime's class for its kind.

use std::collections::BTreeSet;

use serde_json::json;

use super::{names::Names, python::Py};
use crate::{
    compile::{
        Action, Agent, Answer, Argument, Branch, Fork, Offer, Route, Router, Step, ToolStep,
    },
    model::{Condition, DEFAULT_MODEL, DecidedBy, Name, Node},
};

/// Writes nodes, and remembers the runtime's classes that they name.
pub(super) struct Writer<'a> {
    pub names: &'a Names,
    /// The backstop on the steps of any one graph.
    pub most_steps: u64,
    pub classes: BTreeSet<&'static str>,
}

impl Writer<'_> {
    /// `tool_name` is what agents call a worker.
    pub fn node(&mut self, id: &Name, step: &Step, tool_name: Option<&Name>) -> Py {
        let node = &*step.node;
        let title = Some(node.title_or(id)).filter(|&title| title != &**id);
        let call = self
            .call(class(step))
            .arg(Py::code("WORKFLOW"))
            .arg(Py::text(id))
            .optional("title", title.map(Py::text))
            .optional("max_visits", step.max_visits.map(Py::code));
        match &step.action {
            Action::Entry | Action::Join => call,
            Action::Fork(fork) => self.fork(call, step, fork),
            Action::End => call.kwarg("status", Py::json(&json!(node.status))),
            Action::Tool(tool_step) => self.tool_step(call, tool_step),
            Action::Router(router) => self.router(call, node, router),
            Action::Agent(agent) => {
                let (writes, answer) = match &agent.answer {
                    Answer::Text(variable) => (variable.as_slice(), None),
                    Answer::Json { writes, .. } => {
                        (&**writes, self.names.nodes[id].answer.as_ref())
                    }
                };
                self.caller(call, node, agent)
                    .optional("writes", Py::texts(writes))
                    .optional("answer", answer.map(Py::code))
                    .optional("loop_mode", node.loop_mode.map(|mode| Py::json(&json!(mode))))
                    .optional("loop_feedback", node.loop_feedback.as_deref().map(Py::text))
            }
            Action::Worker(worker) => {
                let call = call
                    .kwarg("name", Py::text(tool_name.unwrap_or(id)))
                    .optional("description", Py::text(&node.description));
                self.caller(call, node, worker)
            }
        }
    }

    fn call(&mut self, class: &'static str) -> Py {
        self.classes.insert(class);
        Py::call(class)
    }

    fn caller(&self, call: Py, node: &Node, agent: &Agent) -> Py {
        let (mut tools, mut workers) = (Vec::new(), Vec::new());
        for offer in &agent.offers {
            match offer {
                Offer::Tool(name) => tools.push(Py::text(name)),
                Offer::Worker { id, .. } => workers.push(Py::code(&self.names.nodes[id].variable)),
            }
        }
        let mut call = with_model(call, node)
            .optional("system_prompt", Py::template(&agent.system_prompt))
            .optional("prompt", Py::template(&agent.prompt))
            .optional("reads", Py::texts(&agent.reads))
            .optional("tools", Py::list(tools))
            .optional("workers", Py::list(workers));
        if !agent.offers.is_empty() {
            let marks = node.warning_marks();
            call = call
                .kwarg("max_tool_iterations", Py::code(node.round_limit()))
                .kwarg("max_tool_calls", Py::code(node.call_limit()))
                .kwarg("warn_at_round", Py::code(marks.round))
                .kwarg("warn_at_call", Py::code(marks.call))
                .kwarg("warning", Py::template(&agent.warning))
                .kwarg("on_limit", Py::json(&json!(node.on_limit)));
        }
        call.kwarg("max_output_retries", Py::code(node.max_output_retries.count()))
    }

    fn router(&mut self, call: Py, node: &Node, router: &Router) -> Py {
        let call = match node.decided_by {
            DecidedBy::Model => with_model(call, node)
                .optional("system_prompt", Py::template(&router.system_prompt)),
            DecidedBy::Person | DecidedBy::Rules => call,
        };
        let call = match node.decided_by {
            DecidedBy::Rules => call,
            DecidedBy::Model | DecidedBy::Person => call
                .optional("prompt", Py::template(&router.prompt))
                .optional("reads", Py::texts(&router.reads)),
        };
        call.kwarg("routes", Py::list(router.routes.iter().map(|route| self.route(route))))
    }

    fn route(&mut self, Route { name, edge, .. }: &Route) -> Py {
        self.call("Route")
            .arg(Py::text(name))
            .optional("description", Py::text(&edge.description))
            .optional("when", Py::list(edge.when.iter().map(|it| self.condition(it))))
            .optional("max_times", edge.max_times.map(|cap| Py::code(cap.count())))
            .optional("fallback", Py::flag(edge.fallback))
    }

    fn condition(&mut self, Condition { variable, is, value }: &Condition) -> Py {
        let call = self.call("When").arg(Py::text(variable)).arg(Py::json(&json!(is)));
        if is.takes_a_value() { call.arg(Py::json(value)) } else { call }
    }

    fn fork(&mut self, mut call: Py, step: &Step, fork: &Fork) -> Py {
        if let Some((list, item)) = &fork.for_each {
            call = call
                .kwarg("for_each", Py::text(list))
                .kwarg("item", Py::text(item))
                .kwarg("max_items", Py::code(step.node.max_items.count()));
        }
        let branch = |Branch { edge, writes }: &Branch| {
            let builder = Py::code(&self.names.branches[edge]);
            self.call("Branch").arg(builder).optional("writes", Py::texts(writes))
        };
        call.optional("max_concurrency", step.node.max_concurrency.map(|it| Py::code(it.count())))
            .kwarg("branches", Py::list(fork.branches.iter().map(branch)))
            .optional("scratch", Py::texts(&fork.scratch))
            .optional("has_failure_edge", Py::flag(step.on_failure.is_some()))
            .kwarg("recursion_limit", Py::code(self.most_steps))
    }

    fn tool_step(&mut self, call: Py, step: &ToolStep) -> Py {
        call.kwarg("tool", Py::text(&step.tool))
            .optional("arguments", self.fields(&step.arguments))
            .optional("writes", step.writes.as_deref().map(Py::text))
    }

    fn fields(&mut self, fields: &[(String, Argument)]) -> Py {
        Py::dict(fields.iter().map(|(name, argument)| (name.as_str(), self.argument(argument))))
    }

    fn argument(&mut self, argument: &Argument) -> Py {
        match argument {
            Argument::Constant(value) => Py::json(value),
            Argument::Text(text) => Py::template(text),
            Argument::Typed(path) => self.call("Typed").arg(Py::text(path)),
            Argument::List(items) => Py::list(items.iter().map(|item| self.argument(item))),
            Argument::Object(fields) => self.fields(fields),
        }
    }
}

fn class(step: &Step) -> &'static str {
    match (&step.action, step.node.decided_by) {
        (Action::Entry, _) => "Entry",
        (Action::Agent(_), _) => "Agent",
        (Action::Worker(_), _) => "Worker",
        (Action::Router(_), DecidedBy::Model) => "ModelRouter",
        (Action::Router(_), DecidedBy::Rules) => "RulesRouter",
        (Action::Router(_), DecidedBy::Person) => "PersonRouter",
        (Action::Tool(_), _) => "ToolStep",
        (Action::Fork(_), _) => "Fork",
        (Action::Join, _) => "Join",
        (Action::End, _) => "End",
    }
}

fn with_model(call: Py, node: &Node) -> Py {
    let name = Some(&*node.model.0).filter(|&name| name != DEFAULT_MODEL);
    call.optional("model", name.map(Py::text))
}
