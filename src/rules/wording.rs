//! How messages name things.

use std::fmt::Display;

use crate::{
    analysis::{Access, Graph, Link, NodeIndex},
    model::{Name, Workflow},
};

/// Free text in quotes, cut to fit in a sentence.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => ["“", text, "”"].concat(),
    }
}

pub fn title(graph: &Graph, node: NodeIndex) -> String {
    quoted(graph.node(node).title_or(graph.id(node)))
}

/// "A", "A and B", "A, B and C", or "A, B and 12 more".
pub fn list(mut items: impl ExactSizeIterator<Item = String>) -> String {
    listed(&mut items)
}

fn listed(items: &mut dyn ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let mut next = || items.next().unwrap_or_default();
    match count {
        0 | 1 => next(),
        2 => format!("{} and {}", next(), next()),
        3 => format!("{}, {} and {}", next(), next(), next()),
        _ => format!("{}, {} and {} more", next(), next(), grouped(&(count - 2))),
    }
}

pub fn titles(graph: &Graph, nodes: &[NodeIndex]) -> String {
    list(nodes.iter().map(|&node| title(graph, node)))
}

/// What findings call the loop with these members: “A”, “B” and 5 more.
pub fn loop_name(workflow: &Workflow, members: &[Name]) -> String {
    list(members.iter().map(|id| quoted(workflow.title(id))))
}

/// The titles of the nodes that make these accesses, which come sorted by node.
pub fn users(graph: &Graph, accesses: &[&Access]) -> String {
    let mut nodes: Vec<_> = accesses.iter().map(|access| access.node).collect();
    nodes.dedup();
    titles(graph, &nodes)
}

/// "from “A” to “B”".
pub fn ends(graph: &Graph, link: Link) -> String {
    format!("from {} to {}", title(graph, link.from), title(graph, link.to))
}

/// The form of a word that agrees with a count.
pub fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `1 error`, `2,000 errors`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(&number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `12,345.5`.
pub fn grouped(number: &dyn Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_are_grouped_before_the_point() {
        let texts = [999.0, -100.0, -1000.0, 1234567.1234].map(|number| super::grouped(&number));
        assert_eq!(texts, ["999", "-100", "-1,000", "1,234,567.1234"]);
    }
}
