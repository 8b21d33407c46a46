//! Rules on variables: that they exist, are set, and have the right type.

mod conversion;
pub mod read_before_write;
mod step_types;
pub mod stray_keyword;
pub mod type_mismatch;
pub mod unclosed_placeholder;
pub mod unknown_variable;
pub mod unlisted_field;
pub mod unused_variable;
pub mod value_overwritten;
