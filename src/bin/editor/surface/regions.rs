//! The shaded ground under each fork and its branches, close up and from afar.

use kurbo::{Rect, Shape as _};
use leptos::prelude::*;
use loopwright::canvas::{
    Scene,
    region::{RADIUS, Region},
};

use super::{Surface, paint::Painter, px, translate};
use crate::widgets::keyed;

/// Stronger than close up, where a region also has a border.
const OPACITY: f64 = 0.16;

pub fn regions(surface: Surface) -> AnyView {
    let shown = move || {
        let area = surface.sheet.get().area;
        let scene = surface.editor.scene.read();
        // A region can be far larger than the sheet, and an element that size is slow to draw.
        let reach = area.inflate(2.0 * RADIUS, 2.0 * RADIUS);
        let cut = |it: &Region| Region { rect: it.rect.intersect(reach), ..it.clone() };
        scene.regions_in(area).map(cut).collect::<Vec<_>>()
    };
    let shade = |Region { fork, rect, .. }| {
        view! {
            <div
                class="region"
                data-region=fork.to_string()
                style:width=px(rect.width())
                style:height=px(rect.height())
                style:transform=translate(rect.origin().to_vec2())
            ></div>
        }
        .into_any()
    };
    keyed(shown, move |regions| regions.into_iter().map(shade).collect::<Vec<_>>().into_any())
}

pub fn paint(painter: &Painter, scene: &Scene, area: Rect) {
    painter.fill_with("kind-fork");
    painter.context.set_global_alpha(OPACITY);
    for region in scene.regions_in(area) {
        painter.context.begin_path();
        painter.trace(&region.rect.to_rounded_rect(RADIUS).to_path(painter.pixel));
        painter.context.fill();
    }
    painter.context.set_global_alpha(1.0);
}
