//! What `asl.json` and `layout.json` hold, and the one shape that both come to.

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::Value;

use super::tools::Definition;
use crate::{
    format::{
        ReadError,
        error::quoted,
        limits::Excess,
        tree::{Document, Mismatch, Step, Tree},
    },
    model::{Kind, MAX_NODES, Name, Object, Table, Whole},
    order::Order,
};

/// Each kind with its names in `asl.json` and in `layout.json`.
pub const KINDS: [(Kind, &str, &str); 4] = [
    (Kind::Entry, "EntryPoint", "asl/entry"),
    (Kind::Agent, "LLMNode", "asl/llm"),
    (Kind::Router, "RouterBlock", "asl/router"),
    (Kind::Worker, "WorkerNode", "asl/worker"),
];

#[derive(Default)]
pub struct Drawing {
    pub is_layout: bool,
    pub nodes: Vec<Block>,
    pub links: Vec<(Id, Id)>,
    /// Each variable's type, as Python text.
    pub state: Table<String>,
    pub tools: Table<Definition>,
    pub has_groups: bool,
}

/// Text in one file and a number in the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "Value")]
pub struct Id(pub String);

impl From<Value> for Id {
    fn from(value: Value) -> Self {
        Self(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }
}

#[derive(Deserialize)]
pub struct Block {
    pub id: Id,
    #[serde(rename = "type")]
    pub kind: BlockKind,
    #[serde(default, alias = "title")]
    label: String,
    #[serde(default, alias = "properties")]
    pub config: Config,
    /// `[x, y]`, or the same as an object with the keys `0` and `1`.
    #[serde(default)]
    pub pos: Value,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct BlockKind(pub Kind);

impl TryFrom<String> for BlockKind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = KINDS.iter().find(|(_, asl, layout)| name == *asl || name == *layout);
        known.map(|row| Self(row.0)).ok_or(format!("{} is no node type of Agentish", quoted(&name)))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    title: String,
    pub description: String,
    pub initial_state: Table<String>,
    pub input_state_keys: Vec<Name>,
    pub output_state_keys: Vec<Name>,
    pub system_prompt: String,
    pub human_prompt: String,
    pub structured_output_schema: Vec<Field>,
    pub selected_tools: Vec<Name>,
    pub max_tool_iterations: Option<Whole<30>>,
    pub iteration_warning_message: String,
    pub loop_mode: String,
    pub loop_feedback_state_key: String,
    pub router_values: Vec<RouteRow>,
    #[serde(flatten)]
    pub others: Object,
}

/// A row of a structured output, or a tool's argument.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    pub name: String,
    #[serde(rename = "type")]
    pub python_type: String,
    pub description: String,
    pub required: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RouteRow {
    /// The title of the route's target.
    pub node: String,
    pub description: String,
}

#[derive(Deserialize)]
struct Edge {
    from: Id,
    to: Id,
    #[serde(default)]
    implicit: bool,
}

impl Block {
    pub fn title(&self) -> &str {
        if self.config.title.is_empty() { &self.label } else { &self.config.title }
    }
}

impl Drawing {
    /// `None` if the document is not one of Agentish's.
    pub fn read(document: &Document) -> Result<Option<Self>, ReadError> {
        let root = &document.root;
        let has_known_node = |parent: &Tree| {
            let nodes = parent.get("nodes").map_or(&[][..], Tree::items);
            nodes
                .iter()
                .filter_map(|node| node.get("type"))
                .any(|it| BlockKind::deserialize(it).is_ok())
        };
        let drawing = match root.get("graph") {
            Some(graph) if has_known_node(graph) || graph.at(&["state", "schema"]).is_some() => {
                Self::from_asl(root)
            }
            _ if has_known_node(root) => Self::from_layout(root),
            _ => return Ok(None),
        };
        drawing.map(Some).map_err(|mismatch| document.explain(&mismatch))
    }

    fn from_asl(root: &Tree) -> Result<Self, Mismatch> {
        let nodes = blocks(root, &["graph", "nodes"])?;
        if let Some(entry) = root.read_at::<Option<Id>>(&["graph", "entrypoint"])?
            && !nodes.iter().any(|node| node.id == entry && node.kind.0 == Kind::Entry)
        {
            let cause = format!("{} is not the id of the `EntryPoint` node", quoted(&entry.0));
            return Err(Mismatch::new(cause).under(&["graph", "entrypoint"]));
        }
        let edges: Vec<Edge> = root.read_at(&["graph", "edges"])?;
        Ok(Self {
            nodes,
            links: edges.into_iter().filter(|it| !it.implicit).map(|it| (it.from, it.to)).collect(),
            state: root.read_at(&["graph", "state", "schema"])?,
            tools: root.read_at(&["graph", "tools"])?,
            ..Self::default()
        })
    }

    fn from_layout(root: &Tree) -> Result<Self, Mismatch> {
        let ends = |link: Vec<Id>| match &link[..] {
            [_, from, _, to, ..] => Ok((from.clone(), to.clone())),
            _ => Err(Mismatch::new("a link is `[id, from, slot, to, slot]`").under(&["links"])),
        };
        // The canvas library leaves a null where a link was deleted.
        let links: Vec<Option<Vec<Id>>> = root.read_at(&["links"])?;
        Ok(Self {
            is_layout: true,
            nodes: blocks(root, &["nodes"])?,
            links: links.into_iter().flatten().map(ends).collect::<Result<_, _>>()?,
            state: root.read_at(&["config", "state_schema"])?,
            has_groups: root.get("groups").is_some_and(|groups| !groups.items().is_empty()),
            ..Self::default()
        })
    }
}

/// In the order in which they were made. The file's own order follows the last click.
fn blocks(root: &Tree, path: &[&str]) -> Result<Vec<Block>, Mismatch> {
    if root.at(path).is_some_and(|nodes| nodes.items().len() > MAX_NODES) {
        return Err(Mismatch::new(Excess::Nodes.to_string()));
    }
    let mut blocks: Vec<Block> = root.read_at(path)?;
    let mut seen = HashSet::default();
    if let Some(index) = blocks.iter().position(|block| !seen.insert(&block.id)) {
        let cause = format!("two nodes have the id {}", quoted(&blocks[index].id.0));
        return Err(Mismatch::new(cause).under(&["id"]).within(Step::Index(index)).under(path));
    }
    blocks.order_by_key(|block| block.id.0.parse::<usize>().unwrap_or(usize::MAX));
    Ok(blocks)
}
