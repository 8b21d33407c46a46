//! An edge, and the conditions on a route.

use leptos::prelude::*;
use loopwright::{
    analysis::with_items,
    edit::Edit,
    model::{
        BUILT_IN_VARIABLES, Comparison, Condition, DecidedBy, Edge, Kind, Object, Owner, Workflow,
        template,
    },
    types::{self, Shape},
};

use super::header;
use crate::{
    forms::{Lens, Source, field, section, value_control},
    state::Editor,
    widgets::{icon, keyed, lucide, when},
};

pub fn lens(editor: Editor, index: Signal<usize>) -> Lens<Edge> {
    Lens::new(
        Signal::derive(move || Owner::Edge(index.get())),
        move || {
            editor
                .workflow
                .read()
                .edges
                .get(index.get())
                .map(|edge| Edge::clone(edge))
                .unwrap_or_default()
        },
        move |edge| editor.type_in(Edit::PutEdge(index.get(), edge)),
    )
}

pub fn form(editor: Editor, index: usize) -> AnyView {
    let edge = lens(editor, index.into());
    let ends = [field!(edge, from, "From"), field!(edge, to, "To")]
        .map(|end| end.into_list().names(Source::Nodes));
    view! {
        {header::header(icon(lucide::LuSpline), "Edge", header::delete_selection())}
        {header::general_findings(edge.owner)}
        {section("", ends.into_iter().chain([settings(editor, edge)]))}
    }
    .into_any()
}

/// What its source can use, and whatever else is set, so that it can be seen and cleared.
pub fn settings(editor: Editor, edge: Lens<Edge>) -> AnyView {
    let source = move || {
        editor.workflow.read().nodes.get(&edge.get().from).map(|node| (node.kind, node.decided_by))
    };
    keyed(
        move || (source(), edge.get().to),
        move |(source, _)| {
            let now = edge.peek();
            let decider =
                source.filter(|(kind, _)| *kind == Kind::Router).map(|(_, decider)| decider);
            let is_rules = decider == Some(DecidedBy::Rules);
            let mut fields = Vec::new();
            if (decider.is_some() && !is_rules) || !now.description.is_empty() {
                fields.push(
                    field!(edge, description, "When to take it")
                        .placeholder("Describe this route")
                        .paragraph(),
                );
            }
            if is_rules || !now.when.is_empty() {
                fields.push(conditions(editor, edge));
            }
            if decider.is_some() || now.max_times.is_some() {
                fields.push(
                    field!(edge, max_times, "Cap (times in a run)")
                        .placeholder("No cap")
                        .live_hint(move || cap_hint(editor))
                        .number(),
                );
            }
            if decider == Some(DecidedBy::Model) || now.fallback {
                fields.push(
                    field!(edge, fallback, "Fallback, if the choice is invalid or closed").switch(),
                );
            }
            if source.is_some_and(|(kind, _)| kind.can_fail()) || now.failure {
                fields.push(field!(edge, failure, "Taken only if the node fails").switch());
            }
            fields.into_any()
        },
    )
}

fn cap_hint(editor: Editor) -> String {
    let has_items = editor.workflow.read_untracked().nodes.values().any(|it| it.for_each.is_some());
    if has_items { "Under a for-each, every item counts afresh." } else { "" }.to_owned()
}

