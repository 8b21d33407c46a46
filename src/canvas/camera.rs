//! The part of the drawing that is on screen.

use kurbo::{Insets, Point, Rect, Size, Vec2};

const CLOSEST: f64 = 2.5;
const FARTHEST: f64 = 0.000_1;
const MARGIN: f64 = 28.0;
/// The controls and the minimap lie along the bottom.
const BOTTOM_MARGIN: f64 = 104.0;

/// `screen = world × zoom + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub offset: Vec2,
    pub zoom: f64,
    pub viewport: Size,
}

impl Default for Camera {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, zoom: 1.0, viewport: Size::new(800.0, 600.0) }
    }
}

impl Camera {
    pub fn to_world(self, screen: Point) -> Point {
        ((screen - self.offset).to_vec2() / self.zoom).to_point()
    }

    pub fn to_screen(self, world: Point) -> Point {
        (world.to_vec2() * self.zoom + self.offset).to_point()
    }

    pub fn centre(self) -> Point {
        self.viewport.to_rect().center()
    }

    pub fn in_view(self) -> Rect {
        Rect::from_origin_size(self.to_world(Point::ZERO), self.viewport / self.zoom)
    }

    pub fn panned(self, by: Vec2) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    /// Zooms while whatever is under `anchor` stays there.
    pub fn zoomed(self, factor: f64, anchor: Point) -> Self {
        let zoom = (self.zoom * factor).clamp(FARTHEST, CLOSEST);
        Self { zoom, offset: anchor.to_vec2() - self.to_world(anchor).to_vec2() * zoom, ..self }
    }

    pub fn centred_on(self, world: Point) -> Self {
        self.panned(self.centre() - self.to_screen(world))
    }

    /// Shows all of `area`, never larger than life.
    pub fn fitted(self, area: Rect) -> Self {
        let room = (self.viewport - Size::new(2.0 * MARGIN, MARGIN + BOTTOM_MARGIN))
            .max(self.viewport / 2.0);
        let zoom = (room.width / area.width()).min(room.height / area.height());
        let centred = Self { zoom: zoom.clamp(FARTHEST, 1.0), ..self }.centred_on(area.center());
        centred.panned(Vec2::new(
            0.0,
            (2.0 * MARGIN + room.height - self.viewport.height).min(0.0) / 2.0,
        ))
    }

    /// Pans as little as brings `area` into view.
    pub fn revealing(self, area: Rect) -> Self {
        let bottom = BOTTOM_MARGIN.min(self.viewport.height / 3.0);
        let view = self.in_view() - Insets::new(MARGIN, MARGIN, MARGIN, bottom) / self.zoom;
        let shift = |before: f64, beyond: f64| if before > 0.0 { before } else { beyond.min(0.0) };
        let by = Vec2::new(
            shift(view.x0 - area.x0, view.x1 - area.x1),
            shift(view.y0 - area.y0, view.y1 - area.y1),
        );
        self.panned(by * self.zoom)
    }

    /// Shows all of `area`, and zooms only if panning cannot.
    pub fn showing(self, area: Rect) -> Self {
        let cameras = [self, self.revealing(area)];
        cameras.into_iter().find(|it| it.in_view().contains_rect(area)).unwrap_or(self.fitted(area))
    }

    /// The camera part of the way to `other`, for a flight that eases in and out.
    pub fn towards(self, other: Self, progress: f64) -> Self {
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let centre = self.in_view().center().lerp(other.in_view().center(), eased);
        let zoom = (self.zoom.recip() * (1.0 - eased) + other.zoom.recip() * eased).recip();
        Self { zoom, ..other }.centred_on(centre)
    }
}
