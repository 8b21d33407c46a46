//! A node's settings in Agentish's words.

use serde_json::{Value, json};

use super::{Link, Plan, leave_behind};
use crate::{
    analysis::NodeIndex,
    format::{
        Notes,
        agentish::{BUILT_IN, python_type},
    },
    model::{Kind, LoopMode, Node, Object, ToolLimit, template},
    rules::drop_repeats,
};

const OF_EVERY_KIND: [&str; 3] = ["kind", "title", "system_prompt"];
const OF_TOOL_USERS: [&str; 3] = ["tools", "max_tool_iterations", "iteration_warning_message"];
const OF_AGENTS: [&str; 5] = ["prompt", "reads", "writes", "loop_mode", "loop_feedback"];

pub fn of(plan: &Plan, index: NodeIndex, state: &Object, notes: &mut Notes) -> Value {
    let node = plan.graph.node(index);
    let name = format!("“{}”", plan.titles[index]);
    let carried: &[&[&str]] = match node.kind {
        Kind::Agent => &[&OF_EVERY_KIND, &OF_TOOL_USERS, &OF_AGENTS],
        Kind::Worker => &[&OF_EVERY_KIND, &OF_TOOL_USERS, &["description"]],
        _ => &[&OF_EVERY_KIND, &["prompt", "reads"]],
    };
    leave_behind(&json!(node), &carried.concat(), &name, notes);
    let mut writer = Writer { plan, index, node, name, notes };
    let mut config = json!({ "title": plan.titles[index] });
    match node.kind {
        Kind::Agent => writer.agent(&mut config, state),
        Kind::Router => writer.router(&mut config),
        Kind::Worker => {
            config["description"] = json!(node.description);
            writer.tool_user(&mut config);
        }
        _ => {
            let own = state.iter().skip(BUILT_IN.len());
            config["initial_state"] = own.map(|(name, kind)| (name, kind.clone())).collect();
        }
    }
    config
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    index: NodeIndex,
    node: &'a Node,
    name: String,
    notes: &'a mut Notes,
}

impl Writer<'_> {
    fn agent(&mut self, config: &mut Value, state: &Object) {
        let node = self.node;
        self.tool_user(config);
        config["human_prompt"] = json!(self.prompt(&node.prompt));
        config["input_state_keys"] = self.inputs();
        config["output_state_keys"] = json!(node.writes);
        let row = |name: &str| {
            let variable = self.plan.graph.workflow.state.get(name);
            let description = variable.and_then(|variable| variable.schema.get("description"));
            let kind = variable.map(|it| python_type::write(&it.schema));
            let kind = kind.map(Value::from).or(state.get(name).cloned());
            json!({ "name": name, "type": kind, "description": description.unwrap_or(&json!("")), "fromState": true })
        };
        config["structured_output_schema"] = node.writes.iter().map(|name| row(name)).collect();
        // Agentish wants a mode wherever two edges meet, loop or not.
        let meets = self.plan.graph.incoming(self.index).count() > 1;
        if let Some(mode) = node.loop_mode.or(meets.then_some(LoopMode::Fresh)) {
            config["loop_mode"] = json!(mode);
        }
        if let Some(feedback) = &node.loop_feedback {
            config["loop_feedback_state_key"] = json!(feedback);
        }
    }

    fn tool_user(&mut self, config: &mut Value) {
        let node = self.node;
        config["system_prompt"] = json!(self.prompt(&node.system_prompt));
        config["selected_tools"] = json!(node.tools);
        config["max_tool_iterations"] = json!(node.max_tool_iterations);
        // Agentish fills nothing into a warning, so it gets the figures at the warning's round.
        let limit =
            ToolLimit { unit: "round", most: node.round_limit(), mark: node.warning_marks().round };
        let warning = template::render(&node.iteration_warning_message, |path| {
            limit.fill(path).unwrap_or_else(|| format!("{{{path}}}"))
        });
        if warning != node.iteration_warning_message {
            self.notes.about("Warnings that now hold fixed figures", &self.name);
        }
        if !warning.is_empty() {
            config["iteration_warning_message"] = json!(warning);
        }
    }

    fn router(&mut self, config: &mut Value) {
        let (plan, node, index) = (self.plan, self.node, self.index);
        let prompts = [&node.system_prompt, &node.prompt].map(|text| self.prompt(text));
        config["system_prompt"] = json!(prompts.join("\n\n").trim_matches('\n'));
        config["input_state_keys"] = self.inputs();
        let routes = plan.outputs[index].iter().map(|&link| &plan.links[link]);
        config["router_values"] = routes.map(|link| self.route(link)).collect();
    }

    fn route(&mut self, link: &Link) -> Value {
        let (edge, target) =
            (&self.plan.graph.workflow.edges[link.edge], &self.plan.titles[link.to]);
        let route = format!("the route from {} to “{target}”", self.name);
        leave_behind(&json!(edge), &["from", "to", "description"], &route, self.notes);
        let mut description = edge.description.clone();
        if description.trim().is_empty() {
            description = format!("Go to {target}.");
            self.notes.about("Given a description, which Agentish demands", route);
        }
        json!({ "node": target, "description": description })
    }

    fn inputs(&mut self) -> Value {
        let Node { reads, system_prompt, prompt, .. } = self.node;
        let placeholders =
            [system_prompt, prompt].into_iter().flat_map(|it| template::placeholders(it));
        let mut keys: Vec<&str> =
            reads.iter().map(|name| &**name).chain(placeholders.map(|it| it.variable())).collect();
        drop_repeats(&mut keys);
        let graph = self.plan.graph;
        if keys.is_empty()
            && graph.incoming(self.index).all(|it| graph.kind(it.from) != Kind::Entry)
        {
            keys.push(BUILT_IN[0].0);
            self.notes.about("Agentish needs each step to read a variable. These read none, so they now read its built-in `count`", &self.name);
        }
        keys.into_iter().collect()
    }

    /// Agentish inserts whole variables only, and has no way to escape a placeholder.
    fn prompt(&mut self, text: &str) -> String {
        let state = &self.plan.graph.workflow.state;
        let declared = |found: &template::Placeholder| state.contains_key(found.path);
        if template::candidates(text).filter(declared).count()
            > template::placeholders(text).filter(declared).count()
        {
            self.notes.about("Escaped placeholders that Agentish will fill in", &self.name);
        }
        template::render(text, |path| {
            if path.contains('.') {
                let place = format!("`{{{path}}}` in {}", self.name);
                self.notes.about("The whole variable is inserted in place of its field", place);
            }
            format!("{{{}}}", template::root(path))
        })
    }
}
