//! The scripted models, tools and people, who follow their cues and otherwise do what is plausible.

mod agents;
mod dearest;
mod lists;
mod routes;
mod samples;
mod steering;
mod tools;

use foldhash::HashMap;
use serde_json::Value;

use self::samples::Sampler;
pub(super) use self::{dearest::DearestWalk, lists::List, routes::way_back};
use super::{Actor, Books, Dice, Need, Stage, cues::cue_at, interpreter::Change};
use crate::{
    compile::Action,
    model::{Name, NodeCue, Object, Scenario},
};

/// How long a reply takes on the virtual clock, unless that is more than half its timeout.
const MODEL_SECONDS: f64 = 2.0;
const TOOL_SECONDS: f64 = 0.5;

pub(super) struct Cast<'a> {
    stage: &'a Stage,
    scenario: &'a Scenario,
    sampler: Sampler,
    /// How many cues each actor has used.
    turns: HashMap<Actor, usize>,
    calls_made: u64,
}

impl<'a> Cast<'a> {
    pub fn new(stage: &'a Stage, scenario: &'a Scenario) -> Self {
        let sampler = Sampler::new(scenario.seed.map(|seed| Dice(seed.0 as u64)));
        Self { stage, scenario, sampler, turns: HashMap::default(), calls_made: 0 }
    }

    pub fn inputs(&mut self) -> Object {
        let (checked, books) = (&self.stage.checked, &Books::default());
        let mut inputs = self.scenario.inputs.clone();
        for (name, variable) in checked.variables().iter() {
            if variable.input && !inputs.contains_key(&**name) {
                let as_given = |value: &Value| Some(Change::Set(value.clone()));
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
                self.take_turn(Actor::Node(request.node.clone()));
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
        let turn = if self.stage.checked.steps()[id].node.follows_rules() {
            books.visits_to(id) as usize
        } else {
            self.turns.get(&Actor::Node(id.clone())).copied().unwrap_or(0)
        };
        cue_at(&self.scenario.nodes, id, turn).unwrap_or(&NodeCue::Works)
    }

    /// The actor's turn, counted from 0.
    fn take_turn(&mut self, actor: Actor) -> usize {
        let turns = self.turns.entry(actor).or_default();
        std::mem::replace(turns, *turns + 1)
    }
}
