//! The budget's dearest walk, put in an order that a run can follow.

use foldhash::{HashMap, HashSet};

use crate::{
    analysis::{Breakdown, Budget, Graph, Measure},
    model::{Kind, Name, Workflow},
    order::Order,
    rehearse::Books,
};

pub(in crate::rehearse) struct DearestWalk {
    /// Each node's edges and how often the walk takes them, in the order in which to use them up.
    ways_out: HashMap<Name, Vec<(usize, u64)>>,
    /// The most model calls and tool calls in one task of each worker.
    pub workers: HashMap<Name, (u64, u64)>,
}

impl DearestWalk {
    /// A walk cannot get stuck if each node's last edge leads towards the node where it ends.
    pub fn new(workflow: &Workflow) -> Self {
        let Breakdown { edges, times, last, .. } = Breakdown::of(workflow, Measure::ModelCalls);
        let mut ways_out = HashMap::<Name, Vec<_>>::default();
        let mut ways_in = HashMap::<&Name, Vec<_>>::default();
        for (edge, times) in edges.into_iter().zip(times) {
            ways_out.entry(workflow.edges[edge].from.clone()).or_default().push((edge, times));
            ways_in.entry(&workflow.edges[edge].to).or_default().push(edge);
        }
        let mut pending: Vec<&Name> = last.iter().collect();
        let mut seen: HashSet<&Name> = last.iter().collect();
        while let Some(node) = pending.pop() {
            for &edge in ways_in.get(node).into_iter().flatten() {
                let from = &workflow.edges[edge].from;
                if seen.insert(from) {
                    ways_out.entry(from.clone()).or_default().order_by_key(|way| way.0 == edge);
                    pending.push(from);
                }
            }
        }

        let graph = Graph::new(workflow);
        let workers = graph.of_kind(Kind::Worker).map(|worker| {
            let task = Budget::of_visit(&graph, worker);
            (graph.id(worker).clone(), (task.model_calls, task.tool_calls))
        });
        Self { ways_out, workers: workers.collect() }
    }

    pub fn next_edge(&self, node: &str, books: &Books) -> Option<usize> {
        let mut ways = self.ways_out.get(node)?.iter();
        ways.find(|&&(edge, times)| books.takes_of(edge) < times).map(|&(edge, _)| edge)
    }
}
