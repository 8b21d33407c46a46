//! Drawing on a 2D canvas, in the colours of the design tokens.

use kurbo::{BezPath, PathEl, Rect, Size};
use leptos::prelude::*;
use loopwright::model::Kind;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement};

pub struct Painter {
    pub context: CanvasRenderingContext2d,
    tokens: CssStyleDeclaration,
    /// A pixel's length in the world.
    pub pixel: f64,
}

impl Painter {
    /// Clears a canvas, and sets it up to show `area` of the world at `zoom`.
    pub fn new(canvas: &HtmlCanvasElement, area: Rect, zoom: f64) -> Option<Self> {
        let scale = zoom * window().device_pixel_ratio();
        let Size { width, height } = (area.size() * scale).round();
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.set_transform(scale, 0.0, 0.0, scale, -area.x0 * scale, -area.y0 * scale).ok()?;
        let root = document().document_element()?;
        Some(Self {
            context,
            tokens: window().get_computed_style(&root).ok()??,
            pixel: zoom.recip(),
        })
    }

    fn token(&self, name: &str) -> String {
        self.tokens.get_property_value(&format!("--{name}")).unwrap_or_default()
    }

    pub fn fill_with(&self, token: &str) {
        self.context.set_fill_style_str(&self.token(token));
    }

    pub fn fill_with_kind(&self, kind: Kind) {
        self.fill_with(&format!("kind-{}", kind.key()));
    }

    /// `width` is in pixels.
    pub fn stroke_with(&self, token: &str, width: f64) {
        self.context.set_stroke_style_str(&self.token(token));
        self.context.set_line_width(width * self.pixel);
    }

    pub fn font(&self, size: f64) {
        self.context.set_font(&format!("600 {size}px {}", self.token("font")));
    }

    /// Never smaller than a pixel, so that nothing vanishes.
    pub fn fill(&self, rect: Rect) {
        let (width, height) = (rect.width().max(self.pixel), rect.height().max(self.pixel));
        self.context.fill_rect(rect.x0, rect.y0, width, height);
    }

    pub fn outline(&self, rect: Rect) {
        self.context.stroke_rect(rect.x0, rect.y0, rect.width(), rect.height());
    }

    /// Adds to the current path.
    pub fn trace(&self, path: &BezPath) {
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) => self.context.move_to(to.x, to.y),
                PathEl::LineTo(to) => self.context.line_to(to.x, to.y),
                PathEl::QuadTo(a, to) => self.context.quadratic_curve_to(a.x, a.y, to.x, to.y),
                PathEl::CurveTo(a, b, to) => {
                    self.context.bezier_curve_to(a.x, a.y, b.x, b.y, to.x, to.y)
                }
                PathEl::ClosePath => self.context.close_path(),
            }
        }
    }
}
