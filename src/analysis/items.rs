//! The variables that forks declare by naming them in `as`.

use std::{borrow::Cow, sync::Arc};

use super::{DEEPEST_FORK, type_at};
use crate::{
    model::{BUILT_IN_VARIABLES, Kind, Variable, Workflow, template},
    order::Order,
    types,
};

/// The workflow with each undeclared `as` declared, with the type of its list's items.
pub fn with_items(workflow: &Workflow) -> Cow<'_, Workflow> {
    let forks = workflow.nodes.iter().filter(|(_, node)| node.kind == Kind::Fork);
    let mut items: Vec<_> =
        forks.filter_map(|(id, it)| Some((id, it.r#as.as_ref()?, &it.for_each))).collect();
    items.retain(|(_, item, _)| {
        template::is_identifier(item) && !BUILT_IN_VARIABLES.contains(&&***item)
    });
    items.order();
    let mut declared = Cow::Borrowed(workflow);
    // A list may lie in the item of an outer fork. One that is never found has items of any type.
    for is_last_pass in (0..=DEEPEST_FORK).map(|pass| pass == DEEPEST_FORK) {
        items.retain(|&(_, item, list)| {
            if declared.state.contains_key(item) {
                return false;
            }
            let list = list.as_ref().and_then(|path| type_at(&declared, path));
            let Some(list) = list.or(is_last_pass.then(types::anything)) else { return true };
            let variable = Variable { schema: types::items(list).clone(), ..Variable::default() };
            let variable = Arc::new(without_default(variable));
            declared.to_mut().state.rows_mut().insert(item.clone(), variable);
            false
        });
    }
    declared
}

fn without_default(mut variable: Variable) -> Variable {
    variable.schema.shift_remove("default");
    variable
}
