//! The scripted model of an agent or worker.

use serde_json::Value;

use super::Cast;
use crate::{
    compile::{Agent, Answer, Offer, compact, say, show},
    model::{Name, Node, NodeCue, Object, Whole},
    rehearse::{
        Books, Call, ModelReply, Request, Speech,
        interpreter::{look_up, merged},
    },
    types,
};

/// The most calls in one scripted reply, however high the limit is.
const LARGEST_BATCH: u64 = 10_000;
const UNKNOWN_TOOL: &str = "no_such_tool";

/// The replies that are the same from any model.
pub(super) fn fixed_reply(cue: &NodeCue) -> Option<ModelReply> {
    Some(match cue {
        NodeCue::Down => ModelReply::Failed { status: 503, retry_after: None },
        &NodeCue::Status(Whole(status)) => ModelReply::Failed { status, retry_after: None },
        NodeCue::Refuses => ModelReply::text("I can't help with that."),
        NodeCue::CutOff => ModelReply::Said(Speech {
            text: "First of all, the".into(),
            problem: Some(say("answer.cut_off", &[])),
            ..Speech::default()
        }),
        NodeCue::InvalidAnswer => ModelReply::text(""),
        NodeCue::Says(text) => ModelReply::text(text),
        _ => return None,
    })
}

impl<'a> Cast<'a> {
    pub(super) fn reply(
        &mut self,
        request: &Request,
        agent: &'a Agent,
        cue: &NodeCue,
        books: &Books,
    ) -> ModelReply {
        let (id, step) = self.stage.checked.steps().get_key_value(&request.node).expect("a node");
        let (used, offers) = (request.counters, request.tools.len() as u64);
        let in_turn = |count: u64| (0..count).map(|n| ((used.calls + n) % offers) as usize);
        let asked: Vec<usize> = match cue {
            NodeCue::InvalidAnswer => return invalid(&agent.answer),
            NodeCue::Writes(given) => return self.answer(id, &agent.answer, given, books),
            NodeCue::UnknownTool => return self.asking(UNKNOWN_TOOL, Object::new().into()),
            NodeCue::NeverAnswers if offers == 0 => {
                let name = agent.offers.first().map_or(UNKNOWN_TOOL, |offer| offer.name());
                return self.asking(name, Object::new().into());
            }
            NodeCue::BadArguments if offers > 0 => {
                return self.asking(&request.tools[0].name, "{\"cut off\": ".into());
            }
            NodeCue::Calls(name) => match agent.offer_named(name).filter(|_| offers > 0) {
                Some(offer) => vec![offer],
                None => return self.asking(name, Object::new().into()),
            },
            NodeCue::Works if self.scenario.worst_case => {
                let asked = self.dearest_round(request, agent, &step.node);
                let may_retry = used.output_retries < step.node.max_output_retries.count();
                if asked.is_empty() && (may_retry || self.has_to_fail(id, books)) {
                    return invalid(&agent.answer);
                }
                asked
            }
            _ if let Some(reply) = fixed_reply(cue) => return reply,
            _ if offers == 0 => Vec::new(),
            NodeCue::NeverStops | NodeCue::NeverAnswers => in_turn(1).collect(),
            NodeCue::BigBatch => in_turn(step.node.call_limit().min(LARGEST_BATCH) + 2).collect(),
            _ => self.plausible_round(request, agent, &step.node),
        };
        if asked.is_empty() {
            return self.answer(id, &agent.answer, &Object::new(), books);
        }
        let calls = asked.into_iter().map(|offer| {
            let tool = &request.tools[offer];
            let arguments = self.sampler.sample(&tool.parameters, &tool.name);
            self.call(&tool.name, arguments)
        });
        ModelReply::calls(calls.collect())
    }

    /// Each offer once, those with cues first. With dice, a few calls at random.
    fn plausible_round(&mut self, request: &Request, agent: &Agent, node: &Node) -> Vec<usize> {
        let (used, offers) = (request.counters, &agent.offers);
        let calls_left = node.call_limit().saturating_sub(used.calls);
        if used.rounds >= node.round_limit() || calls_left == 0 {
            return Vec::new();
        }
        if let Some(dice) = &mut self.sampler.dice {
            let count = (*dice.pick(&[0, 0, 1, 1, 2])).min(calls_left);
            return (0..count).map(|_| dice.index(offers.len())).collect();
        }
        let has_cues = |offer: &Offer| match offer {
            Offer::Tool(name) => {
                self.scenario.tools.contains_key(name) || self.scenario.people.contains_key(name)
            }
            Offer::Worker { id, .. } => self.scenario.nodes.contains_key(id),
        };
        let group = |cued| (0..offers.len()).filter(move |&n| has_cues(&offers[n]) == cued);
        group(true).chain(group(false)).nth(used.rounds as usize).into_iter().collect()
    }

    /// Every call goes to the dearest offer, spread so that rounds and calls run out together.
    fn dearest_round(&self, request: &Request, agent: &Agent, node: &Node) -> Vec<usize> {
        let rounds = node.round_limit().min(node.call_limit());
        let rounds_left = rounds.saturating_sub(request.counters.rounds);
        let calls_left = node.call_limit().saturating_sub(request.counters.calls);
        let worth = |&offer: &usize| match &agent.offers[offer] {
            Offer::Worker { id, .. } => Some(self.stage.dearest().task_of(id)),
            Offer::Tool(_) => None,
        };
        match (0..request.tools.len()).rev().max_by_key(worth) {
            Some(offer) if rounds_left > 0 => {
                vec![offer; (calls_left / rounds_left).min(LARGEST_BATCH) as usize]
            }
            _ => Vec::new(),
        }
    }

    fn answer(
        &mut self,
        id: &'a Name,
        answer: &Answer,
        given: &Object,
        books: &Books,
    ) -> ModelReply {
        let (variables, state) = (self.stage.checked.variables(), &books.outcome.state);
        let mut value_of = |name: &Name, schema: &Object| {
            let write = |value: &Value| {
                let is_no_answer = matches!(answer, Answer::Text(_)) && value == "";
                let change = merged(name, &variables[name], look_up(state, name), value.clone());
                change.ok().filter(|_| !is_no_answer)
            };
            let given = given.get(&**name).cloned();
            given.unwrap_or_else(|| self.steer(id, name, schema, books, &write))
        };
        ModelReply::text(match answer {
            Answer::Text(None) => "Sample answer".into(),
            Answer::Text(Some(name)) => show(&value_of(name, &variables[name].schema)),
            Answer::Json(form) => {
                let mut fields = Object::new();
                for (name, (key, field)) in form.writes.iter().zip(types::properties(&form.schema))
                {
                    fields.insert(key.into(), value_of(name, field));
                }
                compact(&fields.into())
            }
        })
    }

    fn asking(&mut self, name: &str, arguments: Value) -> ModelReply {
        ModelReply::calls(vec![self.call(name, arguments)])
    }

    fn call(&mut self, name: &str, arguments: Value) -> Call {
        self.calls_made += 1;
        Call { id: format!("call_{}", self.calls_made), name: name.into(), arguments }
    }
}

/// Nothing where text is due, and an object without its fields where JSON is.
fn invalid(answer: &Answer) -> ModelReply {
    ModelReply::text(if matches!(answer, Answer::Text(_)) { "" } else { "{}" })
}
