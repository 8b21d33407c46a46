//! A node's card.

use std::fmt::Write;

use icondata_core::Icon;
use kurbo::{Point, Rect};

use super::{
    Svg, Tenths, colour,
    text::{Pen, escaped, wrapped},
};
use crate::canvas::{
    Card, Port, Scene,
    card::{HEADER, ROW},
    face::{self, Face},
};

const PADDING: f64 = 12.0;
const CHIP: f64 = 28.0;

impl Svg {
    pub(super) fn card(&mut self, card: &Card, scene: &Scene) {
        let (face, rect) = (Face::of(card, scene), card.rect);
        _ = writeln!(self.0, "<g>\n<title>{}</title>", escaped(&face.title));
        let radius = if rect.height() > HEADER { 12.0 } else { HEADER / 2.0 };
        self.rect(rect, radius, colour::CARD, colour::BORDER);
        self.header(&face, rect);
        let pen = |indent: f64| Pen { room: rect.width() - indent - PADDING, ..Pen::BODY };
        for (row, (fact, text)) in face.facts.iter().enumerate() {
            let at = |x: f64| rect.origin() + (x, HEADER + (row as f64 + 0.5) * ROW);
            self.icon(fact.icon(), at(24.0), 14.0, colour::FAINT);
            self.text(text, at(46.0), Pen { colour: colour::FAINT, ..pen(46.0) });
        }
        for (row, label) in face.routes.iter().enumerate() {
            let y = card.outlet(Port::Route(row)).y;
            let band = Rect::new(rect.x0 + 10.0, y - ROW / 2.0, rect.x1 - 0.5, y + ROW / 2.0);
            self.rect(band, 4.0, colour::ROW, "none");
            self.text(label, Point::new(rect.x0 + 19.0, y), pen(19.0));
        }
        self.0 += "</g>\n";
    }

    /// A picture has no tooltip, so a long title takes the subtitle's line rather than be cut.
    fn header(&mut self, face: &Face, card: Rect) {
        let middle = card.y0 + HEADER / 2.0;
        let chip = Rect::from_center_size((card.x0 + 10.0 + CHIP / 2.0, middle), (CHIP, CHIP));
        let ink = colour::of_kind(face.kind);
        self.0 += r#"<g opacity="0.14">"#;
        self.rect(chip, if card.height() > HEADER { 8.0 } else { CHIP / 2.0 }, ink, "none");
        self.0 += "</g>\n";
        self.icon(face::icon(face.kind), chip.center(), 16.0, ink);

        let left = chip.x1 + 8.0;
        let title = Pen { size: 13.0, weight: 600, room: card.x1 - left - 4.0, ..Pen::BODY };
        let subtitle = Pen { size: 11.0, weight: 400, colour: colour::FAINT, ..title };
        let first = wrapped(&face.title, title)[0];
        let (second, pen) = match face.title[first.len()..].trim() {
            "" => (face.subtitle, subtitle),
            rest => (rest, title),
        };
        self.text(first, Point::new(left, middle - 7.5), title);
        self.text(second, Point::new(left, middle + 8.5), pen);
    }

    fn icon(&mut self, icon: Icon, centre: Point, size: f64, colour: &str) {
        let [x, y] = [centre.x, centre.y].map(|middle| Tenths(middle - size / 2.0));
        let scale = size / 24.0;
        _ = writeln!(
            self.0,
            r#"<g transform="translate({x} {y}) scale({scale:.3})" fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{}</g>"#,
            icon.data
        );
    }
}
