//! The whole document.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Comments, Decimal, Edge, Model, Name, Namespace, Node, Scenario, Table, Tool, Variable, Whole,
    setting::is_default,
};

pub const FORMAT_VERSION: i64 = 1;
pub const MAX_NODES: usize = 20_000;

/// An LLM-agent workflow.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Workflow {
    /// Where a text editor finds the JSON Schema of this file.
    #[serde(rename = "$schema")]
    pub schema_address: String,
    /// The format version.
    #[serde_with(skip_apply)]
    pub loopwright: Whole<FORMAT_VERSION>,
    pub name: String,
    pub description: String,
    /// Language models by name. `default` exists even when it is not given here.
    pub models: Table<Arc<Model>>,
    pub limits: RunLimits,
    /// Variables by name.
    pub state: Table<Arc<Variable>>,
    /// Tools by name.
    pub tools: Table<Arc<Tool>>,
    /// Nodes by id.
    #[serde_with(skip_apply)]
    pub nodes: Table<Arc<Node>>,
    /// The order of one router's routes, or one fork's branches, has meaning; no other order has.
    pub edges: Arc<Vec<Arc<Edge>>>,
    /// Rehearsals by name, each with what should come of it.
    pub scenarios: Table<Arc<Scenario>>,
    /// Sticky notes by id.
    pub notes: Table<Arc<Note>>,
    /// The top left corner of each node's card. Nodes left out are arranged automatically.
    pub layout: Table<Position>,
    #[serde_with(skip_apply)]
    #[serde(skip)]
    pub comments: Arc<Comments>,
}

/// Limits on a whole run.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RunLimits {
    /// How often a node may be entered on a cycle that crosses no capped route.
    pub max_visits: Whole<25>,
    pub max_model_calls: Option<Whole>,
    pub max_seconds: Option<Decimal>,
}

/// A sticky note on the canvas. It has no effect on a run.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub text: String,
    pub at: Position,
}

/// `[x, y]` on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub struct Position(pub Decimal, pub Decimal);

/// Keeps geometry far from overflow, since a position that is not finite could not be saved.
fn on_the_canvas(coordinate: f64) -> f64 {
    if coordinate.is_nan() { 0.0 } else { coordinate.clamp(-1e7, 1e7) }
}

impl From<kurbo::Point> for Position {
    fn from(point: kurbo::Point) -> Self {
        Self(Decimal(on_the_canvas(point.x).round()), Decimal(on_the_canvas(point.y).round()))
    }
}

impl From<Position> for kurbo::Point {
    fn from(Position(x, y): Position) -> Self {
        Self::new(on_the_canvas(x.0), on_the_canvas(y.0))
    }
}

impl Workflow {
    /// What to call a node in a message: its title, or else its id.
    pub fn title<'a>(&'a self, id: &'a str) -> &'a str {
        self.nodes.get(id).map_or(id, |node| node.title_or(id))
    }

    /// A node's model, which has the default limits if the file does not define it.
    pub fn model_of(&self, node: &Node) -> &Model {
        static UNDEFINED: LazyLock<Model> = LazyLock::new(Model::default);
        self.models.get(&node.model.0).map_or(&UNDEFINED, |model| model)
    }

    pub fn defines(&self, namespace: Namespace, name: &str) -> bool {
        match namespace {
            Namespace::Variable => self.state.contains_key(name),
            Namespace::Tool => self.tools.contains_key(name),
            Namespace::Model => self.models.contains_key(name),
        }
    }

    /// The edges that leave a node, with their indices, in file order.
    pub fn edges_from<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (usize, &'a Edge)> {
        self.edges.iter().map(Arc::as_ref).enumerate().filter(move |(_, edge)| &*edge.from == id)
    }

    /// An id made from a title that no node has and no dangling edge is waiting for.
    pub fn fresh_id(&self, title: &str) -> Name {
        let named_by_edges: foldhash::HashSet<&str> =
            self.edges.iter().flat_map(|edge| [&*edge.from, &*edge.to]).collect();
        super::fresh_name(title, "node", |id| {
            self.nodes.contains_key(id) || named_by_edges.contains(id)
        })
    }

    /// Whether a check of one holds for the other. It compares pointers, so it may miss a match.
    pub fn shares_meaning_with(&self, other: &Self) -> bool {
        self.nodes.is_shared_with(&other.nodes)
            && Arc::ptr_eq(&self.edges, &other.edges)
            && self.state.is_shared_with(&other.state)
            && self.tools.is_shared_with(&other.tools)
            && self.models.is_shared_with(&other.models)
            && self.limits == other.limits
    }
}
