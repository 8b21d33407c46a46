//! What a card says.

use icondata_core::Icon;
use icondata_lu as lucide;

use super::{Card, Scene};
use crate::model::{DecidedBy, Edge, EndStatus, Kind, LoopMode, Name, Node, ToolLimit, Workflow};

/// A line on the card of an agent, worker, tool step or fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Branches,
    Lanes,
    Limit,
    Tools,
    Writes,
    LoopMode,
    EndsTheRun,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub kind: Kind,
    pub title: String,
    pub subtitle: &'static str,
    pub facts: Vec<(Fact, String)>,
    /// Each route's label.
    pub routes: Vec<String>,
}

impl Face {
    pub fn of(card: &Card, scene: &Scene) -> Self {
        let workflow = &scene.workflow;
        let label = |&edge: &usize| route_label(&workflow.edges[edge], &card.node, workflow);
        Self {
            kind: card.node.kind,
            title: card.title().to_owned(),
            subtitle: subtitle(&card.node, workflow),
            facts: facts(card).map(|fact| (fact, fact.text(card))).collect(),
            routes: card.routes.iter().map(label).collect(),
        }
    }
}

pub(super) fn facts(card: &Card) -> impl Iterator<Item = Fact> {
    let node = &card.node;
    [
        (Fact::Branches, node.kind == Kind::Fork),
        (Fact::Lanes, node.for_each.is_some() || node.max_concurrency.is_some()),
        (Fact::Tools, node.kind == Kind::Tool || !node.tools.is_empty()),
        (Fact::Limit, matches!(node.kind, Kind::Agent | Kind::Worker)),
        (Fact::Writes, !node.writes.is_empty()),
        (Fact::LoopMode, node.loop_mode.is_some()),
        (Fact::EndsTheRun, matches!(node.kind, Kind::Agent | Kind::Tool) && !card.has_next_step),
    ]
    .into_iter()
    .filter_map(|(fact, applies)| applies.then_some(fact))
}

impl Fact {
    pub fn icon(self) -> Icon {
        match self {
            Self::Branches => lucide::LuLayers,
            Self::Lanes | Self::Limit => lucide::LuGauge,
            Self::Tools => lucide::LuWrench,
            Self::Writes => lucide::LuPenLine,
            Self::LoopMode => lucide::LuRepeat,
            Self::EndsTheRun => lucide::LuFlag,
        }
    }

    fn text(self, card: &Card) -> String {
        let node = &card.node;
        let list = |names: &[Name]| names.join(", ");
        match self {
            Self::Branches => match (&node.for_each, &node.r#as) {
                (Some(list), item) => {
                    format!("Each {} of {list}", item.as_deref().unwrap_or("item"))
                }
                (None, _) => "Runs every branch".to_owned(),
            },
            Self::Lanes => lanes(node),
            Self::Limit => limit(node),
            Self::Tools if node.kind == Kind::Tool => {
                node.tool.as_deref().unwrap_or("No tool chosen").to_owned()
            }
            Self::Tools => list(&node.tools),
            Self::Writes => list(&node.writes),
            Self::LoopMode if node.loop_mode == Some(LoopMode::Continue) => {
                "Continues on each pass".to_owned()
            }
            Self::LoopMode => "Starts afresh on each pass".to_owned(),
            Self::EndsTheRun => "Ends the run".to_owned(),
        }
    }
}

fn lanes(fork: &Node) -> String {
    let items = fork.for_each.as_ref().map(|_| format!("Up to {} · ", fork.max_items.count()));
    let at_once = fork.max_concurrency.map_or("all".to_owned(), |most| most.count().to_string());
    format!("{}{at_once} at once", items.unwrap_or_default())
}

fn limit(node: &Node) -> String {
    let ToolLimit { unit, most, mark } = node.first_limit();
    match (most, mark) {
        (0, _) => format!("No tool {unit}s"),
        (1, _) => format!("1 {unit}"),
        (_, 0) => format!("{most} {unit}s · no warning"),
        _ => format!("{most} {unit}s · warns at {mark}"),
    }
}

fn subtitle(node: &Node, workflow: &Workflow) -> &'static str {
    let tool = || workflow.tools.get(node.tool.as_ref()?);
    match (node.kind, node.decided_by, node.status) {
        (Kind::Router, DecidedBy::Model, _) => "Router · a model decides",
        (Kind::Router, DecidedBy::Rules, _) => "Router · rules decide",
        (Kind::Router, DecidedBy::Person, _) => "Router · a person decides",
        (Kind::End, _, EndStatus::Incomplete) => "Incomplete",
        (Kind::End, _, EndStatus::Failed) => "Failed",
        (Kind::Tool, ..) if tool().is_some_and(|it| it.asks_approval()) => {
            "Tool step · a person approves"
        }
        (kind, ..) => kind.label(),
    }
}

fn route_label(edge: &Edge, router: &Node, workflow: &Workflow) -> String {
    match router.decided_by {
        DecidedBy::Rules if edge.when.is_empty() => "Otherwise".to_owned(),
        DecidedBy::Rules => edge.conditions_in_words(),
        _ if edge.description.trim().is_empty() => format!("To {}", workflow.title(&edge.to)),
        _ => edge.description.clone(),
    }
}

pub fn icon(kind: Kind) -> Icon {
    match kind {
        Kind::Entry => lucide::LuPlay,
        Kind::Agent => lucide::LuBot,
        Kind::Router => lucide::LuSplit,
        Kind::Worker => lucide::LuHardHat,
        Kind::Tool => lucide::LuWrench,
        Kind::Fork => lucide::LuGitFork,
        Kind::Join => lucide::LuMerge,
        Kind::End => lucide::LuFlag,
    }
}
