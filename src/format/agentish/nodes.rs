//! Agentish's nodes as Loopwright's.

use std::sync::Arc;

use foldhash::HashMap;

use super::file::{Block, Drawing, Id};
use crate::{
    format::{Notes, names::Names},
    model::{LoopMode, Name, Node, ROUTING_REASON, Workflow, fresh_name, template},
};

/// Keys that only Agentish's own editor reads.
const EDITOR_KEYS: [&str; 3] = ["output_key", "structured_output_enabled", "_has_multiple_inputs"];

/// The id here of each id there, those of missing nodes included.
pub type Ids<'a> = HashMap<&'a Id, Name>;

pub fn add<'a>(drawing: &'a Drawing, workflow: &mut Workflow, notes: &mut Notes) -> Ids<'a> {
    // A worker is offered under its id, so that must not be a tool's name.
    let mut names = Names::besides(workflow.tools.keys().cloned());
    let mut ids = Ids::default();
    for block in &drawing.nodes {
        let id = names.claim(fresh_name(block.title(), block.kind.0.key(), |_| false));
        let node = Conversion { block, workflow, notes }.node();
        workflow.nodes.rows_mut().insert(id.clone(), Arc::new(node));
        ids.insert(&block.id, id);
    }
    for end in drawing.links.iter().flat_map(|(from, to)| [from, to]) {
        ids.entry(end).or_insert_with(|| names.claim(format!("missing_{}", end.0).into()));
    }
    ids
}

struct Conversion<'a> {
    block: &'a Block,
    workflow: &'a Workflow,
    notes: &'a mut Notes,
}

impl Conversion<'_> {
    fn node(&mut self) -> Node {
        let config = &self.block.config;
        let feedback = Some(&*config.loop_feedback_state_key).filter(|key| !key.is_empty());
        let rounds = config.max_tool_iterations.unwrap_or_default();
        let warning = self.prompt(&config.iteration_warning_message, &Node::WARNING_PLACEHOLDERS);
        let (system_prompt, prompt) =
            (self.prompt(&config.system_prompt, &[]), self.prompt(&config.human_prompt, &[]));
        let loop_mode = self.loop_mode();
        for key in config.others.keys().filter(|key| !EDITOR_KEYS.contains(&key.as_str())) {
            self.leave_out(key);
        }
        if !config.selected_tools.is_empty() {
            self.notes.say("Besides its limit on rounds, each agent now has one on tool calls: three for each round");
        }
        Node {
            description: config.description.clone(),
            system_prompt: self.setting("system_prompt", system_prompt),
            prompt: self.setting("prompt", prompt),
            reads: self.setting("reads", config.input_state_keys.clone()),
            writes: self.setting("writes", config.output_state_keys.clone()),
            tools: self.setting("tools", config.selected_tools.clone()),
            max_tool_iterations: self.setting("max_tool_iterations", rounds),
            iteration_warning_message: self.setting("iteration_warning_message", warning),
            loop_mode: self.setting("loop_mode", loop_mode),
            loop_feedback: self.setting("loop_feedback", feedback.map(Name::from)),
            ..Node::new(self.block.kind.0, self.block.title())
        }
    }

    /// The value, if this kind of node has the setting.
    fn setting<T: Default + PartialEq>(&mut self, key: &str, value: T) -> T {
        if self.block.kind.0.has(key) || value == T::default() {
            return value;
        }
        self.leave_out(key);
        T::default()
    }

    fn leave_out(&mut self, key: &str) {
        let setting = format!("`{key}` of “{}”", self.block.title());
        self.notes.about("Left out, as the node has no such setting here", setting);
    }

    fn loop_mode(&mut self) -> Option<LoopMode> {
        match self.block.config.loop_mode.as_str() {
            "" => None,
            "fresh" => Some(LoopMode::Fresh),
            "continue" => Some(LoopMode::Continue),
            other => {
                self.leave_out(&format!("loop_mode: {other}"));
                None
            }
        }
    }

    /// In Agentish, braces around anything but a variable's name are text, and `\` is no escape.
    fn prompt(&mut self, text: &str, counters: &[&str]) -> String {
        let (mut prompt, mut copied) = (String::new(), 0);
        for found in template::candidates(text) {
            prompt += &text[copied..found.span.start];
            copied = found.span.start;
            let name = found.path;
            if !(self.workflow.state.contains_key(name)
                || name == ROUTING_REASON
                || counters.contains(&name))
            {
                prompt.push('\\');
                let place = format!("`{{{name}}}` in “{}”", self.block.title());
                self.notes.about("Kept as plain text, as no variable has the name", place);
            } else if prompt.ends_with('\\') {
                prompt.push(' ');
                let place = format!("“{}”", self.block.title());
                self.notes
                    .about("A space now parts a backslash from the placeholder after it", place);
            }
        }
        prompt + &text[copied..]
    }
}
