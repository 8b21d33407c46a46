//! A one-line notation for workflows, for tests and for the examples that explain rules.

use std::sync::Arc;

use super::{Edge, Kind, Name, Node, Whole, Workflow};

/// Builds a workflow from chains such as `"entry -> a -> r; r -2> a; r -> end; a -!> t"`.
///
/// An id's start gives its kind: `entry`, `end`, `fork`, `join`, `r` for a router, `w` for a
/// worker, `t` for a tool step, and `missing` for no node at all; any other is an agent. `-2>` is a
/// route capped at 2, and `-!>` is a failure edge.
pub fn sketch(chains: &str) -> Workflow {
    let mut workflow = Workflow::default();
    for chain in chains.split(';') {
        let words: Vec<&str> = chain.split_whitespace().collect();
        for id in words.iter().step_by(2).filter(|id| !id.starts_with("missing")) {
            let node = Arc::new(Node::new(kind_of(id), ""));
            workflow.nodes.rows_mut().entry(Name::from(*id)).or_insert(node);
        }
        for link in words.windows(3).step_by(2) {
            let mark = link[1].trim_matches(['-', '>']);
            Arc::make_mut(&mut workflow.edges).push(Arc::new(Edge {
                failure: mark == "!",
                max_times: mark.parse().ok().map(Whole),
                ..Edge::new(link[0], link[2])
            }));
        }
    }
    workflow
}

fn kind_of(id: &str) -> Kind {
    let prefixes = [
        ("entry", Kind::Entry),
        ("end", Kind::End),
        ("fork", Kind::Fork),
        ("join", Kind::Join),
        ("r", Kind::Router),
        ("w", Kind::Worker),
        ("t", Kind::Tool),
    ];
    prefixes
        .iter()
        .find(|(prefix, _)| id.starts_with(prefix))
        .map_or(Kind::Agent, |&(_, kind)| kind)
}
