//! Scenarios follow the names of the nodes, tools and variables that they speak of.

use std::sync::Arc;

use serde_json::Value;

use super::rename::rename_row;
use crate::model::{Name, Namespace, NodeCue, Object, Scenario, Workflow};

pub(super) fn follow(workflow: &mut Workflow, namespace: Namespace, from: &str, to: &Name) {
    each_scenario(workflow, |scenario| match namespace {
        Namespace::Variable => states(scenario).for_each(|state| rename_key(state, from, to)),
        Namespace::Tool => {
            rename_row(&mut scenario.tools, from, to);
            rename_row(&mut scenario.people, from, to);
            rename_row(&mut scenario.expect.attempts, from, to);
            rename_calls(scenario, from, to);
        }
        Namespace::Model => {}
    });
}

pub(super) fn follow_node(workflow: &mut Workflow, from: &str, to: &Name) {
    let nodes = workflow.nodes.clone();
    each_scenario(workflow, |scenario| {
        rename_row(&mut scenario.nodes, from, to);
        rename_row(&mut scenario.expect.visits, from, to);
        rename_calls(scenario, from, to);
        let on_the_path = scenario.expect.path.iter_mut().filter(|id| &***id == from);
        on_the_path.for_each(|id| *id = to.clone());
        for cue in node_cues(scenario) {
            // Further routes to one node are numbered: `draft`, `draft_2`.
            if let NodeCue::Route(name) = cue
                && let Some(number) = name.strip_prefix(from).filter(|_| !nodes.contains_key(name))
                && (number.is_empty() || number.strip_prefix('_').is_some_and(is_number))
            {
                *name = format!("{to}{number}").into();
            }
        }
    });
}

/// Changes each value that a scenario gives a variable, or expects of it.
pub(super) fn each_value_of(workflow: &mut Workflow, name: &str, change: impl Fn(&mut Value)) {
    each_scenario(workflow, |scenario| {
        states(scenario).filter_map(|state| state.get_mut(name)).for_each(&change);
    });
}

/// The parts of a scenario that hold values by variable.
fn states(scenario: &mut Scenario) -> impl Iterator<Item = &mut Object> {
    let written = scenario.nodes.rows_mut().values_mut().flatten().filter_map(|cue| match cue {
        NodeCue::Writes(values) => Some(values),
        _ => None,
    });
    written.chain([&mut scenario.inputs, &mut scenario.expect.state])
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

pub(super) fn each_scenario(workflow: &mut Workflow, mut change: impl FnMut(&mut Scenario)) {
    if !workflow.scenarios.is_empty() {
        workflow.scenarios.rows_mut().values_mut().map(Arc::make_mut).for_each(&mut change);
    }
}

fn node_cues(scenario: &mut Scenario) -> impl Iterator<Item = &mut NodeCue> {
    scenario.nodes.rows_mut().values_mut().flatten()
}

fn rename_calls(scenario: &mut Scenario, from: &str, to: &Name) {
    let calls =
        node_cues(scenario).filter(|cue| matches!(cue, NodeCue::Calls(it) if &**it == from));
    calls.for_each(|cue| *cue = NodeCue::Calls(to.clone()));
}

pub(super) fn rename_key(values: &mut Object, from: &str, to: &str) {
    if let Some(index) = values.keys().position(|key| key == from)
        && !values.contains_key(to)
        && let Some(value) = values.shift_remove(from)
    {
        values.shift_insert(index, to.into(), value);
    }
}
