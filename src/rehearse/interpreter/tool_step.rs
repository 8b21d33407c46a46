//! A node that calls one tool with no model.

use serde_json::Value;

use super::{
    scene::{Failure, Scene},
    state::written,
    tool_call::{Envelope, call_tool},
    values::look_up,
};
use crate::{
    compile::{Argument, ToolStep, say},
    model::Object,
    rehearse::Event,
};

pub(super) async fn work(scene: &Scene<'_>, step: &ToolStep) -> Result<(), Failure> {
    scene.books().outcome.usage.tool_calls += 1;
    let envelope = call_tool(scene, &step.tool, &fields(scene, &step.arguments)).await?;
    scene.record(|| Event::Result { tool: step.tool.clone(), envelope: envelope.as_seen(None) });
    match (envelope, &step.writes) {
        (Envelope::Value(_) | Envelope::Excused(_), None) => Ok(()),
        (Envelope::Value(value), Some(name)) => {
            let variable = &scene.checked.variables()[name];
            let change = written(name, variable, look_up(&scene.state(), name), value);
            let change = change.map_err(|problem| {
                let values = [("tool", &*step.tool), ("problem", &problem)];
                scene.failure("invalid_output", say("failure.invalid_value", &values))
            })?;
            scene.write(vec![(name.clone(), change)]);
            Ok(())
        }
        (
            Envelope::Error(error)
            | Envelope::Unavailable(error)
            | Envelope::Excused(error)
            | Envelope::Fatal(error),
            _,
        ) => Err(scene.failure("tool_error", error)),
    }
}

fn fields(scene: &Scene, arguments: &[(String, Argument)]) -> Object {
    arguments.iter().map(|(name, argument)| (name.clone(), filled(scene, argument))).collect()
}

fn filled(scene: &Scene, argument: &Argument) -> Value {
    match argument {
        Argument::Constant(value) => value.clone(),
        Argument::Text(text) => scene.render(text).into(),
        Argument::Typed(path) => look_up(&scene.state(), path).clone(),
        Argument::List(items) => items.iter().map(|item| filled(scene, item)).collect(),
        Argument::Object(arguments) => fields(scene, arguments).into(),
    }
}
