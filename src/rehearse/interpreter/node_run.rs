//! What every node can do in a run: ask, write, take note, and spend time.

use std::{
    cell::{Cell, RefMut},
    future::poll_fn,
    rc::Rc,
    sync::Arc,
    task::Poll,
};

use super::{
    Books, Counters, Decision, Need, Notice, Question, Slot, Timed, Topic,
    books::count,
    desk::Desk,
    state::{Change, Changes},
    values::{items_of, look_up},
};
use crate::{
    compile::{Checked, Step, render, say, show, with_reads},
    model::{Name, Object},
    rehearse::{Event, Moment},
    types,
};

/// The work in entering a node or making a request. Each message sent or list item copied is 1.
const WORK_OF_A_STEP: usize = 10;
/// The trace does not repeat a longer list whenever it grows.
const LONGEST_REPEATED: usize = 500;
pub const TOO_LONG: &str = "too_long_to_rehearse";

/// Why a node did not get through.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub reason: &'static str,
    pub node: Name,
    pub message: String,
    /// Whether it goes past any failure edge.
    pub ends_run: bool,
}

impl Failure {
    pub fn ending_the_run(self) -> Self {
        Self { ends_run: true, ..self }
    }
}

/// A run as one visit to a node sees it.
pub(super) struct NodeRun<'a> {
    pub checked: &'a Checked,
    pub id: &'a Name,
    pub step: &'a Step,
    pub counters: Cell<Counters>,
    pub desk: &'a Desk,
}

impl<'a> NodeRun<'a> {
    pub fn new(checked: &'a Checked, desk: &'a Desk, id: &'a Name) -> Self {
        Self { checked, desk, id, step: &checked.steps()[id], counters: Cell::default() }
    }

    pub fn at(&self, id: &'a Name) -> Self {
        Self::new(self.checked, self.desk, id)
    }

