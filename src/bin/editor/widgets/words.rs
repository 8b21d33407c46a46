//! Numbers and edges as people read them.

use loopwright::model::{Edge, Kind, Workflow};
pub use loopwright::rules::{counted, grouped};

pub fn duration(seconds: f64) -> String {
    let units = [(86_400.0 * 365.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= size * 2.0).unwrap_or((1.0, "s"));
    // Rounded up, since these are worst cases.
    format!("{} {unit}", (seconds / size * 10.0).ceil() / 10.0)
}

/// Rounded up, to cents or else to two digits.
pub fn money(amount: f64) -> String {
    let millionths = (amount * 1e6).round() as u64;
    let dropped = millionths.checked_ilog10().map_or(4, |size| size.saturating_sub(1).min(4));
    let decimals = 6 - dropped as usize;
    let units = millionths.div_ceil(10_u64.pow(dropped));
    format!("{:.decimals$}", units as f64 / 10_f64.powi(decimals as i32))
}

/// What an edge is to its source, to go before its target's title.
pub fn edge_role(workflow: &Workflow, edge: &Edge) -> &'static str {
    let kind = |id| workflow.nodes.get(id).map(|node| node.kind);
    match (kind(&edge.from), kind(&edge.to)) {
        (_, Some(Kind::Worker)) => "Uses",
        (Some(Kind::Router), _) => "Route",
        _ if edge.failure => "If it fails",
        _ => "Next",
    }
}
