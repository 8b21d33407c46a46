//! Applying every safe fix.

use super::check;
use crate::{
    edit::{Edit, follow_comments, rename},
    model::{Namespace, Workflow},
};

/// Applies safe fixes until none is left.
///
/// Each round applies all that it can after one check, so the number of rounds is bounded by the
/// fixes that one node, edge or tool can need, not by the number of findings.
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
        follow_comments(&before, &mut workflow);
    }
}

fn apply_together(edits: impl Iterator<Item = Edit>, workflow: &mut Workflow) {
    const NAMESPACES: [Namespace; 3] = [Namespace::Variable, Namespace::Tool, Namespace::Model];
    let checked = workflow.clone();
    let mut renames = NAMESPACES.map(|_| Vec::new());
    for edit in edits {
        // An edit made from something that has changed since would undo that change, so it waits
        // for the next round.
        let is_current = match &edit {
            Edit::PutNode(id, _) => workflow.nodes.get(id) == checked.nodes.get(id),
            Edit::PutTool(name, _) => workflow.tools.get(name) == checked.tools.get(name),
            Edit::PutEdge(index, _) => workflow.edges.get(*index) == checked.edges.get(*index),
            Edit::Rename { namespace, from, to } => {
                renames[*namespace as usize].push((from.clone(), to.clone()));
                continue;
            }
            _ => workflow.shares_meaning_with(&checked),
        };
        if is_current {
            edit.apply(workflow);
        }
    }
    for namespace in NAMESPACES {
        rename(workflow, namespace, &renames[namespace as usize]);
    }
}
