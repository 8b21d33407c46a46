//! A node that calls one tool with no model.

use serde_json::Value;

use super::{
    node_run::{Failure, NodeRun},
    state::written,
    tool_call::{Envelope, call_tool},
    values::look_up,
};
use crate::{
    compile::{Argument, ToolStep, say},
    model::Object,
    rehearse::Event,
};

pub(super) async fn work(run: &NodeRun<'_>, step: &ToolStep) -> Result<(), Failure> {
    run.books().outcome.usage.tool_calls += 1;
    let envelope = call_tool(run, &step.tool, &fields(run, &step.arguments)).await?;
    run.record(|| Event::Result { tool: step.tool.clone(), envelope: envelope.as_seen(None) });
    match (envelope, &step.writes) {
        (Envelope::Value(_) | Envelope::Excused(_), None) => Ok(()),
        (Envelope::Value(value), Some(name)) => {
            let variable = &run.checked.variables()[name];
            let change = written(name, variable, look_up(&run.state(), name), value);
            let change = change.map_err(|problem| {
                let values = [("tool", &*step.tool), ("problem", &problem)];
                run.failure("invalid_output", say("failure.invalid_value", &values))
            })?;
            run.write(vec![(name.clone(), change)]);
            Ok(())
        }
        (
            Envelope::Error(error)
            | Envelope::Unavailable(error)
            | Envelope::Excused(error)
            | Envelope::Fatal(error),
            _,
        ) => Err(run.failure("tool_error", error)),
    }
}

fn fields(run: &NodeRun, arguments: &[(String, Argument)]) -> Object {
    arguments.iter().map(|(name, argument)| (name.clone(), filled(run, argument))).collect()
}

fn filled(run: &NodeRun, argument: &Argument) -> Value {
    match argument {
        Argument::Constant(value) => value.clone(),
        Argument::Text(text) => run.render(text).into(),
        Argument::Typed(path) => look_up(&run.state(), path).clone(),
        Argument::List(items) => items.iter().map(|item| filled(run, item)).collect(),
        Argument::Object(arguments) => fields(run, arguments).into(),
    }
}
