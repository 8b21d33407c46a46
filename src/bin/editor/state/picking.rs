//! Turning the inspector to something, and adding what is new.

use leptos::prelude::*;
use loopwright::{
    canvas::{
        Selection,
        insert::{self, Spot},
    },
    edit::Edit,
    model::{DEFAULT_MODEL, Kind, Name, Namespace, Owner, Place, fresh_name},
    rules::{Finding, Severity},
};

use super::{Editor, Highlight, Tone};
use crate::{forms, panels::Side};

impl Editor {
    pub fn select(self, selection: Selection) {
        self.stop_comparing();
        self.close_definition();
        self.untitled.set_value(None);
        self.with_board(|board| board.selection = selection);
    }

    /// Selects a node and brings it into view.
    pub fn go_to(self, id: &Name) {
        self.select(Selection::node(id.clone()));
        self.clear_highlight();
        self.reveal_selection();
    }

    /// Adds a node to the selection, as its last, and brings it into view.
    pub fn also_go_to(self, id: Name) {
        let Selection { nodes, notes, .. } = self.selection.get_untracked();
        let others = nodes.iter().filter(|other| **other != id).cloned();
        self.select(Selection::new(others.chain([id.clone()]), notes.iter().cloned()));
        let area = self.scene.with_untracked(|scene| scene.bounds_of(&[id], &[]));
        area.into_iter().for_each(|area| self.reveal(area));
    }

    fn reveal_selection(self) {
        let scene = self.scene.get_untracked();
        if let Some(bounds) = self.selection.with_untracked(|selection| selection.bounds(&scene)) {
            self.reveal(bounds);
        }
    }

    pub fn open_definition(self, namespace: Namespace, name: Name) {
        self.stop_comparing();
        self.definition.set(Some((namespace, name)));
        self.subject_changed.notify();
        self.show_panel(Side::Right);
    }

    pub fn close_definition(self) {
        if self.definition.with_untracked(Option::is_some) {
            self.definition.set(None);
            self.subject_changed.notify();
            self.clear_highlight();
        }
    }

    fn inspect(self, owner: &Owner) {
        match owner {
            Owner::Node(id) => self.select(Selection::node(id.clone())),
            Owner::Edge(index) => self.select(Selection::edge(*index)),
            Owner::Named(namespace, name) => self.open_definition(*namespace, name.clone()),
            _ => self.select(Selection::default()),
        }
    }

    /// Opens a place in the inspector, with the caret in its field.
    pub fn edit_place(self, place: &Place) {
        self.inspect(&place.owner);
        self.show_panel(Side::Right);
        if matches!(place.owner, Owner::Node(_) | Owner::Edge(_)) {
            self.reveal_selection();
        }
        forms::focus_setting(place.key);
    }

    /// Flies to a finding and lights up its loop or path.
    pub fn show_finding(self, finding: &Finding) {
        if let Some(place) = finding.places.first() {
            self.inspect(&place.owner);
        }
        let evidence = self.workflow.with_untracked(|workflow| finding.evidence(workflow));
        self.light_up(Highlight::of(
            finding.rule.severity.into(),
            &evidence.nodes,
            &evidence.edges,
        ));
        self.fly_to(&evidence.nodes, &evidence.edges);
    }

    pub fn add_node(self, kind: Kind, spot: &Spot) {
        self.stop_comparing();
        let (id, edit) = self.scene.with_untracked(|scene| insert::node(scene, kind, spot));
        self.apply(edit);
        if self.workflow.with_untracked(|workflow| workflow.nodes.contains_key(&id)) {
            self.edit_place(&Owner::Node(id.clone()).at("title"));
            self.untitled.set_value(Some(id));
        }
    }

    /// After the selected node or the only one, or else in the middle of the view.
    pub fn next_spot(self) -> Spot {
        let (scene, camera) = (self.scene.get_untracked(), self.camera.get_untracked());
        let after = self.selection.with_untracked(|selection| {
            let selected = selection.only_node().and_then(|id| scene.card(id));
            let card = selected.or(scene.cards.first().filter(|_| scene.is_bare()))?;
            Some(Spot::After(card.id.clone(), card.main_port()?))
        });
        after.unwrap_or(Spot::Near(camera.to_world(camera.centre())))
    }

    /// Asks for a new node's kind, unless only one could go there.
    pub fn ask_to_add(self, spot: Spot) {
        match self.workflow.with_untracked(|workflow| spot.kinds(workflow))[..] {
            [] => {}
            [kind] => self.add_node(kind, &spot),
            _ => self.adding.set(Some(spot)),
        }
    }

    pub fn add_definition(self, namespace: Namespace) {
        let workflow = self.workflow.get_untracked();
        let is_first_model =
            namespace == Namespace::Model && !workflow.defines(namespace, DEFAULT_MODEL);
        let stem = if is_first_model { DEFAULT_MODEL } else { namespace.noun() };
        let name = fresh_name(stem, stem, |name| workflow.defines(namespace, name));
        self.apply(forms::define(namespace, name.clone()));
        self.edit_place(&Owner::Named(namespace, name).into());
    }

    pub fn add_note(self, centre: kurbo::Point) {
        let (id, edit) = self.scene.with_untracked(|scene| insert::note(scene, centre));
        self.apply(edit);
        self.edit_note(id);
    }

    pub fn edit_note(self, id: Name) {
        self.select(Selection::new([], [id]));
        self.reveal_selection();
        self.show_panel(Side::Right);
        forms::focus_setting(None);
    }

    /// Applies an edit that renames the inspector's subject, which stays open as it is.
    pub fn retitle(self, edit: Edit, from: Name, to: Name) {
        self.board.update_value(|board| board.selection = Selection::default());
        self.selection.set(Selection::default());
        self.type_in(Edit::All(vec![edit, Edit::RenameNode { from, to: to.clone() }]));
        self.board.update_value(|board| board.selection = Selection::node(to.clone()));
        self.selection.set(Selection::node(to.clone()));
        self.untitled.set_value(Some(to));
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
        }
    }
}
