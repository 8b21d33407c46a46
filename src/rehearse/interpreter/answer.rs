//! Reading a model's final answer.

use serde_json::Value;

use super::{
    Speech,
    node_run::NodeRun,
    state::{Changes, merged},
    values::look_up,
};
use crate::{
    compile::{Answer, WHITESPACE, is_blank, problem_with, say},
    model::Object,
};

/// The object that stands apart in an answer. One inside a sentence may be a quotation.
pub(super) fn json_object_in(text: &str) -> Option<Object> {
    let is_outside_a_fence = |before: &str| before.matches("```").count().is_multiple_of(2);
    let answer = match text.split_once("</think>") {
        Some((before, answer)) if is_outside_a_fence(before) => answer,
        _ => text,
    };
    let fenced = || {
        let (fenced, _) = answer.split_once("```")?.1.rsplit_once("```")?;
        Some(fenced.trim_prefix("json").trim_prefix("JSON"))
    };
    let lines = format!("\n{}\n", answer.trim_matches(WHITESPACE));
    let apart = || lines.get(lines.find("\n{")?..=lines.rfind("}\n")?);
    let mut candidates = [Some(text), fenced(), apart()].into_iter().flatten();
    let value = candidates.find_map(|it| serde_json::from_str(it).ok());
    if let Value::Object(object) = value? { Some(object) } else { None }
}

/// What an answer writes, or what is wrong with it.
pub(super) fn read(
    run: &NodeRun,
    answer: &Answer,
    Speech { text, calls, problem }: &Speech,
) -> Result<Changes, String> {
    if !calls.is_empty() {
        return Err(say("answer.calls_tools", &[]));
    }
    problem.clone().map_or(Ok(()), Err)?;
    if is_blank(text) {
        return Err(say("answer.empty", &[]));
    }
    let mut fields = Value::Null;
    if let Answer::Json(form) = answer {
        fields = json_object_in(text).ok_or_else(|| say("answer.not_json", &[]))?.into();
        problem_with(&fields, &form.schema, "").map_or(Ok(()), Err)?;
    }
    let mut changes = Changes::new();
    for name in answer.writes() {
        let value = fields.get_mut(&**name).map_or_else(|| text.as_str().into(), Value::take);
        let variable = &run.checked.variables()[name];
        changes.push((name.clone(), merged(name, variable, look_up(&run.state(), name), value)?));
    }
    Ok(changes)
}
