//! Changes to the workflow itself that let Agentish take it, and leave its flow as it is.

use foldhash::HashSet;

use crate::{
    analysis::{Graph, Link},
    edit::{Edit, rename},
    format::{Notes, agentish::BUILT_IN},
    model::{
        BUILT_IN_VARIABLES, EndStatus, Kind, Name, Namespace, Node, Role, Workflow, fresh_name,
    },
};

const CLOSING_PROMPT: &str = "The work is finished. Reply with the one word: Done.";

/// In Agentish only an agent can end a run, so an end that a route leads to becomes one.
pub fn with_closing_agents(workflow: &Workflow, notes: &mut Notes) -> Workflow {
    let graph = Graph::new(workflow);
    let (mut edits, mut from_agents) = (Vec::new(), Vec::new());
    let is_routed_to = |&end: &_| graph.incoming(end).any(|link| link.role == Role::Route);
    for end in graph.of_kind(Kind::End).filter(is_routed_to) {
        let (id, node) = (graph.id(end), graph.node(end));
        let name = format!("“{}”", node.title_or(id));
        if node.status != EndStatus::default() {
            notes.about("Settings left behind", format!("`status` of {name}"));
        }
        notes.about(
            "Ends after a route became agents, which write nothing but cost a model call",
            name,
        );
        let agent =
            Node { prompt: CLOSING_PROMPT.to_owned(), ..Node::new(Kind::Agent, &node.title) };
        edits.push(Edit::put_node(id.clone(), agent));
        // An agent ends the run by itself, at no further call.
        let from_an_agent =
            |link: &Link| link.role == Role::Next && graph.kind(link.from) == Kind::Agent;
        from_agents.extend(graph.incoming(end).filter(from_an_agent).map(|link| link.edge));
    }
    edits.push(Edit::RemoveEdges(from_agents));
    Edit::All(edits).applied_to(workflow)
}

/// Agentish lowers the case of variables, and keeps two names for itself.
pub fn with_usable_names(original: &Workflow, notes: &mut Notes) -> Workflow {
    let is_reserved = |name: &str| BUILT_IN.iter().any(|built_in| built_in.0 == name);
    let is_unusable = |name: &&Name| is_reserved(name) || name.to_lowercase() != ***name;
    let mut taken: HashSet<Name> = original.state.keys().cloned().collect();
    let mut pairs = Vec::new();
    for from in original.state.keys().filter(is_unusable) {
        let to = fresh_name(from, "value", |it| {
            is_reserved(it) || BUILT_IN_VARIABLES.contains(&it) || taken.contains(it)
        });
        notes.about("Variables renamed", format!("`{from}` to `{to}`"));
        taken.insert(to.clone());
        pairs.push((from.clone(), to));
    }
    let mut workflow = original.clone();
    rename(&mut workflow, Namespace::Variable, &pairs);
    workflow
}
