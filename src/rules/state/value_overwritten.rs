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
    let dropped = dropped_at_a_join(facts);
    for (used, writes) in &dropped {
        let name = used.name;
        let message = format!(
            "What is written to `{name}` for each item by {} is unset at the join, and nothing reads it. Keep every write.",
            users(&facts.graph, writes)
        );
        let finding = RULE.finding(message).at_accesses(&facts.graph, writes);
        findings.push(
            finding.at_variable(name, "merge").fixed_by([repair::merge_by_append(facts, *used)]),
        );
    }
    for (used, writes) in overwritten_writes(facts) {
        let name = used.name;
        if dropped.binary_search_by_key(&used.index(), |(it, _)| it.index()).is_ok() {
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

/// For each variable that nothing reads, its writes under a `for_each`.
fn dropped_at_a_join<'a>(facts: &'a Facts) -> Vec<(Used<'a>, Vec<&'a Access<'a>>)> {
    let Facts { graph, forks, .. } = facts;
    let repeats =
        |branch: usize| graph.node(forks.all[forks.branches[branch].fork].node).for_each.is_some();
    let is_dropped = |write: &&Access| {
        graph.kind(write.node) != Kind::Fork && forks.around(write.node).any(repeats)
    };
    let is_unread = |used: &Used| {
        used.variable.merge == Merge::Replace
            && used.accesses.iter().all(|it| it.mode == Mode::Write)
    };
    let unread = facts.used_variables().filter(is_unread);
    let writes = unread.map(|used| (used, Vec::from_iter(used.accesses.iter().filter(is_dropped))));
    writes.filter(|(_, writes)| !writes.is_empty()).collect()
}
