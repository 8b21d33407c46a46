//! Applying every safe fix.

use foldhash::{HashMap, HashSet};

use super::check;
use crate::{
    edit::{Edit, rename},
    model::{Namespace, Owner, Workflow},
};

/// Applies safe fixes until none is left.
///
/// Each round applies all that it can after one check, so the number of rounds is bounded by the
/// fixes that one node or tool can need, not by the number of findings.
pub fn fix_all(workflow: &Workflow) -> Workflow {
    let mut workflow = workflow.clone();
    loop {
        let before = workflow.clone();
        let findings = check(&workflow).findings.into_iter();
        let fixes = findings.filter_map(|finding| finding.fixes.into_iter().find(|fix| fix.safe));
        apply_together(fixes.map(|fix| fix.edit), &mut workflow);
        if workflow == before {
            return workflow;
        }
    }
}

fn apply_together(edits: impl Iterator<Item = Edit>, workflow: &mut Workflow) {
    let mut replaced = HashSet::default();
    let mut renames: HashMap<Namespace, Vec<_>> = HashMap::default();
    for edit in edits {
        // A second replacement of one row would undo the first, so it waits for the next round.
        let owner = match &edit {
            Edit::PutNode(id, _) => Owner::Node(id.clone()),
            Edit::PutTool(name, _) => Owner::Named(Namespace::Tool, name.clone()),
            Edit::Rename { namespace, from, to } => {
                renames.entry(*namespace).or_default().push((from.clone(), to.clone()));
                continue;
            }
            _ => Owner::Workflow,
        };
        if replaced.insert(owner) {
            edit.apply(workflow);
        }
    }
    for (namespace, pairs) in renames {
        rename(workflow, namespace, &pairs);
    }
}
