use crate::{
    analysis::Facts,
    edit::Edit,
    model::{BUILT_IN_VARIABLES, Namespace, Owner},
    rules::{Finding, Fix, Rule, Severity},
};

pub static RULE: Rule = Rule {
    id: "unused-variable",
    severity: Severity::Warning,
    summary: "Nothing reads or writes a variable.",
    explanation: "A variable that no prompt, condition or step mentions does nothing. If it is an input, \
        every run still has to be given it. Often a prompt was meant to use it.\n\n\
        Use it, or delete it.",
    bad: r#"loopwright: 1
state:
  topic: { type: string, input: true }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem." }
edges:
  - { from: start, to: write }
"#,
    good: r#"loopwright: 1
state:
  topic: { type: string, input: true }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem about {topic}." }
edges:
  - { from: start, to: write }
"#,
    check,
};

fn check(Facts { workflow, accesses, .. }: &Facts, findings: &mut Vec<Finding>) {
    let mut is_used = vec![false; workflow.state.len()];
    accesses.iter().filter_map(|access| access.variable).for_each(|index| is_used[index] = true);
    // One that a misspelt name was meant to be is not to be deleted.
    for fix in findings.iter().flat_map(|finding| &finding.fixes) {
        if let Edit::Rename { namespace: Namespace::Variable, to, .. } = &fix.edit
            && let Some(index) = workflow.state.get_index_of(to)
        {
            is_used[index] = true;
        }
    }
    for (name, is_used) in workflow.state.keys().zip(is_used) {
        if !is_used && !BUILT_IN_VARIABLES.contains(&&**name) {
            let fix = Fix::offer("Delete it", Edit::Remove(Namespace::Variable, name.clone()));
            let finding =
                RULE.finding(format!("Nothing reads or writes `{name}`. Use it, or delete it."));
            findings
                .push(finding.at(Owner::Named(Namespace::Variable, name.clone())).fixed_by([fix]));
        }
    }
}
