//! Joining two nodes, and saying beforehand what would come of it.

use kurbo::Point;

use super::{Port, Scene, Shape};
use crate::{
    analysis::Graph,
    edit::Edit,
    model::{Edge, EndStatus, Kind, Name, Role, Workflow},
    rules::{self, Report, Severity},
};

/// A wire with one end in the designer's hand.
#[derive(Clone, Debug, PartialEq)]
pub enum LooseWire {
    New {
        from: Name,
        port: Port,
    },
    /// An edge, by index, that is getting another target.
    Head(usize),
    /// An edge, by index, that is getting another source.
    Tail(usize),
}

/// What letting go over a card would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Refused(String),
    Allowed { makes_a_loop: bool, new_error: Option<String> },
}

impl LooseWire {
    /// The edge that it becomes when its free end is put on `node`.
    fn edge(&self, workflow: &Workflow, node: &Name) -> Option<Edge> {
        let existing = |index: &usize| Some(Edge::clone(workflow.edges.get(*index)?));
        Some(match self {
            Self::New { from, port } => {
                Edge { failure: *port == Port::Failure, ..Edge::new(from.clone(), node.clone()) }
            }
            Self::Head(index) => Edge { to: node.clone(), ..existing(index)? },
            Self::Tail(index) => Edge { from: node.clone(), ..existing(index)? },
        })
    }

    pub fn replaces(&self) -> Option<usize> {
        match *self {
            Self::New { .. } => None,
            Self::Head(index) | Self::Tail(index) => Some(index),
        }
    }

    /// The edit that joins it to `node`, or the reason why it cannot be.
    pub fn joined(&self, workflow: &Workflow, node: &Name) -> Result<Edit, String> {
        let edge = self.edge(workflow, node).ok_or("That edge is gone")?;
        let kind = |id: &Name| Some(workflow.nodes.get(id)?.kind);
        let role = edge.role(kind(&edge.from), kind(&edge.to)).map_err(|why| why.to_string())?;
        if matches!(self, Self::New { port: Port::Workers, .. }) && role != Role::Binding {
            return Err("This port is for workers".to_owned());
        }
        if edge.failure && role == Role::Binding {
            return Err("A failure cannot lead to a worker".to_owned());
        }
        // Two routes may share a target, since their conditions or caps can differ.
        let is_repeat =
            |(index, other): (usize, &Edge)| Some(index) != self.replaces() && *other == edge;
        if workflow.edges_from(&edge.from).any(is_repeat) {
            return Err("These two are already connected".to_owned());
        }
        Ok(match self.replaces() {
            Some(index) => Edit::PutEdge(index, edge),
            None => Edit::AddEdge(edge),
        })
    }

    /// The kinds of new node that could take its free end.
    pub fn kinds(&self, workflow: &Workflow) -> Vec<Kind> {
        let id = workflow.fresh_id("new");
        let fits = |&kind: &Kind| {
            let with_node = Edit::put_node(id.clone(), crate::model::Node::new(kind, ""));
            self.joined(&with_node.applied_to(workflow), &id).is_ok()
        };
        Kind::ALL.into_iter().filter(fits).collect()
    }

    /// `now` is the report on the workflow as it stands.
    pub fn verdict(&self, workflow: &Workflow, now: &Report, node: &Name) -> Verdict {
        let joined = match self.joined(workflow, node) {
            Ok(edit) => edit.applied_to(workflow),
            Err(reason) => return Verdict::Refused(reason),
        };
        let index = self.replaces().unwrap_or(workflow.edges.len());
        Verdict::Allowed {
            makes_a_loop: is_on_a_cycle(&joined, &joined.edges[index]),
            new_error: new_error(now, &rules::check(&joined)),
        }
    }

    pub fn shape(&self, scene: &Scene, pointer: Point, target: Option<usize>) -> Option<Shape> {
        let target = target.and_then(|card| scene.cards.get(card));
        let head =
            target.filter(|card| card.node.kind != Kind::Worker).map_or(pointer, |c| c.inlet());
        let held = |index: &usize| scene.wires.get(*index)?.shape(scene);
        Some(match self {
            Self::New { from, port } => Shape::direct(scene.card(from)?.outlet(*port), head),
            Self::Head(index) => Shape::direct(held(index)?.start, head),
            Self::Tail(index) => Shape::direct(pointer, held(index)?.end),
        })
    }
}

/// Leads the edges into a step on to its next step, so that they keep their conditions and caps
/// when it is deleted.
pub(super) fn bypass(workflow: &Workflow, step: &Name) -> Option<Vec<Edit>> {
    let kind = |id: &Name| Some(workflow.nodes.get(id)?.kind);
    kind(step).filter(|kind| matches!(kind, Kind::Agent | Kind::Tool))?;
    let is_next = |edge: &&Edge| edge.role(kind(step), kind(&edge.to)) == Ok(Role::Next);
    let mut onwards = workflow.edges_from(step).map(|(_, edge)| edge).filter(is_next);
    let (Some(Edge { to: next, .. }), None) = (onwards.next(), onwards.next()) else { return None };

    // A loop or a spare branch goes with its only step, and no failure is to count as an answer.
    let answers = workflow.nodes[next].kind == Kind::End
        && workflow.nodes[next].status == EndStatus::Answered;
    let is_spare_branch = |from: &Name| {
        (kind(from), kind(next)) == (Some(Kind::Fork), Some(Kind::Join))
            && workflow.edges_from(from).any(|(_, other)| !other.failure && other.to != *step)
    };
    let kept = workflow.edges.iter().enumerate().filter(|(_, edge)| {
        edge.to == *step
            && !(edge.failure && answers)
            && edge.from != *next
            && !is_spare_branch(&edge.from)
    });
    Some(kept.filter_map(|(index, _)| LooseWire::Head(index).joined(workflow, next).ok()).collect())
}

fn is_on_a_cycle(workflow: &Workflow, edge: &Edge) -> bool {
    let graph = Graph::new(workflow);
    let ends = [&edge.from, &edge.to].map(|id| graph.index_of(id));
    let holds_both = |members: &Vec<_>| ends.iter().flatten().all(|end| members.contains(end));
    graph.components(|_| true).iter().any(holds_both)
}

/// An error of a rule that fires more often than it did.
fn new_error(before: &Report, after: &Report) -> Option<String> {
    let count = |report: &Report, id| report.findings.iter().filter(|f| f.rule.id == id).count();
    let by_rule = after.findings.chunk_by(|a, b| a.rule.id == b.rule.id);
    let risen = by_rule
        .filter(|findings| findings[0].rule.severity == Severity::Error)
        .find(|findings| count(after, findings[0].rule.id) > count(before, findings[0].rule.id))?;
    let old: foldhash::HashSet<&String> = before.findings.iter().map(|old| &old.message).collect();
    risen.iter().map(|finding| &finding.message).find(|message| !old.contains(message)).cloned()
}
