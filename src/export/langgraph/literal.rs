//! Python's string literals. A user's text enters the source only through `quote`.

use unicode_width::UnicodeWidthStr;

/// Appends a literal that means exactly `text`, and hides nothing from a reader.
pub(super) fn quote(text: &str, source: &mut String) {
    if is_plain(text) {
        return source.extend(["\"", text, "\""]);
    }
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    source.push(quote);
    for c in text.chars() {
        match c {
            '"' | '\'' if c != quote => source.push(c),
            '"' | '\'' | '\\' | '\n' | '\r' | '\t' => source.extend(c.escape_default()),
            _ if c.is_alphanumeric() || c.escape_debug().len() == 1 => source.push(c),
            ..='\u{ffff}' => *source += &format!("\\u{:04x}", u32::from(c)),
            _ => *source += &format!("\\U{:08x}", u32::from(c)),
        }
    }
    source.push(quote);
}

/// Whether the text stands between double quotes as it is, one column to a byte.
fn is_plain(text: &str) -> bool {
    let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
    // With no early exit, many bytes are tested at once.
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Pieces that end after a line break, or after the last space that fits.
pub(super) fn wrapped(text: &str, room: usize) -> Vec<&str> {
    let (mut pieces, mut quoted, is_plain) = (Vec::new(), String::new(), is_plain(text));
    let (mut start, mut end, mut width) = (0, 0, 0);
    for word in text.as_bytes().split_inclusive(|byte| matches!(byte, b' ' | b'\n')) {
        let word_width = if is_plain {
            word.len()
        } else {
            quoted.clear();
            quote(&text[end..end + word.len()], &mut quoted);
            quoted.width().saturating_sub(2)
        };
        let follows_a_break = text.as_bytes()[..end].ends_with(b"\n") && word != b"\n";
        if end > start && (width + word_width > room || follows_a_break) {
            pieces.push(&text[start..end]);
            (start, width) = (end, 0);
        }
        end += word.len();
        width += word_width;
    }
    pieces.push(&text[start..]);
    pieces
}
