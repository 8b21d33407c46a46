use crate::{
    analysis::{Access, Facts, Mode, Used, overwritten_writes},
    model::{Kind, Merge},
    rules::{Finding, Rule, Severity, evidence::Witness, repair, wording::users},
};

pub static RULE: Rule = Rule {
    id: "value-overwritten",
    severity: Severity::Warning,
    summary: "Every path replaces a written value before anything reads it.",
    explanation: "A write replaces what the variable held. If every path from one writer meets another \
        before a reader or the end of the run, the first one's work is paid for and thrown \
        away. So is what a `for_each` branch writes to a variable that nothing reads, since the \
        join unsets it.\n\n\
        Read the value in between, write to another variable, or let the writes add up with \
        `merge: append`.",
    bad: "\
loopwright: 1
state:
  ideas: { type: array, items: { type: string } }
nodes:
  start: { kind: entry }
  safe: { kind: agent, prompt: List safe ideas., writes: [ideas] }
  bold: { kind: agent, prompt: List bold ideas., writes: [ideas] }
edges:
  - { from: start, to: safe }
  - { from: safe, to: bold }
",
    good: "\
loopwright: 1
state:
  ideas: { type: array, items: { type: string }, merge: append }
nodes:
  start: { kind: entry }
  safe: { kind: agent, prompt: List safe ideas., writes: [ideas] }
  bold: { kind: agent, prompt: List bold ideas., writes: [ideas] }
edges:
  - { from: start, to: safe }
  - { from: safe, to: bold }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    for used in facts.used_variables().filter(is_unread) {
        let writes = Vec::from_iter(used.accesses.iter().filter(|it| is_for_each_item(facts, it)));
        if writes.is_empty() {
            continue;
        }
        let name = used.name;
        let message = format!(
            "What is written to `{name}` for each item by {} is unset at the join, and nothing reads it. Keep every write.",
            users(&facts.graph, &writes)
        );
        let finding = RULE.finding(message).at_accesses(&facts.graph, &writes);
        findings.push(
            finding.at_variable(name, "merge").fixed_by([repair::merge_by_append(facts, used)]),
        );
    }
    for (used, mut writes) in overwritten_writes(facts) {
        let name = used.name;
        writes.retain(|write| !(is_unread(&used) && is_for_each_item(facts, write)));
        if writes.is_empty() {
            continue;
        }
        let message = format!(
            "What is written to `{name}` by {} is always replaced before anything reads it. Read it first, or keep every write.",
            users(&facts.graph, &writes)
        );
        let finding = RULE.finding(message).at_accesses(&facts.graph, &writes);
        let finding = finding.at_variable(name, "merge");
        let witness = Witness::Overwrite { variable: name.clone() };
        findings.push(finding.shown_by(witness).fixed_by([repair::merge_by_append(facts, used)]));
    }
}

fn is_unread(used: &Used) -> bool {
    used.variable.merge == Merge::Replace && used.accesses.iter().all(|it| it.mode == Mode::Write)
}

fn is_for_each_item(Facts { graph, forks, .. }: &Facts, write: &Access) -> bool {
    let repeats = |branch| graph.node(forks.fork_of(branch).node).for_each.is_some();
    graph.kind(write.node) != Kind::Fork && forks.around(write.node).any(repeats)
}
