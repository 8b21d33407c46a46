use std::cell::LazyCell;

use crate::{
    analysis::{Facts, NodeIndex, tools_of},
    edit::Edit,
    model::{Effect, Kind, Name, Namespace, Owner, Place},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        spelling::{Dictionary, advice},
        wording::{list, title},
    },
};

pub static RULE: Rule = Rule {
    id: "unknown-tool",
    severity: Severity::Error,
    summary: "A node or a fallback names a tool that does not exist.",
    explanation: "A run can call only the tools defined under `tools`. A tool step must name one.\n\n\
        Correct the name, or define the tool.",
    bad: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [serach] }
edges:
  - { from: start, to: assist }
"#,
    good: r#"loopwright: 1
tools:
  search: { effect: read, python: "library:search" }
nodes:
  start: { kind: entry }
  assist: { kind: agent, prompt: Find a book., tools: [search] }
edges:
  - { from: start, to: assist }
"#,
    check,
};

#[derive(Clone, Copy, PartialEq)]
enum User<'a> {
    Node(NodeIndex),
    /// A tool that falls back on it.
    Tool(&'a Name),
}

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, workflow, .. } = facts;
    for step in graph.of_kind(Kind::Tool).filter(|&step| graph.node(step).tool.is_none()) {
        let message = format!("{} has no tool to call. Choose one.", title(graph, step));
        findings.push(RULE.finding(message).at_setting(graph, step, "tool"));
    }

    let of_node =
        |node| tools_of(graph.node(node)).iter().map(move |name| (name, User::Node(node)));
    let fallbacks = workflow
        .tools
        .iter()
        .filter_map(|(name, tool)| Some((tool.fallback.as_ref()?, User::Tool(name))));
    let references = graph.indices().flat_map(of_node).chain(fallbacks);
    let mut unknown: Vec<_> =
        references.filter(|(name, _)| !workflow.tools.contains_key(*name)).collect();
    unknown.order_by_key(|&(name, _)| name);
    unknown.dedup();
    let tools = LazyCell::new(|| Dictionary::new(workflow.tools.keys().map(|name| &**name)));
    findings.extend(unknown.chunk_by(|a, b| a.0 == b.0).map(|uses| finding(facts, &tools, uses)));
}

fn finding(
    Facts { graph, workflow, .. }: &Facts,
    tools: &Dictionary,
    uses: &[(&Name, User)],
) -> Finding {
    let name = uses[0].0;
    let users = list(uses.iter().map(|&(_, user)| match user {
        User::Node(node) => title(graph, node),
        User::Tool(tool) => format!("`{tool}`"),
    }));
    let place = |&(_, user): &(_, User)| -> Place {
        match user {
            User::Node(node) if graph.kind(node) == Kind::Tool => {
                Owner::Node(graph.id(node).clone()).at("tool")
            }
            User::Node(node) => Owner::Node(graph.id(node).clone()).at("tools"),
            User::Tool(tool) => Owner::Named(Namespace::Tool, tool.clone()).at("fallback"),
        }
    };
    let nodes = uses.iter().filter_map(|&(_, user)| match user {
        User::Node(node) => Some(node),
        User::Tool(_) => None,
    });
    let mut nearest = tools.nearest(name);
    // Handing out a destructive tool, or making a tool its own fallback, is never done on a guess.
    if let Some(nearest) = &mut nearest {
        nearest.is_plain &= workflow.tools[nearest.name].effect != Effect::Destructive
            && workflow.tools[nearest.name].fallback.as_ref() != Some(name);
    }
    let advice = advice(nearest.as_ref(), "Define it");
    RULE.finding(format!("There is no tool `{name}` for {users} to call. {advice}"))
        .on(graph, nodes)
        .at_each(uses.iter().map(place))
        .fixed_by(nearest.map(|nearest| nearest.fix(Namespace::Tool, "", name)))
        .fixed_by([Fix::offer("Define it", Edit::PutTool(name.clone(), Default::default()))])
}