    pub fn title(&self) -> &'a str {
        self.step.node.title_or(self.id)
    }

    pub fn books(&self) -> RefMut<'a, Books> {
        self.desk.books.borrow_mut()
    }

    pub fn state(&self) -> RefMut<'a, Object> {
        RefMut::map(self.books(), |books| &mut books.outcome.state)
    }

    /// What a placeholder with this path puts in a prompt.
    pub fn text_at(&self, path: &str) -> String {
        let state = self.state();
        let value = look_up(&state, path);
        self.desk.charge(items_of(value).len());
        show(value)
    }

    pub fn render(&self, template: &str) -> String {
        render(template, &|path| self.text_at(path))
    }

    pub fn with_reads(&self, prompt: String, reads: &[Name]) -> String {
        with_reads(prompt, reads, &|path| self.text_at(path))
    }

    pub fn record(&self, event: impl FnOnce() -> Event) {
        if self.desk.is_tracing() {
            self.add_moment(event());
        }
    }

    fn add_moment(&self, event: Event) {
        let (usage, counters) = (self.books().outcome.usage, self.counters.get());
        let (node, branch) = (self.id.clone(), self.desk.branch());
        if let Some(trace) = self.desk.trace.borrow_mut().as_mut() {
            trace.push(Moment { node, branch, event, usage, counters });
        }
    }

    pub fn set(&self, variable: &str, text: String) {
        self.write(vec![(variable.into(), Change::Set(text.into()))]);
    }

    pub fn write(&self, changes: Changes) {
        let mut values = Object::new();
        for (name, change) in changes {
            let is_long = match &change {
                Change::Append(items)
                    if items_of(look_up(&self.state(), &name)).len() > LONGEST_REPEATED =>
                {
                    self.desk.charge(items.len());
                    self.record(|| Event::Appended {
                        variable: name.clone(),
                        items: items.clone(),
                    });
                    true
                }
                _ => false,
            };
            let mut state = self.state();
            let value = change.apply(&name, &mut state);
            if is_long {
                continue;
            }
            self.desk.charge(items_of(value).len());
            if self.desk.is_tracing() {
                values.insert(name.to_string(), value.clone());
            }
        }
        if !values.is_empty() {
            self.add_moment(Event::Wrote { values });
        }
    }

    pub fn notice(&self, kind: &'static str, message: String) {
        debug_assert!(Notice::KINDS.contains(&kind));
        self.record(|| Event::Noticed { kind, message: message.clone() });
        self.books().outcome.notices.push(Notice { kind, node: self.id.clone(), message });
    }

    pub fn failure(&self, reason: &'static str, message: String) -> Failure {
        Failure { reason, node: self.id.clone(), message, ends_run: false }
    }

    pub fn limit_reached(&self, reason: &'static str, limit: u64) -> Failure {
        self.limit_in_words(reason, &limit.to_string())
    }

    fn limit_in_words(&self, reason: &'static str, limit: &str) -> Failure {
        let values = [("node", self.title()), ("limit", limit)];
        self.failure(reason, say(&format!("failure.{reason}"), &values)).ending_the_run()
    }

    /// Counts a step that sends so many messages. Past the most work, the machine stops for good.
    pub async fn take_step(&self, messages: usize) {
        self.desk.charge(WORK_OF_A_STEP + messages);
        if self.desk.is_spent() {
            self.books().outcome.reason = Some(TOO_LONG);
            std::future::pending::<()>().await;
        }
    }

    /// Stops the machine until the driver has filled the slot.
    async fn ask<T>(&self, need: impl FnOnce(Slot<T>) -> Need) -> T {
        let slot = Rc::new(Cell::new(None));
        self.desk.need.set(Some(need(Slot(slot.clone()))));
        poll_fn(|_| slot.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// The reply if it comes within `seconds`. The run is charged for the wait.
    pub async fn ask_within<T>(
        &self,
        seconds: f64,
        need: impl FnOnce(Slot<Timed<T>>) -> Need,
    ) -> Option<T> {
        let reply = self.ask(need).await.filter(|&(_, takes)| takes <= seconds);
        self.books().outcome.usage.seconds += reply.as_ref().map_or(seconds, |&(_, takes)| takes);
        reply.map(|(reply, _)| reply)
    }

    /// Pauses for a decision. One that answers nothing leaves the run paused.
    pub async fn ask_person(&self, question: Question) -> Decision {
        self.desk.note_question(self.books().outcome.usage.seconds);
        // People are asked one thing at a time.
        if self.desk.is_stalled.get() {
            std::future::pending::<()>().await;
        }
        let question = Arc::new(question);
        self.record(|| Event::Asked { question: question.clone() });
        if let Topic::Approval { tool } | Topic::ToolError { tool } = &question.topic {
            count(&mut self.books().questions, tool, 1);
        }
        let node = std::mem::replace(&mut self.books().outcome.node, self.id.clone());
        self.books().outcome.reason = Some(question.topic.key());
        let decision = self.ask(|slot| Need::Person(question.clone(), slot)).await;
        let is_unfit = matches!(&question.topic, Topic::ToolError { tool }
            if &*decision.choice == "value"
                && types::validate(&self.checked.workflow().tools[tool].returns, &decision.value)
                    .is_err());
        if is_unfit || question.choices.iter().all(|(name, _)| *name != decision.choice) {
            std::future::pending::<()>().await;
        }
        self.record(|| Event::Decided { decision: decision.clone() });
        let outcome = &mut self.books().outcome;
        (outcome.node, outcome.reason) = (node, None);
        decision
    }

    pub fn out_of_time(&self) -> Failure {
        self.limit_in_words("time_limit", &self.max_seconds().to_string())
    }

    /// As much of `wanted` as the run has left. With nothing left, the run ends.
    pub fn seconds_allowed(&self, wanted: f64) -> Result<f64, Failure> {
        let left = self.seconds_left();
        if left > 0.0 { Ok(wanted.min(left)) } else { Err(self.out_of_time()) }
    }

    pub fn wait(&self, seconds: f64) -> Result<(), Failure> {
        if seconds >= self.seconds_left() {
            return Err(self.out_of_time());
        }
        self.books().outcome.usage.seconds += seconds;
        self.record(|| Event::Waited { seconds });
        Ok(())
    }

    pub fn max_seconds(&self) -> f64 {
        self.checked.workflow().limits.max_seconds.map_or(f64::INFINITY, |limit| limit.0)
    }

    fn seconds_left(&self) -> f64 {
        self.max_seconds() - self.books().outcome.usage.seconds
    }
}
