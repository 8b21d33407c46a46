//! `tests/scenarios.json`: what each scenario expects, and the replies that rehearsal gave it.

use serde_json::{Value, json};

use crate::{
    compile::Checked,
    format,
    rehearse::{Stage, Tracing, tape},
};

pub(super) fn recordings(checked: &Checked) -> String {
    let stage = Stage::new(checked.clone());
    let recordings = checked.workflow().scenarios.iter().map(|(name, scenario)| {
        let tape = tape(&stage.play(scenario, Tracing::On));
        (name.to_string(), json!({"expect": scenario.expect, "tape": tape}))
    });
    format::value_to_json(&Value::Object(recordings.collect()))
}
