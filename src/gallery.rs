//! The example workflows that the editor offers.

/// A workflow file, whose own `name` and `description` introduce it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The file's name in `gallery/`, without its extension.
    pub id: &'static str,
    pub yaml: &'static str,
}

macro_rules! examples {
    ($($id:literal),+ $(,)?) => {
        &[$(Example { id: $id, yaml: include_str!(concat!("../gallery/", $id, ".yaml")) }),+]
    };
}

/// In the order shown. A first visit opens the first.
pub const EXAMPLES: &[Example] = examples![
    "writer-reviewer",
    "support-tickets",
    "weather",
    "currency",
    "supervisor",
    "approval",
    "find-the-mistakes",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format, model::Workflow, rules};

    const FLAWED: &str = "find-the-mistakes";

    fn open(example: &Example) -> Workflow {
        format::read(example.yaml.as_bytes()).expect(example.id)
    }

    fn rules_broken(workflow: &Workflow) -> Vec<&'static str> {
        rules::check(workflow).findings.iter().map(|finding| finding.rule.id).collect()
    }

    #[test]
    fn every_example_introduces_itself_and_leaves_the_layout_to_the_editor() {
        for workflow in EXAMPLES.iter().map(open) {
            assert!(!workflow.name.is_empty() && workflow.description.ends_with('.'));
            assert!(workflow.layout.is_empty(), "{}", workflow.name);
        }
    }

    #[test]
    fn sound_examples_have_no_findings() {
        for example in EXAMPLES.iter().filter(|example| example.id != FLAWED) {
            assert_eq!(rules_broken(&open(example)), [""; 0], "{}", example.id);
        }
    }
}
