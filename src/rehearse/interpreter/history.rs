//! An agent's messages, and the form in which a model gets them.

use std::sync::Arc;

use super::{Call, Message, Speaker};
use crate::{
    compile::{compact, is_blank, paragraphs, say, show},
    model::Object,
};

const BYTES_PER_TOKEN: u64 = 3;

#[derive(Default)]
pub(super) struct History {
    entries: Vec<Entry>,
    bytes: u64,
    /// The entries before this one have been dropped, or cannot be.
    trimmed_up_to: usize,
}

struct Entry {
    message: Arc<Message>,
    /// Sent after a tool's result, and kept when the result is dropped.
    note: String,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn add(&mut self, speaker: Speaker, content: String) {
        let size = |call: &Call| call.name.len() + compact(&call.arguments).len();
        let calls = if let Speaker::Assistant { calls } = &speaker { &calls[..] } else { &[] };
        self.bytes += (content.len() + calls.iter().map(size).sum::<usize>()) as u64;
        let message = Arc::new(Message { speaker, content });
        self.entries.push(Entry { message, note: String::new() });
    }

    pub fn add_user(&mut self, content: String) {
        self.add(Speaker::User, content);
    }

    /// Providers refuse an empty message, broken arguments, and a call that gets no reply.
    pub fn add_reply(&mut self, text: &str, calls: &[Call], has_tools: bool) {
        let mut calls = calls.to_vec();
        for call in calls.iter_mut().filter(|call| !call.arguments.is_object()) {
            call.arguments = Object::new().into();
        }
        if has_tools && !calls.is_empty() {
            self.add(Speaker::Assistant { calls }, if is_blank(text) { "" } else { text }.into());
        } else {
            self.add(Speaker::Assistant { calls: Vec::new() }, as_text(text, &calls));
        }
    }

    pub fn add_result(&mut self, call: &Call, envelope: String) {
        self.add(Speaker::Tool { call_id: call.id.clone(), tool: call.name.clone() }, envelope);
    }

    /// Puts a note inside the last result, since some providers take no user message there.
    pub fn add_note(&mut self, note: &str) {
        if let Some(last) = self.entries.last_mut() {
            let longer = paragraphs([last.note.clone(), note.into()]);
            self.bytes += (longer.len() - last.note.len()) as u64;
            last.note = longer;
        }
    }

    /// Gives the model the last word, unless it has it.
    pub fn close(&mut self, last_word: String) {
        let speaker = self.entries.last().map(|last| &last.message.speaker);
        if !matches!(speaker, Some(Speaker::Assistant { .. })) {
            self.add(Speaker::Assistant { calls: Vec::new() }, last_word);
        }
    }

    /// Drops the oldest tool results until the rest fits, and says whether any went.
    pub fn trim(&mut self, system: &str, context_tokens: u64) -> bool {
        let room = context_tokens.saturating_mul(BYTES_PER_TOKEN);
        let before = self.bytes;
        while self.bytes + system.len() as u64 > room
            && let Some(Entry { message, .. }) = self.entries.get_mut(self.trimmed_up_to)
        {
            self.trimmed_up_to += 1;
            let content = say("history.trimmed", &[]);
            if matches!(message.speaker, Speaker::Tool { .. })
                && message.content.len() > content.len()
            {
                self.bytes -= (message.content.len() - content.len()) as u64;
                *message = Arc::new(Message { speaker: message.speaker.clone(), content });
            }
        }
        self.bytes < before
    }

    /// With no tools on offer, calls and results become text, which every provider takes.
    pub fn as_sent(&self, has_tools: bool) -> Vec<Arc<Message>> {
        if has_tools {
            return self.entries.iter().map(Entry::whole).collect();
        }
        let is_result = |entry: &Entry| matches!(entry.message.speaker, Speaker::Tool { .. });
        let turns = self.entries.chunk_by(|a, b| is_result(a) && is_result(b));
        let flattened = turns.map(|turn| match &turn[0].message.speaker {
            Speaker::Tool { .. } => {
                let content = paragraphs(turn.iter().filter_map(Entry::result_as_text));
                Arc::new(Message { speaker: Speaker::User, content })
            }
            Speaker::Assistant { calls } if !calls.is_empty() => Arc::new(Message {
                speaker: Speaker::Assistant { calls: Vec::new() },
                content: as_text(&turn[0].message.content, calls),
            }),
            _ => turn[0].message.clone(),
        });
        flattened.collect()
    }
}

impl Entry {
    fn whole(&self) -> Arc<Message> {
        if self.note.is_empty() {
            return self.message.clone();
        }
        let content = paragraphs([self.message.content.clone(), self.note.clone()]);
        Arc::new(Message { speaker: self.message.speaker.clone(), content })
    }

    fn result_as_text(&self) -> Option<String> {
        let Speaker::Tool { tool, .. } = &self.message.speaker else { return None };
        Some(say("history.result", &[("tool", tool), ("content", &self.whole().content)]))
    }
}

fn as_text(text: &str, calls: &[Call]) -> String {
    let line = |call: &Call| {
        say("history.call", &[("tool", &call.name), ("arguments", &show(&call.arguments))])
    };
    let whole = paragraphs(std::iter::once(text.to_owned()).chain(calls.iter().map(line)));
    if whole.is_empty() { say("history.empty", &[]) } else { whole }
}
