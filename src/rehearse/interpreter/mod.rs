//! The definition of a run: a state machine that asks for a reply, and is given one.
//!
//! The machine is written as `async` functions, so that it reads from top to bottom while the
//! compiler keeps its place. Nothing in it waits for real time.

mod agent;
mod answer;
mod books;
mod condition;
mod desk;
mod exchange;
mod fork;
mod history;
mod lanes;
mod model_call;
mod node_run;
mod offer;
mod router;
mod sorting;
mod state;
mod tool_call;
mod tool_step;
mod values;
mod visit;
mod walk;

use std::{
    cell::Ref,
    pin::Pin,
    rc::Rc,
    task::{Context, Waker},
};

pub use books::{Books, Counters, Notice, Outcome, Usage};
pub(super) use condition::holds;
pub use exchange::{
    Attempt, Call, Decision, Message, ModelReply, Need, Offered, Question, Request, Slot, Speaker,
    Speech, Timed, ToolReply, Topic,
};
pub(super) use node_run::TOO_LONG;
pub(super) use state::{Change, merged, written};
pub(super) use values::{items_of, look_up, object};

use self::desk::Desk;
use super::Moment;
use crate::{compile::Checked, model::Object};

pub struct Run<'a> {
    desk: Rc<Desk>,
    /// Gone once the run is over.
    rest: Option<Pin<Box<dyn Future<Output = ()> + 'a>>>,
}

/// Whether a run keeps a trace of its moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    On,
    Off,
}

impl<'a> Run<'a> {
    pub fn new(checked: &'a Checked, inputs: Object, tracing: Tracing) -> Self {
        let desk = Rc::new(Desk::new(checked, tracing));
        let shared = desk.clone();
        let rest = Box::pin(async move { walk::walk(checked, &shared, &inputs).await });
        Self { desk, rest: Some(rest) }
    }

    /// Runs until a reply is needed. `None` if the run is over, or its last need was not met.
    pub fn advance(&mut self) -> Option<Need> {
        let context = &mut Context::from_waker(Waker::noop());
        if self.rest.as_mut()?.as_mut().poll(context).is_ready() {
            self.rest = None;
        }
        self.desk.need.take()
    }

    pub fn books(&self) -> Ref<'_, Books> {
        self.desk.books.borrow()
    }

    /// Closes the books. A run that is not over is paused.
    pub fn finish(self) -> (Books, Vec<Moment>) {
        let mut books = self.desk.close();
        if self.rest.is_some() {
            books.outcome.status = crate::model::Status::Paused;
        }
        (books, self.desk.trace.take().unwrap_or_default())
    }
}
