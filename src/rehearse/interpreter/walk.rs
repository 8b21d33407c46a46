//! From node to node, until the run is over.

use super::{
    agent::{self, Memories},
    router,
    scene::{Desk, Failure, Scene},
    state::starting_state,
    tool_step,
};
use crate::{
    compile::{Action, Checked, say},
    model::{EndStatus, LAST_ERROR, Object, Status},
    rehearse::Event,
};

pub(super) async fn walk(checked: &Checked, desk: &Desk, inputs: &Object) {
    let mut memories = Memories::default();
    let (mut scene, mut arrival) = (Scene::new(checked, desk, checked.entry()), None);
    loop {
        scene.take_step(0).await;
        let way_out = match enter(&scene, arrival) {
            Ok(()) => work(&scene, &mut memories, inputs).await,
            Err(failure) => Err(failure),
        };
        arrival = way_out.unwrap_or_else(|failure| fail(&scene, failure));
        let Some(edge) = arrival else { return };
        *scene.books().takes.entry(edge).or_default() += 1;
        scene = scene.at(&checked.workflow().edges[edge].to);
    }
}

fn enter(scene: &Scene, edge: Option<usize>) -> Result<(), Failure> {
    let visits = scene.books().visits_to(scene.id);
    if let Some(limit) = scene.step.max_visits.filter(|&limit| visits >= limit) {
        return Err(scene.limit_reached("loop_limit", limit));
    }
    scene.record(|| Event::Entered { edge });
    let mut books = scene.books();
    books.visits.insert(scene.id.clone(), visits + 1);
    books.path.push(scene.id.clone());
    books.outcome.node = scene.id.clone();
    Ok(())
}

/// Returns the edge to follow, if there is one.
async fn work(
    scene: &Scene<'_>,
    memories: &mut Memories,
    inputs: &Object,
) -> Result<Option<usize>, Failure> {
    match &scene.step.action {
        Action::Entry => {
            let (state, problems) = starting_state(scene.checked, inputs);
            scene.write(state);
            if !problems.is_empty() {
                return Err(scene.failure("cannot_start", problems.join(" ")).ending_the_run());
            }
        }
        Action::Agent(agent) => agent::work(scene, agent, memories).await?,
        Action::Tool(step) => tool_step::work(scene, step).await?,
        Action::Router(router) => return router::choose(scene, router).await.map(Some),
        Action::Worker(_) => unreachable!("no flow edge leads to a worker"),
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

/// Returns the failure edge, or else ends the run.
fn fail(scene: &Scene, failure: Failure) -> Option<usize> {
    let Failure { reason, node, message, ends_run } = failure;
    scene.record(|| Event::Failed { reason, message: message.clone() });
    scene.write(Object::from_iter([(LAST_ERROR.into(), format!("{reason}: {message}").into())]));
    let edge = scene.step.failure_edge.filter(|_| !ends_run);
    if edge.is_some() {
        scene.notice("failure_edge", say("notice.failure_edge", &[("error", &message)]));
    } else {
        let outcome = &mut scene.books().outcome;
        let is_limit = reason.ends_with("_limit");
        outcome.status = if is_limit { Status::Incomplete } else { Status::Failed };
        (outcome.reason, outcome.node, outcome.error) = (Some(reason), node, Some(message));
    }
    edge
}
