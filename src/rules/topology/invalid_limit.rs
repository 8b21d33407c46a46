use std::sync::Arc;

use foldhash::HashMap;

use super::limit_ranges::{self, Limit, Range};
use crate::{
    analysis::{Facts, Graph},
    edit::Edit,
    model::{Kind, Model, Name, Namespace, Owner, template},
    rules::{
        Finding, Fix, Rule, Severity, drop_repeats,
        wording::{counted, ends, grouped, title},
    },
};

pub static RULE: Rule = Rule {
    id: "invalid-limit",
    severity: Severity::Error,
    summary: "A limit is out of range, or is 0 on an agent or worker that has something to call.",
    explanation: "A run keeps its promises by counting, so every limit must be a number that it can \
        count to. Rounds, calls, retries, delays, prices and the temperature are 0 or more. \
        Caps, visits, a fork's limits, token counts and a run's model calls are 1 or more. Timeouts are above \
        0, and `warn_at` is from 0 to 1. Nothing is above a billion. The context of a model with prices must hold each node's prompts and tools.\n\n\
        An agent with tools or workers needs at least one round and one call, or it could \
        never use them. 15 rounds is a good start.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  plan: { kind: agent, prompt: Plan a week of dinners., max_tool_iterations: 0 }
  cook: { kind: worker, system_prompt: You write one recipe. }
edges:
  - { from: start, to: plan }
  - { from: plan, to: cook }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  plan: { kind: agent, prompt: Plan a week of dinners., max_tool_iterations: 15 }
  cook: { kind: worker, system_prompt: You write one recipe. }
edges:
  - { from: start, to: plan }
  - { from: plan, to: cook }
",
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    for index in graph.indices() {
        let limits = match graph.kind(index) {
            Kind::Agent | Kind::Worker => limit_ranges::of_node(graph.offers_tools(index)),
            Kind::Fork => limit_ranges::FORK,
            _ => continue,
        };
        check_all(graph, graph.node(index), limits, findings, &|node| {
            let id = graph.id(index);
            (title(graph, index), Owner::Node(id.clone()), Edit::put_node(id.clone(), node))
        });
    }
    for route in graph.links().filter(|link| link.cap.is_some()) {
        check_all(graph, &*workflow.edges[route.edge], limit_ranges::ROUTE, findings, &|edge| {
            let subject = format!("the route {}", ends(graph, route));
            (subject, Owner::Edge(route.edge), Edit::PutEdge(route.edge, edge))
        });
    }
    check_all(graph, &workflow.limits, limit_ranges::RUN, findings, &|limits| {
        ("a run".to_owned(), Owner::Limits, Edit::SetLimits(limits))
    });
    for (name, tool) in workflow.tools.iter() {
        check_all(graph, &**tool, limit_ranges::TOOL, findings, &|tool| {
            let edit = Edit::PutTool(name.clone(), Arc::new(tool));
            (format!("the tool `{name}`"), Owner::Named(Namespace::Tool, name.clone()), edit)
        });
    }
    for (name, model) in workflow.models.iter() {
        check_all(graph, &**model, limit_ranges::MODEL, findings, &|model| {
            let edit = Edit::PutModel(name.clone(), Arc::new(model));
            (format!("the model `{name}`"), Owner::Named(Namespace::Model, name.clone()), edit)
        });
    }
    prompts_past_the_context(graph, findings);
}

/// A model with prices is sent no more than its context, so such a node could only fail.
fn prompts_past_the_context(graph: &Graph, findings: &mut Vec<Finding>) {
    let is_priced = |model: &Model| model.dearest_call().is_some() && model.context_tokens.0 > 0;
    if !graph.workflow.models.values().any(|model| is_priced(model)) {
        return;
    }
    let mut sizes = HashMap::default();
    for index in graph.indices().filter(|&index| graph.node(index).calls_a_model()) {
        let (node, model) = (graph.node(index), graph.workflow.model_of(graph.node(index)));
        let mut names: Vec<_> = node.tools.iter().filter(|_| node.kind.has("tools")).collect();
        drop_repeats(&mut names);
        let size_of = |name| *sizes.entry(name).or_insert_with(|| definition_size(graph, name));
        let mut workers: Vec<_> = graph.bindings_of(index).map(|link| link.to).collect();
        workers.dedup();
        let described = workers.into_iter().map(|worker| graph.node(worker).description.len());
        let tools: usize = names.into_iter().map(size_of).chain(described).sum();
        let tokens = |size: fn(&str) -> usize| {
            Model::tokens_in((tools + size(&node.system_prompt) + size(&node.prompt)) as u64)
        };
        let room = model.context_tokens.count();
        if !is_priced(model) || tokens(str::len) <= room {
            continue;
        }
        let needed = tokens(|text| template::render(text, |_| String::new()).trim().len());
        if needed > room {
            let (name, title) = (&node.model.0, title(graph, index));
            let parts = if tools > 0 { "prompts and tools" } else { "prompts" };
            let finding = RULE.finding(format!(
                "The {parts} of {title} take at least {}, but the price of the model `{name}` allows for {}. Raise its context.",
                counted(needed, "token"),
                grouped(&room)
            ));
            let place = Owner::Named(Namespace::Model, name.clone()).at("context_tokens");
            findings.push(finding.on(graph, [index]).at(place));
        }
    }
}

fn definition_size(graph: &Graph, name: &Name) -> usize {
    graph.workflow.tools.get(name).map_or(0, |tool| {
        let parameters = serde_json::to_string(&tool.parameters).expect("plain data");
        name.len() + tool.description.len() + parameters.len()
    })
}

/// Whose settings they are, in words and as a place, and the edit that puts mended ones in place.
type Located = (String, Owner, Edit);

fn check_all<T: Clone>(
    graph: &Graph,
    settings: &T,
    limits: &[Limit<T>],
    findings: &mut Vec<Finding>,
    locate: &dyn Fn(T) -> Located,
) {
    for Limit { key, name, range, get, mend } in limits {
        if let Some(value) = get(settings).filter(|&value| !range.contains(value)) {
            let mut mended = settings.clone();
            mend(&mut mended);
            let breach = Breach { key, name, range: *range, value, mended: get(&mended) };
            findings.push(finding(graph, breach, locate(mended)));
        }
    }
}

/// A value out of its range.
struct Breach {
    key: &'static str,
    name: &'static str,
    range: Range,
    value: f64,
    mended: Option<f64>,
}

fn finding(graph: &Graph, breach: Breach, (subject, owner, edit): Located) -> Finding {
    let Breach { key, name, range, value, mended } = breach;
    let problem = match range {
        Range::ToCallTools if value == 0.0 => {
            ", so it could never call its tools or workers. Raise it".to_owned()
        }
        range => format!(", which a run cannot keep to. Use a number {}", range.in_words()),
    };
    // Written in full, 1e300 would fill the message.
    let value = if value.abs() < 1e15 { grouped(&value) } else { format!("{value:e}") };
    let node = match &owner {
        Owner::Node(id) => graph.index_of(id),
        &Owner::Edge(route) => graph.index_of(&graph.workflow.edges[route].from),
        _ => None,
    };
    let label = mended.map_or("Leave it unset".to_owned(), |new| format!("Use {}", grouped(&new)));
    RULE.finding(format!("The {name} of {subject} is {value}{problem}."))
        .on(graph, node)
        .at(owner.at(key))
        .fixed_by([Fix::offer(label, edit)])
}
