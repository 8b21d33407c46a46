//! What a scenario expects: taking that from one run, and holding it against another.

use super::{Actor, Books, Notice};
use crate::{
    compile::compact,
    model::{Expectations, Name, Scenario, Table, Whole, Workflow},
    order::Order,
    types,
};

impl Notice {
    /// In an expectation, the kind that counts every notice.
    pub const ANY: &str = "any";

    pub fn can_be_expected(kind: &str) -> bool {
        kind == Self::ANY || Self::KINDS.contains(&kind)
    }
}

impl Books {
    /// Whether an actor had any turn.
    pub fn has_met(&self, actor: &Actor) -> bool {
        match actor {
            Actor::Node(id) => self.visits.contains_key(id),
            Actor::Tool(name) => self.attempts.contains_key(name),
            Actor::Person(name) => self.questions.contains_key(name),
        }
    }

    pub fn attempts_of(&self, tool: &str) -> u64 {
        self.attempts.get(tool).copied().unwrap_or(0)
    }

    pub fn notices_of(&self, kind: &str) -> u64 {
        let notices = self.outcome.notices.iter();
        notices.filter(|notice| kind == Notice::ANY || notice.kind == kind).count() as u64
    }

    /// The scenario, also expecting what this run did wherever it expected nothing.
    pub fn pin(&self, scenario: &Scenario) -> Scenario {
        let mut pinned = scenario.clone();
        for unmet in scenario.actors().filter(|actor| !self.has_met(actor)) {
            pinned.set_cues(&unmet, Vec::new());
        }
        let (expect, usage) = (&mut pinned.expect, self.outcome.usage);
        expect.status.get_or_insert(self.outcome.status);
        expect.reason = expect.reason.take().or(self.outcome.reason.map(String::from));
        if expect.path.is_empty() {
            expect.path = self.path.clone();
        }
        expect.model_calls.get_or_insert(whole(usage.model_calls));
        expect.tool_calls.get_or_insert(whole(usage.tool_calls));
        let mut tried: Vec<&Name> = self.attempts.keys().collect();
        tried.order();
        for tool in tried {
            expect.attempts.rows_mut().entry(tool.clone()).or_insert(whole(self.attempts_of(tool)));
        }
        for kind in self.outcome.notices.iter().map(|notice| notice.kind).chain([Notice::ANY]) {
            expect
                .notices
                .rows_mut()
                .entry(kind.into())
                .or_insert_with(|| whole(self.notices_of(kind)));
        }
        pinned
    }

    /// The scenario, checking the same things as before, but expecting this run's values of them.
    pub fn accept(&self, scenario: &Scenario, workflow: &Workflow) -> Scenario {
        let (old, outcome) = (&scenario.expect, &self.outcome);
        let counts = |old: &Table<Whole>, count: &dyn Fn(&str) -> Option<u64>| {
            old.keys().filter_map(|name| Some((name.clone(), whole(count(name)?)))).collect()
        };
        let has_ending = old.status.is_some() || old.reason.is_some();
        let value = |name: &String| Some((name.clone(), outcome.state.get(name)?.clone()));
        let expect = Expectations {
            status: old.status.and(Some(outcome.status)),
            reason: outcome.reason.filter(|_| has_ending).map(String::from),
            path: if old.path.is_empty() { Vec::new() } else { self.path.clone() },
            model_calls: old.model_calls.and(Some(whole(outcome.usage.model_calls))),
            tool_calls: old.tool_calls.and(Some(whole(outcome.usage.tool_calls))),
            visits: counts(&old.visits, &|id| workflow.nodes.get(id).map(|_| self.visits_to(id))),
            attempts: counts(&old.attempts, &|it| {
                workflow.tools.get(it).map(|_| self.attempts_of(it))
            }),
            notices: counts(&old.notices, &|it| {
                Notice::can_be_expected(it).then(|| self.notices_of(it))
            }),
            state: old.state.keys().filter_map(value).collect(),
        };
        let mut accepted = Scenario { expect, ..scenario.clone() };
        // A cue for something that is gone has had no part in this run.
        accepted.nodes.rows_mut().retain(|id, _| workflow.nodes.contains_key(id));
        accepted.tools.rows_mut().retain(|name, _| workflow.tools.contains_key(name));
        accepted.people.rows_mut().retain(|name, _| workflow.tools.contains_key(name));
        accepted
    }
}

fn whole(count: u64) -> Whole {
    Whole(count as i64)
}

/// Where two paths part, since both in full would bury that.
fn parting(expected: &[Name], found: &[Name]) -> Option<String> {
    const MOST_SHOWN: usize = 3;
    let shared = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    let rest = |path: &[Name]| match &path[shared..] {
        [] => "no more".to_owned(),
        rest if rest.len() > MOST_SHOWN => rest[..MOST_SHOWN].join(" → ") + " → …",
        rest => rest.join(" → "),
    };
    let place =
        shared.checked_sub(1).map_or_default(|at| format!(" after {} (step {shared})", found[at]));
    (!expected.is_empty() && expected != found)
        .then(|| format!("Path{place}: expected {}, got {}.", rest(expected), rest(found)))
}

pub(super) fn surprises(expect: &Expectations, books: &Books) -> Vec<String> {
    let outcome = &books.outcome;
    let compare = |what: &str, expected: Option<String>, found: &str| {
        let expected = expected.filter(|expected| expected != found)?;
        Some(format!("{what}: expected {expected}, got {found}."))
    };
    let digits = |count: &Whole| count.0.to_string();
    let usage = outcome.usage;
    let mut surprises = vec![
        compare("Status", expect.status.map(|status| status.key().into()), outcome.status.key()),
        compare("Reason", expect.reason.clone(), outcome.reason.unwrap_or("none")),
        parting(&expect.path, &books.path),
        compare(
            "Model calls",
            expect.model_calls.as_ref().map(digits),
            &usage.model_calls.to_string(),
        ),
        compare(
            "Tool calls",
            expect.tool_calls.as_ref().map(digits),
            &usage.tool_calls.to_string(),
        ),
    ];
    let mut counts = |what: &str, expected: &Table<Whole>, found: fn(&Books, &str) -> u64| {
        for (name, count) in expected.iter() {
            let found = found(books, name).to_string();
            surprises.push(compare(&format!("{what} {name}"), Some(digits(count)), &found));
        }
    };
    counts("Visits to", &expect.visits, Books::visits_to);
    counts("Attempts of", &expect.attempts, Books::attempts_of);
    counts("Notices of kind", &expect.notices, Books::notices_of);
    for (name, expected) in &expect.state {
        let found = outcome.state.get(name);
        if !found.is_some_and(|found| types::same_value(found, expected)) {
            let found = found.map_or("no value".into(), compact);
            surprises.push(compare(name, Some(compact(expected)), &found));
        }
    }
    surprises.into_iter().flatten().collect()
}
