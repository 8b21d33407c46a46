//! Blank text, and joining paragraphs, as every run does it.

/// What counts as white space in a run, whatever the language's own idea of it.
pub const WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

pub fn is_blank(text: &str) -> bool {
    text.trim_matches(WHITESPACE).is_empty()
}

/// A blank paragraph is left out.
pub fn add_paragraph(text: &mut String, paragraph: &str) {
    if !is_blank(paragraph) {
        *text += if text.is_empty() { "" } else { "\n\n" };
        *text += paragraph;
    }
}
