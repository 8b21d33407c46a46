//! A cue keeps to its route when that changes its place or its target, and so its name.

use super::scenario_names::each_scenario;
use crate::model::{Name, NodeCue, Table, Workflow, route_names};

/// Makes a change to the edges at `touched`. `moved` gives each edge's index after it.
pub(super) fn keeping_cues(
    workflow: &mut Workflow,
    touched: &[usize],
    moved: &dyn Fn(usize) -> Option<usize>,
    change: &dyn Fn(&mut Workflow),
) {
    let is_cued = |id: &&Name| workflow.scenarios.values().any(|it| it.nodes.contains_key(*id));
    let sources = touched.iter().filter_map(|&index| Some(&workflow.edges.get(index)?.from));
    let before: Table<_> =
        sources.filter(is_cued).map(|id| (id.clone(), routes(workflow, id))).collect();
    change(workflow);
    for (router, old) in before.iter() {
        let new = routes(workflow, router);
        // A cue for a route that is gone must fail, and not pass to another that takes its name.
        let vacant = old.keys().rev().find(|name| !new.contains_key(*name));
        let renamed = |name: &Name| {
            let index = moved(*old.get(name)?);
            new.iter().find(|(_, at)| Some(**at) == index).map(|(name, _)| name).or(vacant)
        };
        each_scenario(workflow, |scenario| {
            for cue in scenario.nodes.rows_mut().get_mut(router).into_iter().flatten() {
                if let NodeCue::Route(name) = cue
                    && let Some(renamed) = renamed(name)
                {
                    *name = renamed.clone();
                }
            }
        });
    }
}

/// The index of each edge out of a node, by its name as a route.
fn routes(workflow: &Workflow, router: &Name) -> Table<usize> {
    let (indices, targets): (Vec<_>, Vec<_>) =
        workflow.edges_from(router).map(|(index, edge)| (index, &edge.to)).unzip();
    route_names(&targets).into_iter().zip(indices).collect()
}
