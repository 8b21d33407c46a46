//! An agent's messages, and the form in which a model gets them.

use std::sync::Arc;

use super::{Call, Message, Speaker};
use crate::{
    compile::{add_paragraph, compact, is_blank, say, show},
    model::{Model, Object},
};

#[derive(Default)]
pub(super) struct History {
    entries: Vec<Entry>,
    bytes: u64,
    /// The entries before this one have been dropped, or cannot be.
    trimmed_up_to: usize,
    /// The first so many entries as text, which each further request with no tools shares.
    flattened: (usize, Vec<Arc<Message>>),
}

struct Entry {
    message: Arc<Message>,
    /// Sent after a tool's result, and kept when the result is dropped.
    note: String,
    /// The message with its note, which every request shares.
    whole: Arc<Message>,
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
        self.entries.push(Entry { whole: message.clone(), message, note: String::new() });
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
            let before = last.note.len();
            add_paragraph(&mut last.note, note);
            self.bytes += (last.note.len() - before) as u64;
            last.join();
        }
    }

    /// Gives the model the last word, unless it has it.
    pub fn close(&mut self, last_word: String) {
        let speaker = self.entries.last().map(|last| &last.message.speaker);
        if !matches!(speaker, Some(Speaker::Assistant { .. })) {
            self.add(Speaker::Assistant { calls: Vec::new() }, last_word);
        }
    }

    /// The bytes that calls and results gain when they become text.
    pub fn size_of_labels(&mut self) -> u64 {
        let as_text: usize = self.as_sent(false).iter().map(|message| message.content.len()).sum();
        as_text as u64 - self.bytes
    }

    /// `extra` is the bytes in the rest of the request.
    pub fn tokens_with(&self, extra: u64) -> u64 {
        Model::tokens_in(self.bytes + extra)
    }

    /// Drops the oldest tool results until the rest fits, and says whether any went.
    pub fn trim(&mut self, extra: u64, context_tokens: u64) -> bool {
        let before = self.bytes;
        while self.tokens_with(extra) > context_tokens
            && let Some(entry) = self.entries.get_mut(self.trimmed_up_to)
        {
            self.trimmed_up_to += 1;
            let (message, content) = (&mut entry.message, say("history.trimmed", &[]));
            if matches!(message.speaker, Speaker::Tool { .. })
                && message.content.len() > content.len()
            {
                self.bytes -= (message.content.len() - content.len()) as u64;
                *message = Arc::new(Message { speaker: message.speaker.clone(), content });
                entry.join();
                self.flattened = Default::default();
            }
        }
        self.bytes < before
    }

    /// With no tools on offer, calls and results become text, which every provider takes.
    pub fn as_sent(&mut self, has_tools: bool) -> Vec<Arc<Message>> {
        if has_tools {
            return self.entries.iter().map(|entry| entry.whole.clone()).collect();
        }
        let is_result = |entry: &Entry| matches!(entry.message.speaker, Speaker::Tool { .. });
        let (done, messages) = &mut self.flattened;
        let turns = self.entries[*done..].chunk_by(|a, b| is_result(a) && is_result(b));
        let flattened = turns.map(|turn| match &turn[0].message.speaker {
            Speaker::Tool { .. } => {
                let mut content = String::new();
                turn.iter().for_each(|entry| entry.add_as_text(&mut content));
                Arc::new(Message { speaker: Speaker::User, content })
            }
            Speaker::Assistant { calls } if !calls.is_empty() => Arc::new(Message {
                speaker: Speaker::Assistant { calls: Vec::new() },
                content: as_text(&turn[0].message.content, calls),
            }),
            _ => turn[0].message.clone(),
        });
        messages.extend(flattened);
        *done = self.entries.len();
        messages.clone()
    }
}

impl Entry {
    fn join(&mut self) {
        let mut whole = Message::clone(&self.message);
        add_paragraph(&mut whole.content, &self.note);
        self.whole = Arc::new(whole);
    }

    fn add_as_text(&self, text: &mut String) {
        if let Message { speaker: Speaker::Tool { tool, .. }, content } = &*self.whole {
            add_paragraph(text, &say("history.result", &[("tool", tool), ("content", content)]));
        }
    }
}

fn as_text(text: &str, calls: &[Call]) -> String {
    let mut whole = String::new();
    add_paragraph(&mut whole, text);
    for call in calls {
        let values = [("tool", &*call.name), ("arguments", &show(&call.arguments))];
        add_paragraph(&mut whole, &say("history.call", &values));
    }
    if whole.is_empty() { say("history.empty", &[]) } else { whole }
}
