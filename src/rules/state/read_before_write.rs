use crate::{
    analysis::{Facts, Mode, unset_reads},
    rules::{Finding, Fix, Rule, Severity, evidence::Witness, repair, wording::users},
    types,
};

pub static RULE: Rule = Rule {
    id: "read-before-write",
    severity: Severity::Error,
    summary: "On some path from the entry, a variable is read while it is unset.",
    explanation: "A variable is set from the start only if it is an input, has a default, or merges by \
        `append` or `add`. Otherwise it has no value until a node writes it, and a node that \
        fails writes nothing. A worker reads at each agent that can call it, and \
        `loop_feedback` is read only when a loop comes back.\n\n\
        Write the variable on every path to the reader, make it an input, or give it a \
        default.",
    bad: r#"loopwright: 1
state:
  topic: { type: string }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem about {topic}." }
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

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let graph = &facts.graph;
    if !facts.reach.is_known {
        return;
    }
    for (used, reads) in unset_reads(facts) {
        let (name, readers) = (used.name, users(graph, &reads));
        let message = match used.by(Mode::Write).next() {
            None => format!(
                "Nothing writes `{name}`, so {readers} would find it unset. Write it first, make it an input, or give it a default."
            ),
            Some(_) => format!(
                "A run can reach {readers} before `{name}` is written. Write it on every path, make it an input, or give it a default."
            ),
        };
        let input = repair::change_variable(name, used.variable, |variable| variable.input = true);
        let default = types::blank_value(&used.variable.schema).map(|value| {
            let label = match types::brief(&value).as_str() {
                "\"\"" | "[]" | "{}" => "Start it empty".to_owned(),
                other => format!("Start it at {other}"),
            };
            Fix::offer(
                label,
                repair::change_variable(name, used.variable, |variable| {
                    variable.schema.insert("default".into(), value);
                }),
            )
        });
        let witness = Witness::Unset {
            variable: name.clone(),
            reader: graph.id(reads[0].node).clone(),
            on_reentry: reads[0].mode == Mode::Feedback,
        };
        let finding = RULE.finding(message).at_accesses(graph, &reads).shown_by(witness);
        let finding = finding.at_variable(name, "default");
        findings.push(finding.fixed_by([Fix::offer("Make it an input", input)]).fixed_by(default));
    }
}
