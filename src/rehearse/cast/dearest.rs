//! The budget's dearest walk, put in an order that a run can follow.

use foldhash::HashMap;

use crate::{
    analysis::{Breakdown, Budget, Graph, Measure},
    model::{Kind, Name, Workflow},
    order::Order,
    rehearse::Books,
};

pub(in crate::rehearse) struct DearestWalk {
    /// Where each node stands in the lists below.
    places: HashMap<Name, u64>,
    /// Each node's edges and how often the walk takes them, in the order in which to use them up.
    ways_out: Vec<Vec<(usize, u64)>>,
    /// The most model calls and tool calls in one task of each worker.
    tasks: Vec<(u64, u64)>,
}

impl DearestWalk {
    /// A walk cannot get stuck if each node's last edge leads towards the node where it ends.
    pub fn new(workflow: &Workflow) -> Self {
        let Breakdown { edges, times, last, .. } = Breakdown::of(workflow, Measure::ModelCalls);
        let (graph, count) = (Graph::new(workflow), workflow.nodes.len());
        let place = |id: &Name| graph.index_of(id).expect("a checked edge joins two nodes");
        let (mut ways_out, mut ways_in) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (edge, times) in edges.into_iter().zip(times) {
            ways_out[place(&workflow.edges[edge].from)].push((edge, times));
            ways_in[place(&workflow.edges[edge].to)].push(edge);
        }
        let mut pending: Vec<usize> = last.iter().map(place).collect();
        let mut is_seen = vec![false; count];
        pending.iter().for_each(|&node| is_seen[node] = true);
        while let Some(node) = pending.pop() {
            for &edge in &ways_in[node] {
                let from = place(&workflow.edges[edge].from);
                if !std::mem::replace(&mut is_seen[from], true) {
                    ways_out[from].order_by_key(|way| way.0 == edge);
                    pending.push(from);
                }
            }
        }

        let mut tasks = vec![(0, 0); count];
        for worker in graph.of_kind(Kind::Worker) {
            let task = Budget::of_visit(&graph, worker);
            tasks[worker] = (task.model_calls, task.tool_calls);
        }
        let places = graph.indices().map(|node| (graph.id(node).clone(), node as u64)).collect();
        Self { places, ways_out, tasks }
    }

    pub fn next_edge(&self, node: &str, books: &Books) -> Option<usize> {
        let mut ways = self.ways_out[self.places[node] as usize].iter();
        ways.find(|&&(edge, times)| books.takes_of(edge) < times).map(|&(edge, _)| edge)
    }

    pub fn task_of(&self, worker: &str) -> (u64, u64) {
        self.tasks[self.places[worker] as usize]
    }
}
