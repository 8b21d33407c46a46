//! What is drawn only during a gesture: stretched wires, a loose one and its verdict, guides, the box.

use kurbo::{Point, Shape as _};
use leptos::prelude::*;
use loopwright::canvas::{Gesture, Verdict, insert::Spot, path_data};

use super::{Surface, translate, wires};
use crate::widgets::{icon, keyed, lucide, prose, steady, when};

pub fn world_layer(surface: Surface) -> AnyView {
    let editor = surface.editor;
    let drawing = steady(move || {
        let wire = |wire: &loopwright::canvas::LooseWire, to, target| {
            Some(("loose", path_data(wire.shape(&editor.scene.read(), to, target)?.path)))
        };
        match (&*editor.gesture.read(), &*editor.adding.read()) {
            (Gesture::Wiring { wire: held, to, target }, _) => wire(held, *to, *target),
            (Gesture::Boxing { area, .. }, _) => Some(("box", path_data(area.path_elements(0.1)))),
            (Gesture::Moving { guides, .. }, _) => {
                Some(("guides", path_data(guides.iter().flat_map(|it| it.path_elements(0.1)))))
            }
            (_, Some(Spot::OnWire(held, to))) => wire(held, *to, None),
            _ => None,
        }
    });
    // It fixes the layer's painted bounds, so that a change makes the browser repaint this layer,
    // but not rebuild them all.
    let backing = move || path_data(surface.sheet.get().area.inflate(2e3, 2e3).path_elements(1.0));
    let layer = move || {
        view! {
            <svg class="wires overlay lifted" aria-hidden="true">
                <path class="backing" d=backing />
                {when(move || surface.grip.is_moving.get(), move || wires::moving(surface))}
                <path
                    class=move || drawing.get().map(|(class, _)| class)
                    d=move || drawing.get().map(|(_, path)| path)
                />
            </svg>
        }
        .into_any()
    };
    when(move || drawing.read().is_some(), layer)
}

pub fn screen_layer(surface: Surface) -> AnyView {
    let editor = surface.editor;
    keyed(
        move || surface.grip.aim.get(),
        move |aim| {
            let scene = editor.scene.get();
            let Some((wire, card)) = aim.and_then(|(wire, id)| Some((wire, scene.card(&id)?)))
            else {
                return ().into_any();
            };
            let (tone, symbol, text) =
                match wire.verdict(&scene.workflow, &editor.report.get(), &card.id) {
                    Verdict::Refused(reason) => ("error", lucide::LuBan, reason),
                    Verdict::Allowed { makes_a_loop, new_error: Some(error) } => {
                        let start = if makes_a_loop { "Makes a loop. " } else { "" };
                        ("warning", lucide::LuTriangleAlert, format!("{start}{error}"))
                    }
                    Verdict::Allowed { makes_a_loop: true, .. } => {
                        ("accent", lucide::LuRepeat, "Makes a loop".into())
                    }
                    Verdict::Allowed { .. } => return ().into_any(),
                };
            let above = Point::new(card.rect.center().x, card.rect.y0);
            let at = move || {
                let camera = editor.camera.get();
                let at = camera.to_screen(above);
                translate(
                    (at.x.min(camera.viewport.width - 150.0).max(150.0), at.y.max(110.0)).into(),
                )
            };
            view! {
                <div class="verdict" role="status" data-tone=tone style:transform=at>
                    {icon(symbol)}
                    <span>{prose(&text)}</span>
                </div>
            }
            .into_any()
        },
    )
}
