//! Waiting for a pause.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use crate::state::use_editor;

/// A timer that runs only the work it was given last, and none once its view is gone.
#[derive(Clone, Copy)]
pub struct Delay(StoredValue<Option<Timeout>, LocalStorage>);

impl Default for Delay {
    fn default() -> Self {
        Self(StoredValue::new_local(None))
    }
}

impl Delay {
    pub fn restart(self, milliseconds: u32, work: impl FnOnce() + 'static) {
        self.0.try_set_value(Some(Timeout::new(milliseconds, work)));
    }
}

/// Fires with every change to a small workflow, but only after a pause for a large one. Views that
/// redo the whole workflow follow this, so that typing never waits for them.
pub fn settled() -> Trigger {
    const LARGE: usize = 300;
    let (editor, trigger, delay) = (use_editor(), Trigger::new(), Delay::default());
    Effect::new(move |ran: Option<()>| {
        let is_large = editor.scene.with(|scene| scene.cards.len() > LARGE);
        match ran {
            None => {}
            Some(()) if is_large => delay.restart(300, move || trigger.notify()),
            Some(()) => trigger.notify(),
        }
    });
    trigger
}
