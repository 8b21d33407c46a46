//! Names that Python and LangGraph accept, for things that a designer may call anything.

use crate::{
    compile::{Action, Agent, Answer, Checked, Offer, Scope},
    model::{Name, fresh_name},
};

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";
/// What `graph.py` uses itself, and a name that linters refuse.
const IN_GRAPH_MODULE: &str = "arrive builder graph way_out l";
/// What annotations use, and what a Pydantic model has already.
const IN_CLASSES: &str = "bool dict float int list str construct copy from_orm json parse_file \
    parse_obj parse_raw schema schema_json update_forward_refs validate l";
const RESERVED_BY_LANGGRAPH: &str = "checkpoint_id checkpoint_map checkpoint_ns configurable";
/// First words of modules that a project imports, such as `typing_extensions`.
const MODULE_PREFIXES: &str = "annotated charset docstring jsonschema langchain langgraph mcp \
    pydantic py python requests sqlite sre sse typing uuid";

pub(super) struct Names<'a> {
    checked: &'a Checked,
    pub package: Name,
    /// The node that every run ends in.
    pub finish: Name,
    /// In the order of the steps.
    pub nodes: Vec<NodeNames>,
    /// The builder of each branch, by the edge that starts it.
    branches: Vec<Option<Name>>,
}

pub(super) struct NodeNames {
    pub variable: Name,
    pub in_graph: Name,
    /// What agents call a worker.
    pub as_tool: Name,
    /// The class of an agent's JSON answer.
    pub answer: Option<String>,
}

impl<'a> Names<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let [mut in_graph, mut variables, mut classes]: [Scope; 3] = Default::default();
        let steps = checked.steps();
        steps.keys().filter(|id| suits_langgraph(id)).for_each(|id| _ = in_graph.claim(id.clone()));
        let mut nodes = Vec::with_capacity(steps.len());
        for (id, step) in steps.iter() {
            let is_free =
                |name: &str| !is_among(name, KEYWORDS) && !is_among(name, IN_GRAPH_MODULE);
            let variable = variables.fresh(id, "node", is_free);
            let answers_in_json =
                matches!(step.action, Action::Agent(Agent { answer: Answer::Json(_), .. }));
            // Underscores are lost in a class's name, so `step_1` and `step1` must be told apart.
            let answer = answers_in_json.then(|| {
                let mut class = camel_case(&variable);
                while !classes.claim(class.as_str().into()) {
                    class += "Other";
                }
                class + "Answer"
            });
            let in_graph = match suits_langgraph(id) {
                true => id.clone(),
                false => in_graph.fresh(id, "node", suits_langgraph),
            };
            nodes.push(NodeNames { variable, in_graph, as_tool: id.clone(), answer });
        }
        let mut branches = vec![None; checked.workflow().edges.len()];
        for (place, step) in steps.values().enumerate() {
            match &step.action {
                Action::Fork(fork) => {
                    let stem = format!("{}_branch", nodes[place].variable);
                    for branch in &fork.branches {
                        branches[branch.edge] = Some(variables.fresh(&stem, "branch", |_| true));
                    }
                }
                Action::Agent(agent) => {
                    for offer in &agent.offers {
                        if let Offer::Worker { id, name, .. } = offer {
                            nodes[place_of(checked, id)].as_tool = name.clone();
                        }
                    }
                }
                _ => {}
            }
        }
        let finish = in_graph.fresh("finish", "", |_| true);
        Self { checked, package: package(checked), finish, nodes, branches }
    }

    pub fn of(&self, id: &str) -> &NodeNames {
        &self.nodes[place_of(self.checked, id)]
    }

    /// What the graph calls the node that this edge leads to.
    pub fn target(&self, edge: usize) -> &str {
        &self.of(self.checked.target(edge)).in_graph
    }

    pub fn branch(&self, edge: usize) -> &str {
        self.branches[edge].as_deref().expect("the edge starts a branch")
    }
}

fn place_of(checked: &Checked, id: &str) -> usize {
    checked.steps().get_index_of(id).expect("every name in a checked workflow resolves")
}

/// A name of one word gets a second, so that it cannot hide `email`, `json` or any other module.
fn package(checked: &Checked) -> Name {
    let workflow = checked.workflow();
    let name = fresh_name(&workflow.name, "my", |_| false);
    let mut functions = workflow.tools.values().filter_map(|tool| tool.python.as_deref());
    let is_free = name.split_once('_').is_some_and(|(first, _)| !is_among(first, MODULE_PREFIXES))
        && !functions.any(|target| target.split(':').next() == Some(&name));
    if is_free { name } else { format!("{name}_workflow").into() }
}

fn suits_langgraph(name: &str) -> bool {
    !name.is_empty()
        && !name.contains([':', '|', '\0'])
        && !name.starts_with("__")
        && !is_among(name, RESERVED_BY_LANGGRAPH)
}

/// Whether a variable can be written as an attribute of a `TypedDict` or a Pydantic model.
pub(super) fn suits_a_class(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric())
        && !name.starts_with("model_")
        && !is_among(name, KEYWORDS)
        && !is_among(name, IN_CLASSES)
}

fn is_among(name: &str, words: &str) -> bool {
    words.contains(name) && words.split(' ').any(|word| word == name)
}

fn camel_case(snake: &str) -> String {
    snake.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}
