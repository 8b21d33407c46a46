//! What becomes of a branch's writes at the join.

use foldhash::HashMap;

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
            let mut writers = HashMap::<usize, usize>::default();
            for &variable in fork.branches.iter().flat_map(|&branch| &by_branch[branch]) {
                *writers.entry(variable).or_default() += 1;
            }
            let repeats = graph.node(fork.node).for_each.is_some();
            writers.retain(|&variable, &mut count| {
                (repeats || count > 1) && graph.workflow.state[variable].merge == Merge::Replace
            });
            let mut scratch: Vec<_> = writers.into_keys().collect();
            scratch.order();
            scratch
        });
        Self { scratch: scratch.collect(), by_branch }
    }
}
