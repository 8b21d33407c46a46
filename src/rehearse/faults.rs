//! The things that can go wrong with each actor.

use super::{Actor, Cue, Stage, cast::way_back};
use crate::{
    analysis::tools_in_use,
    compile::Action,
    model::{DecidedBy, NodeCue, OnError, PersonCue, ToolCue},
};

/// An actor, and the cue that it keeps following.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub actor: Actor,
    pub cue: Cue,
}

impl Stage {
    /// Everyone who can be given a cue: nodes, then tools, each followed by its person.
    pub fn actors(&self) -> Vec<Actor> {
        let nodes = self.checked.steps().keys().cloned().map(Actor::Node);
        let used = tools_in_use(self.checked.workflow());
        let tools = self.checked.workflow().tools.keys().filter(|name| used.contains(name));
        let tools = tools.flat_map(|it| [Actor::Tool(it.clone()), Actor::Person(it.clone())]);
        let takes_cues =
            |actor: &Actor| !self.faults(actor).is_empty() || !self.choices(actor).is_empty();
        nodes.chain(tools).filter(takes_cues).collect()
    }

    pub fn faults(&self, actor: &Actor) -> Vec<Cue> {
        let tool = self.checked.workflow().tools.get(actor.name());
        match (actor, tool) {
            (Actor::Node(id), _) => self.node_faults(id).into_iter().map(Cue::Node).collect(),
            (Actor::Tool(_), Some(_)) => {
                use ToolCue::*;
                let cues =
                    [Html502, CutOffJson, ErrorUnder200, RateLimited, Declines, Hangs, Raises];
                cues.map(Cue::Tool).into()
            }
            (Actor::Person(_), Some(tool)) => {
                let is_asked_to_help = tool.on_error == OnError::AskPerson;
                let no = (tool.asks_approval() || is_asked_to_help).then_some(PersonCue::SaysNo);
                no.into_iter()
                    .chain(is_asked_to_help.then_some(PersonCue::PassesError))
                    .map(Cue::Person)
                    .collect()
            }
            (_, None) => Vec::new(),
        }
    }

    /// What an actor can be told to do that is no fault: take a route, call a tool, or wait.
    pub fn choices(&self, actor: &Actor) -> Vec<Cue> {
        let Actor::Node(id) = actor else {
            let is_asked = matches!(actor, Actor::Person(_)) && !self.faults(actor).is_empty();
            return Vec::from_iter(is_asked.then_some(Cue::Person(PersonCue::Waits)));
        };
        let choices: Vec<NodeCue> = match self.checked.steps().get(id).map(|step| &step.action) {
            Some(Action::Router(router)) => {
                router.routes.iter().map(|route| NodeCue::Route(route.name.clone())).collect()
            }
            Some(Action::Agent(agent) | Action::Worker(agent)) => {
                agent.offers.iter().map(|offer| NodeCue::Calls(offer.id().clone())).collect()
            }
            _ => Vec::new(),
        };
        choices.into_iter().map(Cue::Node).collect()
    }

    fn node_faults(&self, id: &str) -> Vec<NodeCue> {
        use NodeCue::*;
        let Some(step) = self.checked.steps().get(id) else { return Vec::new() };
        let mut cues = Vec::new();
        match &step.action {
            Action::Agent(agent) | Action::Worker(agent) => {
                if !agent.offers.is_empty() {
                    cues.extend([NeverStops, NeverAnswers, BigBatch, BadArguments]);
                }
                cues.extend([UnknownTool, InvalidAnswer]);
            }
            Action::Router(router) => {
                cues.extend(way_back(&self.checked, router).map(|_| GoesBack));
                cues.extend((step.node.decided_by == DecidedBy::Model).then_some(InventsRoute));
            }
            _ => {}
        }
        if step.node.calls_a_model() {
            cues.extend([Refuses, CutOff, Down, Hangs]);
        }
        cues
    }
}
