//! The types that placeholders and conditions find at paths such as `ticket.priority`.

use crate::{
    model::{BUILT_IN_VARIABLES, Object, Workflow, template},
    types::{self, Operand},
};

/// The schema at a path, if there is such a variable and field.
pub fn type_at<'a>(workflow: &'a Workflow, path: &str) -> Option<&'a Object> {
    let (root, fields) = split(workflow, path)?;
    types::field_at(root, fields)
}

pub(crate) fn operand_at<'a>(workflow: &'a Workflow, path: &str) -> Option<Operand<'a>> {
    let (root, fields) = split(workflow, path)?;
    Some(Operand::new(types::field_at(root, fields)?, !types::is_always_present(root, fields)))
}

/// The schema of the variable that a path starts from, and the rest of the path.
fn split<'a, 'p>(workflow: &'a Workflow, path: &'p str) -> Option<(&'a Object, &'p str)> {
    let (name, fields) = template::split(path);
    let is_built_in = BUILT_IN_VARIABLES.contains(&name);
    Some((if is_built_in { types::text() } else { &workflow.state.get(name)?.schema }, fields))
}
