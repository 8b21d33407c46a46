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
    "research",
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

    #[test]
    fn every_example_introduces_itself_and_leaves_the_layout_to_the_editor() {
        for workflow in EXAMPLES.iter().map(open) {
            assert!(!workflow.name.is_empty() && workflow.description.ends_with('.'));
            assert!(workflow.layout.is_empty(), "{}", workflow.name);
        }
    }

    #[test]
    fn sound_examples_have_no_findings_and_every_safeguard() {
        for example in EXAMPLES.iter().filter(|example| example.id != FLAWED) {
            let workflow = open(example);
            assert_eq!(rules::check(&workflow).findings, [], "{}", example.id);
            for safeguard in rules::checklist(&workflow) {
                assert_eq!(safeguard.missing, [], "{}: {}", example.id, safeguard.title);
            }
        }
    }

    #[test]
    fn each_of_the_six_mistakes_goes_away_with_its_own_fix() {
        let mut workflow = open(EXAMPLES.iter().find(|example| example.id == FLAWED).unwrap());
        let mut mistakes = vec![
            "unreachable-node",
            "loop-mode-missing",
            "unknown-variable",
            "read-before-write",
            "uncapped-loop",
            "unsafe-retry",
        ];
        loop {
            let findings = rules::check(&workflow).findings;
            assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding.rule.id)), mistakes);
            let Some(first) = findings.first() else { break };
            first.fixes[0].edit.clone().apply(&mut workflow);
            mistakes.remove(0);
        }
    }
}
