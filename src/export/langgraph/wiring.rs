//! The nodes and edges of a `StateGraph`: the workflow's own, or that of a fork's branch.

use super::{
    names::Names,
    python::{Group, Py},
};
use crate::{
    compile::{Action, Step},
    model::Name,
};

const BUILDER: &str = "builder = StateGraph(Run, input_schema=Start, output_schema=Result)\n";
const ON_EDGES: &str = "\n# A node leaves by `next`, `failure` or a route's name, or by STOP when a limit ends the run.\n";

pub(super) type Member<'a> = (&'a Name, &'a Step);

pub(super) fn whole(source: &mut String, names: &Names, entry: &Name, members: &[Member]) {
    let wiring = Wiring { names, members, builder: "builder", exit: Some(&names.finish) };
    *source += BUILDER;
    wiring.nodes(source, &names.finish, "Finish(WORKFLOW)");
    *source += ON_EDGES;
    wiring.edges(source, &names.of(entry).in_graph, &names.finish);
}

/// A branch has a graph of its own, so its join runs once however its paths differ in length.
pub(super) fn branch(
    source: &mut String,
    names: &Names,
    edge: usize,
    members: &[Member],
    join: &Name,
) {
    let (builder, join) = (names.branch(edge), &names.of(join).in_graph);
    let wiring = Wiring { names, members, builder, exit: None };
    Group::call("StateGraph").arg(Py::code("Run")).write(source, 0, &[builder, " = "].concat());
    wiring.nodes(source, join, "arrive");
    wiring.edges(source, names.target(edge), join);
}

struct Wiring<'a> {
    names: &'a Names<'a>,
    members: &'a [Member<'a>],
    builder: &'a str,
    /// Where a node leads when it has no edge to follow, unless that is `END`.
    exit: Option<&'a str>,
}

impl Wiring<'_> {
    fn nodes(&self, source: &mut String, last_name: &str, last_node: &str) {
        let mut add = |name: &str, node: &str| {
            self.call("add_node").arg(Py::text(name)).arg(Py::code(node)).write(source, 0, "");
        };
        for (id, _) in self.members {
            let names = self.names.of(id);
            add(&names.in_graph, &names.variable);
        }
        add(last_name, last_node);
    }

    fn edges(&self, source: &mut String, first: &str, last: &str) {
        self.call("add_edge").arg(Py::code("START")).arg(Py::text(first)).write(source, 0, "");
        for (id, step) in self.members {
            let ways = self.ways_out(step);
            let mut call =
                self.call(if ways.is_some() { "add_conditional_edges" } else { "add_edge" });
            call.arg(Py::text(&self.names.of(id).in_graph));
            match ways {
                Some(ways) => call.arg(Py::code("way_out")).arg(ways),
                None => call.arg(self.target(None)),
            };
            call.write(source, 0, "");
        }
        self.call("add_edge").arg(Py::text(last)).arg(Py::code("END")).write(source, 0, "");
    }

    fn ways_out(&self, step: &Step) -> Option<Py> {
        let mut ways = Group::dict();
        match &step.action {
            Action::Router(router) => {
                for route in &router.routes {
                    // As in the runtime, a second colon keeps a route's label from being STOP.
                    let guard = if route.name.starts_with(':') { ":" } else { "" };
                    ways.entry(&[guard, &route.name].concat(), self.target(Some(route.index)));
                }
            }
            Action::Fork(fork) => {
                _ = ways.entry("next", Py::text(&self.names.of(&fork.join).in_graph))
            }
            _ if step.next_edge.is_none() && step.failure_edge.is_none() => return None,
            _ => _ = ways.entry("next", self.target(step.next_edge)),
        }
        if !matches!(step.action, Action::Router(_) | Action::Entry | Action::Join) {
            ways.entry("failure", self.target(step.failure_edge));
        }
        Some(ways.item("STOP: ".into(), self.target(None)).end())
    }

    fn target(&self, edge: Option<usize>) -> Py {
        edge.map(|edge| self.names.target(edge))
            .or(self.exit)
            .map_or_else(|| Py::code("END"), Py::text)
    }

    fn call(&self, method: &str) -> Group {
        Group::new(&[self.builder, ".", method, "("].concat(), ')')
    }
}
