//! A fork's branches, and what its join does with their writes.

use crate::{
    analysis::{self, BranchWrites, Forks, Graph},
    model::Name,
};

#[derive(Clone, Debug)]
pub struct Fork {
    /// In the order in which their writes merge.
    pub branches: Vec<Branch>,
    pub join: Name,
    /// The path of the list, and the variable that holds each item.
    pub for_each: Option<(Name, Name)>,
    /// The variables that the join unsets.
    pub scratch: Vec<Name>,
    /// How many forks enclose it.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub struct Branch {
    /// The edge that starts it, as an index into the workflow's `edges`.
    pub edge: usize,
    /// The variables that the join takes from it.
    pub writes: Vec<Name>,
}

impl Fork {
    pub(super) fn new(graph: &Graph, forks: &Forks, writes: &BranchWrites, index: usize) -> Self {
        let analysis::Fork { node, join, branches, .. } = &forks.all[index];
        let (settings, scratch) = (graph.node(*node), &writes.scratch[index]);
        let name = |&variable: &usize| graph.workflow.state.keys()[variable].clone();
        let branch = |&branch: &usize| {
            let kept =
                writes.by_branch[branch].iter().filter(|it| scratch.binary_search(it).is_err());
            Branch { edge: forks.branches[branch].start.edge, writes: kept.map(name).collect() }
        };
        Self {
            branches: branches.iter().map(branch).collect(),
            join: graph.id(join.expect("a checked fork has a join")).clone(),
            for_each: settings.for_each.clone().zip(settings.r#as.clone()),
            scratch: scratch.iter().map(name).collect(),
            depth: forks.depth(*node),
        }
    }
}
