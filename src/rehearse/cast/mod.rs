//! The scripted models, tools and people, who follow their cues and otherwise do what is plausible.

mod agents;
mod dearest;
mod lists;
mod routes;
mod samples;
mod steering;
mod tools;

use foldhash::HashMap;

pub(super) use self::{dearest::DearestWalk, lists::List, routes::way_back};
use self::{lists::as_given, samples::Sampler};
use super::{Books, Dice, Need, Stage, cues::cue_at};
use crate::{
    compile::Action,
    model::{Name, NodeCue, Object, Scenario, Table},
};

/// How long a reply takes on the virtual clock, unless that is more than half its timeout.
const MODEL_SECONDS: f64 = 2.0;
const TOOL_SECONDS: f64 = 0.5;

pub(super) struct Cast<'a> {
    stage: &'a Stage,
    scenario: &'a Scenario,
    sampler: Sampler,
    nodes: Turns,
    tools: Turns,
    people: Turns,
    calls_made: u64,
}

/// How many cues each actor of one sort has used.
#[derive(Default)]
struct Turns(HashMap<Name, u64>);

impl Turns {
    /// The cue for the actor's next turn, which this uses up.
    fn take<'a, T>(&mut self, cues: &'a Table<Vec<T>>, name: &Name) -> Option<&'a T> {
        cues.get(name)?;
        let turns = self.0.entry(name.clone()).or_default();
        cue_at(cues, name, std::mem::replace(turns, *turns + 1))
    }
}

impl<'a> Cast<'a> {
    pub fn new(stage: &'a Stage, scenario: &'a Scenario) -> Self {
        let sampler = Sampler::new(scenario.seed.map(|seed| Dice(seed.0 as u64)));
        let [nodes, tools, people] = Default::default();
        Self { stage, scenario, sampler, nodes, tools, people, calls_made: 0 }
    }

    pub fn inputs(&mut self) -> Object {
        let (checked, books) = (&self.stage.checked, &Books::default());
        let mut inputs = self.scenario.inputs.clone();
        for (name, variable) in checked.variables().iter() {
            if variable.input && !inputs.contains_key(&**name) {
                let value = self.steer(checked.entry(), name, &variable.schema, books, &as_given);
                inputs.insert(name.to_string(), value);
            }
        }
        inputs
    }

    /// Answers a need, unless a cue says to leave it waiting.
    pub fn meet(&mut self, need: Need, books: &Books) {
        let workflow = self.stage.checked.workflow();
        match need {
            Need::Model(request, slot) => {
                let step = &self.stage.checked.steps()[&request.node];
                let timeout = workflow.model_of(&step.node).timeout_seconds.0;
                let cue = self.node_cue(&request.node, books);
                let reply = match &step.action {
                    _ if *cue == NodeCue::Hangs => None,
                    Action::Router(router) => Some(self.route(&request.node, router, cue, books)),
                    Action::Agent(agent) | Action::Worker(agent) => {
                        Some(self.reply(&request, agent, cue, books))
                    }
                    _ => unreachable!("no other node calls a model"),
                };
                self.nodes.take(&self.scenario.nodes, &request.node);
                slot.give(reply.map(|reply| (reply, MODEL_SECONDS.min(timeout / 2.0))));
            }
            Need::Tool(attempt, slot) => {
                let timeout = workflow.tools[&attempt.tool].timeout_seconds.0;
                let reply = self.tool_reply(&attempt.tool, books);
                slot.give(reply.map(|reply| (reply, TOOL_SECONDS.min(timeout / 2.0))));
            }
            Need::Person(question, slot) => {
                if let Some(decision) = self.decide(&question, books) {
                    slot.give(decision);
                }
            }
        }
    }

    /// The cue that a node follows next.
    fn node_cue(&self, id: &Name, books: &Books) -> &'a NodeCue {
        if !self.scenario.nodes.contains_key(id) {
            return &NodeCue::Works;
        }
        let follows_rules = self.stage.checked.steps()[id].node.follows_rules();
        let turns = if follows_rules { &books.rulings } else { &self.nodes.0 };
        let turn = turns.get(id).copied().unwrap_or(0);
        cue_at(&self.scenario.nodes, id, turn).unwrap_or(&NodeCue::Works)
    }
}
