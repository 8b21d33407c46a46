//! The report of a conversion: one sentence for each kind of loss or guess, with all it applies to.

use indexmap::{IndexMap, IndexSet};

type Hasher = foldhash::fast::FixedState;

#[derive(Debug, Default)]
pub struct Notes(IndexMap<&'static str, IndexSet<String, Hasher>, Hasher>);

impl Notes {
    pub fn say(&mut self, sentence: &'static str) {
        self.0.entry(sentence).or_default();
    }

    pub fn about(&mut self, sentence: &'static str, subject: impl Into<String>) {
        self.0.entry(sentence).or_default().insert(subject.into());
    }

    pub fn into_sentences(self) -> Vec<String> {
        let complete = |(sentence, subjects): (&str, IndexSet<String, Hasher>)| {
            let colon = if subjects.is_empty() { "" } else { ": " };
            format!("{sentence}{colon}{}.", Vec::from_iter(subjects).join(", "))
        };
        self.0.into_iter().map(complete).collect()
    }
}
