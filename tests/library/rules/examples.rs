//! The examples that rules explain themselves with, and the page made from them.

use loopwright::{
    format,
    rules::{RULES, check, reference},
};

use super::{findings_of, fired};

#[test]
fn each_bad_example_fires_its_rule_and_each_good_one_is_clean() {
    for rule in RULES {
        let [bad, good] = [rule.bad, rule.good].map(|yaml| format::read(yaml.as_bytes()).unwrap());
        let mut expected = vec![rule.id];
        if rule.id == "no-end" {
            expected.extend(["router-needs-two-routes", "loop-without-exit"]);
        }
        assert_eq!(fired(&bad), expected);
        assert_eq!(fired(&good), [""; 0], "{}", rule.id);
        for fix in findings_of(rule.id, &bad).remove(0).fixes {
            assert_eq!(findings_of(rule.id, &fix.edit.applied_to(&bad)), [], "{}", fix.label);
        }
    }
}

#[test]
fn the_reference_is_up_to_date() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write("docs/rules.md", reference()).unwrap();
    }
    let page = std::fs::read_to_string("docs/rules.md").unwrap();
    assert!(page == reference(), "docs/rules.md is stale: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_alert_triage_example_has_no_findings() {
    let Ok(file) = std::fs::read("../shared/examples/alert-triage.yaml") else {
        return eprintln!("skipped: ../shared is absent");
    };
    let report = check(&format::read(&file).unwrap());
    assert_eq!(report.findings, []);
    assert_eq!(report.budget.map(|it| (it.model_calls, it.tool_calls)), Some((193, 320)));
}

#[test]
fn errors_leave_no_budget() {
    assert_eq!(check(&super::read("nodes: {start: {kind: entry}}")).budget, None);
}
