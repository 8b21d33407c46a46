//! The name that a misspelt one was meant to be.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Fix;
use crate::{
    edit::Edit,
    model::{Name, Namespace},
    order::Order,
};

/// Up to this many names are all compared. Among more, only those one slip away are looked up.
const FEW: usize = 16;
const LONGEST_NAME: usize = 64;
const SHORTEST_TYPO: usize = 4;

pub struct Dictionary<'a> {
    words: Vec<Word<'a>>,
    /// Each word's keys with its position, sorted.
    index: Vec<(u64, usize)>,
}

pub struct Suggestion<'a> {
    pub name: &'a str,
    /// Whether it is one slip away, and nothing else is.
    pub is_plain: bool,
}

struct Word<'a> {
    name: &'a str,
    /// What is left of the name without its case and separators.
    letters: Vec<char>,
    /// A bit for each letter, by which most unlike words are told apart at once.
    alphabet: u64,
}

impl<'a> Dictionary<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let words: Vec<_> = names.into_iter().map(Word::new).collect();
        let mut index = Vec::new();
        if words.len() > FEW {
            for (position, word) in words.iter().enumerate() {
                index.extend(word.keys().map(|key| (key, position)));
            }
            index.order_by_key(|&(key, _)| key);
        }
        Self { words, index }
    }

    pub fn nearest(&self, unknown: &str) -> Option<Suggestion<'a>> {
        let wanted = Word::new(unknown);
        let length = wanted.letters.len();
        let most = (length / 3).clamp(1, 3);
        let candidates = self.candidates(&wanted).into_iter().map(|position| &self.words[position]);
        let mut near: Vec<_> = candidates
            .filter_map(|word| Some((word.slips_to(&wanted, most)?, word.name)))
            .collect();
        near.order();
        near.dedup();
        let &(slips, name) = near.first()?;
        let is_unique = near.get(1).is_none_or(|&(next, _)| next > 1);
        let is_slip = slips == 1 && length >= SHORTEST_TYPO && marks(name).eq(marks(unknown));
        let is_plain = is_unique && (1..LONGEST_NAME).contains(&length) && (slips == 0 || is_slip);
        Some(Suggestion { name, is_plain })
    }

    fn candidates(&self, wanted: &Word) -> Vec<usize> {
        if self.words.len() <= FEW {
            return (0..self.words.len()).collect();
        }
        let mut positions = Vec::new();
        for key in wanted.keys() {
            let rest = &self.index[self.index.partition_point(|&(other, _)| other < key)..];
            let sharing = rest.iter().take_while(|&&(other, _)| other == key);
            positions.extend(sharing.take(FEW + 1).map(|&(_, position)| position));
            positions.order();
            positions.dedup();
            // Among so many that are alike, none is worth suggesting.
            if positions.len() > FEW {
                return Vec::new();
            }
        }
        positions
    }
}

impl<'a> Word<'a> {
    fn new(name: &'a str) -> Self {
        let mut letters = Vec::with_capacity(name.len().min(LONGEST_NAME));
        let kept = name.chars().filter(|c| c.is_alphanumeric()).take(LONGEST_NAME);
        letters.extend(kept.map(|c| c.to_ascii_lowercase()));
        let alphabet = letters.iter().fold(0, |bits, &c| bits | 1 << (c as u32 % u64::BITS));
        Self { name, letters, alphabet }
    }

    /// Hashes of its digits and its letters in any order, whole and less each letter in turn.
    /// Words that are one letter apart share a key.
    fn keys(&self) -> impl Iterator<Item = u64> {
        let hash = |value: u64| FixedState::default().hash_one(value);
        let digits = self.letters.iter().filter(|c| c.is_ascii_digit());
        let number = digits.fold(0, |number, &digit| hash(number ^ u64::from(digit)));
        let letters =
            self.letters.iter().filter(|c| !c.is_ascii_digit()).map(move |&c| hash(c.into()));
        let whole = letters.clone().fold(number, u64::wrapping_add);
        letters.chain([0]).map(move |letter| whole.wrapping_sub(letter))
    }

    /// How many letters are added, dropped, changed or swapped, if no more than `most`.
    fn slips_to(&self, other: &Word, most: usize) -> Option<usize> {
        let lacks = |a: u64, b: u64| (a & !b).count_ones() as usize > most;
        if lacks(self.alphabet, other.alphabet) || lacks(other.alphabet, self.alphabet) {
            return None;
        }
        let (mut a, mut b) = (&self.letters[..], &other.letters[..]);
        while !a.is_empty() && a.first() == b.first() {
            (a, b) = (&a[1..], &b[1..]);
        }
        while !a.is_empty() && a.last() == b.last() {
            (a, b) = (&a[..a.len() - 1], &b[..b.len() - 1]);
        }
        let slips = match (a, b) {
            ([], _) | (_, []) | ([_], [_]) => a.len().max(b.len()),
            ([first, second], _) if b == [*second, *first] => 1,
            _ if a.len().abs_diff(b.len()) > most => return None,
            _ => strsim::osa_distance(&String::from_iter(a), &String::from_iter(b)),
        };
        (slips <= most).then_some(slips)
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

/// Where a difference is no typo: each word's first letter, as in `set_price` or `draft_a`, and
/// each number with what follows it, as in `gpt4o`.
fn marks(name: &str) -> impl Iterator<Item = char> {
    let (mut last, mut is_numbered) = ('_', false);
    let is_mark = move |&c: &char| {
        let starts_a_word = !last.is_alphanumeric() || (last.is_lowercase() && c.is_uppercase());
        (last, is_numbered) = (c, c.is_numeric() || (is_numbered && !starts_a_word));
        c.is_alphanumeric() && (starts_a_word || is_numbered)
    };
    name.chars().filter(is_mark).map(|c| c.to_ascii_lowercase())
}
