use crate::{
    analysis::{Facts, NodeIndex},
    model::{Kind, Object},
    rules::{Finding, Rule, Severity, wording::title},
    types::{self, Kinds},
};

pub static RULE: Rule = Rule {
    id: "field-not-returned",
    severity: Severity::Warning,
    summary: "A tool step writes a variable that requires a field which the tool's reply does not list.",
    explanation: "The tool's value is checked against the variable's type. Unless the tool sends more than \
        its `returns` says, the field is missing, and the step fails on every run.\n\n\
        Give the field the same name in both types, add it to `returns`, or make it optional.",
    bad: r#"loopwright: 1
state:
  quote: { type: object, properties: { price: { type: number } }, required: [price] }
tools:
  get_quote:
    python: "quotes:latest"
    returns: { type: object, properties: { rate: { type: number } } }
nodes:
  start: { kind: entry }
  fetch: { kind: tool, tool: get_quote, writes: [quote] }
edges:
  - { from: start, to: fetch }
"#,
    good: r#"loopwright: 1
state:
  quote: { type: object, properties: { rate: { type: number } }, required: [rate] }
tools:
  get_quote:
    python: "quotes:latest"
    returns: { type: object, properties: { rate: { type: number } } }
nodes:
  start: { kind: entry }
  fetch: { kind: tool, tool: get_quote, writes: [quote] }
edges:
  - { from: start, to: fetch }
"#,
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    findings.extend(facts.graph.of_kind(Kind::Tool).filter_map(|step| in_step(facts, step)));
}

fn in_step(Facts { graph, workflow, .. }: &Facts, step: NodeIndex) -> Option<Finding> {
    let (tool, variable) = (graph.node(step).tool.as_ref()?, graph.node(step).writes.first()?);
    let (reply, wanted) =
        (&workflow.tools.get(tool)?.returns, &workflow.state.get(variable)?.schema);
    let field = unlisted(reply, wanted)?;
    let message = format!(
        "{} writes `{variable}`, which needs the field `{field}`, but the reply of `{tool}` lists none. \
        Make the types agree.",
        title(graph, step)
    );
    Some(RULE.finding(message).at_setting(graph, step, "writes"))
}

/// The path of a field that is wanted, and that the reply allows but does not list.
fn unlisted(reply: &Object, wanted: &Object) -> Option<String> {
    if wanted.contains_key("items") {
        // A list that appends also takes one item.
        let is_list = Kinds::of(reply).overlaps(Kinds::LIST);
        return unlisted(if is_list { types::items(reply) } else { reply }, types::items(wanted));
    }
    // A field that the reply forbids is a `type-mismatch`.
    let is_unlisted = |name: &&str| {
        Kinds::of(reply).overlaps(Kinds::RECORD)
            && types::member(reply, name).is_some()
            && types::field(reply, name).is_none()
    };
    let deeper = || {
        types::properties(wanted).find_map(|(name, field)| {
            Some(format!("{name}.{}", unlisted(types::member(reply, name)?, field)?))
        })
    };
    types::required(wanted).find(is_unlisted).map(String::from).or_else(deeper)
}
