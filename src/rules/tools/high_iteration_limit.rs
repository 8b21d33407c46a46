use crate::{
    analysis::Facts,
    rules::{
        Finding, Rule, Severity,
        topology::limit_ranges::Range,
        wording::{grouped, title},
    },
};

pub static RULE: Rule = Rule {
    id: "high-iteration-limit",
    severity: Severity::Warning,
    summary: "An agent or worker may use more than 100 rounds.",
    explanation: "Every round sends the whole history again, so cost grows faster than the count. A \
        model that has not finished after 100 rounds is usually going in circles.\n\n\
        Lower `max_tool_iterations`, or split the job between agents or workers.",
    bad: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search], max_tool_iterations: 500 }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search], max_tool_iterations: 15 }
edges:
  - { from: start, to: assist }
"#,
    check,
};

pub const MOST_ROUNDS: u64 = 100;

fn check(Facts { graph, .. }: &Facts, findings: &mut Vec<Finding>) {
    for node in graph.indices() {
        let rounds = graph.node(node).round_limit();
        if rounds > MOST_ROUNDS && Range::FromZero.contains(rounds as f64) {
            let message = format!(
                "{} may use {} rounds, so one visit that goes in circles would cost a great deal. Use {MOST_ROUNDS} or fewer.",
                title(graph, node),
                grouped(&rounds)
            );
            findings.push(RULE.finding(message).at_setting(graph, node, "max_tool_iterations"));
        }
    }
}
