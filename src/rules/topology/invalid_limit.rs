use std::sync::Arc;

use super::limit_ranges::{self, Limit, Range};
use crate::{
    analysis::Facts,
    edit::Edit,
    model::{Kind, Namespace, Owner},
    rules::{
        Finding, Fix, Rule, Severity,
        wording::{ends, title},
    },
};

pub static RULE: Rule = Rule {
    id: "invalid-limit",
    severity: Severity::Error,
    summary: "A limit is out of range, or is 0 on an agent or worker that has something to call.",
    explanation: "A run keeps its promises by counting, so every limit must be a number that it can \
        count to. Rounds, calls, retries, delays, prices and the temperature are 0 or more. \
        Caps, visits, a fork's limits, token counts and a run's model calls are 1 or more. Timeouts are above \
        0, and `warn_at` is from 0 to 1. Nothing is above a billion.\n\n\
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
        let found = check_all(graph.node(index), limits, |node| {
            let id = graph.id(index);
            (title(graph, index), Owner::Node(id.clone()), Edit::put_node(id.clone(), node))
        });
        findings.extend(found.map(|finding| finding.on(graph, [index])));
    }
    let links = graph.indices().flat_map(|index| graph.outgoing(index));
    for route in links.filter(|link| link.cap.is_some()) {
        let found = check_all(&*workflow.edges[route.edge], limit_ranges::ROUTE, |edge| {
            let subject = format!("the route {}", ends(graph, route));
            (subject, Owner::Edge(route.edge), Edit::PutEdge(route.edge, edge))
        });
        findings.extend(found.map(|finding| finding.on(graph, [route.from])));
    }
    findings.extend(check_all(&workflow.limits, limit_ranges::RUN, |limits| {
        ("a run".to_owned(), Owner::Limits, Edit::SetLimits(limits))
    }));
    for (name, tool) in workflow.tools.iter() {
        findings.extend(check_all(&**tool, limit_ranges::TOOL, |tool| {
            let edit = Edit::PutTool(name.clone(), Arc::new(tool));
            (format!("the tool `{name}`"), Owner::Named(Namespace::Tool, name.clone()), edit)
        }));
    }
    for (name, model) in workflow.models.iter() {
        findings.extend(check_all(&**model, limit_ranges::MODEL, |model| {
            let edit = Edit::PutModel(name.clone(), Arc::new(model));
            (format!("the model `{name}`"), Owner::Named(Namespace::Model, name.clone()), edit)
        }));
    }
}

/// `locate` is given the mended settings, and says whose they are and how to put them in place.
fn check_all<T: Clone>(
    settings: &T,
    limits: &[Limit<T>],
    locate: impl Fn(T) -> (String, Owner, Edit),
) -> impl Iterator<Item = Finding> {
    limits.iter().filter_map(move |limit| {
        let value = (limit.get)(settings).filter(|&value| !limit.range.contains(value))?;
        let mut mended = settings.clone();
        (limit.mend)(&mut mended);
        let label =
            (limit.get)(&mended).map_or("Leave it unset".to_owned(), |new| format!("Use {new}"));
        let (subject, owner, edit) = locate(mended);
        let problem = match limit.range {
            Range::ToCallTools if value == 0.0 => {
                ", so it could never call its tools or workers. Raise it".to_owned()
            }
            range => format!(", which a run cannot keep to. Use a number {}", range.in_words()),
        };
        // Written in full, 1e300 would fill the message.
        let value = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
        let message = format!("The {} of {subject} is {value}{problem}.", limit.name);
        Some(RULE.finding(message).at(owner.at(limit.key)).fixed_by([Fix::offer(label, edit)]))
    })
}
