//! Each node as a call of the runtime's class for its kind.

use super::{
    names::Names,
    python::{Group, Py},
};
use crate::{
    compile::{Action, Agent, Argument, Branch, Fork, Offer, Route, Router, Step},
    model::{Condition, DEFAULT_MODEL, DecidedBy, Name, Node, Whole},
};

/// Writes nodes, and remembers the runtime's classes that they name.
pub(super) struct Writer<'a> {
    pub names: &'a Names<'a>,
    /// The backstop on the steps of any one graph.
    pub most_steps: u64,
    pub classes: Vec<&'static str>,
}

impl Writer<'_> {
    pub fn node(&mut self, id: &Name, step: &Step) -> Group {
        let (node, names) = (&*step.node, self.names.of(id));
        let mut call = self.call(class(step));
        call.arg(Py::code("WORKFLOW")).arg(Py::text(id));
        if node.title_or(id) != &**id {
            call.text("title", node.title_or(id));
        }
        call.count("max_visits", step.max_visits);
        match &step.action {
            Action::Entry | Action::Join => {}
            Action::Fork(fork) => self.fork(&mut call, step, fork),
            Action::End => _ = call.kwarg("status", Py::setting(&node.status)),
            Action::Router(router) => self.router(&mut call, node, router),
            Action::Tool(step) => {
                call.kwarg("tool", Py::text(&step.tool))
                    .optional("arguments", self.fields(&step.arguments))
                    .text("writes", step.writes.as_deref().unwrap_or_default());
            }
            Action::Agent(agent) => {
                self.caller(&mut call, node, agent);
                call.optional("writes", Py::names(agent.answer.writes()));
                if let Some(class) = &names.answer {
                    call.code("answer", class);
                }
                if let Some(mode) = &node.loop_mode {
                    call.kwarg("loop_mode", Py::setting(mode));
                }
                call.text("loop_feedback", node.loop_feedback.as_deref().unwrap_or_default());
            }
            Action::Worker(worker) => {
                call.kwarg("name", Py::text(&names.as_tool)).text("description", &node.description);
                self.caller(&mut call, node, worker);
            }
        }
        call
    }

    fn call(&mut self, class: &'static str) -> Group {
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
        Group::call(class)
    }

    fn caller(&self, call: &mut Group, node: &Node, agent: &Agent) {
        let (mut tools, mut workers) = (Group::list(), Group::list());
        for offer in &agent.offers {
            match offer {
                Offer::Tool(name) => tools.arg(Py::text(name)),
                Offer::Worker { id, .. } => workers.arg(Py::code(&self.names.of(id).variable)),
            };
        }
        add_prompts(call, node, &agent.reads);
        call.optional("tools", tools.end()).optional("workers", workers.end());
        if !agent.offers.is_empty() {
            let marks = node.warning_marks();
            call.count("max_tool_iterations", Some(node.round_limit()))
                .count("max_tool_calls", Some(node.call_limit()))
                .count("warn_at_round", Some(marks.round))
                .count("warn_at_call", Some(marks.call))
                .kwarg("warning", Py::template(node.warning_message()))
                .kwarg("on_limit", Py::setting(&node.on_limit));
        }
        call.count("max_output_retries", Some(node.max_output_retries.count()));
    }

    fn router(&mut self, call: &mut Group, node: &Node, router: &Router) {
        if node.decided_by != DecidedBy::Rules {
            add_prompts(call, node, &router.reads);
        }
        let mut routes = Group::list();
        router.routes.iter().for_each(|route| _ = routes.arg(self.route(route)));
        call.kwarg("routes", routes.end());
    }

    fn route(&mut self, Route { name, edge, .. }: &Route) -> Py {
        let mut when = Group::list();
        edge.when.iter().for_each(|condition| _ = when.arg(self.condition(condition)));
        self.call("Route")
            .arg(Py::text(name))
            .text("description", &edge.description)
            .optional("when", when.end())
            .count("max_times", edge.max_times.map(Whole::count))
            .optional("fallback", Py::flag(edge.fallback))
            .end()
    }

    fn condition(&mut self, Condition { variable, is, value }: &Condition) -> Py {
        let mut call = self.call("When");
        call.arg(Py::text(variable)).arg(Py::setting(is));
        if is.takes_a_value() {
            call.arg(Py::json(value));
        }
        call.end()
    }

    fn fork(&mut self, call: &mut Group, step: &Step, fork: &Fork) {
        if let Some((list, item)) = &fork.for_each {
            call.text("for_each", list)
                .text("item", item)
                .count("max_items", Some(step.node.max_items.count()));
        }
        let mut branches = Group::list();
        for Branch { edge, writes } in &fork.branches {
            let builder = Py::code(self.names.branch(*edge));
            branches
                .arg(self.call("Branch").arg(builder).optional("writes", Py::names(writes)).end());
        }
        call.count("max_concurrency", step.node.max_concurrency.map(Whole::count))
            .kwarg("branches", branches.end())
            .optional("scratch", Py::names(&fork.scratch))
            .optional("has_failure_edge", Py::flag(step.failure_edge.is_some()))
            .count("recursion_limit", Some(self.most_steps));
    }

    fn fields(&mut self, fields: &[(String, Argument)]) -> Py {
        let mut dict = Group::dict();
        fields.iter().for_each(|(name, argument)| _ = dict.entry(name, self.argument(argument)));
        dict.end()
    }

    fn argument(&mut self, argument: &Argument) -> Py {
        match argument {
            Argument::Constant(value) => Py::json(value),
            Argument::Text(text) => Py::template(text),
            Argument::Typed(path) => self.call("Typed").arg(Py::text(path)).end(),
            Argument::List(items) => {
                let mut list = Group::list();
                items.iter().for_each(|item| _ = list.arg(self.argument(item)));
                list.end()
            }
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

fn add_prompts(call: &mut Group, node: &Node, reads: &[Name]) {
    if node.calls_a_model() {
        call.text("model", if &*node.model.0 == DEFAULT_MODEL { "" } else { &node.model.0 })
            .optional("system_prompt", Py::template(&node.system_prompt));
    }
    call.optional("prompt", Py::template(&node.prompt)).optional("reads", Py::names(reads));
}
