//! The camera, and the bridge between the board and the signals that mirror it.

use std::sync::Arc;

use kurbo::Rect;
use leptos::prelude::*;
use loopwright::{
    canvas::{Board, Camera},
    model::Name,
};

use super::{Editor, set_if_changed};
use crate::browser;

const FLIGHT_MS: f64 = 260.0;

impl Editor {
    /// Works on the board, then tells the views what changed.
    pub fn with_board<R>(self, work: impl FnOnce(&mut Board) -> R) -> R {
        let mut board = self.board.write_value();
        let result = work(&mut board);
        if !self.scene.with_untracked(|scene| Arc::ptr_eq(scene, board.scene())) {
            self.scene.set(board.scene().clone());
        }
        set_if_changed(self.camera, &board.camera);
        set_if_changed(self.gesture, board.gesture());
        if self.selection.with_untracked(|selection| *selection != board.selection) {
            self.selection.set(board.selection.clone());
            self.subject_changed.notify();
        }
        result
    }

    /// Moves the camera at once.
    pub fn look(self, turn: impl FnOnce(Camera) -> Camera) {
        self.stop_flying();
        self.with_board(|board| board.look(turn(board.camera)));
    }

    pub fn stop_flying(self) {
        self.flight.update_value(|flight| *flight = flight.wrapping_add(1));
    }

    /// Moves the camera smoothly.
    pub fn fly(self, turn: impl FnOnce(Camera) -> Camera) {
        let from = self.camera.get_untracked();
        let to = turn(from);
        if from == to || browser::matches_media("(prefers-reduced-motion: reduce)") {
            return self.look(|_| to);
        }
        self.stop_flying();
        let (flight, start) = (self.flight.get_value(), browser::now());
        browser::each_frame(move || {
            let progress = (browser::now() - start) / FLIGHT_MS;
            let is_current = self.flight.get_value() == flight;
            let camera = if progress < 1.0 { from.towards(to, progress) } else { to };
            if is_current {
                self.with_board(|board| {
                    board.look(Camera { viewport: board.camera.viewport, ..camera })
                });
            }
            is_current && progress < 1.0
        });
    }

    pub fn fit(self) {
        if let Some(bounds) = self.scene.with_untracked(|scene| scene.extent()) {
            self.look(|camera| camera.fitted(bounds));
        }
    }

    /// Fits the workflow, unless that would leave its cards too small to read.
    pub fn fit_if_readable(self) {
        let (camera, extent) = (self.camera.get_untracked(), self.scene.read_untracked().extent());
        if extent.is_some_and(|bounds| camera.fitted(bounds).zoom >= crate::surface::NEAR_ZOOM) {
            self.fit();
        }
    }

    pub fn fly_to(self, nodes: &[Name], edges: &[usize]) {
        if let Some(bounds) = self.scene.with_untracked(|scene| scene.bounds_of(nodes, edges)) {
            self.fly(|camera| camera.fitted(bounds.inflate(32.0, 16.0)));
        }
    }

    /// Pans an area into view, coming closer if cards are too small to read.
    pub fn reveal(self, area: Rect) {
        self.fly(|camera| match camera.zoom {
            zoom if zoom < crate::surface::NEAR_ZOOM => camera.fitted(area),
            _ => camera.revealing(area),
        });
    }
}
