//! A thousand runs with random faults, summed up.

use leptos::prelude::*;
use loopwright::{
    model::{Name, Scenario, Status},
    rehearse::{Stage, Stress},
};

use super::{
    Show,
    detail::hint,
    lights::tone_of,
    player::bar,
    runs::{mark, row},
    state::{Shared, in_slices},
};
use crate::{
    state::{Highlight, Tone, set_if_changed},
    widgets::{
        Delay, effect, icon, keyed, kind_chip, lucide, memo, paged,
        words::{counted, grouped},
    },
};

const RUNS: usize = 1000;

pub fn stress(show: Show) -> AnyView {
    let (rehearsing, stage) = (show.rehearsing, memo(move || show.stage()));
    let (percent, timer) = (RwSignal::new(0), Delay::default());
    let result =
        memo(move || rehearsing.stressed.get().filter(|(tested, _)| *tested == stage.get()));
    effect(move || {
        let stage = stage.get();
        if result.read_untracked().is_some() {
            return;
        }
        let mut stress = Stress::new(&stage, RUNS);
        in_slices(timer, move || {
            let (has_more, (played, all)) = (stress.step(&stage), stress.progress());
            set_if_changed(percent, &(played * 100 / all));
            if !has_more {
                show.editor.announce("The stress test is over");
                rehearsing.stressed.set(Some((stage.clone(), Shared::new(stress.clone()))));
            }
            has_more
        });
    });
    let content = move |result: Option<(Shared<Stage>, Shared<Stress>)>| match result {
        Some((stage, stress)) => summary(show, stage, stress),
        None => view! {
            <div class="empty">
                <strong>"Playing "{grouped(&RUNS)}" runs with random faults"</strong>
                <progress max="100" value=move || percent.get() aria-label="Stress test"></progress>
            </div>
        }
        .into_any(),
    };
    keyed(move || result.get(), content)
}

fn summary(show: Show, stage: Shared<Stage>, stress: Shared<Stress>) -> AnyView {
    let replay = move |scenario: Scenario| show.rehearsing.play(None, scenario);
    let numbered = stress.clone();
    let replay_numbered = move |event| {
        if let Ok(number) = event_target_value(&event).parse() {
            replay(numbered.scenario(number));
        }
    };
    let untried = (stress.untried > 0)
        .then(|| hint(format!("{} were left untried, to save time.", grouped(&stress.untried))));
    let most = format!(
        "The busiest made {} and {}.",
        counted(stress.most.model_calls, "model call"),
        counted(stress.most.tool_calls, "tool call")
    );
    view! {
        <div class="player">
            <div class="rehearsal-bar">
                <h3>{grouped(&RUNS)}" runs with random faults"</h3>
                <span class="hint name">{most}</span>
                <span class="spacer"></span>
                <input
                    type="number"
                    min="1"
                    max=RUNS
                    aria-label="Replay the run with this number"
                    placeholder="Replay no."
                    on:change=replay_numbered
                />
            </div>
            <div class="panes sums">
                <div class="parts" role="group" aria-label="Endings">
                    <h3>"How they ended"</h3>
                    {endings(stage.clone(), stress.clone(), replay)}
                </div>
                <div class="parts" role="group" aria-label="Weak points">
                    <h3>"Never reached"</h3>
                    {unreached(show, &stage, &stress)}
                    <h3>"Single faults that stop an answer"</h3>
                    {untried}
                    {weaknesses(stage, stress, replay)}
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn status_mark(status: Status) -> AnyView {
    let symbol = match status {
        Status::Answered => lucide::LuCircleCheck,
        Status::Incomplete | Status::Paused => lucide::LuTriangleAlert,
        Status::Failed => lucide::LuCircleX,
    };
    mark(tone_of(status), symbol, status.key())
}

fn endings(
    stage: Shared<Stage>,
    stress: Shared<Stress>,
    replay: impl Fn(Scenario) + Copy + Send + Sync + 'static,
) -> AnyView {
    let count = stress.endings.len();
    paged(
        move || count,
        move |index| {
            let ending = &stress.endings[index];
            let words = stage.ending_in_words(ending.status, ending.reason, &ending.node);
            let numbers: Vec<String> = ending.runs.iter().take(12).map(u64::to_string).collect();
            let (first, count) = (stress.scenario(ending.runs[0]), ending.runs.len());
            view! {
                <button
                    type="button"
                    class="row ending"
                    title=format!("{words}. Runs {}", numbers.join(", "))
                    on:click=move |_| replay(first.clone())
                >
                    {status_mark(ending.status)}
                    <span class="name">{words.clone()}</span>
                    {bar(count as f64 / RUNS as f64)}
                    <strong>{grouped(&count)}</strong>
                </button>
            }
            .into_any()
        },
    )
}

fn weaknesses(
    stage: Shared<Stage>,
    stress: Shared<Stress>,
    replay: impl Fn(Scenario) + Copy + Send + Sync + 'static,
) -> AnyView {
    let count = stress.weaknesses.len();
    if count == 0 {
        let was_answered = stress.endings.iter().any(|it| it.status == Status::Answered);
        return hint(if was_answered { "None." } else { "No run was answered, even without one." });
    }
    paged(
        move || count,
        move |index| {
            let weakness = stress.weaknesses[index].clone();
            let words = stage.part_in_words(&weakness.scenario, &weakness.fault.actor);
            row(
                status_mark(weakness.status),
                &words,
                || false,
                move || replay(weakness.scenario.clone()),
            )
        },
    )
}

fn unreached(show: Show, stage: &Shared<Stage>, stress: &Stress) -> AnyView {
    let nodes: Vec<Name> = stress.unreached_nodes(stage).into_iter().cloned().collect();
    let (edges, editor, stage) = (stress.untaken_edges(stage), show.editor, stage.clone());
    let count = nodes.len() + edges.len();
    if count == 0 {
        return hint("Every node and route was reached.");
    }
    editor.light_up(Highlight::of(Tone::Warning, &nodes, &edges));
    on_cleanup(move || editor.clear_highlight());
    paged(
        move || count,
        move |index| {
            let workflow = stage.checked.workflow();
            if let Some(id) = nodes.get(index).cloned() {
                let chip = kind_chip(workflow.nodes[&id].kind);
                return row(chip, workflow.title(&id.clone()), || false, move || editor.go_to(&id));
            }
            let edge = edges[index - nodes.len()];
            let [from, to] =
                [&workflow.edges[edge].from, &workflow.edges[edge].to].map(|id| workflow.title(id));
            row(
                icon(lucide::LuSplit),
                &format!("{from} → {to}"),
                || false,
                move || editor.fly_to(&[], &[edge]),
            )
        },
    )
}
