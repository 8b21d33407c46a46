//! Giving a node, a tool or a person a fault.

use leptos::prelude::*;
use loopwright::{
    model::{Namespace, Owner, Whole},
    rehearse::{Actor, Cue, Stage},
};

use super::{Page, Show, runs::row, state::Shared};
use crate::{
    forms::{Field, Lens},
    widgets::{button, effect, icon, icon_button, keyed, kind_chip, lucide, memo, paged},
};

const LATEST_RECOVERY: u64 = 100;

pub fn what_if(show: Show) -> AnyView {
    let (editor, stage) = (show.editor, memo(move || show.stage()));
    let actors = memo(move || stage.get().actors());
    let picked = RwSignal::new(None::<Actor>);
    effect(move || {
        let tool = editor.definition.get().filter(|(namespace, _)| *namespace == Namespace::Tool);
        let id = editor.selection.read().only_node().cloned();
        let step =
            id.as_ref().and_then(|id| editor.workflow.read_untracked().nodes.get(id)?.tool.clone());
        let tool = tool.map(|(_, name)| name).or(step);
        if let Some(actor) = tool.map(Actor::Tool).or(id.map(Actor::Node)) {
            picked.set(Some(actor));
        }
    });
    let chosen = memo(move || {
        let actors = actors.read();
        picked.get().filter(|actor| actors.contains(actor)).or_else(|| actors.first().cloned())
    });
    let actor_row = move |actor: Actor| {
        let (stage, current) = (stage.get(), Some(actor.clone()));
        let (symbol, label) = (symbol_of(&stage, &actor), stage.actor_in_words(&actor));
        row(
            symbol,
            &label,
            move || *chosen.read() == current,
            move || picked.set(Some(actor.clone())),
        )
    };
    let nth = move |index| {
        keyed(
            move || actors.read().get(index).cloned(),
            move |actor| actor.map(actor_row).into_any(),
        )
    };
    let recovery = RwSignal::new(None::<Whole>);
    let lens =
        Lens::new(Owner::Workflow.into(), move || recovery.get(), move |it| recovery.set(it));
    let recovers = Field::new(lens, "", "", "Recovers on try").placeholder("Never");
    let recovers = recovers.into_number().input(true);
    let offer = move |(stage, actor): (Shared<Stage>, Option<Actor>)| {
        actor.map(|actor| offers(show, &stage, &actor, recovery)).into_any()
    };
    view! {
        <div class="player">
            {heading(show, "What if…", recovers)}
            <div class="panes offers">
                <div class="steps" role="group" aria-label="Who">
                    {paged(move || actors.read().len(), nth)}
                </div>
                <div class="parts">{keyed(move || (stage.get(), chosen.get()), offer)}</div>
            </div>
        </div>
    }
    .into_any()
}

/// The bar of a page that leads back to the run.
pub(super) fn heading(show: Show, title: &'static str, end: AnyView) -> AnyView {
    let back = move || show.rehearsing.page.set(Page::Steps);
    view! {
        <div class="rehearsal-bar">
            {icon_button(lucide::LuArrowLeft, "Back to the run", back)}<h3>{title}</h3>{end}
        </div>
    }
    .into_any()
}

fn symbol_of(stage: &Stage, actor: &Actor) -> AnyView {
    match actor {
        Actor::Node(id) => {
            stage.checked.steps().get(id).map(|it| kind_chip(it.node.kind)).into_any()
        }
        Actor::Tool(_) => icon(lucide::LuWrench),
        Actor::Person(_) => icon(lucide::LuUser),
    }
}

fn offers(show: Show, stage: &Stage, actor: &Actor, recovery: RwSignal<Option<Whole>>) -> AnyView {
    let offer = |cue: Cue| {
        let (label, actor) = (stage.cue_in_words(&cue), actor.clone());
        button("small", None, label, move || {
            let cues = match recovery.get_untracked().map(|it| it.count().clamp(1, LATEST_RECOVERY))
            {
                Some(tries) => {
                    [vec![cue.clone(); tries as usize - 1], vec![actor.usual_cue()]].concat()
                }
                None => vec![cue.clone()],
            };
            show.try_out(|draft| show.stage().what_if(draft, &actor, cues));
            show.rehearsing.play(None, show.rehearsing.draft.get_untracked());
        })
    };
    let cues = stage.faults(actor).into_iter().chain(stage.choices(actor));
    let buttons: Vec<_> = cues.map(offer).collect();
    view! {
        <h3>{stage.actor_in_words(actor)}"…"</h3>
        <div class="actions">{buttons}</div>
    }
    .into_any()
}

/// The cues of some of the scenario's actors, each with a button that takes them away.
pub(super) fn cue_list(
    show: Show,
    is_listed: fn(&Actor) -> bool,
    remove: impl Fn(&Actor) + Copy + Send + Sync + 'static,
) -> AnyView {
    let lines = move || {
        let (stage, scenario) = (show.stage(), show.scenario.get());
        let line = |actor: Actor| (stage.part_in_words(&scenario, &actor), actor);
        scenario.actors().filter(is_listed).map(line).collect::<Vec<_>>()
    };
    let chip = move |(words, actor): (String, Actor)| {
        let button = icon_button(lucide::LuX, format!("Remove: {words}"), move || remove(&actor));
        view! {
            <span class="cue">
                <span class="name">{words}</span>
                {button}
            </span>
        }
        .into_any()
    };
    keyed(lines, move |lines| {
        let chips: Vec<_> = lines.into_iter().map(chip).collect();
        (!chips.is_empty()).then(|| view! { <div class="cues">{chips}</div> }).into_any()
    })
}
