//! What becomes of a branch's writes at the join.

use super::{Access, Forks, Graph, Mode};
use crate::{model::Merge, order::Order};

/// Variables by their position in the workflow's `state`, in that order.
#[derive(Default)]
pub struct BranchWrites {
    /// For each branch, what it writes, the forks within it included.
    pub by_branch: Vec<Vec<usize>>,
    /// For each fork, what several of its branches or items replace, which its join unsets.
    pub scratch: Vec<Vec<usize>>,
}

impl BranchWrites {
    pub fn new(graph: &Graph, forks: &Forks, accesses: &[Access]) -> Self {
        if forks.all.is_empty() {
            return Self::default();
        }
        let mut by_branch = vec![Vec::new(); forks.branches.len()];
        for write in accesses.iter().filter(|access| access.mode == Mode::Write) {
            // A fork writes its item inside its own branch.
            let own = forks.at(write.node).into_iter().flat_map(|fork| fork.branches.clone());
            for branch in own.chain(forks.around(write.node)) {
                by_branch[branch].extend(write.variable);
            }
        }
        for variables in &mut by_branch {
            variables.order();
            variables.dedup();
        }
        let scratch = forks.all.iter().map(|fork| {
            let mut writes = Vec::new();
            fork.branches.iter().for_each(|&branch| writes.extend_from_slice(&by_branch[branch]));
            writes.order();
            let repeats = graph.node(fork.node).for_each.is_some();
            let is_scratch = |same: &&[usize]| {
                (repeats || same.len() > 1) && graph.workflow.state[same[0]].merge == Merge::Replace
            };
            writes.chunk_by(usize::eq).filter(is_scratch).map(|same| same[0]).collect()
        });
        Self { scratch: scratch.collect(), by_branch }
    }
}
