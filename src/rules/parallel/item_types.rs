//! Whether a fork's list and item go together.

use crate::{
    analysis::type_at,
    model::{BUILT_IN_VARIABLES, Merge, Node, Whole, Workflow, template},
    types::{self, Kinds, describe},
};

/// The setting at fault, and what follows the fork's title in the message.
pub fn mismatch(workflow: &Workflow, fork: &Node) -> Option<(&'static str, String)> {
    let Some(path) = &fork.for_each else {
        let is_given = fork.r#as.is_some() || fork.max_items != Whole::default();
        let problem = "has settings for items, but no list. Choose one, or remove them";
        return is_given.then(|| ("for_each", problem.into()));
    };
    let list = type_at(workflow, path)?;
    if !Kinds::of(list).overlaps(Kinds::LIST)
        || !Kinds::of(list).is_within(Kinds::LIST | Kinds::NULL)
    {
        let problem = format!("needs a list, but `{path}` is of type {}", describe(list));
        return Some(("for_each", problem));
    }
    let is_usable = |name: &&str| {
        template::is_identifier(name)
            && !BUILT_IN_VARIABLES.contains(name)
            && *name != template::root(path)
    };
    let Some(name) = fork.r#as.as_deref().filter(is_usable) else {
        return Some(("as", format!("needs a name of its own for each item of `{path}`")));
    };
    let item = workflow.state.get(name)?;
    if item.merge != Merge::Replace {
        return Some(("as", format!("cannot put an item in `{name}`, whose writes add up")));
    }
    let items = types::items(list);
    (!types::can_fit(items, &item.schema)).then(|| {
        let (found, wanted) = (describe(items), describe(&item.schema));
        (
            "as",
            format!(
                "has items of type {found}, but `{name}` is of type {wanted}. Choose another name"
            ),
        )
    })
}
