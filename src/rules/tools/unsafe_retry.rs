use crate::{
    analysis::Facts,
    model::Effect,
    rules::{Finding, Fix, Rule, Severity, repair},
};

pub static RULE: Rule = Rule {
    id: "unsafe-retry",
    severity: Severity::Warning,
    summary: "A tool that does more than read is retried.",
    explanation: "A call can fail after it has had its effect, as when the reply is lost. Trying again \
        then sends the message or makes the payment twice.\n\n\
        Use no retries. If the tool changes nothing, set its `effect` to `read`.",
    bad: r#"loopwright: 1
tools:
  send: { effect: write, python: "mail:send", retries: 2 }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Thank the customer., tools: [send] }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  send: { effect: write, python: "mail:send" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Thank the customer., tools: [send] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

fn check(Facts { workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for (name, tool) in workflow.tools.iter() {
        if tool.effect == Effect::Read || tool.retry_limit() == 0 {
            continue;
        }
        let fix =
            Fix::safe("Use no retries", repair::change_tool(name, tool, |it| it.retries = None));
        let finding = RULE.finding(format!(
            "`{name}` changes things, so a retry could do its work twice. Use no retries."
        ));
        findings.push(finding.at_tool(name, "retries").fixed_by([fix]));
    }
}
