//! Text in the picture. The viewer picks the font, so widths are generous estimates.

use std::fmt::Write;

use kurbo::Point;
use unicode_width::UnicodeWidthChar;

use super::{Svg, Tenths, colour};

#[derive(Clone, Copy)]
pub struct Pen {
    pub size: f64,
    pub weight: u16,
    pub colour: &'static str,
    pub anchor: &'static str,
    /// Text wider than this is cut.
    pub room: f64,
}

impl Pen {
    pub const BODY: Self = Self {
        size: 12.0,
        weight: 400,
        colour: colour::TEXT,
        anchor: "start",
        room: f64::INFINITY,
    };

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    fn advance(self, c: char) -> f64 {
        let ems = match (c, c.width()) {
            (_, Some(0)) => 0.0,
            (_, Some(2)) | ('m' | 'w' | 'M' | 'W' | '@' | '%' | '…', _) => 1.0,
            ('i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | '·', _) => 0.3,
            ('f' | 'r' | 't' | '-', _) => 0.4,
            _ if c.is_uppercase() => 0.7,
            _ => 0.6,
        };
        ems * self.size * if self.weight > 400 { 1.08 } else { 1.0 }
    }

    /// The longest start of the text that fits in `room`.
    fn fitting(self, text: &str, room: f64) -> &str {
        let mut width = 0.0;
        let overflows = |c| {
            width += self.advance(c);
            width > room
        };
        &text[..text.find(overflows).unwrap_or(text.len())]
    }
}

impl Svg {
    /// One line, centred vertically on `at`.
    pub(super) fn text(&mut self, text: &str, at: Point, pen: Pen) {
        let Pen { size, weight, colour, anchor, room } = pen;
        let shown = match pen.fitting(text, room) {
            whole if whole.len() == text.len() => escaped(whole),
            _ => escaped(pen.fitting(text, room - size).trim_end()) + "…",
        };
        let (x, y) = (Tenths(at.x), Tenths(at.y + 0.35 * size));
        _ = writeln!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{colour}" text-anchor="{anchor}">{shown}</text>"#
        );
    }
}

/// Broken at spaces where it can be, into lines that fit the pen's room.
pub fn wrapped(text: &str, pen: Pen) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        loop {
            let fits = pen.fitting(rest, pen.room);
            let end =
                fits.rfind(' ').filter(|_| fits.len() < rest.len()).map_or(fits.len(), |at| at + 1);
            lines.push(&rest[..end]);
            rest = &rest[end..];
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// XML has no spelling at all for control characters.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
