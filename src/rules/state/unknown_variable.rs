use std::{
    cell::LazyCell,
    sync::{Arc, LazyLock},
};

use foldhash::HashMap;

use crate::{
    analysis::{Access, Facts, Mode, type_at},
    edit::Edit,
    model::{BUILT_IN_VARIABLES, Namespace, Node, Variable, template},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        spelling::{Dictionary, Suggestion, advice},
        wording::users,
    },
    types,
};

pub static RULE: Rule = Rule {
    id: "unknown-variable",
    severity: Severity::Error,
    summary: "A placeholder, field, `reads`, `writes`, feedback or condition names nothing.",
    explanation: "A run has only the variables declared under `state`, and the built-in `routing_reason` \
        and `last_error`. A record has only the fields that its type lists. Any other name has \
        no value to insert or test, and nowhere to be written.\n\n\
        Correct the name or declare the variable. To keep braces in a prompt as text, write \
        `\\{name}`.",
    bad: r#"loopwright: 1
state:
  topic: { type: string, input: true }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem about {topci}." }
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
    let mut unknown: Vec<(&str, &Access)> = facts
        .accesses
        .iter()
        .filter_map(|access| Some((unknown_part(facts, access)?, access)))
        .collect();
    unknown.order_by_key(|&(path, _)| path);

    // A placeholder changed to a name that is no identifier would turn into text.
    let declared = facts
        .workflow
        .state
        .keys()
        .map(|name| &**name)
        .filter(|name| template::is_identifier(name));
    let variables = LazyCell::new(|| Dictionary::new(declared.chain(BUILT_IN_VARIABLES)));
    let mut fields = HashMap::default();
    for group in unknown.chunk_by(|a, b| a.0 == b.0) {
        let (path, accesses) = (group[0].0, group.iter().map(|it| it.1).collect::<Vec<_>>());
        let finding = if path == accesses[0].name {
            variable(facts, &variables, &accesses)
        } else {
            field(facts, &mut fields, path, &accesses)
        };
        findings.push(finding.at_accesses(&facts.graph, &accesses));
    }
}

/// The path up to and including its first name that does not exist.
fn unknown_part<'a>(facts: &Facts, access: &Access<'a>) -> Option<&'a str> {
    let Access { name, path, .. } = *access;
    let mut schema = match access.variable {
        Some(_) if path.len() == name.len() => return None,
        Some(index) => &facts.workflow.state[index].schema,
        None if BUILT_IN_VARIABLES.contains(&name) => types::text(),
        None => return Some(name),
    };
    let mut end = name.len();
    for step in path.split('.').skip(1) {
        end += 1 + step.len();
        match types::field_at(schema, step).filter(|_| !step.is_empty()) {
            Some(field) => schema = field,
            None => return Some(&path[..end]),
        }
    }
    None
}

fn variable(facts: &Facts, variables: &Dictionary, accesses: &[&Access]) -> Finding {
    let (name, users) = (accesses[0].name, users(&facts.graph, accesses));
    if name.is_empty() {
        return RULE.finding(format!("No variable has been chosen in {users}. Choose one."));
    }
    let is_in_warning = accesses.iter().all(|access| access.key == "iteration_warning_message");
    let counter = is_in_warning.then(|| Dictionary::new(Node::WARNING_PLACEHOLDERS).nearest(name));
    let writes = accesses.iter().filter(|access| access.mode == Mode::Write).count();
    let nearest = match (
        counter.flatten(),
        variables.nearest(name).map(|it| or_its_item(facts, accesses[0], it)),
    ) {
        (Some(counter), Some(variable)) => Some((counter, variable.is_plain)),
        // A name that is both written and read is more likely undeclared than misspelt.
        (counter, variable) => {
            counter.or(variable).map(|it| (it, (1..accesses.len()).contains(&writes)))
        }
    };
    let advice = advice(nearest.as_ref().map(|(nearest, _)| nearest), "Declare it");
    let rename = nearest.map(|(mut nearest, is_doubtful)| {
        let is_input = facts.workflow.state.get(nearest.name).is_some_and(|it| it.input);
        let overwrites_an_input = is_input && writes > 0;
        nearest.is_plain &=
            !is_doubtful && !overwrites_an_input && !is_item_of(facts, name, nearest.name);
        nearest.fix(Namespace::Variable, "", name)
    });
    let declare = template::is_identifier(name).then(|| {
        let is_text = accesses.iter().all(|access| access.path == name && access.key != "when");

        let label = if writes == 0 { "Declare it as an input" } else { "Declare it" };
        Fix::offer(label, Edit::PutVariable(name.into(), blank(is_text, writes == 0)))
    });
    RULE.finding(format!("There is no variable `{name}` for {users} to use. {advice}"))
        .fixed_by(rename.into_iter().chain(declare))
}

/// In a branch that runs for each item of the suggested list, the item is what was meant.
fn or_its_item<'a>(facts: &'a Facts, access: &Access, list: Suggestion<'a>) -> Suggestion<'a> {
    let Facts { graph, forks, .. } = facts;
    let around = forks.around(access.node).map(|branch| graph.node(forks.fork_of(branch).node));
    let mut over_it = around.filter(|fork| fork.for_each.as_deref() == Some(list.name));
    match over_it.find_map(|fork| fork.r#as.as_deref()) {
        Some(name) if is_item_of(facts, access.name, list.name) => {
            Suggestion { name, is_plain: false }
        }
        _ => list,
    }
}

/// As `question` is of `questions`: one letter apart, but no typo.
fn is_item_of(facts: &Facts, name: &str, list: &str) -> bool {
    let is_list = |schema| types::Kinds::of(schema).overlaps(types::Kinds::LIST);
    list.strip_suffix('s') == Some(name) && type_at(facts.workflow, list).is_some_and(is_list)
}

/// A new variable. There are only four, so thousands of findings can share them.
fn blank(is_text: bool, input: bool) -> Arc<Variable> {
    static BLANKS: LazyLock<[[Arc<Variable>; 2]; 2]> = LazyLock::new(|| {
        let with_and_without =
            |it: Variable| [false, true].map(|input| Arc::new(Variable { input, ..it.clone() }));
        [Variable::default(), Variable::text()].map(with_and_without)
    });
    BLANKS[usize::from(is_text)][usize::from(input)].clone()
}

fn field<'a>(
    facts: &Facts<'a>,
    dictionaries: &mut HashMap<&'a str, Dictionary<'a>>,
    path: &'a str,
    accesses: &[&Access],
) -> Finding {
    let (parent, name) = path.rsplit_once('.').unwrap_or_default();
    let fields = dictionaries.entry(parent).or_insert_with(|| {
        let record = type_at(facts.workflow, parent).unwrap_or(types::anything());
        let names = types::properties(record).map(|(name, _)| name);
        Dictionary::new(names.filter(|name| template::is_identifier(name)))
    });
    let nearest = fields.nearest(name);
    let advice = advice(nearest.as_ref(), "Add it to the type");
    let users = users(&facts.graph, accesses);
    RULE.finding(format!("`{parent}` has no field `{name}` for {users} to read. {advice}"))
        .fixed_by(
            nearest.map(|nearest| nearest.fix(Namespace::Variable, &path[..=parent.len()], path)),
        )
}
