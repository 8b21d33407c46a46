use std::cell::LazyCell;

use crate::{
    analysis::Facts,
    edit::Edit,
    model::{DEFAULT_MODEL, Namespace, Owner},
    order::Order,
    rules::{
        Finding, Fix, Rule, Severity,
        spelling::{Dictionary, advice},
        wording::titles,
    },
};

pub static RULE: Rule = Rule {
    id: "unknown-model",
    severity: Severity::Error,
    summary: "A node names a model that does not exist.",
    explanation: "A node's `model` is a key of `models`, not a provider's name for a model. Only \
        `default` exists without being defined.\n\n\
        Correct the name, or define the model.",
    bad: "\
loopwright: 1
models:
  local: { provider: ollama, name: llama3.2 }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: Write a poem., model: locl }
edges:
  - { from: start, to: write }
",
    good: "\
loopwright: 1
models:
  local: { provider: ollama, name: llama3.2 }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: Write a poem., model: local }
edges:
  - { from: start, to: write }
",
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    let model_of = |node| &graph.node(node).model.0;
    let is_known = |name: &str| name == DEFAULT_MODEL || workflow.models.contains_key(name);
    let callers = graph.indices().filter(|&node| graph.node(node).calls_a_model());
    let mut unknown: Vec<_> = callers.filter(|&node| !is_known(model_of(node))).collect();
    unknown.order_by_key(|&node| model_of(node));

    let defined = workflow.models.keys().map(|name| &**name);
    let models = LazyCell::new(|| Dictionary::new(defined.chain([DEFAULT_MODEL])));
    for nodes in unknown.chunk_by(|&a, &b| model_of(a) == model_of(b)) {
        let name = model_of(nodes[0]);
        let nearest = models.nearest(name);
        let advice = advice(nearest.as_ref(), "Define it");
        let like_default = workflow.models.get(DEFAULT_MODEL).cloned().unwrap_or_default();
        let finding = RULE
            .finding(format!(
                "There is no model `{name}` for {} to ask. {advice}",
                titles(graph, nodes)
            ))
            .on(graph, nodes.iter().copied())
            .at_each(nodes.iter().map(|&node| Owner::Node(graph.id(node).clone()).at("model")))
            .fixed_by(nearest.map(|nearest| nearest.fix(Namespace::Model, "", name)))
            .fixed_by([Fix::offer("Define it", Edit::PutModel(name.clone(), like_default))]);
        findings.push(finding);
    }
}
