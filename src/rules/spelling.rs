//! The name that a misspelt one was meant to be.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Fix;
use crate::{
    edit::Edit,
    model::{Name, Namespace},
};

/// Up to this many names are all compared. Among more, only those one slip away are looked up.
const FEW: usize = 16;
const LONGEST_NAME: usize = 64;
const SHORTEST_TYPO: usize = 4;

pub struct Dictionary<'a> {
    /// Each name with its letters.
    names: Vec<(&'a str, Vec<char>)>,
    /// The hashes of each name's variants, sorted. Names one slip apart share a variant.
    index: Vec<(u64, usize)>,
}

pub struct Suggestion<'a> {
    pub name: &'a str,
    /// Whether it is one slip away, and nothing else is.
    pub is_plain: bool,
}

impl<'a> Dictionary<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| (name, letters(name))).collect();
        let mut index = Vec::new();
        if names.len() > FEW {
            for (position, (_, letters)) in names.iter().enumerate() {
                index.extend(variants(letters).map(|hash| (hash, position)));
            }
            index.sort_unstable();
        }
        Self { names, index }
    }

    pub fn nearest(&self, unknown: &str) -> Option<Suggestion<'a>> {
        let wanted = letters(unknown);
        let mut near: Vec<(usize, &str)> = self
            .candidates(&wanted)
            .into_iter()
            .map(|position| &self.names[position])
            .filter(|(_, letters)| letters.len().abs_diff(wanted.len()) <= 2)
            .map(|(name, letters)| (strsim::generic_damerau_levenshtein(letters, &wanted), *name))
            .filter(|&(slips, _)| slips <= (wanted.len() / 3).clamp(1, 3))
            .collect();
        near.sort_unstable();
        near.dedup();
        let &(slips, name) = near.first()?;
        let is_unique = near.get(1).is_none_or(|&(next, _)| next > 1);
        let is_slip = slips == 1 && wanted.len() >= SHORTEST_TYPO && marks(name) == marks(unknown);
        let is_restyled = slips == 0 && !wanted.is_empty();
        let is_whole = wanted.len() < LONGEST_NAME;
        Some(Suggestion { name, is_plain: is_unique && is_whole && (is_restyled || is_slip) })
    }

    fn candidates(&self, wanted: &[char]) -> Vec<usize> {
        if self.names.len() <= FEW {
            return (0..self.names.len()).collect();
        }
        let sharing = |hash| {
            let rest = &self.index[self.index.partition_point(|&(other, _)| other < hash)..];
            rest.iter().take(FEW).take_while(move |&&(other, _)| other == hash).map(|&(_, it)| it)
        };
        let mut positions: Vec<_> = variants(wanted).flat_map(sharing).collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

impl Suggestion<'_> {
    /// Points every use of `from` at the suggestion, which may be a field below `parent`.
    pub fn fix(&self, namespace: Namespace, parent: &str, from: &str) -> Fix {
        let to = Name::from([parent, self.name].concat());
        let label = format!("Change it to `{to}`");
        Fix { label, safe: self.is_plain, edit: Edit::Rename { namespace, from: from.into(), to } }
    }
}

/// The end of a message about an unknown name, where `define` says how to bring it into being.
pub fn advice(nearest: Option<&Suggestion>, define: &str) -> String {
    match nearest {
        Some(nearest) => format!("Did you mean `{}`?", nearest.name),
        None => format!("{define}, or correct the name."),
    }
}

/// What is left of a name without its case and separators.
fn letters(name: &str) -> Vec<char> {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.take(LONGEST_NAME).collect()
}

/// The name itself, and the name without each of its letters in turn.
fn variants(letters: &[char]) -> impl Iterator<Item = u64> {
    let mut variant = Vec::with_capacity(letters.len());
    (0..=letters.len()).map(move |gap| {
        variant.clear();
        variant.extend(&letters[..gap]);
        variant.extend(letters.get(gap + 1..).unwrap_or_default());
        FixedState::default().hash_one::<&[char]>(&variant)
    })
}

/// The digits and lone letters that tell `draft_a` from `draft_b`, where a difference is no typo.
fn marks(name: &str) -> String {
    let lone = name.split(['_', '-', ' ']).filter(|word| word.chars().count() == 1);
    lone.flat_map(str::chars).chain(name.chars().filter(|c| c.is_numeric())).collect()
}
