//! A Mermaid flowchart, for a README or a pull request.

use std::fmt::Write;

use crate::{
    canvas::{
        Card, Port, Scene, Wire,
        face::{Face, Fact},
    },
    compile::Checked,
    model::{Kind, Role},
};

pub fn mermaid(checked: &Checked) -> String {
    let scene = Scene::new(checked.workflow());
    let faces: Vec<Face> = scene.cards.iter().map(|card| Face::of(card, &scene)).collect();
    let mut chart = String::from("flowchart LR\n");
    for (index, (card, face)) in scene.cards.iter().zip(&faces).enumerate() {
        let (open, close) = brackets(card);
        let subtitle =
            Some(face.subtitle).filter(|it| *it != face.kind.label() && *it != face.title);
        let heading = [&*face.title].into_iter().chain(subtitle).map(escaped);
        // Words stand in for the canvas's icons.
        let facts = face.facts.iter().map(|(fact, text)| match fact {
            Fact::Tools => format!("Calls {}", escaped(text)),
            Fact::Writes => format!("Writes {}", escaped(text)),
            _ => escaped(text),
        });
        let lines: Vec<String> = heading.chain(facts).collect();
        // Ids are numbers, because a node's own could be a keyword such as `end`.
        _ = writeln!(chart, "    n{index}{open}\"{}\"{close}", lines.join("<br>"));
    }
    for wire in scene.wires.iter() {
        let (Some(from), Some(to)) = (wire.from, wire.to) else { continue };
        let arrow = match wire.role {
            Some(Role::Binding) => "-.-",
            Some(Role::Failure) => "-.->",
            _ => "-->",
        };
        let label = label(wire, &faces[from], &scene).map(|text| format!("|\"{text}\"|"));
        _ = writeln!(chart, "    n{from} {arrow}{} n{to}", label.unwrap_or_default());
    }
    chart
}

fn brackets(card: &Card) -> (&'static str, &'static str) {
    match card.node.kind {
        Kind::Entry | Kind::End => ("([", "])"),
        Kind::Agent => ("(", ")"),
        Kind::Router => ("{{", "}}"),
        Kind::Worker => ("[[", "]]"),
        Kind::Fork => ("[/", "\\]"),
        Kind::Join => ("[\\", "/]"),
        Kind::Tool => ("[", "]"),
    }
}

fn label(wire: &Wire, source: &Face, scene: &Scene) -> Option<String> {
    let route =
        if let Port::Route(row) = wire.port { source.routes.get(row).cloned() } else { None };
    let own = wire.label(&scene.workflow.edges[wire.edge]);
    let lines: Vec<String> = route.iter().chain(&own).map(|text| escaped(text)).collect();
    (!lines.is_empty()).then(|| lines.join("<br>"))
}

/// A label passes through Mermaid's grammar, then Markdown, then HTML. A numbered entity is text to
/// all three. `ﬂ` and `¶` are the marks that Mermaid puts in an entity's place meanwhile.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    for c in text.trim().chars() {
        match c {
            // Mermaid takes any line that holds `direction TB` for that statement.
            _ if (c.is_whitespace() || c.is_control()) && escaped.ends_with("direction") => {
                escaped += "#32;";
            }
            _ if c.is_control() => escaped.push(' '),
            ' ' | ',' | '?' => escaped.push(c),
            '.' | '-' if previous.is_alphabetic() => escaped.push(c),
            _ if c.is_ascii_punctuation() || matches!(c, 'ﬂ' | '¶') => {
                _ = write!(escaped, "#{};", u32::from(c));
            }
            _ => escaped.push(c),
        }
        previous = c;
    }
    escaped
}
