//! How a run stood at one of its moments.

use foldhash::{HashMap, HashSet};

use super::{Actor, Counters, Event, ModelReply, Moment, Rehearsal, Stage};
use crate::model::{Name, Object};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub nodes: HashMap<Name, Presence>,
    /// How often each edge has been taken, or each worker binding used.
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

impl Stage {
    /// The run up to and including a moment.
    pub fn snapshot(&self, rehearsal: &Rehearsal, moment: usize) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let mut tasks = HashMap::<(&Name, &Name), u64>::default();
        let mut at_fork = HashMap::default();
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
                    edge.inspect(|&edge| *snapshot.takes.entry(edge).or_default() += 1);
                }
                Event::Branched { state, .. } => {
                    snapshot.state = Object::clone(state);
                    // Each item has caps of its own.
                    if self.checked.steps()[node].node.for_each.is_some() {
                        snapshot.takes = at_fork.entry(node).or_insert(snapshot.takes).clone();
                    }
                }
                Event::Arrived { edge } => *snapshot.takes.entry(*edge).or_default() += 1,
                Event::Joined { state } => {
                    let before = std::mem::replace(&mut snapshot.state, state.clone());
                    let changes = state.iter().filter(|&(name, now)| before.get(name) != Some(now));
                    snapshot.changed = changes.map(|(name, _)| name.clone()).collect();
                    at_fork.remove(node);
                }
                Event::Delegated { .. } => *tasks.entry((flow_node, node)).or_default() += 1,
                Event::Wrote { values } => {
                    snapshot.changed.extend(values.keys().cloned());
                    snapshot.state.extend(values.clone());
                }
                // A round counts from the reply that asks for it.
                Event::Model { request, reply: Some(ModelReply::Said { calls, .. }) } => {
                    presence.counters.rounds +=
                        u64::from(!calls.is_empty() && !request.tools.is_empty());
                }
                Event::Noticed { .. } => snapshot.notices.push(index),
                Event::Failed { .. } => presence.has_failed = true,
                _ => {}
            }
        }
        for (index, edge) in self.checked.workflow().edges.iter().enumerate() {
            snapshot.takes.extend(tasks.get(&(&edge.from, &edge.to)).map(|&count| (index, count)));
        }
        snapshot
    }

    /// Whose cue brought a moment about, and which of its turns that was.
    pub fn turn_at(&self, rehearsal: &Rehearsal, moment: usize) -> Option<(Actor, usize)> {
        let actor_of = |it: &Moment| it.actor(self.checked.steps()[&it.node].node.follows_rules());
        let actor = actor_of(rehearsal.trace.get(moment)?)?;
        let earlier = rehearsal.trace[..moment].iter().filter_map(actor_of);
        let turn = earlier.filter(|earlier| *earlier == actor).count();
        Some((actor, turn))
    }
}
