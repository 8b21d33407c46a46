use crate::{
    analysis::{Facts, Graph, NodeIndex},
    model::{Kind, Object},
    rules::{Finding, Fix, Rule, Severity, repair, wording::title},
    types,
};

pub static RULE: Rule = Rule {
    id: "unlisted-field",
    severity: Severity::Warning,
    summary: "A step or a retry sends an argument, or a step needs a field of the reply, that the tool does not list.",
    explanation: "An argument that is not among the tool's `parameters` is sent all the same, and may be \
        refused or ignored. A field that the step's variable requires, but that `returns` does not \
        list, is probably missing, and then the step fails on every run.\n\n\
        Give it the same name on both sides, add it to the tool's type, or do without it.",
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
    for (name, tool) in facts.workflow.tools.iter() {
        let mut changed = tool.retry_with.iter().flat_map(Object::keys);
        if let Some(argument) = changed.find(|argument| omits(&tool.parameters, argument)) {
            let message = format!(
                "A retry of `{name}` sends `{argument}`, which is no parameter of it. Remove it, or add the parameter."
            );
            findings.push(RULE.finding(message).at_tool(name, "retry_with"));
        }
    }
    for step in facts.graph.of_kind(Kind::Tool) {
        let name = facts.graph.node(step).tool.as_ref();
        if let Some((name, tool)) = name.and_then(|name| facts.workflow.tools.get_key_value(name)) {
            findings.extend(in_arguments(&facts.graph, step, name, &tool.parameters));
            findings.extend(in_reply(&facts.graph, step, name, &tool.returns));
        }
    }
}

fn in_arguments(
    graph: &Graph,
    step: NodeIndex,
    tool: &str,
    parameters: &Object,
) -> Option<Finding> {
    let name = graph.node(step).arguments.keys().find(|name| omits(parameters, name))?;
    let message = format!(
        "{} sends `{name}`, which is no parameter of `{tool}`. Remove it, or add the parameter.",
        title(graph, step)
    );
    let remove = repair::change_node(graph, step, |node| _ = node.arguments.shift_remove(name));
    let finding = RULE.finding(message).at_setting(graph, step, "arguments");
    Some(finding.fixed_by([Fix::offer("Remove the argument", remove)]))
}

fn in_reply(graph: &Graph, step: NodeIndex, tool: &str, reply: &Object) -> Option<Finding> {
    let variable = graph.node(step).writes.first()?;
    let field = missing(reply, &graph.workflow.state.get(variable)?.schema)?;
    let message = format!(
        "{} writes `{variable}`, which needs the field `{field}`, but the reply of `{tool}` lists none. \
        Make the types agree.",
        title(graph, step)
    );
    Some(RULE.finding(message).at_setting(graph, step, "writes"))
}

/// The path of a field that is required, and that the reply omits.
fn missing(reply: &Object, wanted: &Object) -> Option<String> {
    if wanted.contains_key("items") {
        // A list that appends also takes one item.
        let is_list = reply.contains_key("items");
        return missing(if is_list { types::items(reply) } else { reply }, types::items(wanted));
    }
    // A reply that lists no field may have any.
    types::properties(reply).next()?;
    let deeper = || {
        types::properties(wanted).find_map(|(name, field)| {
            Some(format!("{name}.{}", missing(types::member(reply, name)?, field)?))
        })
    };
    types::required(wanted).find(|name| omits(reply, name)).map(String::from).or_else(deeper)
}

/// Whether a record lists its fields without this one, and says nothing of others.
fn omits(record: &Object, name: &str) -> bool {
    let others = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf"];
    record.get("properties").is_some_and(|fields| fields.get(name).is_none())
        && types::required(record).all(|listed| listed != name)
        && !others.iter().any(|keyword| record.contains_key(*keyword))
}
