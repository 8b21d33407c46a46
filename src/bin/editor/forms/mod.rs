//! Fields that edit a part of the workflow through a [`Lens`].
//!
//! A control is never rewritten while it already shows the model's value, so typing cannot move
//! the caret or break an input method's composition.

mod choice;
mod frame;
mod lens;
mod names;
mod number;
mod pairs;
mod prompt;
mod schema;
mod source;
mod text;
mod unread;
mod value;

pub use frame::{Field, findings_on, focus_setting, section, side_by_side, unique_id};
pub use lens::{Data, Lens};
pub use number::slider;
pub use source::{Source, define, renamed};
pub use text::{name_input, text_input};
pub use unread::{Unread, left_unread};
pub use value::{ShownRecord, value_control};

/// The field for one key of a record: `field!(node, prompt, "Prompt")`.
macro_rules! field {
    ($record:expr, $key:ident, $label:expr) => {
        $record.field(stringify!($key), $label, |r| r.$key.clone(), |r, value| r.$key = value)
    };
}
pub(crate) use field;
