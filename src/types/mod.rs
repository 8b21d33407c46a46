//! Types, which are JSON Schema everywhere: state, tool parameters and tool replies.
//!
//! These functions recurse into schemas and values, whose depth the file format limits.

mod describe;
mod field;
mod fit;
mod keywords;
mod kinds;
mod operand;
mod shape;
mod typed_number;
mod validate;

pub use describe::{brief, describe};
pub use field::{
    anything, choices, field_at, is_always_present, items, member, properties, record, required,
    text,
};
pub use fit::{can_fit, lost_choice};
pub use keywords::{Stray, check_schema, stray_keyword, unenforced};
pub use kinds::{Kinds, takes_text};
pub use operand::Operand;
pub use shape::{Member, Shape, blank_value};
pub use typed_number::{Notation, typed_number};
pub use validate::{Mismatch, same_value, validate, validate_field};
