use foldhash::HashMap;

use super::{conversion, step_types};
use crate::{
    analysis::{Facts, NodeIndex, operand_at},
    model::{BUILT_IN_VARIABLES, Kind, Merge, Owner, Tool, Variable},
    rules::{
        Finding, Rule, Severity,
        parallel::item_types,
        wording::{ends, title},
    },
    types::{self, Kinds, describe},
};

pub static RULE: Rule = Rule {
    id: "type-mismatch",
    severity: Severity::Error,
    summary: "A type is malformed, or a default, merge, condition, argument or tool value does not \
        fit its type.",
    explanation: "Values are never converted: `\"5\"` is text and no number. A default must fit its \
        variable. `merge: append` needs a list and `merge: add` a number. A condition must \
        compare like with like. A fork's `for_each` names a list, and its `as` a \
        variable that can hold the items.\n\n\
        A tool step must give every required argument. An argument that is exactly one \
        placeholder passes the variable's value as it is, unless the parameter takes text. The \
        step writes at most one variable, which must be able to hold what the tool returns, every option included, \
        and it cannot write at all if the tool has `on_error: return_none`.\n\n\
        Change the value or the type so that they agree.",
    bad: r#"loopwright: 1
state:
  lines: { type: integer, default: four }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem of {lines} lines." }
edges:
  - { from: start, to: write }
"#,
    good: r#"loopwright: 1
state:
  lines: { type: integer, default: 4 }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem of {lines} lines." }
edges:
  - { from: start, to: write }
"#,
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, workflow, .. } = facts;
    for (name, variable) in workflow.state.iter() {
        findings.extend(
            in_variable(name, variable)
                .map(|(key, message)| RULE.finding(message).at_variable(name, key)),
        );
    }
    for (name, tool) in workflow.tools.iter() {
        findings.extend(
            in_tool(name, tool).map(|(key, message)| RULE.finding(message).at_tool(name, key)),
        );
    }
    in_conditions(facts, findings);
    graph.of_kind(Kind::Tool).for_each(|step| in_step(facts, step, findings));
    for fork in facts.forks.all.iter().map(|fork| fork.node) {
        if let Some((key, problem)) = item_types::mismatch(workflow, graph.node(fork)) {
            let finding = RULE.finding(format!("{} {problem}.", title(graph, fork)));
            findings.push(finding.at_setting(graph, fork, key));
        }
    }
}

fn in_conditions(Facts { graph, workflow, coverage, .. }: &Facts, findings: &mut Vec<Finding>) {
    let mut operands = HashMap::default();
    for of_route in coverage.iter().flat_map(|it| it.mismatches.chunk_by(|a, b| a.0 == b.0)) {
        let route = of_route[0].0;
        let ends = ends(graph, route);
        // The mismatches of a route come in the order of its conditions.
        let conditions = workflow.edges[route.edge].when.iter().enumerate();
        let fixes = conditions.filter_map(|(position, condition)| {
            let path = &*condition.variable;
            let operand = (*operands.entry(path).or_insert_with(|| operand_at(workflow, path)))?;
            operand
                .check(condition)
                .is_err()
                .then(|| conversion::fix(graph, route.edge, position, operand))
        });
        for ((_, problem), fix) in of_route.iter().zip(fixes) {
            let finding = RULE.finding(format!(
                "The route {ends} cannot be decided: {problem}. Change the condition."
            ));
            let place = Owner::Edge(route.edge).at("when");
            findings.push(finding.on(graph, [route.from]).at(place).fixed_by(fix));
        }
    }
}

fn in_variable(name: &str, variable: &Variable) -> Option<(&'static str, String)> {
    let schema = &variable.schema;
    if let Err(wrong) = types::check_schema(schema) {
        return Some(("type", format!("The type of `{name}` cannot be used: {wrong}.")));
    }
    if BUILT_IN_VARIABLES.contains(&name)
        && !(types::takes_text(schema) && variable.merge == Merge::Replace)
    {
        return Some((
            "type",
            format!("`{name}` is built in, and is always plain text. Choose another name."),
        ));
    }
    let needed = match variable.merge {
        Merge::Replace => None,
        Merge::Append => Some((Kinds::LIST, "appended to", "list")),
        Merge::Add => Some((Kinds::NUMBER, "added to", "number")),
    };
    if let Some((kinds, merged, noun)) = needed
        && !Kinds::of(schema).is_within(kinds)
    {
        let message = format!(
            "`{name}` is of type {}, so it cannot be {merged}. Make it a {noun}, or let writes replace it.",
            describe(schema)
        );
        return Some(("merge", message));
    }
    let wrong = types::validate(schema, variable.default_value()?).err()?;
    Some(("default", format!("The default of `{name}` does not fit its type: {wrong}.")))
}

fn in_tool(name: &str, tool: &Tool) -> impl Iterator<Item = (&'static str, String)> {
    let schemas =
        [("parameters", "parameters", &tool.parameters), ("returns", "reply", &tool.returns)];
    let malformed = schemas.into_iter().filter_map(move |(key, noun, schema)| {
        let wrong = types::check_schema(schema).err()?;
        Some((key, format!("The type of the {noun} of `{name}` cannot be used: {wrong}.")))
    });
    let unnamed = (!Kinds::of(&tool.parameters).overlaps(Kinds::RECORD)).then(|| {
        (
            "parameters",
            format!("Arguments have names, so the parameters of `{name}` must be a record."),
        )
    });
    let retry = tool.retry_with.iter().flatten().find_map(|(field, value)| {
        let wrong = types::validate_field(&tool.parameters, field, value).err()?;
        Some(("retry_with", format!("A retry of `{name}` would be refused: {wrong}.")))
    });
    malformed.chain(unnamed).chain(retry)
}

fn in_step(Facts { graph, workflow, .. }: &Facts, index: NodeIndex, findings: &mut Vec<Finding>) {
    let step = graph.node(index);
    let Some((name, tool)) = step.tool.as_ref().and_then(|name| workflow.tools.get_key_value(name))
    else {
        return;
    };
    for wrong in step_types::arguments(workflow, &step.arguments, &tool.parameters) {
        let message =
            format!("`{name}` would refuse the arguments of {}: {wrong}.", title(graph, index));
        findings.push(RULE.finding(message).at_setting(graph, index, "arguments"));
    }
    if let Some((problem, fix)) = step_types::result(workflow, step, name, tool) {
        let message = format!("{} {problem}.", title(graph, index));
        findings.push(RULE.finding(message).at_setting(graph, index, "writes").fixed_by(fix));
    }
}
