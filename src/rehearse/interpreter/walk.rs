//! From node to node, until the run is over.

use super::{
    agent::{self, Memories},
    books::count,
    desk::Desk,
    fork, router,
    scene::{Failure, Scene},
    state::starting_state,
    tool_step,
};
use crate::{
    compile::{Action, Checked, say},
    model::{EndStatus, Kind, LAST_ERROR, Object, Status},
    rehearse::Event,
};

pub(super) async fn walk(checked: &Checked, desk: &Desk, inputs: &Object) {
    let scene = Scene::new(checked, desk, checked.entry());
    let ending = match start(&scene, inputs) {
        Ok(()) => follow(&scene, scene.step.next_edge, &mut Memories::default()).await,
        Err(failure) => fail(&scene, failure).map(drop),
    };
    if let Err(Failure { reason, node, message, .. }) = ending {
        let outcome = &mut scene.books().outcome;
        let is_limit = reason.ends_with("_limit");
        outcome.status = if is_limit { Status::Incomplete } else { Status::Failed };
        (outcome.reason, outcome.node, outcome.error) = (Some(reason), node, Some(message));
    }
}

fn start(scene: &Scene, inputs: &Object) -> Result<(), Failure> {
    enter(scene, None)?;
    let (state, problems) = starting_state(scene.checked, inputs);
    scene.write(state);
    match problems.is_empty() {
        true => Ok(()),
        false => Err(scene.failure("cannot_start", problems.join(" ")).ending_the_run()),
    }
}

/// Goes along `edge` and on, until the run is over or a branch has come to its join.
pub(super) async fn follow(
    origin: &Scene<'_>,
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
        let scene = origin.at(id);
        scene.take_step(0).await;
        let way_out = match enter(&scene, edge) {
            Ok(()) => work(&scene, memories).await,
            Err(failure) => Err(failure),
        };
        (edge, join) = match (way_out, &scene.step.action) {
            (Ok(_), Action::Fork(fork)) => (None, Some(&fork.join)),
            (Ok(edge), _) => (edge, None),
            (Err(failure), _) => (Some(fail(&scene, failure)?), None),
        };
    }
}

fn enter(scene: &Scene, edge: Option<usize>) -> Result<(), Failure> {
    let is_reached = |&limit: &u64| scene.books().visits_to(scene.id) >= limit;
    if let Some(limit) = scene.step.max_visits.filter(is_reached) {
        return Err(scene.limit_reached("loop_limit", limit));
    }
    scene.desk.step();
    scene.record(|| Event::Entered { edge });
    let mut books = scene.books();
    count(&mut books.visits, scene.id, 1);
    if scene.step.node.follows_rules() {
        count(&mut books.rulings, scene.id, 1);
    }
    books.path.push(scene.id.clone());
    books.outcome.node = scene.id.clone();
    Ok(())
}

/// Returns the edge to follow, if there is one.
async fn work(scene: &Scene<'_>, memories: &mut Memories) -> Result<Option<usize>, Failure> {
    match &scene.step.action {
        Action::Fork(parallel) => fork::work(scene, parallel, memories).await?,
        Action::Join => {}
        Action::Agent(agent) => agent::work(scene, agent, memories).await?,
        Action::Tool(step) => tool_step::work(scene, step).await?,
        Action::Router(router) => return router::choose(scene, router).await.map(Some),
        Action::Entry | Action::Worker(_) => unreachable!("no flow edge leads there"),
        Action::End => {
            scene.books().outcome.status = match scene.step.node.status {
                EndStatus::Answered => Status::Answered,
                EndStatus::Incomplete => Status::Incomplete,
                EndStatus::Failed => Status::Failed,
            };
        }
    }
    Ok(scene.step.next_edge)
}

/// Returns the failure edge, or else passes the failure on.
fn fail(scene: &Scene, failure: Failure) -> Result<usize, Failure> {
    let Failure { reason, ref node, ref message, ends_run } = failure;
    scene.record(|| Event::Failed { reason, message: message.clone() });
    scene.set(LAST_ERROR, format!("{reason}: {message}"));
    let Some(edge) = scene.step.failure_edge.filter(|_| !ends_run) else { return Err(failure) };
    scene.at(node).notice("failure_edge", say("notice.failure_edge", &[("error", message)]));
    Ok(edge)
}
