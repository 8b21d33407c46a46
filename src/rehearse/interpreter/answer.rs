//! Reading a model's final answer.

use serde_json::Value;

use super::{
    Call,
    scene::Scene,
    state::{Changes, merged},
    values::look_up,
};
use crate::{
    compile::{Answer, WHITESPACE, is_blank, problem_with, say},
    model::Object,
};

/// The object that is the whole text, or that a code fence or other words in it surround.
pub(super) fn json_object_in(mut text: &str) -> Option<Object> {
    if text.trim_start_matches(WHITESPACE).starts_with("<think>") {
        text = text.split_once("</think>")?.1;
    }
    let fenced = || {
        text.split_once("```")?
            .1
            .rsplit_once("```")
            .map(|(fenced, _)| fenced.trim_prefix("json").trim_prefix("JSON"))
    };
    let braced = || text.get(text.find('{')?..=text.rfind('}')?);
    let mut candidates = [Some(text), fenced(), braced()].into_iter().flatten();
    let value = candidates.find_map(|it| serde_json::from_str(it).ok());
    if let Value::Object(object) = value? { Some(object) } else { None }
}

/// What an answer writes, or what is wrong with it.
pub(super) fn read(
    scene: &Scene,
    answer: &Answer,
    text: &str,
    calls: &[Call],
) -> Result<Changes, String> {
    if !calls.is_empty() {
        return Err(say("answer.calls_tools", &[]));
    }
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
        let value = fields.get_mut(&**name).map_or_else(|| text.into(), Value::take);
        let variable = &scene.checked.variables()[name];
        changes.push((name.clone(), merged(name, variable, look_up(&scene.state(), name), value)?));
    }
    Ok(changes)
}
