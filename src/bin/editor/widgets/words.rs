//! Numbers as people read them.

pub use loopwright::rules::{counted, grouped};

pub fn duration(seconds: f64) -> String {
    let units = [(86_400.0 * 365.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= size * 2.0).unwrap_or((1.0, "s"));
    // Rounded up, since these are worst cases.
    format!("{} {unit}", (seconds / size * 10.0).ceil() / 10.0)
}
