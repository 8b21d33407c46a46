//! Routers: a model, rules or a person picks one of the open routes.

use std::sync::Arc;

use serde_json::Value;

use super::{
    Books, Message, Question, Request, Speaker, Topic,
    answer::json_object_in,
    condition::{holds, in_words},
    model_call::call_model,
    node_run::{Failure, NodeRun},
};
use crate::{
    compile::{Opening, Route, Router, is_blank, say},
    model::{DecidedBy, Model, ROUTING_REASON},
};

/// A route, and the reason for it.
type Choice<'a> = Option<(&'a Route, String)>;

/// The edge that the router takes.
pub(super) async fn choose(run: &NodeRun<'_>, router: &Router) -> Result<usize, Failure> {
    let choice = match run.step.node.decided_by {
        // An outage is no choice.
        DecidedBy::Model => by_model(run, router).await.map_err(Failure::ending_the_run)?,
        DecidedBy::Rules => by_rules(run, router),
        DecidedBy::Person => by_person(run, router).await,
    };
    let (route, mut reason) = choice.ok_or_else(|| {
        run.failure("no_route", say("failure.no_route", &[("node", run.title())])).ending_the_run()
    })?;
    if reason.is_empty() {
        reason = say("route.chosen", &[("route", &route.name)]);
    }
    run.set(ROUTING_REASON, reason);
    Ok(route.index)
}

impl Books {
    pub fn is_open(&self, route: &Route) -> bool {
        route.edge.max_times.is_none_or(|cap| self.takes_of(route.index) < cap.count())
    }
}

fn cap_of(route: &Route) -> String {
    route.edge.max_times.unwrap_or_default().count().to_string()
}

/// Whether a route is open. Passing over a closed one leaves a notice.
fn admits(run: &NodeRun, route: &Route) -> bool {
    let is_open = run.books().is_open(route);
    if !is_open {
        let values = [("closed", &*route.name), ("limit", &cap_of(route))];
        run.notice("spent_cap", say("notice.closed_route", &values));
    }
    is_open
}

async fn by_model<'a>(run: &NodeRun<'_>, router: &'a Router) -> Result<Choice<'a>, Failure> {
    let request = request(run, router);
    let tokens =
        Model::tokens_in((request.system.len() + request.messages[0].content.len()) as u64);
    let speech = call_model(run, request, tokens).await?;
    let answer = Value::from(json_object_in(&speech.text).filter(|_| speech.problem.is_none()));
    let reason = answer["reason"].as_str().unwrap_or_default();
    let chosen = router.routes.iter().find(|route| answer["route"] == *route.name);
    let is_open = |route: &&Route| run.books().is_open(route);
    if let Some(chosen) = chosen.filter(is_open) {
        return Ok(Some((chosen, reason.into())));
    }
    let open = router.routes.iter().filter(is_open);
    let Some(taken) = open.min_by_key(|route| !route.edge.fallback) else { return Ok(None) };
    let (kind, notice) = match chosen {
        Some(closed) => {
            let cap = cap_of(closed);
            let values = [("closed", &*closed.name), ("limit", &cap), ("route", &taken.name)];
            ("spent_cap", say("notice.closed_choice", &values))
        }
        None => ("router_fallback", say("notice.router_fallback", &[("route", &taken.name)])),
    };
    run.notice(kind, notice.clone());
    let objection = || say("route.objection", &[("notice", &notice), ("reason", reason)]);
    Ok(Some((taken, if reason.is_empty() { notice.clone() } else { objection() })))
}

fn request(run: &NodeRun, router: &Router) -> Request {
    let Opening { system, user } = router.opening(&run.step.node, &|path| run.text_at(path));
    Request {
        node: run.id.clone(),
        system: system.into(),
        messages: vec![Arc::new(Message { speaker: Speaker::User, content: user })],
        tools: Arc::default(),
        counters: run.counters.get(),
    }
}

async fn by_person<'a>(run: &NodeRun<'_>, router: &'a Router) -> Choice<'a> {
    let open: Vec<&Route> = router.routes.iter().filter(|route| admits(run, route)).collect();
    open.first()?;
    let prompt = Some(run.render(&run.step.node.prompt)).filter(|prompt| !is_blank(prompt));
    let prompt = prompt.unwrap_or_else(|| say("question.route", &[]));
    let text = run.with_reads(prompt, &router.reads);
    let choices = open.iter().map(|it| (it.name.clone(), it.edge.description.clone())).collect();
    let question = Question { node: run.id.clone(), topic: Topic::Route, text, choices };
    let decision = run.ask_person(question).await;
    Some((open.into_iter().find(|route| route.name == decision.choice)?, decision.reason))
}

fn by_rules<'a>(run: &NodeRun, router: &'a Router) -> Choice<'a> {
    let matches = |route: &Route| route.edge.when.iter().all(|when| holds(when, &run.state()));
    let route = router.in_order_of_trial().find(|route| matches(route) && admits(run, route))?;
    let conditions: Vec<String> = route.edge.when.iter().map(in_words).collect();
    let key = if conditions.is_empty() { "route.otherwise" } else { "route.matched" };
    Some((route, say(key, &[("route", &route.name), ("conditions", &conditions.join(" and "))])))
}
