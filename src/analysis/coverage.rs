//! Which routes of a rules router can be taken, and whether one always is.

use super::{
    Graph, Link, NodeIndex, type_at,
    value_space::{Region, Test, ValueSpace},
};
use crate::{
    model::{Condition, DecidedBy, Kind},
    types,
};

/// Exact coverage is exponential. Past this many regions, routes are taken to cover less than they
/// do, which can only hide a route that is never taken, or ask for an otherwise.
const MOST_REGIONS: usize = 32;

pub struct Coverage {
    pub router: NodeIndex,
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
        graph.of_kind(Kind::Router).filter(by_rules).map(|it| Self::new(graph, it)).collect()
    }

    fn new(graph: &Graph, router: NodeIndex) -> Self {
        let workflow = graph.workflow;
        let when = |route: &Link| &workflow.edges[route.edge].when;
        let is_sound = |condition: &Condition| {
            type_at(workflow, &condition.variable).is_some_and(|typed| {
                types::check_condition(condition, typed.schema, typed.may_be_absent).is_ok()
            })
        };
        // Conditions with mistakes of their own say nothing about the other routes.
        let mut routes: Vec<_> =
            graph.outgoing(router).filter(|route| when(route).iter().all(is_sound)).collect();
        routes.sort_unstable_by_key(|route| route.edge);

        let space = ValueSpace::new(workflow, routes.iter().flat_map(when));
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
        Self { router, never_taken, is_complete: has_otherwise || unmatched.is_empty() }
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
