//! Which routes of a rules router can be taken, and whether one always is.

use foldhash::HashMap;

use super::{
    Graph, Link, NodeIndex,
    typing::operand_at,
    value_space::{Region, Test, ValueSpace},
};
use crate::{
    model::{Condition, DecidedBy, Kind},
    order::Order,
    types::Operand,
};

/// Exact coverage is exponential. Past this many regions, routes are taken to cover less than they
/// do, which can only hide a route that is never taken, or ask for an otherwise.
const MOST_REGIONS: usize = 32;

pub(super) type Operands<'a> = HashMap<&'a str, Option<Operand<'a>>>;

pub struct Coverage {
    pub router: NodeIndex,
    /// Conditions that compare unlike things, each with what is wrong.
    pub mismatches: Vec<(Link, String)>,
    pub never_taken: Vec<(Link, Never)>,
    /// Whether, whatever the state, some route with no cap matches.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Never {
    /// No value of the right type meets its conditions.
    Impossible,
    /// Earlier routes take everything that does.
    Covered,
}

impl Coverage {
    pub fn of_all(graph: &Graph) -> Vec<Self> {
        let by_rules = |&router: &NodeIndex| graph.node(router).decided_by == DecidedBy::Rules;
        let mut operands = Operands::default();
        let routers = graph.of_kind(Kind::Router).filter(by_rules);
        routers.map(|router| Self::new(graph, router, &mut operands)).collect()
    }

    fn new<'a>(graph: &Graph<'a>, router: NodeIndex, operands: &mut Operands<'a>) -> Self {
        let workflow = graph.workflow;
        let when = |route: &Link| &workflow.edges[route.edge].when;
        let mut routes: Vec<_> = graph.outgoing(router).collect();
        routes.order_by_key(|route| route.edge);
        let mut mismatches = Vec::new();
        // Conditions with mistakes of their own say nothing about the other routes.
        routes.retain(|route| {
            let mut is_sound = true;
            for condition @ Condition { variable: path, .. } in when(route) {
                let operand = operands.entry(path).or_insert_with(|| operand_at(workflow, path));
                let problem = operand.and_then(|operand| operand.check(condition).err());
                is_sound &= operand.is_some() && problem.is_none();
                mismatches.extend(problem.map(|problem| (*route, problem)));
            }
            is_sound
        });

        let space = ValueSpace::new(workflow, operands, routes.iter().flat_map(when));
        let mut unmatched = vec![space.possible.clone()];
        let mut has_otherwise = false;
        let mut never_taken = Vec::new();
        for &route in &routes {
            let tests: Vec<Test> = when(&route).iter().map(|it| space.test(it)).collect();
            if tests.is_empty() {
                never_taken.extend(has_otherwise.then_some((route, Never::Covered)));
                has_otherwise |= route.cap.is_none();
            } else if !unmatched.iter().any(|region| can_pass(region, &tests)) {
                let is_possible = can_pass(&space.possible, &tests);
                never_taken
                    .push((route, if is_possible { Never::Covered } else { Never::Impossible }));
            } else if route.cap.is_none() {
                subtract(&mut unmatched, &tests);
            }
        }
        Self { router, mismatches, never_taken, is_complete: has_otherwise || unmatched.is_empty() }
    }
}

fn can_pass(region: &Region, tests: &[Test]) -> bool {
    let mut region = region.clone();
    tests.iter().all(|test| test.narrow(&mut region))
}

/// Takes out of the regions whatever passes every test.
fn subtract(regions: &mut Vec<Region>, tests: &[Test]) {
    if let [only] = tests {
        let fails = only.negated();
        return regions.retain_mut(|region| fails.narrow(region));
    }
    for index in (0..regions.len()).rev() {
        if regions.len() + tests.len() > MOST_REGIONS || !can_pass(&regions[index], tests) {
            continue;
        }
        let mut passing = regions.swap_remove(index);
        for test in tests {
            let mut failing = passing.clone();
            if test.negated().narrow(&mut failing) {
                regions.push(failing);
            }
            test.narrow(&mut passing);
        }
    }
}
