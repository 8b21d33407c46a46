use crate::{
    analysis::Facts,
    rules::{Finding, Rule, Severity},
    types::{Stray, stray_keyword},
};

pub static RULE: Rule = Rule {
    id: "stray-keyword",
    severity: Severity::Warning,
    summary: "A type has a keyword that is a slip away from an enforced one, or one with no value.",
    explanation: "A type may hold any keyword, and one that is not known limits nothing. So \
        `maximun: 10` lets every number through. A keyword with no value is most often the rest \
        of a text: between braces, YAML ends an unquoted text at its first comma.\n\n\
        Correct the keyword, or put the text in quotes.",
    bad: r#"loopwright: 1
state:
  score: { type: number, maximun: 10 }
nodes:
  start: { kind: entry }
  grade: { kind: agent, prompt: Grade the essay., writes: [score] }
edges:
  - { from: start, to: grade }
"#,
    good: r#"loopwright: 1
state:
  score: { type: number, maximum: 10 }
nodes:
  start: { kind: entry }
  grade: { kind: agent, prompt: Grade the essay., writes: [score] }
edges:
  - { from: start, to: grade }
"#,
    check,
};

fn check(Facts { workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for (name, variable) in workflow.state.iter() {
        let stray = stray_keyword(&variable.schema);
        findings.extend(stray.map(|stray| finding(name, stray).at_variable(name, "type")));
    }
    for (name, tool) in workflow.tools.iter() {
        for (key, schema) in [("parameters", &tool.parameters), ("returns", &tool.returns)] {
            findings.extend(stray_keyword(schema).map(|it| finding(name, it).at_tool(name, key)));
        }
    }
}

fn finding(name: &str, stray: Stray) -> Finding {
    RULE.finding(match stray {
        Stray::Misspelt { written, meant } => format!(
            "A type of `{name}` has `{written}`, which limits nothing. Did you mean `{meant}`?"
        ),
        Stray::Empty(written) => format!(
            "A type of `{name}` has `{written}` with no value. If that is the rest of a text after a comma, put the text in quotes."
        ),
    })
}
