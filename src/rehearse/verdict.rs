//! Holding a rehearsal against its scenario.

use super::{Actor, Cue, Event, Notice, Rehearsal, Stage, Tracing, expectations::surprises};
use crate::{
    compile::Action,
    model::{Name, NodeCue, Scenario, Whole},
};

impl Stage {
    /// Plays a scenario, and says in what ways it fails. None means that it passes.
    pub fn judge(&self, scenario: &Scenario) -> (Rehearsal, Vec<String>) {
        let rehearsal = self.play(scenario, Tracing::On);
        let failures = self.failures(scenario, &rehearsal);
        (rehearsal, failures)
    }

    /// The ways in which a traced rehearsal of a scenario fails it.
    pub fn failures(&self, scenario: &Scenario, rehearsal: &Rehearsal) -> Vec<String> {
        let outcome = &rehearsal.books.outcome;
        let mut failures = self.mistakes(scenario);
        if rehearsal.is_cut_short {
            failures.push("The run is too long to rehearse. Lower its limits.".into());
        } else if outcome.reason == Some("cannot_start") && scenario.expect.reason.is_none() {
            failures.extend(outcome.error.clone());
        } else if failures.is_empty() {
            failures.extend(surprises(&scenario.expect, &rehearsal.books));
            failures
                .extend(scenario.actors().filter_map(|it| self.miscue(scenario, &it, rehearsal)));
        }
        failures
    }

    /// Names that mean nothing, and cues that their actor cannot follow.
    fn mistakes(&self, scenario: &Scenario) -> Vec<String> {
        let (checked, expect) = (&self.checked, &scenario.expect);
        let mut mistakes = Vec::new();
        let mut require = |noun: &str, names: Vec<&str>, exists: &dyn Fn(&str) -> bool| {
            let missing = names.into_iter().filter(|name| !exists(name));
            mistakes.extend(missing.map(|name| format!("There is no {noun} named {name}.")));
        };
        let nodes = scenario.nodes.keys().chain(&expect.path).chain(expect.visits.keys());
        require("node", nodes.map(|id| &**id).collect(), &|id| checked.steps().contains_key(id));
        let tools =
            scenario.tools.keys().chain(scenario.people.keys()).chain(expect.attempts.keys());
        let is_tool = |name: &str| checked.workflow().tools.contains_key(name);
        require("tool", tools.map(|name| &**name).collect(), &is_tool);
        let is_variable = |name: &str| checked.variables().contains_key(name);
        require("variable", expect.state.keys().map(|name| &**name).collect(), &is_variable);
        let kinds = expect.notices.keys().map(|kind| &**kind).collect();
        require("kind of notice", kinds, &Notice::can_be_expected);

        for (id, cues) in scenario.nodes.iter().filter(|(id, _)| checked.steps().contains_key(*id))
        {
            for cue in cues.iter().filter(|cue| !self.can_follow(id, cue)) {
                let (title, cue) = (checked.workflow().title(id), Cue::Node(cue.clone()));
                mistakes
                    .push(format!("{title} cannot follow the cue “{}”.", self.cue_in_words(&cue)));
            }
        }
        mistakes.dedup();
        mistakes
    }

    fn can_follow(&self, id: &Name, cue: &NodeCue) -> bool {
        let (step, actor) = (&self.checked.steps()[id], Actor::Node(id.clone()));
        match (cue, &step.action) {
            (NodeCue::Works, _) => true,
            (NodeCue::Says(_) | NodeCue::Status(Whole(400..600)) | NodeCue::InvalidAnswer, _) => {
                step.node.calls_a_model()
            }
            (NodeCue::Hangs, Action::Router(_)) => !step.node.follows_rules(),
            (NodeCue::Calls(name), Action::Agent(agent) | Action::Worker(agent)) => {
                agent.offer_named(name).is_some()
            }
            (NodeCue::Writes(values), Action::Agent(_)) => {
                values.keys().all(|name| step.node.writes.iter().any(|written| **written == **name))
            }
            _ => [self.faults(&actor), self.choices(&actor)]
                .concat()
                .contains(&Cue::Node(cue.clone())),
        }
    }

    /// A scenario whose cues have no effect no longer tests what it was written for.
    fn miscue(&self, scenario: &Scenario, actor: &Actor, rehearsal: &Rehearsal) -> Option<String> {
        let who = self.actor_in_words(actor);
        if !rehearsal.books.has_met(actor) {
            return Some(format!("{who} has cues, but the run never got that far."));
        }
        let Actor::Node(id) = actor else { return None };
        let step = Some(&self.checked.steps()[id]).filter(|step| step.node.follows_rules())?;
        let Action::Router(router) = &step.action else { return None };
        let taken = rehearsal.trace.iter().filter_map(|moment| match moment.event {
            Event::Entered { edge: Some(edge) } | Event::Arrived { edge } => {
                let found = router.routes.binary_search_by_key(&edge, |route| route.index);
                Some(&router.routes[found.ok()?])
            }
            _ => None,
        });
        taken.zip(&scenario.nodes[id]).find_map(|(taken, cue)| match cue {
            NodeCue::Route(wanted) if *wanted != taken.name => {
                Some(format!("The rules of {who} chose {}, not {wanted}.", taken.name))
            }
            _ => None,
        })
    }
}
