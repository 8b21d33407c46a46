//! What the designer has picked, and what can be done to all of it at once.

use std::sync::Arc;

use indexmap::IndexSet;
use kurbo::{Point, Rect, Vec2};

use super::{Scene, connect::bypass};
use crate::{
    edit::Edit,
    model::{Name, Note, Workflow},
};

type Names = Arc<IndexSet<Name, foldhash::fast::FixedState>>;

/// Cards and notes, or else one edge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub nodes: Names,
    pub notes: Names,
    pub edge: Option<usize>,
}

impl Selection {
    pub fn new(
        nodes: impl IntoIterator<Item = Name>,
        notes: impl IntoIterator<Item = Name>,
    ) -> Self {
        Self {
            nodes: Arc::new(nodes.into_iter().collect()),
            notes: Arc::new(notes.into_iter().collect()),
            edge: None,
        }
    }

    pub fn node(id: Name) -> Self {
        Self::new([id], [])
    }

    pub fn edge(index: usize) -> Self {
        Self { edge: Some(index), ..Self::default() }
    }

    pub fn everything(workflow: &Workflow) -> Self {
        Self::new(workflow.nodes.keys().cloned(), workflow.notes.keys().cloned())
    }

    pub fn within(scene: &Scene, area: Rect) -> Self {
        let notes = scene.notes().filter(|(_, rect)| rect.overlaps(area)).map(|(id, _)| id.clone());
        Self::new(scene.cards_in(area).map(|card| scene.cards[card].id.clone()), notes)
    }

    /// How many cards and notes.
    pub fn count(&self) -> usize {
        self.nodes.len() + self.notes.len()
    }

    pub fn only_node(&self) -> Option<&Name> {
        self.nodes.first().filter(|_| self.count() == 1)
    }

    pub fn contains(&self, other: &Self) -> bool {
        other.nodes.is_subset(&self.nodes) && other.notes.is_subset(&self.notes)
    }

    pub fn with(&self, other: &Self) -> Self {
        Self::new(self.nodes.union(&other.nodes).cloned(), self.notes.union(&other.notes).cloned())
    }

    pub fn toggling(&self, other: &Self) -> Self {
        Self::new(
            self.nodes.symmetric_difference(&other.nodes).cloned(),
            self.notes.symmetric_difference(&other.notes).cloned(),
        )
    }

    /// What is left of it after a workflow has changed from `before` to `after`.
    pub fn surviving(&self, before: &Workflow, after: &Workflow) -> Self {
        let edge = self.edge.and_then(|index| {
            let edge = before.edges.get(index)?;
            let moved = after.edges.iter().position(|other| Arc::ptr_eq(other, edge));
            let is_edited = before.edges.len() == after.edges.len()
                && (after.edges[index].from == edge.from || after.edges[index].to == edge.to);
            let equal = || after.edges.iter().position(|other| other == edge);
            moved.or(is_edited.then_some(index)).or_else(equal)
        });
        let nodes = self.nodes.iter().filter(|id| after.nodes.contains_key(*id));
        let notes = self.notes.iter().filter(|id| after.notes.contains_key(*id));
        Self { edge, ..Self::new(nodes.cloned(), notes.cloned()) }
    }

    pub fn bounds(&self, scene: &Scene) -> Option<Rect> {
        let cards = self.nodes.iter().filter_map(|id| Some(scene.card(id)?.rect));
        let notes = scene.notes().filter(|(id, _)| self.notes.contains(*id)).map(|(_, rect)| rect);
        let wire = scene.bounds_of(&[], self.edge.as_slice());
        cards.chain(notes).chain(wire).reduce(|a, b| a.union(b))
    }

    pub fn deleted(&self, workflow: &Workflow) -> Edit {
        match self.edge {
            Some(index) => Edit::RemoveEdges(vec![index]),
            None => Edit::All(vec![
                Edit::All(self.only_node().and_then(|id| bypass(workflow, id)).unwrap_or_default()),
                Edit::RemoveNodes(self.nodes.iter().cloned().collect()),
                Edit::RemoveNotes(self.notes.iter().cloned().collect()),
            ]),
        }
    }

    pub fn moved(&self, workflow: &Workflow, by: Vec2) -> Edit {
        let shifted = |at| (Point::from(at) + by).into();
        let cards = (self.nodes.iter())
            .filter_map(|id| Some((id.clone(), shifted(*workflow.layout.get(id)?))));
        let notes = self.notes.iter().filter_map(|id| {
            let note = workflow.notes.get(id)?;
            Some(Edit::PutNote(id.clone(), Note { at: shifted(note.at), text: note.text.clone() }))
        });
        Edit::All(notes.chain([Edit::Move(cards.collect())]).collect())
    }

    /// The nearest card in a direction, for the arrow keys. With nothing selected, the first.
    pub fn neighbour(&self, scene: &Scene, direction: Vec2) -> Option<Name> {
        let Some(here) = self.nodes.last().and_then(|id| scene.card(id)) else {
            return Some(scene.cards.first()?.id.clone());
        };
        let anchor = |rect: Rect| Point::new(rect.center().x, rect.y0);
        let ahead = scene.cards.iter().filter_map(|card| {
            let apart = anchor(card.rect) - anchor(here.rect);
            let along = apart.dot(direction);
            (along > 1.0).then(|| (along + 2.0 * apart.cross(direction).abs(), &card.id))
        });
        Some(ahead.min_by(|a, b| a.0.total_cmp(&b.0))?.1.clone())
    }
}
