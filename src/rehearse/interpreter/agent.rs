//! The messages that a visit starts with, and what an agent remembers when a loop comes back.

use foldhash::HashMap;

use super::{
    books::count,
    history::History,
    scene::{Failure, Scene},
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
    scene: &Scene<'_>,
    agent: &Agent,
    memories: &mut Memories,
) -> Result<(), Failure> {
    let node = &scene.step.node;
    let earlier = memories.remove(scene.id);
    let feedback = node.loop_feedback.as_ref().filter(|_| earlier.is_some());
    let feedback = feedback.filter(|name| !look_up(&scene.state(), name).is_null());
    let feedback = feedback.map(|name| scene.text_at(name)).filter(|text| !text.is_empty());
    let mut history = earlier.unwrap_or_default();
    if history.is_empty() {
        history.add_user(agent.first_message(node, &|path| scene.text_at(path)));
    } else if feedback.is_none() {
        history.add_user(say("prompt.again", &[]));
    }
    if let Some(feedback) = feedback {
        history.add_user(say("prompt.feedback", &[("feedback", &feedback)]));
    }

    let answered = visit(scene, agent, &mut history).await;
    if node.loop_mode != Some(LoopMode::Continue) {
        history = History::default();
    } else if let Err(failure) = &answered {
        history.close(say("history.stopped", &[("error", &failure.message)]));
    }
    memories.insert(scene.id.clone(), history);
    let answered = answered?;
    scene.write(answered.writes);
    scene.books().outcome.answer = Some(answered.text);
    Ok(())
}

/// A worker's answer to a task. Each task starts a new history.
pub(super) async fn delegate(
    scene: &Scene<'_>,
    worker: &Agent,
    task: &str,
) -> Result<String, Failure> {
    count(&mut scene.books().visits, scene.id, 1);
    scene.record(|| Event::Delegated { task: task.into() });
    let mut history = History::default();
    history.add_user(scene.with_reads(task.into(), &worker.reads));
    Ok(Box::pin(visit(scene, worker, &mut history)).await?.text)
}
