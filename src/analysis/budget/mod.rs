//! The most that a run can use: the dearest walk from the entry, for each measure by itself.
//!
//! Loops are solved one at a time, last to run first. `docs/budget.md` describes the method.

mod breakdown;
mod circuit;
mod flow;
mod parallel;
mod passes;
mod search;
mod tariff;
mod walk;

pub use breakdown::{Breakdown, LoopShare, Share};

use self::{tariff::Tariff, walk::Stages};
use super::{Graph, NodeIndex};

/// Upper bounds on what any run uses. Each may be reached by a different run.
#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    pub model_calls: u64,
    pub tool_calls: u64,
    /// Time spent waiting for a person is not counted.
    pub seconds: f64,
    /// Known when every model in use has both prices and `max_output_tokens`.
    pub cost: Option<f64>,
    /// Whether, for every figure, some walk reaches it.
    pub exact: bool,
    /// Whether some figure is too large to count, and stands at the largest that can be.
    pub saturated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    ModelCalls,
    ToolCalls,
    Seconds,
    Cost,
}

/// An amount in a measure's whole units, and whether some walk is known to reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    amount: u64,
    exact: bool,
}

impl Budget {
    /// The budget of a workflow that has no errors.
    pub fn of(graph: &Graph) -> Self {
        let (tariff, stages) = (Tariff::new(graph), Stages::new(graph));
        let visits = tariff.visits();
        let is_priced = graph.indices().all(|node| tariff.is_priced(node));
        Self::gather(is_priced, |measure| stages.solve(measure, &visits[measure as usize]).total())
    }

    /// The budget of a single visit to a node, with the work of its workers.
    pub fn of_visit(graph: &Graph, node: NodeIndex) -> Self {
        let tariff = Tariff::new(graph);
        let visit = tariff.visit(node);
        let is_priced = graph.workers_of(node).chain([node]).all(|node| tariff.is_priced(node));
        Self::gather(is_priced, |measure| Worth::exactly(visit[measure as usize]))
    }

    fn gather(is_priced: bool, worth: impl Fn(Measure) -> Worth) -> Self {
        let (mut exact, mut saturated) = (true, false);
        let mut amount = |measure| {
            let worth = worth(measure);
            exact &= worth.exact;
            saturated |= worth.amount == u64::MAX;
            worth.amount
        };
        Self {
            model_calls: amount(Measure::ModelCalls),
            tool_calls: amount(Measure::ToolCalls),
            seconds: Measure::Seconds.figure(amount(Measure::Seconds)),
            cost: is_priced.then(|| Measure::Cost.figure(amount(Measure::Cost))),
            exact: exact && !saturated,
            saturated,
        }
    }
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::ModelCalls, Self::ToolCalls, Self::Seconds, Self::Cost];

    /// Time and money are counted in small whole units, so that no rounding can mislead a search.
    fn units(self) -> f64 {
        match self {
            Self::ModelCalls | Self::ToolCalls => 1.0,
            Self::Seconds => 1e3,
            Self::Cost => 1e6,
        }
    }

    fn amount(self, figure: f64) -> u64 {
        (figure * self.units()).ceil() as u64
    }

    fn figure(self, amount: u64) -> f64 {
        amount as f64 / self.units()
    }
}

impl Worth {
    const NOTHING: Self = Self::exactly(0);

    const fn exactly(amount: u64) -> Self {
        Self { amount, exact: true }
    }

    fn plus(self, amount: u64) -> Self {
        Self { amount: self.amount.saturating_add(amount), ..self }
    }
}
