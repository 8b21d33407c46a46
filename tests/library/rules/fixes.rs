//! Every fix removes its finding, and "Fix all" settles.

use std::collections::BTreeSet;

use loopwright::{
    rehearse::Dice,
    rules::{Finding, check, fix_all},
};

use super::generate;

/// Rules that give a node one finding at most, so that a fix must clear all its nodes.
const ONE_PER_NODE: [&str; 8] = [
    "entry-count",
    "loop-mode-missing",
    "loop-without-exit",
    "loop-without-router",
    "no-otherwise-route",
    "router-needs-two-routes",
    "uncapped-loop",
    "unreachable-node",
];

#[test]
fn every_fix_removes_its_finding() {
    let mut fixed_rules = BTreeSet::new();
    for seed in 0..400 {
        let workflow = generate::anything(&mut Dice(seed));
        let before = check(&workflow).findings;
        for (finding, fix) in before.iter().flat_map(|it| it.fixes.iter().map(move |fix| (it, fix)))
        {
            let after = check(&fix.edit.clone().applied_to(&workflow)).findings;
            let (rule, context) = (finding.rule.id, format!("seed {seed}: {}", fix.label));
            let is_same = |other: &&Finding| {
                let overlaps = other.nodes.iter().any(|node| finding.nodes.contains(node));
                other.message == finding.message
                    || (other.rule == finding.rule && ONE_PER_NODE.contains(&rule) && overlaps)
            };
            let [was, is] = [&before, &after].map(|all| all.iter().filter(is_same).count());
            assert!(is < was, "{context}: {}", finding.message);
            if rule == "uncapped-loop" {
                let traps = |all: &[Finding]| {
                    all.iter().filter(|it| it.rule.id == "loop-without-exit").count()
                };
                assert_eq!(traps(&after), traps(&before), "{context}");
            }
            fixed_rules.insert(rule);
        }
    }
    assert_eq!(fixed_rules.len(), 28, "{fixed_rules:?}");
}

#[test]
fn fix_all_leaves_no_safe_fix_and_rewires_nothing() {
    for seed in 0..500 {
        let workflow = generate::anything(&mut Dice(seed));
        let fixed = fix_all(&workflow);
        let left = check(&fixed).findings.into_iter().flat_map(|finding| finding.fixes);
        assert_eq!(left.filter(|fix| fix.safe).collect::<Vec<_>>(), [], "seed {seed}");
        assert!(fixed.nodes.keys().eq(workflow.nodes.keys()));
        assert!(fixed.edges.iter().map(|it| &it.to).eq(workflow.edges.iter().map(|it| &it.to)));
    }
}

#[test]
fn every_finding_has_a_place_and_evidence_that_exists() {
    for seed in 0..300 {
        let workflow = generate::anything(&mut Dice(seed));
        for finding in check(&workflow).findings {
            let evidence = finding.evidence(&workflow);
            assert!(!finding.places.is_empty(), "{}", finding.message);
            assert!(finding.nodes.iter().all(|node| evidence.nodes.contains(node)));
            assert!(evidence.nodes.iter().all(|node| workflow.nodes.contains_key(node)));
            assert!(evidence.edges.iter().all(|&edge| edge < workflow.edges.len()));
        }
    }
}
