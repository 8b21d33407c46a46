//! The most that one visit to a node can use.

use super::Measure;
use crate::{
    analysis::{Graph, NodeIndex, tools_of},
    model::{Kind, Model, Node, Table, Tool},
};

/// An amount for each of [`Measure::ALL`].
pub(super) type Amounts = [u64; 4];

pub(super) struct Tariff<'a> {
    graph: &'a Graph<'a>,
    /// The longest call of each tool, fallbacks included, in the order of the file.
    tool_times: Vec<u64>,
    /// One call of each model, in the order of the file, and then one of an undefined model.
    model_calls: Vec<Amounts>,
}

impl<'a> Tariff<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut model_calls: Vec<_> =
            graph.workflow.models.values().map(|it| one_call(it)).collect();
        model_calls.push(one_call(&Model::default()));
        Self { graph, tool_times: tool_times(&graph.workflow.tools), model_calls }
    }

    /// For each measure, the amount of each node.
    pub fn visits(&self) -> [Vec<u64>; 4] {
        let mut all: Vec<_> =
            self.graph.indices().map(|node| self.visit_with(node, None)).collect();
        for bindings in self.graph.bindings().chunk_by(|a, b| a.from == b.from) {
            let worker = bindings.iter().map(|link| all[link.to]).reduce(dearer);
            all[bindings[0].from] = self.visit_with(bindings[0].from, worker);
        }
        Measure::ALL.map(|measure| all.iter().map(|visit| visit[measure as usize]).collect())
    }

    pub fn visit(&self, node: NodeIndex) -> Amounts {
        let workers = self.graph.workers_of(node).map(|worker| self.visit_with(worker, None));
        self.visit_with(node, workers.reduce(dearer))
    }

    pub fn is_priced(&self, node: NodeIndex) -> bool {
        let node = self.graph.node(node);
        !node.calls_a_model() || self.graph.workflow.model_of(node).dearest_call().is_some()
    }

    fn visit_with(&self, index: NodeIndex, dearest_worker: Option<Amounts>) -> Amounts {
        let node = self.graph.node(index);
        let mut dearest_call = dearest_worker.map(|visit| add([0, 1, 0, 0], 1, visit));
        for name in tools_of(node) {
            dearest_call = Some(dearer(dearest_call.unwrap_or_default(), self.tool_call(name)));
        }
        match node.kind {
            Kind::Agent | Kind::Worker => {
                let calls = dearest_call.map_or(0, |_| node.call_limit());
                let rounds = node.round_limit().min(calls);
                let replies = rounds.saturating_add(node.max_output_retries.count() + 1);
                let asking = add([0; 4], replies, self.model_call(node));
                add(asking, calls, dearest_call.unwrap_or_default())
            }
            Kind::Router if node.calls_a_model() => self.model_call(node),
            Kind::Tool => dearest_call.unwrap_or([0, 1, 0, 0]),
            Kind::Entry | Kind::Router | Kind::Fork | Kind::Join | Kind::End => [0; 4],
        }
    }

    fn model_call(&self, node: &Node) -> Amounts {
        let models = &self.graph.workflow.models;
        self.model_calls[models.get_index_of(&*node.model.0).unwrap_or(models.len())]
    }

    fn tool_call(&self, name: &str) -> Amounts {
        let index = self.graph.workflow.tools.get_index_of(name);
        [0, 1, index.map_or(0, |index| self.tool_times[index]), 0]
    }
}

fn dearer(a: Amounts, b: Amounts) -> Amounts {
    std::array::from_fn(|measure| a[measure].max(b[measure]))
}

fn add(sum: Amounts, times: u64, each: Amounts) -> Amounts {
    std::array::from_fn(|measure| sum[measure].saturating_add(each[measure].saturating_mul(times)))
}

/// Every try runs to its timeout, and every wait is as long as a provider can ask for.
fn one_call(model: &Model) -> Amounts {
    let retries = model.retries.count() as f64;
    let seconds = (retries + 1.0) * model.timeout_seconds.0 + retries * Tool::LONGEST_WAIT_SECONDS;
    [1, 0, Measure::Seconds.amount(seconds), model.dearest_call().unwrap_or(0)]
}

fn tool_times(tools: &Table<std::sync::Arc<Tool>>) -> Vec<u64> {
    let mut times: Vec<Option<u64>> = vec![None; tools.len()];
    let mut chain = Vec::new();
    for first in 0..tools.len() {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| times[index].is_none()) {
            times[index] = Some(0);
            chain.push(index);
            next = tools[index].fallback.as_ref().and_then(|name| tools.get_index_of(name));
        }
        let mut time = next.and_then(|index| times[index]).unwrap_or(0);
        while let Some(index) = chain.pop() {
            time = time.saturating_add(Measure::Seconds.amount(longest_seconds(&tools[index])));
            times[index] = Some(time);
        }
    }
    times.into_iter().flatten().collect()
}

/// Every try runs to its timeout, and every wait is as long as it can be.
fn longest_seconds(tool: &Tool) -> f64 {
    /// After this many doublings, any delay that can be timed has reached the longest wait.
    const DOUBLINGS: u64 = 64;
    let retries = tool.retry_limit();
    // A server can ask for the longest wait with `Retry-After`.
    let is_on_the_web =
        tool.http.is_some() || tool.mcp.as_ref().is_some_and(|it| !it.url.is_empty());
    let asked = is_on_the_web.then_some(Tool::LONGEST_WAIT_SECONDS);
    let early: f64 = (0..retries.min(DOUBLINGS)).map(|retry| tool.wait(retry, asked)).sum();
    let late = retries.saturating_sub(DOUBLINGS) as f64 * tool.wait(retries, asked);
    (retries + 1) as f64 * tool.timeout_seconds.0 + early + late
}
