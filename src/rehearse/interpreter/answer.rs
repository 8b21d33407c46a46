//! Reading a model's final answer.

use serde_json::Value;

use super::{Call, scene::Scene, state::merged};
use crate::{
    compile::{Answer, is_blank, problem_with, say},
    model::{Name, Object},
};

/// The object that is the whole text, or that a code fence in it holds.
pub(super) fn json_object_in(text: &str) -> Option<Object> {
    let value = serde_json::from_str(text).ok().or_else(|| {
        let (fenced, _) = text.split_once("```")?.1.rsplit_once("```")?;
        let fenced = fenced.strip_prefix("json").unwrap_or(fenced);
        serde_json::from_str(fenced.strip_prefix("JSON").unwrap_or(fenced)).ok()
    });
    if let Value::Object(object) = value? { Some(object) } else { None }
}

/// The new values of the variables written, or what is wrong with the answer.
pub(super) fn read(
    scene: &Scene,
    answer: &Answer,
    text: &str,
    calls: &[Call],
) -> Result<Object, String> {
    if !calls.is_empty() {
        return Err(say("answer.calls_tools", &[]));
    }
    if is_blank(text) {
        return Err(say("answer.empty", &[]));
    }
    let write = |name: &Name, value: &Value| {
        let after = merged(name, &scene.checked.variables()[name], &scene.state(), value);
        Ok((name.to_string(), after?))
    };
    match answer {
        Answer::Text(writes) => writes.iter().map(|name| write(name, &text.into())).collect(),
        Answer::Json { writes, schema } => {
            let given = json_object_in(text).ok_or_else(|| say("answer.not_json", &[]))?.into();
            problem_with(&given, schema, "").map_or(Ok(()), Err)?;
            writes.iter().map(|name| write(name, &given[&**name])).collect()
        }
    }
}