fn conditions(editor: Editor, edge: Lens<Edge>) -> AnyView {
    let fresh = move |_: &[Condition]| {
        let workflow = editor.workflow.read_untracked();
        let mut paths = paths(&workflow);
        let decides = |path: &String| {
            let shape = Shape::of(&schema_at(&workflow, path));
            matches!(shape, Shape::Choice | Shape::YesNo | Shape::Number | Shape::WholeNumber)
        };
        let variable = paths.swap_remove(paths.iter().position(decides).unwrap_or(0));
        Condition { variable, ..Condition::default() }
    };
    let otherwise = move || {
        let text = "With none, this is the “otherwise” route, which is tried last.";
        if edge.get().when.is_empty() { text.to_owned() } else { String::new() }
    };
    field!(edge, when, "Conditions").live_hint(otherwise).rows(
        "condition",
        fresh,
        move |condition, _| {
            let schema = move || schema_at(&editor.workflow.read(), &condition.get().variable);
            let variable = condition.map(
                |condition| condition.variable.clone(),
                move |condition, variable| {
                    let is = comparisons(&schema_at(&editor.workflow.read(), &variable))[0];
                    *condition = Condition { variable, is, ..Condition::default() };
                },
            );
            let is = condition.map(
                |condition| condition.is,
                |condition, is: Comparison| {
                    condition.is = is;
                    if !is.takes_a_value() {
                        condition.value.take();
                    }
                },
            );
            let value = condition.map(
                |condition| condition.value.clone(),
                |condition, value| condition.value = value,
            );
            let compared = move || match (schema(), is.get()) {
                (list, Comparison::Contains) if Shape::of(&list) == Shape::List => {
                    types::items(&list).clone()
                }
                // A whole number can well be less than 2.5.
                (whole, _) if Shape::of(&whole) == Shape::WholeNumber => Shape::Number.schema(),
                (schema, _) => schema,
            };
            view! {
                <div class="condition">
                    {variable
                        .select(
                            None,
                            "Variable",
                            move || paths(&editor.workflow.read()),
                            String::clone,
                        )}
                    {is
                        .select(
                            None,
                            "Comparison",
                            move || comparisons(&schema()).to_vec(),
                            |is| words(*is).to_owned(),
                        )}
                    {when(
                        move || is.get().takes_a_value(),
                        move || value_control(value, compared, None, "Value"),
                    )}
                </div>
            }
            .into_any()
        },
    )
}

/// Every variable, and every field within one.
pub(super) fn paths(workflow: &Workflow) -> Vec<String> {
    let workflow = with_items(workflow);
    let mut pending: Vec<(String, &Object)> = workflow
        .state
        .iter()
        .rev()
        .map(|(name, variable)| (name.to_string(), &variable.schema))
        .collect();
    let mut paths = Vec::new();
    while let Some((path, schema)) = pending.pop() {
        let fields: Vec<_> = types::properties(schema)
            .map(|(name, field)| (format!("{path}.{name}"), field))
            .collect();
        pending.extend(fields.into_iter().rev());
        paths.push(path);
    }
    paths.extend(BUILT_IN_VARIABLES.map(String::from));
    paths
}

fn schema_at(workflow: &Workflow, path: &str) -> Object {
    let (name, fields) = template::split(path);
    let workflow = with_items(workflow);
    let schema = workflow.state.get(name).map_or(types::text(), |variable| &variable.schema);
    types::field_at(schema, fields).cloned().unwrap_or_default()
}

fn comparisons(schema: &Object) -> &'static [Comparison] {
    use Comparison::*;
    match Shape::of(schema) {
        Shape::Number | Shape::WholeNumber => &[Equal, NotEqual, Less, AtMost, Greater, AtLeast],
        Shape::YesNo | Shape::Choice => &[Equal, NotEqual],
        Shape::Text => &[Equal, NotEqual, Contains, Empty, NotEmpty],
        Shape::List => &[Contains, Empty, NotEmpty, Equal, NotEqual],
        Shape::Record => &[Empty, NotEmpty, Equal, NotEqual],
        Shape::Other => {
            &[Equal, NotEqual, Less, AtMost, Greater, AtLeast, Contains, Empty, NotEmpty]
        }
    }
}

fn words(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "is",
        Comparison::NotEqual => "is not",
        Comparison::Less => "is less than",
        Comparison::AtMost => "is at most",
        Comparison::Greater => "is more than",
        Comparison::AtLeast => "is at least",
        Comparison::Contains | Comparison::Empty | Comparison::NotEmpty => comparison.symbol(),
    }
}
