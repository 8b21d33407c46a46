//! How a run stood at one of its moments.

use foldhash::{HashMap, HashSet};

use super::{
    Actor, Counters, Event, ModelReply, Moment, Rehearsal, Speech, Stage, interpreter::Change,
};
use crate::{
    compile::{Action, Offer},
    model::{Name, Object},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub nodes: HashMap<Name, Presence>,
    /// How often each edge has been taken, or each worker binding used. One that only an earlier
    /// item took is here with 0.
    pub takes: HashMap<usize, u64>,
    pub state: Object,
    /// The variables that have been written since the run came to its present node.
    pub changed: HashSet<String>,
    /// The moments that left a notice.
    pub notices: Vec<usize>,
}

/// What a node has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    pub visits: u64,
    /// Those of its latest visit.
    pub counters: Counters,
    pub has_failed: bool,
}

impl Snapshot {
    fn take(&mut self, edge: Option<usize>) {
        if let Some(edge) = edge {
            *self.takes.entry(edge).or_default() += 1;
        }
    }

    fn write(&mut self, variable: &str, change: Change) {
        change.apply(variable, &mut self.state);
        self.changed.insert(variable.into());
    }
}

impl Stage {
    /// The run up to and including a moment.
    pub fn snapshot(&self, rehearsal: &Rehearsal, moment: usize) -> Snapshot {
        let mut snapshot = Snapshot::default();
        // The takes at each fork whose items are being played, outermost first.
        let mut at_forks: Vec<(&Name, HashMap<usize, u64>)> = Vec::new();
        let mut flow_node = self.checked.entry();
        let moments = rehearsal.trace.iter().take(moment.saturating_add(1)).enumerate();
        for (index, Moment { node, event, counters, .. }) in moments {
            let presence = snapshot.nodes.entry(node.clone()).or_default();
            presence.counters = *counters;
            if matches!(event, Event::Entered { .. } | Event::Delegated { .. }) {
                (presence.visits, presence.has_failed) = (presence.visits + 1, false);
            }
            match event {
                Event::Entered { edge } => {
                    flow_node = node;
                    snapshot.changed.clear();
                    snapshot.take(*edge);
                }
                Event::Branched { state, .. } => {
                    snapshot.state = Object::clone(state);
                    // Each item has caps of its own.
                    if self.checked.steps()[node].node.for_each.is_some() {
                        match at_forks.iter().find(|(fork, _)| *fork == node) {
                            Some((_, before)) => {
                                for (edge, taken) in &mut snapshot.takes {
                                    *taken = before.get(edge).copied().unwrap_or(0);
                                }
                            }
                            None => at_forks.push((node, snapshot.takes.clone())),
                        }
                    }
                }
                Event::Arrived { edge } => snapshot.take(Some(*edge)),
                Event::Joined { state } => {
                    let before = std::mem::replace(&mut snapshot.state, state.clone());
                    let changes = state.iter().filter(|&(name, now)| before.get(name) != Some(now));
                    snapshot.changed = changes.map(|(name, _)| name.clone()).collect();
                    at_forks.retain(|(fork, _)| *fork != node);
                }
                Event::Delegated { .. } => snapshot.take(self.binding(flow_node, node)),
                Event::Wrote { values } => {
                    for (name, value) in values {
                        snapshot.write(name, Change::Set(value.clone()));
                    }
                }
                Event::Appended { variable, items } => {
                    snapshot.write(variable, Change::Append(items.clone()));
                }
                // A round counts from the reply that asks for it.
                Event::Model { request, reply: Some(ModelReply::Said(Speech { calls, .. })) } => {
                    presence.counters.rounds +=
                        u64::from(!calls.is_empty() && !request.tools.is_empty());
                }
                Event::Noticed { .. } => snapshot.notices.push(index),
                Event::Failed { .. } => presence.has_failed = true,
                _ => {}
            }
        }
        snapshot
    }

    /// The edge that offers a worker to an agent.
    fn binding(&self, agent: &Name, worker: &Name) -> Option<usize> {
        let Action::Agent(agent) = &self.checked.steps()[agent].action else { return None };
        agent.offers.iter().find_map(|offer| match offer {
            Offer::Worker { id, edge, .. } if id == worker => Some(*edge),
            _ => None,
        })
    }

    /// Whose cue brought a moment about, and which of its turns that was.
    pub fn turn_at(&self, rehearsal: &Rehearsal, moment: usize) -> Option<(Actor, usize)> {
        let present = rehearsal.trace.get(moment)?;
        let follows_rules = self.checked.steps()[&present.node].node.follows_rules();
        let actor = present.actor(follows_rules)?;
        let earlier = rehearsal.trace[..moment].iter().filter_map(|it| it.actor(follows_rules));
        let turn = earlier.filter(|earlier| *earlier == actor).count();
        Some((actor, turn))
    }
}
