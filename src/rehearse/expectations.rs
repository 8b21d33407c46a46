//! What a scenario expects: taking that from one run, and holding it against another.

use super::{Actor, Books};
use crate::{
    compile::compact,
    model::{Expectations, Name, Scenario, Table, Whole},
    types,
};

impl Books {
    /// Whether an actor had any turn.
    pub fn has_met(&self, actor: &Actor) -> bool {
        match actor {
            Actor::Node(id) => self.visits.contains_key(id),
            Actor::Tool(name) => self.attempts.contains_key(name),
            Actor::Person(name) => self.questions.contains_key(name),
        }
    }

    fn notices_of(&self, kind: &str) -> u64 {
        self.outcome.notices.iter().filter(|notice| notice.kind == kind).count() as u64
    }

    /// The scenario, expecting what this run did, and without the cues that it never came to.
    pub fn pin(&self, scenario: &Scenario) -> Scenario {
        let whole = |count: u64| Whole(count as i64);
        let attempts = scenario
            .tools
            .keys()
            .filter_map(|it| Some((it.clone(), whole(*self.attempts.get(it)?))));
        let mut notices = Table::default();
        for notice in &self.outcome.notices {
            notices.rows_mut().entry(notice.kind.into()).or_insert(Whole(0)).0 += 1;
        }
        let mut pinned = scenario.clone();
        for unmet in scenario.actors().filter(|actor| !self.has_met(actor)) {
            pinned.set_cues(&unmet, Vec::new());
        }
        pinned.expect = Expectations {
            status: Some(self.outcome.status),
            reason: self.outcome.reason.map(String::from),
            path: self.path.clone(),
            model_calls: Some(whole(self.outcome.usage.model_calls)),
            tool_calls: Some(whole(self.outcome.usage.tool_calls)),
            attempts: attempts.collect(),
            notices,
            ..Expectations::default()
        };
        pinned
    }
}

pub(super) fn surprises(expect: &Expectations, books: &Books) -> Vec<String> {
    let outcome = &books.outcome;
    let mut surprises = Vec::new();
    let mut compare = |what: &str, expected: Option<String>, found: &str| {
        let expected = expected.filter(|expected| expected != found);
        surprises
            .extend(expected.map(|expected| format!("{what}: expected {expected}, got {found}.")));
    };
    compare("Status", expect.status.map(|status| status.key().into()), outcome.status.key());
    compare("Reason", expect.reason.clone(), outcome.reason.unwrap_or("none"));
    let path = |ids: &[Name]| ids.join(" → ");
    compare("Path", (!expect.path.is_empty()).then(|| path(&expect.path)), &path(&books.path));
    let digits = |count: &Whole| count.0.to_string();
    let usage = outcome.usage;
    compare("Model calls", expect.model_calls.as_ref().map(digits), &usage.model_calls.to_string());
    compare("Tool calls", expect.tool_calls.as_ref().map(digits), &usage.tool_calls.to_string());
    let mut counts = |what: &str, expected: &Table<Whole>, found: &dyn Fn(&str) -> u64| {
        for (name, count) in expected.iter() {
            compare(&format!("{what} {name}"), Some(digits(count)), &found(name).to_string());
        }
    };
    counts("Visits to", &expect.visits, &|id| books.visits_to(id));
    counts("Attempts of", &expect.attempts, &|name| books.attempts.get(name).copied().unwrap_or(0));
    counts("Notices of kind", &expect.notices, &|kind| books.notices_of(kind));
    for (name, expected) in &expect.state {
        let found = outcome.state.get(name);
        if !found.is_some_and(|found| types::same_value(found, expected)) {
            compare(name, Some(compact(expected)), &found.map_or("no value".into(), compact));
        }
    }
    surprises
}
