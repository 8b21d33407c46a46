//! The safeguards checklist: good practice that no rule demands.

use super::tools::high_iteration_limit::MOST_ROUNDS;
use crate::{
    analysis::{Access, Facts, Mode, NodeIndex, Used, with_items},
    model::{DecidedBy, Kind, Name, Namespace, Node, Object, OnError, Owner, Place, Workflow},
    types::{self, Kinds},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Safeguard {
    pub title: &'static str,
    pub explanation: &'static str,
    /// The fields that lack it.
    pub missing: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Met,
    Missed,
    /// The workflow has nothing that the safeguard is about.
    NotApplicable,
}

pub fn checklist(workflow: &Workflow) -> Vec<Safeguard> {
    standings(workflow).into_iter().map(|(safeguard, _)| safeguard).collect()
}

/// The checklist, with how the workflow stands on each row.
pub fn standings(workflow: &Workflow) -> Vec<(Safeguard, Standing)> {
    let declared = with_items(workflow);
    let facts @ Facts { graph, .. } = &Facts::new(&declared);
    let row = |title, explanation, applies: bool, missing: Vec<Place>| {
        let standing = match (missing.is_empty(), applies) {
            (false, _) => Standing::Missed,
            (true, true) => Standing::Met,
            (true, false) => Standing::NotApplicable,
        };
        (Safeguard { title, explanation, missing }, standing)
    };
    let has_tool_users = graph.indices().any(|node| graph.offers_tools(node));
    vec![
        row(
            "Iteration limit",
            "Everything that calls tools is limited to between 1 and 100 rounds.",
            has_tool_users,
            tool_users(facts, "max_tool_iterations", |node| {
                !(1..=MOST_ROUNDS).contains(&node.round_limit())
            }),
        ),
        row(
            "Warning message",
            "Everything that calls tools is told, in words written for it, when to wrap up.",
            has_tool_users,
            tool_users(facts, "iteration_warning_message", |node| {
                let marks = node.warning_marks();
                node.iteration_warning_message.trim().is_empty() || marks.round + marks.call == 0
            }),
        ),
        row(
            "Tool failure policy and reply schema",
            "Every tool reports its failures, and says what a good reply looks like.",
            !workflow.tools.is_empty(),
            unguarded_tools(workflow),
        ),
        row(
            "Router fallback",
            "Every model router marks the route to take when the model's choice cannot be used.",
            graph.of_kind(Kind::Router).any(|router| graph.node(router).calls_a_model()),
            routers_without_fallback(facts),
        ),
        row(
            "Structured output",
            "Conditions test choices, numbers and yes/no answers, never a model's free text.",
            facts.accesses.iter().any(is_condition),
            free_text_in_conditions(facts),
        ),
        row(
            "Typed state",
            "Every variable has a type.",
            !workflow.state.is_empty(),
            untyped_variables(workflow),
        ),
        row(
            "Capped loops",
            "Every cycle crosses a route with a cap.",
            !facts.loops.members.is_empty(),
            uncapped_loops(facts),
        ),
    ]
}

fn setting(facts: &Facts, node: NodeIndex, key: &'static str) -> Place {
    Owner::Node(facts.graph.id(node).clone()).at(key)
}

fn tool_users(facts: &Facts, key: &'static str, lacks: fn(&Node) -> bool) -> Vec<Place> {
    let graph = &facts.graph;
    let users = graph.indices().filter(|&node| graph.offers_tools(node) && lacks(graph.node(node)));
    users.map(|node| setting(facts, node, key)).collect()
}

fn unguarded_tools(workflow: &Workflow) -> Vec<Place> {
    let mut missing = Vec::new();
    for (name, tool) in workflow.tools.iter() {
        let at = |key| Owner::Named(Namespace::Tool, name.clone()).at(key);
        missing.extend((tool.on_error == OnError::ReturnNone).then(|| at("on_error")));
        missing.extend(tool.returns.is_empty().then(|| at("returns")));
    }
    missing
}

fn routers_without_fallback(Facts { graph, workflow, .. }: &Facts) -> Vec<Place> {
    let lacks = |&router: &NodeIndex| {
        graph.node(router).decided_by == DecidedBy::Model
            && !graph.outgoing(router).any(|route| workflow.edges[route.edge].fallback)
    };
    let place = |router| Owner::Node(graph.id(router).clone()).into();
    graph.of_kind(Kind::Router).filter(lacks).map(place).collect()
}

fn is_condition(access: &Access) -> bool {
    access.key == "when"
}

fn free_text_in_conditions(facts: &Facts) -> Vec<Place> {
    let is_free_text = |schema: &Object| {
        Kinds::of(schema).overlaps(Kinds::TEXT) && types::choices(schema).is_none()
    };
    let lacks = |used: &Used| {
        let mut tests = used.by(Mode::Read).filter(|read| is_condition(read));
        let tested = |test: &Access| types::field_at(&used.variable.schema, test.fields());
        used.by(Mode::Write).any(|write| facts.graph.kind(write.node) == Kind::Agent)
            && tests.any(|test| tested(test).is_some_and(is_free_text))
    };
    facts.used_variables().filter(lacks).map(|used| type_of(used.name)).collect()
}

fn untyped_variables(workflow: &Workflow) -> Vec<Place> {
    let untyped = workflow.state.iter().filter(|(_, it)| Kinds::of(&it.schema) == Kinds::ALL);
    untyped.map(|(name, _)| type_of(name)).collect()
}

fn type_of(variable: &Name) -> Place {
    Owner::Named(Namespace::Variable, variable.clone()).at("type")
}

fn uncapped_loops(facts: &Facts) -> Vec<Place> {
    let places = |members: &Vec<NodeIndex>| super::topology::uncapped_loop::places(facts, members);
    facts.uncapped_loops.members.iter().flat_map(places).collect()
}
