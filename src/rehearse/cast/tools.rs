//! Scripted tools, and the people who are asked about them.

use serde_json::Value;

use super::Cast;
use crate::{
    compile::Action,
    model::{Name, NodeCue, PersonCue, ToolCue},
    rehearse::{
        Books, Decision, Question, ToolReply, Topic,
        interpreter::{look_up, object, written},
    },
};

const BAD_GATEWAY: &str = "<html><body><h1>502 Bad Gateway</h1></body></html>";
const NO_MATCH: &str = "Nothing matches that.";
const RETRY_AFTER_SECONDS: f64 = 5.0;

impl Cast<'_> {
    /// `None` if the tool hangs.
    pub(super) fn tool_reply(&mut self, name: &Name, books: &Books) -> Option<ToolReply> {
        let usual = if self.step_has_to_fail(books) { &ToolCue::Declines } else { &ToolCue::Works };
        let tool = &self.stage.checked.workflow().tools[name];
        let ok = |body: Value| ToolReply::with_status(200, body);
        Some(match self.tools.take(&self.scenario.tools, name).unwrap_or(usual) {
            ToolCue::Works => ok(self.value_of(name, books)),
            ToolCue::Html502 => ToolReply::with_status(502, BAD_GATEWAY),
            ToolCue::CutOffJson => ok(r#"{"results": [{"id": 1, "na"#.into()),
            ToolCue::ErrorUnder200 => ok(object(&[("error", "internal error".into())])),
            ToolCue::RateLimited => {
                let (body, retry_after) =
                    ("Slow down".into(), tool.http.is_some().then_some(RETRY_AFTER_SECONDS));
                ToolReply::Sent { body, status: 429, is_error: false, retry_after }
            }
            ToolCue::Declines if tool.mcp.is_some() => ToolReply::Sent {
                body: NO_MATCH.into(),
                status: 200,
                is_error: true,
                retry_after: None,
            },
            ToolCue::Declines => ok(object(&[("ok", false.into()), ("message", NO_MATCH.into())])),
            ToolCue::Status(status) => ToolReply::with_status(status.0, Value::Null),
            ToolCue::Hangs => return None,
            ToolCue::Raises => ToolReply::Raised { raised: "Connection refused".into() },
            ToolCue::Returns(value) => ok(value.clone()),
        })
    }

    /// `None` if the person does not answer.
    pub(super) fn decide(&mut self, question: &Question, books: &Books) -> Option<Decision> {
        let choose = |choice: &str| Decision { choice: choice.into(), ..Decision::default() };
        let (Topic::Approval { tool } | Topic::ToolError { tool }) = &question.topic else {
            return self.pick_route(question, books).map(choose);
        };
        let has_to_fail = self.step_has_to_fail(books);
        let usual = if has_to_fail { &PersonCue::SaysNo } else { &PersonCue::SaysYes };
        let is_approval = matches!(question.topic, Topic::Approval { .. });
        Some(match self.people.take(&self.scenario.people, tool).unwrap_or(usual) {
            PersonCue::Waits => return None,
            PersonCue::SaysNo => choose(if is_approval { "deny" } else { "fail" }),
            _ if is_approval => choose("approve"),
            PersonCue::PassesError => choose("error"),
            PersonCue::SaysYes => Decision { value: self.value_of(tool, books), ..choose("value") },
            PersonCue::Supplies(value) => Decision { value: value.clone(), ..choose("value") },
        })
    }

    /// A person is offered only the open routes, and takes the first if the wanted one is closed.
    fn pick_route<'q>(&mut self, question: &'q Question, books: &Books) -> Option<&'q str> {
        let id = &question.node;
        let Action::Router(router) = &self.stage.checked.steps()[id].action else { return None };
        let waits = *self.node_cue(id, books) == NodeCue::Hangs;
        let wanted = self.wanted(id, router, books);
        self.nodes.take(&self.scenario.nodes, id);
        let (name, _) = question.choices.iter().min_by_key(|(name, _)| *name != wanted.name)?;
        (!waits).then_some(name)
    }

    fn step_has_to_fail(&self, books: &Books) -> bool {
        let id = &books.outcome.node;
        self.stage.checked.steps()[id].node.tool.is_some() && self.has_to_fail(id, books)
    }

    /// A good value, which also fits the variable that takes it.
    fn value_of(&mut self, tool: &Name, books: &Books) -> Value {
        let (checked, state) = (&self.stage.checked, &books.outcome.state);
        let returns = &checked.workflow().tools[tool].returns;
        let (id, step) = checked.steps().get_key_value(&books.outcome.node).expect("a node");
        let (Action::Tool(_), Some(name)) = (&step.action, step.node.writes.first()) else {
            return self.sampler.sample(returns, &format!("result of {tool}"));
        };
        let variable = &checked.variables()[name];
        let write =
            |value: &Value| written(name, variable, look_up(state, name), value.clone()).ok();
        let mut narrowed = variable.schema.clone();
        narrowed.extend(returns.clone());
        let value = self.steer(id, name, &narrowed, books, &write);
        if write(&value).is_some() { value } else { self.steer(id, name, returns, books, &write) }
    }
}
