//! `graph.py`: the nodes, then the `StateGraph` that joins them.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{
    names::Names,
    nodes::Writer,
    python::{Py, import},
    wiring,
};
use crate::{
    compile::{Action, Checked, Offer},
    model::Name,
    order::Order,
};

const HEADING: &str = "\"\"\"The workflow's nodes and edges.\"\"\"\n\n\
    from langgraph.graph import END, START, StateGraph\n";
const ON_THE_BACKSTOP: &str = "# The limits above end every run first. This one is a backstop.\n";

pub(super) fn module(checked: &Checked, names: &Names) -> String {
    let steps = checked.steps().iter();
    let (workers, flow): (Vec<_>, Vec<_>) =
        steps.partition(|(_, step)| matches!(step.action, Action::Worker(_)));
    let mut members = HashMap::<_, Vec<_>>::default();
    flow.iter().for_each(|&(id, step)| members.entry(step.branch).or_default().push((id, step)));
    let members = |branch| members.get(&branch).map_or(&[][..], Vec::as_slice);

    let (tool_names, most_steps) = (worker_tool_names(checked), most_steps(checked));
    let mut writer = Writer { names, most_steps, classes: ["Finish", "Result"].into() };
    // A fork is given its branches, so it comes after all that they hold.
    let mut defined: Vec<_> = workers.iter().chain(&flow).collect();
    defined.order_by_key(|(_, step)| match &step.action {
        Action::Fork(fork) => Some(Reverse(fork.depth)),
        _ => None,
    });
    let mut blocks = Vec::new();
    for &(id, step) in defined {
        if let Action::Fork(fork) = &step.action {
            for edge in fork.branches.iter().map(|branch| branch.edge) {
                let first = &checked.workflow().edges[edge].to;
                blocks.push(wiring::branch(names, edge, first, members(Some(edge)), &fork.join));
            }
        }
        let node = writer.node(id, step, tool_names.get(id).copied());
        blocks.push(node.statement(0, &format!("{} = ", names.nodes[id].variable)));
    }
    blocks.push(wiring::whole(names, checked.entry(), members(None)));
    let compiled =
        Py::call("builder.compile().with_config").kwarg("recursion_limit", Py::code(most_steps));
    blocks.push(ON_THE_BACKSTOP.to_owned() + &compiled.statement(0, "graph = "));
    [HEADING.into(), imports(&writer, names), blocks.join("\n")].join("\n")
}

fn imports(writer: &Writer, names: &Names) -> String {
    let classes = writer.classes.iter().copied();
    let answers = names.nodes.values().filter_map(|node| node.answer.as_deref());
    let mut types: Vec<&str> = answers.chain(["Run", "Start"]).collect();
    types.order_by_key(|name| natural_order(name));
    let functions = (!names.branches.is_empty()).then_some("arrive").into_iter().chain(["way_out"]);
    import(".runtime", ["STOP"].into_iter().chain(classes).chain(functions))
        + &import(".settings", ["WORKFLOW"])
        + &import(".state", types)
}

/// Import sorters ignore case, and put `Step2` before `Step10`.
fn natural_order(name: &str) -> String {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| match String::from_utf8_lossy(run).to_ascii_lowercase() {
        digits if run[0].is_ascii_digit() && run[0] != b'0' => format!("1{digits:0>40}"),
        other => other,
    };
    runs.map(padded).collect()
}

fn worker_tool_names(checked: &Checked) -> HashMap<&Name, &Name> {
    let offers = checked.steps().values().flat_map(|step| match &step.action {
        Action::Agent(agent) => agent.offers.as_slice(),
        _ => &[],
    });
    let named = offers.filter_map(|offer| match offer {
        Offer::Worker { id, name } => Some((id, name)),
        Offer::Tool(_) => None,
    });
    named.collect()
}

/// Between two capped routes, only a node with `max_visits` can be entered twice.
fn most_steps(checked: &Checked) -> u64 {
    let steps = checked.steps();
    let caps = checked.workflow().edges.iter().filter_map(|edge| edge.max_times);
    let stretches = caps.map(|cap| cap.count()).fold(1, u64::saturating_add);
    let visits = steps.values().filter_map(|step| step.max_visits).fold(2, u64::saturating_add);
    stretches.saturating_mul(steps.len() as u64).saturating_add(visits).min(i32::MAX as u64)
}
