//! The nodes and edges of a `StateGraph`: the workflow's own, or that of a fork's branch.

use super::{names::Names, python::Py};
use crate::{
    compile::{Action, Step},
    model::Name,
};

const BUILDER: &str = "builder = StateGraph(Run, input_schema=Start, output_schema=Result)\n";
const ON_EDGES: &str = "# A node leaves by `next`, `failure` or a route's name, or by STOP when a limit ends the run.\n";

type Members<'a> = &'a [(&'a Name, &'a Step)];

pub(super) fn whole(names: &Names, entry: &Name, members: Members) -> String {
    let wiring = Wiring { names, builder: "builder", exit: Py::text(&names.finish) };
    let finish = (&*names.finish, "Finish(WORKFLOW)");
    let (nodes, edges) = (wiring.nodes(members, finish), wiring.edges(entry, members, finish.0));
    format!("{BUILDER}{nodes}\n{ON_EDGES}{edges}")
}

/// A branch has a graph of its own, so its join runs once however its paths differ in length.
pub(super) fn branch(
    names: &Names,
    edge: usize,
    first: &Name,
    members: Members,
    join: &Name,
) -> String {
    let (builder, join) = (&*names.branches[&edge], &*names.nodes[join].in_graph);
    let wiring = Wiring { names, builder, exit: Py::code("END") };
    Py::call("StateGraph").arg(Py::code("Run")).statement(0, &format!("{builder} = "))
        + &wiring.nodes(members, (join, "arrive"))
        + &wiring.edges(first, members, join)
}

struct Wiring<'a> {
    names: &'a Names,
    builder: &'a str,
    /// Where a node leads when it has no edge to follow.
    exit: Py,
}

impl Wiring<'_> {
    fn nodes(&self, members: Members, last: (&str, &str)) -> String {
        let names = members.iter().map(|(id, _)| &self.names.nodes[*id]);
        let nodes = names.map(|it| (&*it.in_graph, &*it.variable)).chain([last]);
        let add = |(name, node)| self.call("add_node", Py::text(name), Py::code(node));
        nodes.map(|node| add(node).statement(0, "")).collect()
    }

    fn edges(&self, first: &Name, members: Members, last: &str) -> String {
        let start = self.call("add_edge", Py::code("START"), self.target(Some(first)));
        let between = members.iter().map(|(id, step)| {
            let name = self.target(Some(id));
            match self.ways_out(step) {
                Some(ways) => {
                    self.call("add_conditional_edges", name, Py::code("way_out")).arg(ways)
                }
                None => self.call("add_edge", name, self.target(None)),
            }
        });
        let end = self.call("add_edge", Py::text(last), Py::code("END"));
        [start].into_iter().chain(between).chain([end]).map(|it| it.statement(0, "")).collect()
    }

    fn ways_out(&self, step: &Step) -> Option<Py> {
        let next = ("next", self.target(step.next.as_ref()));
        let failure = ("failure", self.target(step.on_failure.as_ref()));
        let ways = match &step.action {
            Action::Router(router) => {
                Py::dict(router.routes.iter().map(|it| (&*it.name, self.target(Some(&it.edge.to)))))
            }
            Action::Fork(fork) => Py::dict([("next", self.target(Some(&fork.join))), failure]),
            _ if step.next.is_none() && step.on_failure.is_none() => return None,
            Action::Entry | Action::Join => Py::dict([next]),
            _ => Py::dict([next, failure]),
        };
        Some(ways.entry("STOP", self.target(None)))
    }

    fn target(&self, id: Option<&Name>) -> Py {
        id.map_or_else(|| self.exit.clone(), |id| Py::text(&self.names.nodes[id].in_graph))
    }

    fn call(&self, method: &str, from: Py, to: Py) -> Py {
        Py::call(&format!("{}.{method}", self.builder)).arg(from).arg(to)
    }
}
