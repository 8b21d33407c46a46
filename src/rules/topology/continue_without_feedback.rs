use crate::{
    analysis::Facts,
    model::{Kind, LoopMode, ROUTING_REASON},
    rules::{Finding, Fix, Rule, Severity, repair, wording::title},
};

pub static RULE: Rule = Rule {
    id: "continue-without-feedback",
    severity: Severity::Warning,
    summary: "An agent continues its conversation in a loop, but is given no feedback.",
    explanation: "With `loop_mode: continue` the agent keeps its history and gets one new message each \
        time the loop comes back. Without `loop_feedback` that message is a fixed sentence, so \
        the agent is not told what was wrong and is likely to repeat itself.\n\n\
        Name a variable as `loop_feedback`. The built-in `routing_reason` holds the last \
        router's reason for its choice.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan., loop_mode: continue }
  review: { kind: router, decided_by: person, prompt: Good enough? }
  done: { kind: end }
edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, description: Try again., max_times: 3 }
  - { from: review, to: done, description: Accept it. }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft:
    kind: agent
    prompt: Write a slogan.
    loop_mode: continue
    loop_feedback: routing_reason
  review: { kind: router, decided_by: person, prompt: Good enough? }
  done: { kind: end }
edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, description: Try again., max_times: 3 }
  - { from: review, to: done, description: Accept it. }
",
    check,
};

fn check(Facts { graph, .. }: &Facts, findings: &mut Vec<Finding>) {
    for agent in graph.of_kind(Kind::Agent) {
        let node = graph.node(agent);
        if node.loop_mode == Some(LoopMode::Continue) && node.loop_feedback.is_none() {
            let message = format!(
                "{} continues its conversation without being told what to change, so it may repeat itself. Choose its feedback.",
                title(graph, agent)
            );
            let edit = repair::change_node(graph, agent, |node| {
                node.loop_feedback = Some(ROUTING_REASON.into())
            });
            let fix = Fix::safe("Send it the router's reason", edit);
            findings.push(
                RULE.finding(message).at_setting(graph, agent, "loop_feedback").fixed_by([fix]),
            );
        }
    }
}
