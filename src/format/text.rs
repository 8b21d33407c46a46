//! Bytes as text, and offsets as lines and columns.

use std::{borrow::Cow, ops::Range};

use super::{Location, MAX_FILE_BYTES, ReadError, limits::Excess};

/// UTF-8, or the UTF-16 that a byte-order mark announces. The mark is dropped.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Excess::Bytes.into());
    }
    // A general decoder would add the tables of every legacy encoding to the editor's download.
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let end = error.valid_up_to();
        ReadError::new("the text is not UTF-8; save the file as UTF-8")
            .at(&String::from_utf8_lossy(&bytes[..end]), end..end)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, ReadError> {
    let (pairs, odd) = bytes.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect() {
        Ok(text) if odd.is_empty() => Ok(Cow::Owned(text)),
        _ => Err(ReadError::new("the file's UTF-16 text is damaged")),
    }
}

/// Where a text's lines start.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// How many characters come before each block, since minified JSON is one long line.
    counts: Vec<usize>,
}

const BLOCK_BYTES: usize = 1024;

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let mut counts = vec![0];
        for block in text.as_bytes().chunks(BLOCK_BYTES) {
            counts.push(counts[counts.len() - 1] + characters_in(block));
        }
        Self { text, starts: std::iter::once(0).chain(breaks).collect(), counts }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK_BYTES;
        self.counts[block] + characters_in(&self.text.as_bytes()[block * BLOCK_BYTES..offset])
    }

    pub fn locate(&self, bytes: Range<usize>) -> Location {
        let start = self.text.floor_char_boundary(bytes.start);
        let end = self.text.ceil_char_boundary(bytes.end).max(start);
        let line = self.starts.partition_point(|&line_start| line_start <= start);
        let column =
            self.characters_before(start) - self.characters_before(self.starts[line - 1]) + 1;
        Location { line, column, bytes: start..end }
    }

    /// A line, counted from 1, without its line break, and the offset at which it starts.
    pub fn line(&self, number: usize) -> (&'t str, usize) {
        let start = self.starts[number - 1];
        let end = self.starts.get(number).copied().unwrap_or(self.text.len());
        (self.text[start..end].trim_end_matches(['\r', '\n']), start)
    }
}

/// Counts the bytes of UTF-8 that start a character.
fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&byte| byte & 0xC0 != 0x80).count()
}

/// Whether a file ends its lines as Windows does, which saving over it should keep.
pub fn has_crlf(bytes: &[u8]) -> bool {
    decode(bytes).is_ok_and(|text| text.contains("\r\n"))
}
