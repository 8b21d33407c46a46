//! The buttons and words that float over the canvas.

use leptos::prelude::*;
use loopwright::{
    canvas::face::Face,
    model::{Edge, Workflow},
};

use super::Surface;
use crate::{
    commands::{self, command_button},
    state::Editor,
    widgets::{
        icon, live, lucide, memo, when,
        words::{counted, edge_role},
    },
};

pub fn controls(surface: Surface) -> AnyView {
    let actual_size = commands::ACTUAL_SIZE.action();
    let percent = memo(move || match surface.sheet.get().zoom * 100.0 {
        percent if percent < 1.0 => "<1%".to_owned(),
        percent => format!("{}%", percent.round()),
    });
    view! {
        <div class="canvas-controls" role="toolbar" aria-label="View">
            {command_button(&commands::ZOOM_OUT)}
            <button type="button" class="zoom" title="Zoom to 100%" on:click=move |_| actual_size()>
                {live(move || percent.get())}
            </button>
            {command_button(&commands::ZOOM_IN)}
            <span class="divider"></span>
            {command_button(&commands::FIT)}
            {command_button(&commands::ARRANGE)}
        </div>
    }
    .into_any()
}

/// What to do first, for as long as nothing has been drawn.
pub fn hint(editor: Editor) -> AnyView {
    let is_bare = move || editor.scene.with(|scene| scene.is_bare());
    when(is_bare, || {
        view! {
            <p class="canvas-hint">
                {icon(lucide::LuMousePointer2)}
                "Drag from the dot on a card to add the next step, or double-click anywhere."
            </p>
        }
        .into_any()
    })
}

/// Tells a screen reader what is selected and where it leads, whether or not its card is drawn.
pub fn announcer(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let description = move || {
        editor.subject_changed.track();
        let (scene, selection) = (editor.scene.get_untracked(), editor.selection.get_untracked());
        let workflow = &scene.workflow;
        let Some(card) = selection.only_node().and_then(|id| scene.card(id)) else {
            let edge = selection.edge.and_then(|index| workflow.edges.get(index));
            return match (edge, selection.nodes.last()) {
                (Some(edge), _) => {
                    format!("Edge from {}. {}", workflow.title(&edge.from), way_out(workflow, edge))
                }
                (_, Some(last)) => format!(
                    "{} selected, with {}",
                    counted(selection.count(), "item"),
                    workflow.title(last)
                ),
                _ => format!("{} selected", counted(selection.count(), "item")),
            };
        };
        let face = Face::of(card, &scene);
        let mut parts = vec![face.title, face.subtitle.to_owned()];
        parts.extend(face.facts.into_iter().map(|(_, text)| text));
        parts
            .extend(workflow.edges_from(&card.id).take(8).map(|(_, edge)| way_out(workflow, edge)));
        let problems = surface.marks.with_untracked(|marks| marks.nodes.get(&card.id).copied());
        parts.extend(problems.map(|(_, count)| counted(count, "problem")));
        parts.join(". ")
    };
    view! {
        <p class="unseen" aria-live="polite" data-announcer="">
            {description}
        </p>
    }
    .into_any()
}

fn way_out(workflow: &Workflow, edge: &Edge) -> String {
    let cap = edge.max_times.map(|most| format!(", at most {}", counted(most.count(), "time")));
    format!(
        "{}: {}{}",
        edge_role(workflow, edge),
        workflow.title(&edge.to),
        cap.unwrap_or_default()
    )
}
