use super::MOST_OPTIONS;
use crate::{
    analysis::Facts,
    edit::Edit,
    model::{Edge, Kind},
    rules::{Finding, Fix, Rule, Severity, repair, wording::title},
};

pub static RULE: Rule = Rule {
    id: "worker-not-attached",
    severity: Severity::Error,
    summary: "No agent is bound to a worker.",
    explanation: "A worker runs only when an agent calls it, and an agent can call only the workers that \
        it has an edge to.\n\n\
        Draw an edge from an agent to the worker, or delete the worker.",
    bad: "\
loopwright: 1
nodes:
  start: { kind: entry }
  plan: { kind: agent, prompt: Plan a week of dinners. }
  cook: { kind: worker, system_prompt: You write one recipe. }
edges:
  - { from: start, to: plan }
",
    good: "\
loopwright: 1
nodes:
  start: { kind: entry }
  plan: { kind: agent, prompt: Plan a week of dinners. }
  cook: { kind: worker, system_prompt: You write one recipe. }
edges:
  - { from: start, to: plan }
  - { from: plan, to: cook }
",
    check,
};

fn check(Facts { graph, .. }: &Facts, findings: &mut Vec<Finding>) {
    let mut is_bound = vec![false; graph.indices().len()];
    graph.bindings().iter().for_each(|binding| is_bound[binding.to] = true);
    let mut agents: Vec<_> = graph.of_kind(Kind::Agent).take(MOST_OPTIONS + 1).collect();
    // Among many agents, any few would be an arbitrary choice.
    if agents.len() > MOST_OPTIONS {
        agents.clear();
    }
    for worker in graph.of_kind(Kind::Worker).filter(|&worker| !is_bound[worker]) {
        let attach = |&agent| {
            let edge = Edge::new(graph.id(agent).clone(), graph.id(worker).clone());
            Fix::offer(format!("Attach it to {}", title(graph, agent)), Edit::AddEdge(edge))
        };
        let message = format!(
            "No agent can call the worker {}, so it would never run. Connect an agent to it, or delete it.",
            title(graph, worker)
        );
        let delete = Fix::offer("Delete it", repair::delete(graph, &[worker]));
        findings.push(
            RULE.finding(message)
                .at_nodes(graph, &[worker])
                .fixed_by(agents.iter().map(attach).chain([delete])),
        );
    }
}
