use std::cell::LazyCell;

use foldhash::HashSet;

use crate::{
    analysis::{Facts, Mode, NodeIndex},
    model::{Kind, LoopMode, ROUTING_REASON},
    rules::{Finding, Fix, Rule, Severity, evidence::Witness, repair, wording::title},
};

pub static RULE: Rule = Rule {
    id: "loop-mode-missing",
    severity: Severity::Error,
    summary: "An agent that a loop comes back to does not say what it remembers.",
    explanation: "When a loop comes back to an agent, it can start `fresh`, with a new history and its \
        prompt filled in again, or `continue` its conversation with only the feedback added. \
        The first forgets its earlier attempt; the second grows with every round. Neither is \
        right for every job.\n\n\
        Set `loop_mode`. Branches that only meet again are no loop and need none.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan. }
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
  draft: { kind: agent, prompt: Write a slogan., loop_mode: fresh }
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

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, loops, .. } = facts;
    let informed = LazyCell::new(|| informed(facts));
    for agent in graph.of_kind(Kind::Agent).filter(|&agent| loops.contains(agent)) {
        if graph.node(agent).loop_mode.is_some() || graph.incoming(agent).nth(1).is_none() {
            continue;
        }
        let fresh = repair::change_node(graph, agent, |node| {
            node.loop_mode = Some(LoopMode::Fresh);
            // Or every pass would be sent the same prompt.
            if !informed.contains(&agent) {
                node.loop_feedback.get_or_insert_with(|| ROUTING_REASON.into());
            }
        });
        let carry_on = repair::change_node(graph, agent, |node| {
            node.loop_mode = Some(LoopMode::Continue);
            node.loop_feedback.get_or_insert_with(|| ROUTING_REASON.into());
        });
        let message = format!(
            "A loop comes back to {}, and nothing says whether it remembers its last attempt. Choose a loop mode.",
            title(graph, agent)
        );
        let fixes = [
            Fix::offer("Start fresh each time", fresh),
            Fix::offer("Continue the conversation", carry_on),
        ];
        findings.push(
            RULE.finding(message)
                .at_setting(graph, agent, "loop_mode")
                .shown_by(Witness::Cycle)
                .fixed_by(fixes),
        );
    }
}

/// The nodes that read a router's reason, or something that is written in their own loop.
fn informed(Facts { accesses, loops, .. }: &Facts) -> HashSet<NodeIndex> {
    let by = |mode| accesses.iter().filter(move |access| access.mode == mode);
    let written: HashSet<_> =
        by(Mode::Write).map(|write| (write.name, loops.index_of(write.node))).collect();
    let news = by(Mode::Read).filter(|read| {
        read.name == ROUTING_REASON || written.contains(&(read.name, loops.index_of(read.node)))
    });
    news.map(|read| read.node).collect()
}
