use crate::{
    analysis::{Facts, Graph, Link},
    edit::Edit,
    model::{DecidedBy, Edge, Owner, Refusal, Role},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity, repair,
        wording::{agree, ends, list, quoted},
    },
};

pub static RULE: Rule = Rule {
    id: "invalid-edge",
    severity: Severity::Error,
    summary: "An edge joins nodes that cannot be joined, or has settings that its source cannot use.",
    explanation: "Both ends of an edge must exist. Nothing leads into the entry, or out of a worker or \
        an end, and only an agent can use a worker. No run follows such an edge, so delete it \
        or move its end.\n\n\
        Only an agent, tool step or fork has a `failure` edge. Only a route has a `description` or \
        `max_times`; `when` is for routers that decide by rules, and `fallback` for those that \
        ask a model. Anywhere else the setting would be ignored, and the run would not do what \
        the file seems to say.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  answer: { kind: agent, prompt: Greet the visitor. }
  done: { kind: end }
edges:
  - { from: start, to: answer }
  - { from: answer, to: done }
  - { from: done, to: answer }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  answer: { kind: agent, prompt: Greet the visitor. }
  done: { kind: end }
edges:
  - { from: start, to: answer }
  - { from: answer, to: done }
",
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    let first = findings.len();
    for &(index, refusal) in &graph.refused {
        let Edge { from, to, .. } = &*workflow.edges[index];
        let [source, target] = [from, to].map(|id| quoted(workflow.title(id)));
        let message = format!(
            "The edge from {source} to {target} cannot be followed. {refusal}. Move or delete the edge."
        );
        let key = match refusal {
            Refusal::MissingTarget | Refusal::EntersEntry => "to",
            _ => "from",
        };
        let mut nodes: Vec<_> =
            [from, to].into_iter().filter_map(|id| graph.index_of(id)).collect();
        nodes.dedup();
        let finding = RULE.finding(message).on(graph, nodes).at(Owner::Edge(index).at(key));
        findings.push(finding.fixed_by([delete(index)]));
    }
    let links = graph.links().chain(graph.bindings().iter().copied());
    findings.extend(links.filter_map(|link| with_stray_settings(graph, link)));
    findings[first..].order_by(|a, b| (&a.nodes, &a.message).cmp(&(&b.nodes, &b.message)));
}

fn delete(edge: usize) -> Fix {
    Fix::offer("Delete the edge", Edit::RemoveEdges(vec![edge]))
}

/// A setting's key, whether it is astray, its name in a message, and how to clear it.
type Setting = (&'static str, bool, &'static str, fn(&mut Edge));

fn with_stray_settings(graph: &Graph, link: Link) -> Option<Finding> {
    let edge = &graph.workflow.edges[link.edge];
    let decider = (link.role == Role::Route).then(|| graph.node(link.from).decided_by);
    let (is_route, is_failure) = (decider.is_some(), link.role == Role::Failure);
    let [by_rules, by_model] = [DecidedBy::Rules, DecidedBy::Model].map(|by| decider == Some(by));
    let settings: [Setting; 5] = [
        ("failure", edge.failure && !is_failure, "a failure mark", |e| e.failure = false),
        ("description", !edge.description.is_empty() && !is_route, "a description", |e| {
            e.description.clear()
        }),
        ("when", !edge.when.is_empty() && !by_rules, "conditions", |e| e.when.clear()),
        ("max_times", edge.max_times.is_some() && !is_route, "a cap", |e| e.max_times = None),
        ("fallback", edge.fallback && !by_model, "a fallback mark", |e| e.fallback = false),
    ];
    if !settings.iter().any(|(_, is_stray, ..)| *is_stray) {
        return None;
    }
    let stray: Vec<&Setting> = settings.iter().filter(|(_, is_stray, ..)| *is_stray).collect();
    let settings = agree(stray.len(), "setting", "settings");
    let message = format!(
        "The edge {} has {}, which a run would ignore on this kind of edge. Remove the {settings}.",
        ends(graph, link),
        list(stray.iter().map(|(_, _, name, _)| name.to_string())),
    );
    let clear = |edge: &mut Edge| stray.iter().for_each(|(.., clear)| clear(edge));
    let remove =
        Fix::offer(format!("Remove the {settings}"), repair::change_edge(graph, link.edge, clear));
    let is_undescribed = is_route && !by_rules && edge.description.is_empty();
    let describe = (is_undescribed && !edge.when.is_empty()).then(|| {
        let describe = |edge: &mut Edge| {
            edge.description = edge.conditions_in_words();
            clear(edge);
        };
        let edit = repair::change_edge(graph, link.edge, describe);
        Fix::offer("Make the conditions its description", edit)
    });
    let places = stray.iter().map(|(key, ..)| Owner::Edge(link.edge).at(key));
    Some(
        RULE.finding(message)
            .on(graph, [link.from])
            .at_each(places)
            .fixed_by(describe.into_iter().chain([remove, delete(link.edge)])),
    )
}
