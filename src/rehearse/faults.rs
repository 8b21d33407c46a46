//! The things that can go wrong with each actor, and how to bring a run to where they do.

use super::{Actor, Cue, Stage, Tracing, cast::way_back};
use crate::{
    analysis::{Graph, shortest_path},
    compile::{Action, Offer},
    model::{DecidedBy, Name, NodeCue, OnError, PersonCue, Role, Scenario, ToolCue},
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
        let tools = self.checked.workflow().tools.keys();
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

    /// What an actor can be told to do that is no fault: take a route, or call a tool.
    pub fn choices(&self, actor: &Actor) -> Vec<Cue> {
        let Actor::Node(id) = actor else { return Vec::new() };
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
            cues.extend([Refuses, Down, Hangs]);
        }
        cues
    }

    /// Gives an actor cues. If the run would pass it by, others get cues that lead there.
    pub fn what_if(&self, scenario: &mut Scenario, actor: &Actor, cues: Vec<Cue>) {
        scenario.set_cues(actor, cues);
        if self.play(scenario, Tracing::Off).books.has_met(actor) {
            return;
        }
        let mut lead = |actor: Actor, cues: Vec<Cue>| {
            if scenario.cues(&actor).is_empty() {
                scenario.set_cues(&actor, cues);
            }
        };
        let once = |cue| vec![Cue::Node(cue), Cue::Node(NodeCue::Works)];
        let mut goal = actor.clone();
        while let Some((caller, cue)) = self.caller_of(&goal) {
            match cue {
                Some(Cue::Node(cue)) => lead(caller.clone(), once(cue)),
                cue => lead(caller.clone(), cue.into_iter().collect()),
            }
            goal = caller;
        }

        let graph = Graph::new(self.checked.workflow());
        let entry = Vec::from_iter(graph.index_of(self.checked.entry()));
        let path = shortest_path(&graph, &entry, |_| true, |node| graph.id(node) == goal.name());
        for link in path.into_iter().flatten() {
            let id = graph.id(link.from);
            match (&self.checked.steps()[id].action, link.role) {
                (Action::Router(router), _) => {
                    let route = router.routes.iter().filter(|route| route.index == link.edge);
                    let cues = route.flat_map(|route| once(NodeCue::Route(route.name.clone())));
                    lead(Actor::Node(id.clone()), cues.collect());
                }
                (Action::Tool(step), Role::Failure) => {
                    lead(Actor::Tool(step.tool.clone()), vec![Cue::Tool(ToolCue::Declines)]);
                }
                (_, Role::Failure) => lead(Actor::Node(id.clone()), vec![Cue::Node(NodeCue::Down)]),
                _ => {}
            }
        }
    }

    /// Who brings an actor into a run, and by which cue. Flow nodes have no such caller.
    fn caller_of(&self, actor: &Actor) -> Option<(Actor, Option<Cue>)> {
        let (name, tools) = (actor.name(), &self.checked.workflow().tools);
        let breaking = |tool: &Name| (Actor::Tool(tool.clone()), Some(Cue::Tool(ToolCue::Html502)));
        if let Actor::Person(_) = actor {
            let (tool, cue) = breaking(name);
            return Some((
                tool,
                cue.filter(|_| tools.get(name).is_some_and(|it| !it.asks_approval())),
            ));
        }
        let is_tool = matches!(actor, Actor::Tool(_));
        let is_offer =
            |offer: &Offer| offer.id() == name && matches!(offer, Offer::Tool(_)) == is_tool;
        let node = self.checked.steps().iter().find_map(|(id, step)| match &step.action {
            Action::Tool(step) if is_tool && step.tool == *name => Some((id, None)),
            Action::Agent(agent) | Action::Worker(agent) if agent.offers.iter().any(is_offer) => {
                Some((id, Some(Cue::Node(NodeCue::Calls(name.clone())))))
            }
            _ => None,
        });
        let first_choice =
            || tools.iter().find(|(_, it)| is_tool && it.fallback.as_ref() == Some(name));
        let node = node.map(|(id, cue)| (Actor::Node(id.clone()), cue));
        node.or_else(|| first_choice().map(|(tool, _)| breaking(tool)))
    }
}
