//! A bundle that Agentish can import. What would change the flow is refused; what only guards it
//! is left behind, and listed.

mod adapt;
mod config;
mod layout;
mod obstacles;
mod tools;

use serde_json::{Value, json};

use super::{File, zip};
use crate::{
    analysis::{Graph, NodeIndex},
    compile::Checked,
    edit::mentioned,
    format::{
        Notes,
        agentish::{BUILT_IN, KINDS, python_type},
        value_to_json,
    },
    model::{BUILT_IN_VARIABLES, Kind, LAST_ERROR, Name, Namespace, Object, Workflow},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    pub zip: Vec<u8>,
    /// What was changed or left behind, a sentence each.
    pub notes: Vec<String>,
}

/// The error has a sentence for each thing that Agentish cannot express, naming the nodes.
pub fn bundle(checked: &Checked) -> Result<Bundle, Vec<String>> {
    let mut notes = Notes::default();
    let workflow = adapt::with_usable_names(checked.workflow(), &mut notes);
    let workflow = &adapt::with_closing_agents(&workflow, &mut notes);
    let graph = &Graph::new(workflow);
    let obstacles = obstacles::find(graph);
    if !obstacles.is_empty() {
        return Err(obstacles);
    }
    let plan = Plan::new(graph, &mut notes);
    let state = state(workflow, &mut notes);
    let configs: Vec<Value> =
        plan.nodes().map(|node| config::of(&plan, node, &state, &mut notes)).collect();
    let nodes = plan.nodes().zip(&configs).map(|(node, config)| {
        json!({ "id": plan.number(node).to_string(), "type": plan.kind(node).1, "label": config["title"], "config": config })
    });
    let asl = json!({
        "meta": { "version": "2025.10" },
        "graph": {
            "version": 2,
            "entrypoint": graph.of_kind(Kind::Entry).map(|entry| plan.number(entry).to_string()).next(),
            "state": { "schema": state },
            "nodes": nodes.collect::<Value>(),
            "edges": plan.links.iter().map(|link| plan.edge(link)).collect::<Value>(),
            "tools": tools::all(workflow, &mut notes),
        },
    });
    let carried = ["$schema", "loopwright", "state", "tools", "nodes", "edges", "layout"];
    leave_behind(&json!(workflow), &carried, "the workflow", &mut notes);
    let layout = layout::file(&plan, &configs, &state);
    let files = [("asl.json", asl), ("layout.json", layout)];
    let zip = zip(&files.map(|(path, json)| File::new(path, value_to_json(&json))));
    Ok(Bundle { zip, notes: notes.into_sentences() })
}

/// The workflow without its ends: in Agentish, a run ends at an agent that has no next step.
struct Plan<'a> {
    graph: &'a Graph<'a>,
    /// Distinct, since Agentish finds a route's target by its title.
    titles: Vec<String>,
    links: Vec<Link>,
    /// By node, the indices of the links that enter it and of those that leave it.
    inputs: Vec<Vec<usize>>,
    outputs: Vec<Vec<usize>>,
}

struct Link {
    edge: usize,
    from: NodeIndex,
    to: NodeIndex,
    /// Each edge into a node needs an input of its own.
    slot: usize,
}

impl<'a> Plan<'a> {
    fn new(graph: &'a Graph<'a>, notes: &mut Notes) -> Self {
        let mut taken = foldhash::HashSet::<Name>::default();
        let mut title = |node| {
            let mut title = graph.node(node).title_or(graph.id(node)).to_owned();
            while graph.kind(node) != Kind::End && !taken.insert(title.to_lowercase().into()) {
                title += &format!(" ({})", graph.id(node));
                notes.about("Titles made distinct", format!("“{title}”"));
            }
            title
        };
        let mut titles = vec![String::new(); graph.indices().len()];
        in_file_order(graph).for_each(|node| titles[node] = title(node));
        for end in graph.of_kind(Kind::End) {
            notes.about(
                "Ends left out, so the agent before each ends the run",
                format!("“{}”", titles[end]),
            );
        }
        let mut links = Vec::new();
        let mut inputs = vec![Vec::new(); titles.len()];
        let mut outputs = inputs.clone();
        for (edge, it) in graph.workflow.edges.iter().enumerate() {
            if let (Some(from), Some(to)) = (graph.index_of(&it.from), graph.index_of(&it.to))
                && graph.kind(to) != Kind::End
            {
                let slot = inputs[to].len();
                inputs[to].push(links.len());
                outputs[from].push(links.len());
                links.push(Link { edge, from, to, slot });
            }
        }
        Self { graph, titles, links, inputs, outputs }
    }

    fn nodes(&self) -> impl Iterator<Item = NodeIndex> {
        in_file_order(self.graph).filter(|&node| self.graph.kind(node) != Kind::End)
    }

    /// Its id in Agentish.
    fn number(&self, node: NodeIndex) -> usize {
        self.graph.workflow.nodes.get_index_of(self.graph.id(node)).map_or(0, |row| row + 1)
    }

    fn kind(&self, node: NodeIndex) -> (Kind, &'static str, &'static str) {
        let row = KINDS.iter().find(|row| row.0 == self.graph.kind(node));
        *row.expect("other kinds are obstacles")
    }

    fn edge(&self, &Link { from, to, slot, .. }: &Link) -> Value {
        let [from_id, to_id] = [from, to].map(|node| self.number(node).to_string());
        let mut edge =
            json!({ "from": from_id, "to": to_id, "target_slot": slot, "type": "NormalEdge" });
        if self.graph.kind(from) == Kind::Router {
            (edge["type"], edge["condition"]) = ("ConditionalEdge".into(), "out".into());
        }
        edge
    }
}

fn in_file_order(graph: &Graph) -> impl Iterator<Item = NodeIndex> {
    graph.workflow.nodes.keys().filter_map(|id| graph.index_of(id))
}

fn state(workflow: &Workflow, notes: &mut Notes) -> Object {
    let mut state: Object =
        BUILT_IN.iter().map(|&(name, kind)| (name.into(), kind.into())).collect();
    for (name, variable) in workflow.state.iter() {
        state.insert(name.to_string(), python_type::write_variable(variable).into());
        note_loosening(&variable.schema, &format!("`{name}`"), notes);
    }
    let used = mentioned(workflow, Namespace::Variable);
    if used.contains(LAST_ERROR) {
        notes.say("Nothing sets `last_error` in Agentish");
    }
    let built_in = BUILT_IN_VARIABLES.iter().filter(|name| used.contains(**name));
    state.extend(built_in.map(|&name| (name.into(), "str".into())));
    state
}

/// Lists a schema that says more than its Python type does.
fn note_loosening(schema: &Object, owner: &str, notes: &mut Notes) {
    let mut original = schema.clone();
    original.remove("description");
    if python_type::schema(&python_type::write(schema), "", &mut Notes::default()) != original {
        notes.about("Types that lose their bounds, choices, fields or default", owner);
    }
}

/// Lists every setting of a record but those carried over, so that none added later is missed.
fn leave_behind(record: &Value, carried: &[&str], owner: &str, notes: &mut Notes) {
    let keys = record.as_object().into_iter().flat_map(Object::keys);
    for key in keys.filter(|key| !carried.contains(&key.as_str())) {
        notes.about("Settings left behind", format!("`{key}` of {owner}"));
    }
}
