//! How values move through a workflow: which reads may find nothing, and which writes are lost.
//!
//! Each question gets one bit, and a word of bits is spread over the graph at a time.

use super::{Access, Facts, Link, Mode, Used, traversal::Direction};
use crate::{
    model::{Kind, Merge, Role},
    order::Order,
};

type Bits = u128;
const AT_ONCE: usize = Bits::BITS as usize;

/// For each node, the bits that hold as a run enters it, and those that its writes stop.
struct Flow<'a> {
    facts: &'a Facts<'a>,
    entering: Vec<Bits>,
    written: Vec<Bits>,
    /// For each branch, what only its siblings write, which they decide at the join.
    foreign: Vec<Bits>,
    /// For each fork, what its join unsets.
    scratch: Vec<Bits>,
}

/// For each variable, the reads that some path from the entry reaches while it is unset.
pub fn unset_reads<'a>(facts: &'a Facts) -> Vec<(Used<'a>, Vec<&'a Access<'a>>)> {
    let is_read = |used: &Used| used.accesses.iter().any(|access| access.mode != Mode::Write);
    let starts_unset = |used: &Used| !used.variable.is_set_from_the_start();
    let variables: Vec<_> = facts.used_variables().filter(is_read).filter(starts_unset).collect();
    let (mut unset, mut feedback) = (Vec::new(), Vec::new());
    for variables in variables.chunks(AT_ONCE) {
        let mut flow = Flow::new(facts, with_bits(variables));
        facts.reach.entries.iter().for_each(|&entry| flow.entering[entry] = Bits::MAX);
        flow.spread(Direction::Forwards);
        flow.reach_workers();
        for (used, bit) in with_bits(variables) {
            let is_unset = |access: &&Access| flow.entering[access.node] & bit != 0;
            unset.extend(used.by(Mode::Read).filter(is_unset).map(|read| (used, read)));
            feedback.extend(used.by(Mode::Feedback).filter(is_unset).map(|read| (used, read)));
        }
    }
    for reads in feedback.chunks(AT_ONCE) {
        unset.extend(unset_on_reentry(facts, reads));
    }
    unset.order_by_key(|(_, read)| (read.variable, read.node));
    let reads = |group: &[(Used<'a>, _)]| (group[0].0, group.iter().map(|it| it.1).collect());
    unset.chunk_by(|a, b| a.1.variable == b.1.variable).map(reads).collect()
}

/// For each variable, the reads that some path reaches from a join that has unset it.
pub fn scratch_reads<'a>(facts: &'a Facts) -> Vec<(Used<'a>, Vec<&'a Access<'a>>)> {
    let Facts { forks, branch_writes, loops, .. } = facts;
    if forks.all.is_empty() {
        return Vec::new();
    }
    let mut is_scratch = vec![false; facts.workflow.state.len()];
    branch_writes.scratch.iter().flatten().for_each(|&variable| is_scratch[variable] = true);
    let variables: Vec<_> = facts.used_variables().filter(|it| is_scratch[it.index()]).collect();
    let mut unset = Vec::new();
    for variables in variables.chunks(AT_ONCE) {
        let mut flow = Flow::new(facts, with_bits(variables));
        for (fork, &bits) in forks.all.iter().zip(&flow.scratch) {
            fork.join.into_iter().for_each(|join| flow.entering[join] = bits);
        }
        flow.spread(Direction::Forwards);
        flow.reach_workers();
        for (used, bit) in with_bits(variables) {
            // Feedback that a branch gives itself is for its own loop, and a later pass does without.
            let is_own = |node| {
                let writes = forks.branch_of(node).map(|it| &branch_writes.by_branch[it]);
                writes.is_some_and(|writes| writes.binary_search(&used.index()).is_ok())
            };
            let is_unset = |access: &&Access| {
                flow.entering[access.node] & bit != 0
                    && match access.mode {
                        Mode::Read => true,
                        Mode::Feedback => loops.contains(access.node) && !is_own(access.node),
                        Mode::Write => false,
                    }
            };
            let reads: Vec<_> = used.accesses.iter().filter(is_unset).collect();
            unset.extend((!reads.is_empty()).then_some((used, reads)));
        }
    }
    unset
}

/// Of feedback that may be unset at a first visit, that which a whole cycle may leave unset too.
fn unset_on_reentry<'a>(
    facts: &'a Facts,
    reads: &[(Used<'a>, &'a Access<'a>)],
) -> impl Iterator<Item = (Used<'a>, &'a Access<'a>)> {
    let numbered: Vec<_> = with_bits(reads).collect();
    let groups = numbered.chunk_by(|(a, _), (b, _)| a.1.variable == b.1.variable);
    let mut flow =
        Flow::new(facts, groups.map(|all| (all[0].0.0, all.iter().map(|it| it.1).sum())));
    for &((_, read), bit) in &numbered {
        for link in facts.graph.outgoing(read.node).filter(|&link| facts.loops.holds(link)) {
            flow.entering[link.to] |= bit & flow.carried_by(link, Direction::Forwards);
        }
        // The siblings of the reader's branch run in the same pass, and may leave it unset too.
        for branch in facts.forks.around(read.node) {
            let siblings = facts.forks.fork_of(branch).branches.iter().filter(|&&it| it != branch);
            for start in siblings.map(|&sibling| facts.forks.branches[sibling].start) {
                flow.entering[start.to] |= bit & flow.carried_by(start, Direction::Forwards);
            }
        }
    }
    flow.spread(Direction::Forwards);
    let comes_back =
        move |&((_, read), bit): &((_, &Access), _)| flow.entering[read.node] & bit != 0;
    numbered.into_iter().filter(comes_back).map(|(read, _)| read)
}

/// For each variable, the writes that every path replaces before a read or the end of the run.
pub fn overwritten_writes<'a>(facts: &'a Facts) -> Vec<(Used<'a>, Vec<&'a Access<'a>>)> {
    let Facts { graph, reach, loops, .. } = facts;
    let is_contested = |used: &Used| {
        used.variable.merge == Merge::Replace && used.by(Mode::Write).nth(1).is_some()
    };
    let variables: Vec<_> = facts.used_variables().filter(is_contested).collect();
    // What happens past a mistake in the flow is not known, so anything may be read there.
    let is_unclear = |node| reach.is_trapped(node) || reach.has_refused_edge(node);
    let is_last = |&node: &usize| is_unclear(node) || reach.steps_to_end(node) == Some(0);
    let last_nodes: Vec<_> = reach.order.iter().copied().filter(is_last).collect();
    let mut lost = Vec::new();
    for variables in variables.chunks(AT_ONCE) {
        let mut flow = Flow::new(facts, with_bits(variables));
        for (used, bit) in with_bits(variables) {
            let feedback = used.by(Mode::Feedback).filter(|read| loops.contains(read.node));
            used.by(Mode::Read).chain(feedback).for_each(|read| flow.entering[read.node] |= bit);
        }
        for binding in graph.bindings() {
            flow.entering[binding.from] |= flow.entering[binding.to];
        }
        for &node in &last_nodes {
            flow.entering[node] |= if is_unclear(node) { Bits::MAX } else { !flow.written[node] };
        }
        flow.spread(Direction::Backwards);
        for (used, bit) in with_bits(variables) {
            let is_lost = |write: &&Access| {
                let mut next = graph.outgoing(write.node).filter(|link| link.role == Role::Next);
                reach.is_reached(write.node)
                    && graph.kind(write.node) != Kind::Fork
                    && reach.steps_to_end(write.node) > Some(0)
                    && next.all(|link| flow.entering[link.to] & bit == 0)
            };
            let writes: Vec<_> = used.by(Mode::Write).filter(is_lost).collect();
            lost.extend((!writes.is_empty()).then_some((used, writes)));
        }
    }
    lost
}

fn with_bits<T: Copy>(questions: &[T]) -> impl Iterator<Item = (T, Bits)> {
    questions.iter().enumerate().map(|(index, &question)| (question, 1 << index))
}

impl<'a> Flow<'a> {
    fn new(facts: &'a Facts<'a>, variables: impl Iterator<Item = (Used<'a>, Bits)>) -> Self {
        let entering = vec![0; facts.graph.indices().len()];
        let mut written = vec![0; entering.len()];
        let Facts { forks, branch_writes, .. } = facts;
        let mut bits_of =
            vec![0; if forks.all.is_empty() { 0 } else { facts.workflow.state.len() }];
        for (used, bits) in variables {
            used.by(Mode::Write).for_each(|write| written[write.node] |= bits);
            bits_of.get_mut(used.index()).into_iter().for_each(|known| *known |= bits);
        }
        let bits = |variables: &Vec<usize>| variables.iter().fold(0, |all, &it| all | bits_of[it]);
        let mut foreign: Vec<Bits> = branch_writes.by_branch.iter().map(bits).collect();
        for fork in &forks.all {
            let by_any = fork.branches.iter().fold(0, |all, &branch| all | foreign[branch]);
            fork.branches.iter().for_each(|&branch| foreign[branch] ^= by_any);
        }
        let scratch = branch_writes.scratch.iter().map(bits).collect();
        Self { facts, entering, written, foreign, scratch }
    }

    /// A node that fails writes nothing. What a join unsets is asked about by itself.
    fn carried_by(&self, link: Link, direction: Direction) -> Bits {
        let kept = if link.role == Role::Failure { Bits::MAX } else { !self.written[link.from] };
        let forks = &self.facts.forks;
        let Some(branch) = forks.closed_by(link) else { return kept };
        let unset = match direction {
            Direction::Forwards => self.scratch[forks.branches[branch].fork],
            Direction::Backwards => 0,
        };
        kept & !self.foreign[branch] & !unset
    }

    fn reach_workers(&mut self) {
        for binding in self.facts.graph.bindings() {
            self.entering[binding.to] |= self.entering[binding.from];
        }
    }

    /// Carries bits along links until nothing changes, always from the earliest node that changed.
    fn spread(&mut self, direction: Direction) {
        let Facts { graph, reach, .. } = self.facts;
        let count = reach.order.len();
        let turn = |rank| if direction == Direction::Forwards { rank } else { count - 1 - rank };
        // Most bits die soon, so most nodes never have any to pass on.
        let mut is_stale = vec![false; count];
        for (rank, &node) in reach.order.iter().enumerate() {
            is_stale[turn(rank)] = self.entering[node] != 0;
        }
        let mut next = 0;
        while let Some(skipped) = is_stale[next..].iter().position(|&is_stale| is_stale) {
            let node = reach.order[turn(next + skipped)];
            is_stale[next + skipped] = false;
            next += skipped + 1;
            for &link in graph.links_at(node, direction) {
                let target = link.far_end(direction);
                let new =
                    self.entering[node] & self.carried_by(link, direction) & !self.entering[target];
                if new != 0 && reach.is_reached(target) {
                    self.entering[target] |= new;
                    let position = turn(reach.rank(target));
                    is_stale[position] = true;
                    next = next.min(position);
                }
            }
        }
    }
}
