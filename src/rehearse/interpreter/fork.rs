//! A fork: its branches are played one after another, each from the fork's state and on its own
//! clock, which comes to the same as running them at once.

use std::{future::poll_fn, sync::Arc, task::Poll};

use serde_json::Value;

use super::{
    agent::Memories,
    lanes::Lanes,
    node_run::{Failure, NodeRun, TOO_LONG},
    state::{Changes, joined, merged},
    values::{items_of, look_up},
    walk::follow,
};
use crate::{
    compile::{Branch, Fork, say},
    model::{Name, Object},
    rehearse::Event,
};

/// A branch to run, and what it alone is given.
type Task<'a> = (&'a Branch, Changes);

/// How the branches stand when none can go on.
#[derive(Default)]
struct Ending<'a> {
    /// What the join takes from each.
    states: Vec<(&'a Branch, Object)>,
    failures: Vec<Failure>,
    /// Where and why the run is held up: the first question with no answer, or too much work.
    halt: Option<(Name, Option<&'static str>)>,
}

pub(super) async fn work(
    run: &NodeRun<'_>,
    fork: &Fork,
    memories: &mut Memories,
) -> Result<(), Failure> {
    let tasks = tasks(run, fork)?;
    let before = Arc::new(run.state().clone());
    let Ending { states, failures, halt } = run_branches(run, fork, tasks, &before, memories).await;
    let (mut after, problem) = merge(run, &before, &states);
    if let Some((node, reason)) = halt {
        *run.state() = after;
        run.books().outcome.node = node;
        run.books().outcome.reason = reason;
        return std::future::pending().await;
    }
    let unmerged = problem.map(|problem| invalid(run, "failure.invalid_merge", &problem));
    let failure = failures.into_iter().min_by_key(|failure| !failure.ends_run).or(unmerged);
    match &failure {
        None => fork.scratch.iter().for_each(|name| _ = after.shift_remove(&**name)),
        Some(failure) if run.step.failure_edge.is_some() && !failure.ends_run => {
            after = Arc::unwrap_or_clone(before)
        }
        Some(_) => {}
    }
    run.record(|| Event::Joined { state: after.clone() });
    *run.state() = after;
    failure.map_or(Ok(()), Err)
}

fn tasks<'a>(run: &NodeRun, fork: &'a Fork) -> Result<Vec<Task<'a>>, Failure> {
    let Some((list, name)) = &fork.for_each else {
        return Ok(fork.branches.iter().map(|branch| (branch, Changes::new())).collect());
    };
    let items = items_of(look_up(&run.state(), list)).to_vec();
    let limit = run.step.node.max_items.count();
    if items.len() as u64 > limit {
        return Err(run.limit_reached("item_limit", limit));
    }
    let task = |item: Value| {
        let item = merged(name, &run.checked.variables()[name], &Value::Null, item);
        let item = item.map_err(|problem| invalid(run, "failure.invalid_item", &problem))?;
        Ok((&fork.branches[0], vec![(name.clone(), item)]))
    };
    items.into_iter().map(task).collect()
}

fn invalid(run: &NodeRun, sentence: &str, problem: &str) -> Failure {
    run.failure("invalid_output", say(sentence, &[("node", run.title()), ("problem", problem)]))
}

async fn run_branches<'a>(
    run: &NodeRun<'_>,
    fork: &Fork,
    tasks: Vec<Task<'a>>,
    before: &Arc<Object>,
    memories: &mut Memories,
) -> Ending<'a> {
    let desk = run.desk;
    let count = run.step.node.lanes(tasks.len() as u64) as usize;
    let mut lanes = Lanes::new(count, run.books().outcome.usage.seconds);
    let copied_items: usize = before.values().map(|value| items_of(value).len()).sum();
    let mut ending = Ending::default();
    for (number, (branch, given)) in tasks.into_iter().enumerate() {
        let Some(start) = lanes.take() else { break };
        run.books().outcome.usage.seconds = start.seconds;
        let outer = desk.enter_branch(number, fork.for_each.is_some());
        let mut own = Memories::default();
        let memories = if fork.for_each.is_some() { &mut own } else { &mut *memories };
        *run.state() = Object::clone(before);
        run.record(|| Event::Branched { edge: branch.edge, state: before.clone() });
        run.write(given);
        let mut played = Box::pin(async {
            run.take_step(copied_items).await;
            follow(run, Some(branch.edge), memories).await
        });
        let result = poll_fn(|context| match played.as_mut().poll(context) {
            Poll::Pending if desk.has_need() => Poll::Pending,
            Poll::Pending => Poll::Ready(None),
            Poll::Ready(result) => Poll::Ready(Some(result)),
        });
        let result = result.await;
        let asked_at = desk.leave_branch(outer);
        let outcome = &mut run.books().outcome;
        lanes.leave(start, asked_at, outcome.usage.seconds, result.is_some());
        let written = branch.writes.iter().filter_map(|it| outcome.state.swap_remove_entry(&**it));
        ending.states.push((branch, written.collect()));
        match result {
            Some(result) => ending.failures.extend(result.err()),
            None if outcome.reason == Some(TOO_LONG) => {
                ending.halt = Some((outcome.node.clone(), outcome.reason));
                break;
            }
            None => {
                ending.halt.get_or_insert((outcome.node.clone(), outcome.reason));
                desk.is_stalled.set(true);
            }
        }
    }
    if let Some(seconds) = lanes.asked_at() {
        desk.note_question(seconds);
        // No branch was played knowing how long the others would keep it from its turn.
        if lanes.finish() > run.max_seconds() {
            ending.failures.push(run.out_of_time());
        }
    }
    run.books().outcome.usage.seconds = lanes.finish().min(run.max_seconds());
    ending
}

/// The state with each branch's writes in turn, and the first problem with one, which is left out.
fn merge(run: &NodeRun, before: &Object, states: &[(&Branch, Object)]) -> (Object, Option<String>) {
    let (mut after, mut first_problem) = (before.clone(), None);
    for (branch, state) in states {
        for name in &branch.writes {
            let Some(value) = state.get(&**name) else {
                after.shift_remove(&**name);
                continue;
            };
            let (variable, start) = (&run.checked.variables()[name], look_up(before, name));
            match joined(name, variable, look_up(&after, name), start, value) {
                Ok(change) => _ = change.apply(name, &mut after),
                Err(problem) => _ = first_problem.get_or_insert(problem),
            }
        }
    }
    (after, first_problem)
}
