//! The light theme's colours.

use crate::model::{Kind, Role};

pub const CANVAS: &str = "#f6f7f9";
pub const CARD: &str = "#ffffff";
pub const CARD_BORDER: &str = "#d4d8e0";
pub const TEXT: &str = "#1b1f28";
pub const FAINT: &str = "#5d6575";
pub const NOTE: &str = "#fff6cf";
pub const NOTE_BORDER: &str = "#e8d78f";

/// Its icon's colour, and the tint behind that.
pub fn of_kind(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Entry => ("#15803d", "#dcf5e4"),
        Kind::Agent => ("#4f46e5", "#e7e6fd"),
        Kind::Router => ("#b45309", "#fdeed3"),
        Kind::Worker => ("#0e7490", "#d8f3f8"),
        Kind::Tool => ("#a21caf", "#f9e4fb"),
        _ => ("#475569", "#e6eaf0"),
    }
}

/// Its colour and its dashes.
pub fn of_wire(role: Option<Role>) -> (&'static str, &'static str) {
    match role {
        Some(Role::Failure) => ("#c2332c", "6 4"),
        Some(Role::Binding) => (of_kind(Kind::Worker).0, "2 4"),
        _ => ("#7b8496", "none"),
    }
}
