//! Bringing a run to the actor that has been given a cue.

use super::{Actor, Cue, Stage, Tracing};
use crate::{
    analysis::{Graph, shortest_path},
    compile::{Action, Offer},
    model::{Name, NodeCue, PersonCue, Role, Scenario, ToolCue},
};

impl Stage {
    /// Gives an actor cues. If the run would pass it by, others get cues that lead there.
    pub fn what_if(&self, scenario: &mut Scenario, actor: &Actor, cues: Vec<Cue>) {
        // Being asked to approve a call is no occasion to pass its error on.
        let tools = &self.checked.workflow().tools;
        let approves = tools.get(actor.name()).is_some_and(|tool| tool.asks_approval());
        if matches!(actor, Actor::Person(_))
            && (!approves || cues.contains(&Cue::Person(PersonCue::PassesError)))
        {
            let fallback = |name: &&Name| tools.get(*name)?.fallback.as_ref();
            for name in std::iter::successors(Some(actor.name()), fallback) {
                let tool = Actor::Tool(name.clone());
                if scenario.cues(&tool).is_empty() {
                    scenario.set_cues(&tool, vec![Cue::Tool(ToolCue::Html502)]);
                }
            }
        }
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
            return Some((Actor::Tool(name.clone()), None));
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
