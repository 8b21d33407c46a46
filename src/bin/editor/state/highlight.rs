//! What the canvas lights up: a finding's witness, a variable's uses, the dearest path, a run.

use std::sync::Arc;

use foldhash::HashMap;
use leptos::prelude::*;
use loopwright::model::Name;

use super::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Accent,
    Good,
    Warning,
    Error,
}

/// While it holds anything, the rest of the canvas is dimmed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlight {
    /// Each with a few words for a tag on its card, or none.
    pub nodes: HashMap<Name, (Tone, String)>,
    /// By index, each with words that replace its label, or none.
    pub edges: HashMap<usize, (Tone, String)>,
}

impl Tone {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accent => "accent",
            Self::Good => "good",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Highlight {
    pub fn of(tone: Tone, nodes: &[Name], edges: &[usize]) -> Self {
        Self {
            nodes: nodes.iter().map(|id| (id.clone(), (tone, String::new()))).collect(),
            edges: edges.iter().map(|&edge| (edge, (tone, String::new()))).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.edges.is_empty()
    }
}

impl Editor {
    /// Lasts until the next edit, or the next click on the canvas.
    pub fn light_up(self, highlight: Highlight) {
        self.highlight.set(Arc::new(highlight));
    }

    pub fn clear_highlight(self) {
        if !self.highlight.with_untracked(|highlight| highlight.is_empty()) {
            self.highlight.set(Arc::default());
        }
    }
}
