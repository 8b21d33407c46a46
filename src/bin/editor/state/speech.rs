//! Telling the user what has happened.

use leptos::prelude::*;
use loopwright::{diff::changes, model::Workflow};

use super::Editor;
use crate::widgets::{Delay, words::counted};

const TOAST_MS: u32 = 3500;
/// Words that are soon overtaken are not read out.
const ANNOUNCEMENT_PAUSE_MS: u32 = 150;
/// With more nodes, tools or variables, finding the words for a change would slow editing down.
const MOST_DESCRIBED: usize = 300;

#[derive(Clone, Copy, Default)]
pub struct Speech {
    /// A passing confirmation.
    pub toast: RwSignal<String>,
    toast_timer: Delay,
    /// For a screen reader alone.
    pub announcement: RwSignal<String>,
    pause: Delay,
}

impl Editor {
    pub fn say(self, message: impl Into<String>) {
        let Speech { toast, toast_timer, .. } = self.speech;
        toast.set(message.into());
        toast_timer.restart(TOAST_MS, move || toast.set(String::new()));
    }

    /// Tells a screen reader what others can see.
    pub fn announce(self, words: impl Into<String>) {
        let words = words.into();
        self.announce_with(Box::new(move || words));
    }

    /// `verb` is what became of the change from `old` to `new`.
    pub(super) fn announce_change(self, verb: &'static str, old: Workflow, new: Workflow) {
        let rows = |it: &Workflow| it.nodes.len().max(it.tools.len()).max(it.state.len());
        if rows(&old).max(rows(&new)) > MOST_DESCRIBED {
            return self.announce(verb);
        }
        self.announce_with(Box::new(move || match &changes(&old, &new)[..] {
            [] => String::new(),
            [only] => format!("{verb}: {}", only.sentence),
            [first, rest @ ..] => {
                format!("{verb}: {}, and {}", first.sentence, counted(rest.len(), "other change"))
            }
        }));
    }

    fn announce_with(self, words: Box<dyn FnOnce() -> String>) {
        let Speech { announcement, pause, .. } = self.speech;
        // Emptied first, so that the same words are read out again.
        super::set_if_changed(announcement, &String::new());
        pause.restart(ANNOUNCEMENT_PAUSE_MS, move || announcement.set(words()));
    }
}
