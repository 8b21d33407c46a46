//! The light theme's colours, as `style/tokens.css` has them.

use crate::model::{Kind, Role};

pub const CANVAS: &str = "#f5f6f9";
pub const CARD: &str = "#fff";
pub const BORDER: &str = "#cbd0db";
pub const ROW: &str = "#f3f4f7";
pub const TEXT: &str = "#191c26";
pub const FAINT: &str = "#585f72";
pub const NOTE: &str = "#fdf3c4";
pub const REGION: &str = "#e8edf7";
pub const REGION_BORDER: &str = "#b7c9ef";
const WIRE: &str = "#858ea3";
const FAILURE: &str = "#c2262e";

pub fn of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Entry => "#178a4c",
        Kind::Agent => "#7048e8",
        Kind::Router => "#c76a00",
        Kind::Worker => "#cc3d8c",
        Kind::Tool => "#0a84a8",
        Kind::Fork | Kind::Join => "#2563d9",
        Kind::End => "#59627a",
    }
}

/// Its colour and its dashes.
pub fn of_wire(role: Option<Role>) -> (&'static str, &'static str) {
    match role {
        Some(Role::Failure) => (FAILURE, "6 5"),
        Some(Role::Binding) => (of_kind(Kind::Worker), "2 4"),
        _ => (WIRE, "none"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_is_one_of_the_editors() {
        let tokens = include_str!("../../../style/tokens.css");
        let fixed = [CANVAS, CARD, BORDER, ROW, TEXT, FAINT, NOTE, WIRE, FAILURE];
        for colour in fixed.into_iter().chain(Kind::ALL.map(of_kind)) {
            assert!(tokens.contains(&format!("{colour};")), "{colour} is no longer a token");
        }
    }
}
