//! The rules on forks, by trying every run. It shares no code with the checker.

use std::collections::{BTreeMap, BTreeSet};

use loopwright::model::{Edge, Kind, Merge, Workflow};

use super::{
    state::{Pairs, readers},
    topology_oracle::Oracle,
};

/// The open forks, each with the number of the branch that was taken.
type Open<'a> = Vec<(&'a str, usize)>;

/// The forks open at each node, and each fork's join.
pub struct Nesting<'a> {
    open: BTreeMap<&'a str, Open<'a>>,
    joins: BTreeMap<&'a str, &'a str>,
}

impl<'a> Nesting<'a> {
    /// `None` if some run breaks a promise.
    pub fn of(oracle: &Oracle<'a>) -> Option<Self> {
        let (mut open, mut pairs) = (BTreeMap::new(), BTreeSet::new());
        let mut pending: Vec<_> =
            oracle.entries().into_iter().map(|id| (id, Open::new())).collect();
        while let Some((id, mut forks)) = pending.pop() {
            let node = oracle.node(id);
            if node.kind == Kind::Join {
                pairs.insert((forks.pop()?.0, id));
            }
            match open.insert(id, forks.clone()) {
                Some(before) if before == forks => continue,
                None if forks.is_empty() || !oracle.is_last(id) => {}
                _ => return None,
            }
            for (number, edge) in oracle.from(id).into_iter().enumerate() {
                let opens = (node.kind == Kind::Fork && !edge.failure).then_some((id, number));
                pending.push((&edge.to, forks.iter().copied().chain(opens).collect()));
            }
            let branches = oracle.from(id).iter().filter(|edge| !edge.failure).count();
            if node.for_each.is_some() && branches > 1 {
                return None;
            }
        }
        let count = |kind| open.keys().filter(|id| oracle.node(id).kind == kind).count();
        let joins: BTreeMap<_, _> = pairs.iter().copied().collect();
        let counts = [count(Kind::Fork), count(Kind::Join), joins.len()];
        (counts == [pairs.len(); 3]).then_some(Self { open, joins })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Set,
    NeverSet,
    UnsetByJoin,
}

/// Follows one variable through every run.
struct Follower<'a> {
    oracle: &'a Oracle<'a>,
    nesting: &'a Nesting<'a>,
    variable: &'a str,
    reads: BTreeSet<(Value, &'a str)>,
}

/// The reads of variables that were never set, and of those that a join has unset.
pub fn unset_reads(workflow: &Workflow, oracle: &Oracle, nesting: &Nesting) -> [Pairs; 2] {
    let mut found = [Pairs::new(), Pairs::new()];
    for (variable, settings) in workflow.state.iter().filter(|it| it.1.merge == Merge::Replace) {
        let mut follower = Follower { oracle, nesting, variable, reads: BTreeSet::new() };
        let start = if settings.is_set_from_the_start() { Value::Set } else { Value::NeverSet };
        let entries = oracle.entries().into_iter();
        entries.flat_map(|entry| oracle.from(entry)).for_each(|it| _ = follower.follow(it, start));
        for (value, reader) in follower.reads.into_iter().filter(|it| it.0 != Value::Set) {
            found[value as usize - 1].insert((variable.to_string(), reader.into()));
        }
    }
    found
}

impl<'a> Follower<'a> {
    /// The values with which a run that takes the edge can come to the join of its branch.
    fn follow(&mut self, edge: &'a Edge, value: Value) -> BTreeSet<Value> {
        let (mut arriving, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = vec![(&*edge.to, value)];
        while let Some((id, value)) = pending.pop() {
            let kind = self.oracle.node(id).kind;
            if kind == Kind::Join {
                arriving.insert(value);
            } else if seen.insert((id, value)) {
                let readers = readers(self.oracle, id, self.variable);
                self.reads.extend(readers.into_iter().map(|reader| (value, reader)));
                let (last, values) = match kind {
                    Kind::Fork => (self.nesting.joins[id], self.fork(id, value)),
                    _ => (id, [if self.writes(id) { Value::Set } else { value }].into()),
                };
                let failures = self.oracle.from(id).into_iter().filter(|it| self.oracle.fails(it));
                pending.extend(failures.map(|edge| (&*edge.to, value)));
                for edge in self.oracle.from(last).into_iter().filter(|it| !self.oracle.fails(it)) {
                    pending.extend(values.iter().map(|&value| (&*edge.to, value)));
                }
            }
        }
        arriving
    }

    fn fork(&mut self, id: &'a str, before: Value) -> BTreeSet<Value> {
        let start = if self.writes(id) { Value::Set } else { before };
        let mut written = Vec::new();
        for (number, edge) in
            self.oracle.from(id).into_iter().enumerate().filter(|it| !it.1.failure)
        {
            let values = self.follow(edge, start);
            let mut inside = self.nesting.open.iter().filter(|it| it.1.contains(&(id, number)));
            let is_written = self.writes(id) || inside.any(|(node, _)| self.writes(node));
            written.extend(is_written.then_some(values));
        }
        match &written[..] {
            [] => [before].into(),
            [only] if self.oracle.node(id).for_each.is_none() => only.clone(),
            _ => [Value::UnsetByJoin].into(),
        }
    }

    fn writes(&self, id: &str) -> bool {
        let node = self.oracle.node(id);
        node.writes.iter().chain(&node.r#as).any(|name| &**name == self.variable)
    }
}
