//! `graph.py`: the nodes, then the `StateGraph` that joins them.

use foldhash::HashMap;

use super::{
    names::Names,
    nodes::Writer,
    python::{Py, import},
};
use crate::{
    compile::{Action, Checked, Offer, Step},
    model::Name,
    order::Order,
};

const HEADING: &str = "\"\"\"The workflow's nodes and edges.\"\"\"\n\n\
    from langgraph.graph import END, START, StateGraph\n";
const BUILDER: &str = "builder = StateGraph(Run, input_schema=Start, output_schema=Result)\n";
const ON_EDGES: &str = "# A node leaves by `next`, `failure` or a route's name, or by STOP when a limit ends the run.\n";
const ON_THE_BACKSTOP: &str = "# The limits above end every run first. This one is a backstop.\n";

pub(super) fn module(checked: &Checked, names: &Names) -> String {
    let steps = checked.steps().iter();
    let (workers, flow): (Vec<_>, Vec<_>) =
        steps.partition(|(_, step)| matches!(step.action, Action::Worker(_)));
    let tool_names = worker_tool_names(checked);
    let mut writer = Writer { names, classes: ["Finish", "Result"].into() };
    let define = |&(id, step): &(&Name, &Step)| {
        let node = writer.node(id, step, tool_names.get(id).copied());
        node.statement(0, &format!("{} = ", names.nodes[id].variable))
    };
    let definitions: Vec<String> = workers.iter().chain(&flow).map(define).collect();

    let on_builder =
        |method: &str, from: Py, to: Py| Py::call(&format!("builder.{method}")).arg(from).arg(to);
    let finish = || Py::text(&names.finish);
    let mut nodes = String::from(BUILDER);
    let entry = Py::text(&names.nodes[checked.entry()].in_graph);
    let mut edges =
        ON_EDGES.to_owned() + &on_builder("add_edge", Py::code("START"), entry).statement(0, "");
    for (id, step) in flow {
        let name = || Py::text(&names.nodes[id].in_graph);
        nodes +=
            &on_builder("add_node", name(), Py::code(&names.nodes[id].variable)).statement(0, "");
        let edge = match ways_out(step, names) {
            Some(ways) => {
                on_builder("add_conditional_edges", name(), Py::code("way_out")).arg(ways)
            }
            None => on_builder("add_edge", name(), finish()),
        };
        edges += &edge.statement(0, "");
    }
    nodes += &on_builder("add_node", finish(), Py::code("Finish(WORKFLOW)")).statement(0, "");
    edges += &on_builder("add_edge", finish(), Py::code("END")).statement(0, "");

    let compiled = Py::call("builder.compile().with_config")
        .kwarg("recursion_limit", Py::code(most_steps(checked)));
    let imports = imports(&writer, names);
    let ending = [nodes, edges, ON_THE_BACKSTOP.to_owned() + &compiled.statement(0, "graph = ")];
    [HEADING.into(), imports]
        .into_iter()
        .chain(definitions)
        .chain(ending)
        .collect::<Vec<_>>()
        .join("\n")
}

fn imports(writer: &Writer, names: &Names) -> String {
    let classes = writer.classes.iter().copied();
    let answers = names.nodes.values().filter_map(|node| node.answer.as_deref());
    let mut types: Vec<&str> = answers.chain(["Run", "Start"]).collect();
    types.order_by_key(|name| natural_order(name));
    import(".runtime", ["STOP"].into_iter().chain(classes).chain(["way_out"]))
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

fn ways_out(step: &Step, names: &Names) -> Option<Py> {
    let target =
        |id: Option<&Name>| Py::text(id.map_or(&names.finish, |id| &names.nodes[id].in_graph));
    let next = ("next", target(step.next.as_ref()));
    let ways = match &step.action {
        Action::Router(router) => {
            Py::dict(router.routes.iter().map(|route| (&*route.name, target(Some(&route.edge.to)))))
        }
        Action::Entry => Py::dict([next]),
        _ if step.next.is_none() && step.on_failure.is_none() => return None,
        _ => Py::dict([next, ("failure", target(step.on_failure.as_ref()))]),
    };
    Some(ways.entry("STOP", target(None)))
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
