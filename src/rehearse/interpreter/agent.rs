//! The messages that a visit starts with, and what an agent remembers when a loop comes back.

use foldhash::HashMap;

use super::{
    books::count,
    history::History,
    node_run::{Failure, NodeRun},
    values::look_up,
    visit::visit,
};
use crate::{
    compile::{Agent, say},
    model::{LoopMode, Name},
    rehearse::Event,
};

/// An entry for each agent that has been visited. It is empty unless the agent continues.
pub(super) type Memories = HashMap<Name, History>;

pub(super) async fn work(
    run: &NodeRun<'_>,
    agent: &Agent,
    memories: &mut Memories,
) -> Result<(), Failure> {
    let node = &run.step.node;
    let earlier = memories.remove(run.id);
    let feedback = node.loop_feedback.as_ref().filter(|_| earlier.is_some());
    let feedback = feedback.filter(|name| !look_up(&run.state(), name).is_null());
    let feedback = feedback.map(|name| run.text_at(name)).filter(|text| !text.is_empty());
    let mut history = earlier.unwrap_or_default();
    if history.is_empty() {
        history.add_user(agent.first_message(node, &|path| run.text_at(path)));
    } else if feedback.is_none() {
        history.add_user(say("prompt.again", &[]));
    }
    if let Some(feedback) = feedback {
        history.add_user(say("prompt.feedback", &[("feedback", &feedback)]));
    }

    let answered = visit(run, agent, &mut history).await;
    if node.loop_mode != Some(LoopMode::Continue) {
        history = History::default();
    } else if let Err(failure) = &answered {
        history.close(say("history.stopped", &[("error", &failure.message)]));
    }
    memories.insert(run.id.clone(), history);
    let answered = answered?;
    run.write(answered.writes);
    run.books().outcome.answer = Some(answered.text);
    Ok(())
}

/// A worker's answer to a task. Each task starts a new history.
pub(super) async fn delegate(
    run: &NodeRun<'_>,
    worker: &Agent,
    task: &str,
) -> Result<String, Failure> {
    count(&mut run.books().visits, run.id, 1);
    run.record(|| Event::Delegated { task: task.into() });
    let mut history = History::default();
    history.add_user(run.with_reads(task.into(), &worker.reads));
    Ok(Box::pin(visit(run, worker, &mut history)).await?.text)
}
