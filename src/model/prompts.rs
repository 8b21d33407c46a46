//! The settings of a node whose text may hold placeholders.

use super::Node;

/// Checking, renaming and search all go by [`Prompt::ALL`].
pub struct Prompt {
    pub key: &'static str,
    pub text: fn(&Node) -> &String,
    pub text_mut: fn(&mut Node) -> &mut String,
    /// Whether a run of this node would use it.
    pub is_used: fn(&Node) -> bool,
    /// Placeholders that name no variable here.
    pub own_placeholders: &'static [&'static str],
}

macro_rules! prompt {
    ($key:ident, $is_used:expr, $own_placeholders:expr) => {
        Prompt {
            key: stringify!($key),
            text: |node| &node.$key,
            text_mut: |node| &mut node.$key,
            is_used: $is_used,
            own_placeholders: $own_placeholders,
        }
    };
}

impl Prompt {
    pub const ALL: [Self; 3] = [
        prompt!(system_prompt, Node::calls_a_model, &[]),
        prompt!(prompt, |node| !node.follows_rules(), &[]),
        prompt!(iteration_warning_message, Node::calls_a_model, &Node::WARNING_PLACEHOLDERS),
    ];
}
