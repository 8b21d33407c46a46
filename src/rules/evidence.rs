//! What the canvas lights up for a finding. Paths can be long, so they are found only on demand.

use super::{Finding, repeats::drop_repeats};
use crate::{
    analysis::{Breakdown, Graph, Link, Measure, NodeIndex, shortest_path},
    model::{Kind, Name, Owner, Role, Workflow},
};

/// The most paths that one finding lights up, since each is a search of its own.
const MOST_PATHS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub nodes: Vec<Name>,
    /// Indices into the workflow's `edges`.
    pub edges: Vec<usize>,
}

/// Which links show a mistake, beside the edges among its places.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Witness {
    /// No others.
    Places,
    /// The links between the finding's nodes.
    Links,
    /// Those of them that have no cap.
    UncappedLinks,
    /// The shortest cycle through its node.
    Cycle,
    /// A path from the entry to a reader on which nothing writes the variable.
    Unset { variable: Name, reader: Name, on_reentry: bool },
    /// A path from its first node to the next that writes the variable.
    Overwrite { variable: Name },
    /// A path to its first node from each of the others that it lists.
    ToReader,
    /// The walk that uses the most.
    Dearest(Measure),
}

impl Witness {
    pub(super) fn evidence(&self, finding: &Finding, workflow: &Workflow) -> Evidence {
        let mut evidence = Evidence { nodes: finding.nodes.clone(), edges: Vec::new() };
        if *self != Self::Places {
            let graph = Graph::new(workflow);
            let nodes: Vec<_> = finding.nodes.iter().filter_map(|id| graph.index_of(id)).collect();
            for link in self.links(&graph, &nodes).unwrap_or_default() {
                evidence.nodes.extend([link.from, link.to].map(|node| graph.id(node).clone()));
                evidence.edges.push(link.edge);
            }
        }
        evidence.edges.extend(finding.places.iter().filter_map(|place| match place.owner {
            Owner::Edge(edge) => Some(edge),
            _ => None,
        }));
        drop_repeats(&mut evidence.nodes);
        drop_repeats(&mut evidence.edges);
        evidence
    }

    fn links(&self, graph: &Graph, nodes: &[NodeIndex]) -> Option<Vec<Link>> {
        let cycle = |node, keep: &dyn Fn(Link) -> bool| {
            shortest_path(graph, &[node], keep, |reached| reached == node)
        };
        let writes = |node, variable| graph.node(node).writes.contains(variable);
        let is_or_calls =
            |node, reader| node == reader || graph.workers_of(node).any(|it| it == reader);
        match self {
            Self::Places => None,
            Self::Links | Self::UncappedLinks => {
                let is_member = marked(graph.indices().len(), nodes);
                let links = nodes.iter().flat_map(|&node| graph.outgoing(node));
                let shown = |link: &Link| *self == Self::Links || link.cap.is_none();
                Some(links.filter(|link| is_member[link.to]).filter(shown).collect())
            }
            Self::Dearest(measure) => {
                let walk = Breakdown::of(graph.workflow, *measure).edges;
                let is_taken = marked(graph.workflow.edges.len(), &walk);
                Some(graph.links().filter(|link| is_taken[link.edge]).collect())
            }
            Self::ToReader => {
                let (&reader, others) = nodes.split_first()?;
                let is_reader = |node| is_or_calls(node, reader);
                let path = |&from| shortest_path(graph, &[from], |_| true, is_reader);
                Some(others.iter().rev().take(MOST_PATHS).filter_map(path).flatten().collect())
            }
            Self::Cycle => cycle(*nodes.first()?, &|_| true),
            Self::Unset { variable, reader, on_reentry } => {
                let reader = graph.index_of(reader)?;
                let entries: Vec<_> = graph.of_kind(Kind::Entry).collect();
                let unset = |link: Link| link.role == Role::Failure || !writes(link.from, variable);
                let is_reader = |node| is_or_calls(node, reader);
                let mut path = shortest_path(graph, &entries, unset, is_reader)?;
                if *on_reentry {
                    path.extend(cycle(reader, &unset)?);
                }
                Some(path)
            }
            Self::Overwrite { variable } => {
                let succeeds = |link: Link| link.role != Role::Failure;
                shortest_path(graph, nodes.get(..1)?, succeeds, |node| writes(node, variable))
            }
        }
    }
}

fn marked(count: usize, indices: &[usize]) -> Vec<bool> {
    let mut marks = vec![false; count];
    indices.iter().for_each(|&index| marks[index] = true);
    marks
}
