//! From node to node, until the run is over.

use super::{
    agent::{self, Memories},
    books::count,
    desk::Desk,
    fork,
    node_run::{Failure, NodeRun},
    router,
    state::starting_state,
    tool_step,
};
use crate::{
    compile::{Action, Checked, say},
    model::{EndStatus, Kind, LAST_ERROR, Object, Status},
    rehearse::Event,
};

pub(super) async fn walk(checked: &Checked, desk: &Desk, inputs: &Object) {
    let run = NodeRun::new(checked, desk, checked.entry());
    let ending = match start(&run, inputs) {
        Ok(()) => follow(&run, run.step.next_edge, &mut Memories::default()).await,
        Err(failure) => fail(&run, failure).map(drop),
    };
    if let Err(Failure { reason, node, message, .. }) = ending {
        let outcome = &mut run.books().outcome;
        let is_limit = reason.ends_with("_limit");
        outcome.status = if is_limit { Status::Incomplete } else { Status::Failed };
        (outcome.reason, outcome.node, outcome.error) = (Some(reason), node, Some(message));
    }
}

fn start(run: &NodeRun, inputs: &Object) -> Result<(), Failure> {
    enter(run, None)?;
    let (state, problems) = starting_state(run.checked, inputs);
    run.write(state);
    match problems.is_empty() {
        true => Ok(()),
        false => Err(run.failure("cannot_start", problems.join(" ")).ending_the_run()),
    }
}

/// Goes along `edge` and on, until the run is over or a branch has come to its join.
pub(super) async fn follow(
    origin: &NodeRun<'_>,
    mut edge: Option<usize>,
    memories: &mut Memories,
) -> Result<(), Failure> {
    let mut join = None;
    loop {
        let id = match (join.take(), edge) {
            (Some(join), _) => join,
            (None, None) => return Ok(()),
            (None, Some(edge)) => {
                origin.books().take(edge);
                let id = origin.checked.target(edge);
                if origin.checked.steps()[id].node.kind == Kind::Join {
                    origin.at(id).record(|| Event::Arrived { edge });
                    return Ok(());
                }
                id
            }
        };
        let run = origin.at(id);
        run.take_step(0).await;
        let way_out = match enter(&run, edge) {
            Ok(()) => work(&run, memories).await,
            Err(failure) => Err(failure),
        };
        (edge, join) = match (way_out, &run.step.action) {
            (Ok(_), Action::Fork(fork)) => (None, Some(&fork.join)),
            (Ok(edge), _) => (edge, None),
            (Err(failure), _) => (Some(fail(&run, failure)?), None),
        };
    }
}

fn enter(run: &NodeRun, edge: Option<usize>) -> Result<(), Failure> {
    let is_reached = |&limit: &u64| run.books().visits_to(run.id) >= limit;
    if let Some(limit) = run.step.max_visits.filter(is_reached) {
        return Err(run.limit_reached("loop_limit", limit));
    }
    run.desk.step();
    run.record(|| Event::Entered { edge });
    let mut books = run.books();
    count(&mut books.visits, run.id, 1);
    if run.step.node.follows_rules() {
        count(&mut books.rulings, run.id, 1);
    }
    books.path.push(run.id.clone());
    books.outcome.node = run.id.clone();
    Ok(())
}

/// Returns the edge to follow, if there is one.
async fn work(run: &NodeRun<'_>, memories: &mut Memories) -> Result<Option<usize>, Failure> {
    match &run.step.action {
        Action::Fork(parallel) => fork::work(run, parallel, memories).await?,
        Action::Join => {}
        Action::Agent(agent) => agent::work(run, agent, memories).await?,
        Action::Tool(step) => tool_step::work(run, step).await?,
        Action::Router(router) => return router::choose(run, router).await.map(Some),
        Action::Entry | Action::Worker(_) => unreachable!("no flow edge leads there"),
        Action::End => {
            run.books().outcome.status = match run.step.node.status {
                EndStatus::Answered => Status::Answered,
                EndStatus::Incomplete => Status::Incomplete,
                EndStatus::Failed => Status::Failed,
            };
        }
    }
    Ok(run.step.next_edge)
}

/// Returns the failure edge, or else passes the failure on.
fn fail(run: &NodeRun, failure: Failure) -> Result<usize, Failure> {
    let Failure { reason, ref node, ref message, ends_run } = failure;
    run.record(|| Event::Failed { reason, message: message.clone() });
    run.set(LAST_ERROR, format!("{reason}: {message}"));
    let Some(edge) = run.step.failure_edge.filter(|_| !ends_run) else { return Err(failure) };
    run.at(node).notice("failure_edge", say("notice.failure_edge", &[("error", message)]));
    Ok(edge)
}
