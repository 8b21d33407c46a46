//! Whether a tool step's arguments and result go together with its tool and the state.

use serde_json::Value;

use crate::{
    analysis::type_at,
    model::{
        BUILT_IN_VARIABLES, Merge, Name, Node, Object, OnError, Tool, Workflow, template, texts_in,
    },
    rules::{Fix, repair},
    types::{self, Kinds, Mismatch, can_fit, describe},
};

/// Holds fields against a record's schema, as they will be once their placeholders are filled.
pub fn arguments(workflow: &Workflow, given: &Object, schema: &Object) -> Vec<Mismatch> {
    let missing = types::required(schema).filter(|name| !given.contains_key(*name));
    let missing = missing.map(|name| Mismatch::new("is required, but missing").inside(name));
    let unfit = given.iter().filter_map(|(name, value)| {
        let wanted = types::member(schema, name).ok_or_else(|| Mismatch::new("is not allowed"));
        Some(wanted.and_then(|wanted| argument(workflow, value, wanted)).err()?.inside(name))
    });
    missing.chain(unfit).collect()
}

fn argument(workflow: &Workflow, value: &Value, schema: &Object) -> Result<(), Mismatch> {
    match value {
        Value::String(text) => text_argument(workflow, text, schema),
        _ if !has_placeholder(value) || !Kinds::of(schema).overlaps(Kinds::of_value(value)) => {
            types::validate(schema, value)
        }
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            let fit = argument(workflow, item, types::items(schema));
            fit.map_err(|wrong| wrong.inside(&format!("[{index}]")))
        }),
        Value::Object(fields) => {
            arguments(workflow, fields, schema).into_iter().next().map_or(Ok(()), Err)
        }
        _ => Ok(()),
    }
}

fn has_placeholder(value: &Value) -> bool {
    texts_in([value].into_iter()).iter().any(|text| template::placeholders(text).next().is_some())
}

fn text_argument(workflow: &Workflow, text: &str, schema: &Object) -> Result<(), Mismatch> {
    let Some(first) = template::placeholders(text).next() else {
        return types::validate(schema, &template::render(text, str::to_owned).into());
    };
    let source = match type_at(workflow, first.path) {
        _ if first.span.len() < text.len() => types::text(),
        Some(source) if types::takes_text(source) || !types::takes_text(schema) => source,
        Some(_) => types::text(),
        None => return Ok(()),
    };
    if can_fit(source, schema) {
        return Ok(());
    }
    Err(Mismatch::new(format!(
        "must be of type {}, but is given {}",
        describe(schema),
        unlike(source, schema)
    )))
}

/// What is wrong with the variables that take the tool's value, as a sentence after the step's title.
pub fn result(
    workflow: &Workflow,
    step: &Node,
    name: &Name,
    tool: &Tool,
) -> Option<(String, Option<Fix>)> {
    let (written, others) = step.writes.split_first()?;
    if others.iter().any(|other| other != written) {
        let problem = "writes several variables, but a tool gives one value. Keep one";
        return Some((problem.to_owned(), None));
    }
    if tool.on_error == OnError::ReturnNone {
        let problem = format!(
            "writes `{written}`, but `{name}` gives no value when it fails. Let the tool report its errors"
        );
        return Some((problem, None));
    }
    let (schema, variable) = (type_at(workflow, written)?, workflow.state.get(written));
    let merge = variable.map_or_default(|variable| variable.merge);
    let targets = match merge {
        Merge::Add if Kinds::of(&tool.returns).overlaps(Kinds::NUMBER) => return None,
        Merge::Add => &[][..],
        Merge::Append => &[schema, types::items(schema)],
        Merge::Replace => &[schema],
    };
    let problem = if !targets.iter().any(|target| can_fit(&tool.returns, target)) {
        let (has, given) = (describe(schema), unlike(&tool.returns, schema));
        format!("is of type {has}, but `{name}` returns {given}")
    } else {
        let choice = types::brief(types::lost_choice(&tool.returns, targets)?);
        format!("has no place for {choice}, though `{name}` can return that")
    };
    // A default was written for the old type.
    let retypable = variable.filter(|it| merge == Merge::Replace && it.default_value().is_none());
    let fix = retypable.filter(|_| !BUILT_IN_VARIABLES.contains(&&**written)).map(|old| {
        let retype = repair::change_variable(written, old, |it| it.take_type(&tool.returns));
        Fix::offer("Use the tool's type", retype)
    });
    Some((format!("writes `{written}`, which {problem}. Make the types agree"), fix))
}

/// Names a type that does not fit another, even when both have one name.
fn unlike(source: &Object, target: &Object) -> String {
    match describe(source) {
        name if name == describe(target) => format!("a different {name}"),
        name => format!("type {name}"),
    }
}
