//! Finding nodes, definitions and text in a workflow.

use crate::model::{Name, Namespace, Owner, Place, Prompt, Workflow};

const CONTEXT: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub place: Place,
    /// The node's title, or the definition's name.
    pub name: String,
    /// The words around a match inside a longer text.
    pub excerpt: Option<String>,
}

/// Matches in names come first, then those in prompts and descriptions. Case is ignored.
pub fn search<'a>(workflow: &'a Workflow, query: &'a str) -> impl Iterator<Item = Match> {
    let named = move |place: Place, name: &str, also: &str| {
        (find(name, query).or(find(also, query))).map(|_| Match {
            place,
            name: name.to_owned(),
            excerpt: None,
        })
    };
    let nodes = workflow
        .nodes
        .iter()
        .filter_map(move |(id, node)| named(Owner::Node(id.clone()).into(), node.title_or(id), id));
    let definitions = (workflow.state.keys().map(|name| (Namespace::Variable, name)))
        .chain(workflow.tools.keys().map(|name| (Namespace::Tool, name)))
        .chain(workflow.models.keys().map(|name| (Namespace::Model, name)))
        .filter_map(move |(kind, name)| named(Owner::Named(kind, name.clone()).into(), name, ""));
    let texts = workflow.nodes.iter().flat_map(move |(id, node)| {
        let prompts = Prompt::ALL.map(|prompt| (prompt.key, (prompt.text)(node)));
        let texts = prompts.into_iter().chain([("description", &node.description)]);
        texts.filter_map(move |(key, text)| {
            let excerpt = Some(excerpt(text, find(text, query)?));
            let name = node.title_or(id).to_owned();
            Some(Match { place: Owner::Node(id.clone()).at(key), name, excerpt })
        })
    });
    nodes.chain(definitions).chain(texts)
}

/// The id of each note that matches, and the words around the match.
pub fn search_notes(workflow: &Workflow, query: &str) -> impl Iterator<Item = (Name, String)> {
    (workflow.notes.iter())
        .filter_map(|(id, note)| Some((id.clone(), excerpt(&note.text, find(&note.text, query)?))))
}

/// How many characters precede the first match.
fn find(text: &str, query: &str) -> Option<usize> {
    let lower = text.to_lowercase();
    Some(lower[..lower.find(&query.to_lowercase())?].chars().count())
}

fn excerpt(text: &str, at: usize) -> String {
    let start = at.saturating_sub(CONTEXT);
    let words: String = text.chars().skip(start).take(CONTEXT * 4).collect();
    format!("{}{}", if start > 0 { "…" } else { "" }, words.replace('\n', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_names_before_text_whatever_the_case() {
        let yaml = "loopwright: 1\nstate: {größe: {}}\nnodes:\n  \
            a: {kind: agent, prompt: Measure the thing and then report its GRÖßE to me}\n  \
            b: {kind: agent, title: Größe prüfen}";
        let workflow = crate::format::read(yaml.as_bytes()).unwrap();
        let found: Vec<_> = search(&workflow, "größe").map(|m| (m.name, m.excerpt)).collect();
        let excerpt = Some("…ing and then report its GRÖßE to me".to_owned());
        assert_eq!(
            found,
            [("Größe prüfen".into(), None), ("größe".into(), None), ("a".into(), excerpt)]
        );
    }
}
