//! `tests/scenarios.json`: what each scenario expects, and how it went in rehearsal.

use serde_json::{Value, json};

use crate::{
    compile::Checked,
    format,
    rehearse::{Stage, is_a_race, tape},
};

pub(super) fn recordings(checked: &Checked) -> String {
    let stage = Stage::new(checked.clone());
    let recordings = checked.workflow().scenarios.iter().map(|(name, scenario)| {
        let (rehearsal, failures) = stage.judge(scenario);
        let recording = json!({
            "expect": scenario.expect,
            "failures": failures,
            "is_a_race": is_a_race(checked.workflow(), &rehearsal),
            "tape": tape(&rehearsal),
        });
        (name.to_string(), recording)
    });
    format::value_to_json(&Value::Object(recordings.collect()))
}
