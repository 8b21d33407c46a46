use crate::{
    analysis::{Coverage, Facts, Link},
    rules::{
        Finding, Fix, Rule, Severity, repair,
        wording::{ends, title},
    },
};

pub static RULE: Rule = Rule {
    id: "no-otherwise-route",
    severity: Severity::Error,
    summary: "A router that decides by rules may find no open route.",
    explanation: "The router takes the first open route whose conditions all hold. If some state matches \
        none, or only routes whose caps are used up, the run is stuck.\n\n\
        Add an \"otherwise\": a route with no conditions and no cap, which is tried last. None \
        is needed when routes without caps plainly cover every value, such as each choice of a \
        variable.",
    bad: "\
loopwright: 1
state:
  score: { type: number, input: true }
nodes:
  start: { kind: entry }
  grade: { kind: router, decided_by: rules }
  passed: { kind: end }
  failed: { kind: end, status: failed }
edges:
  - { from: start, to: grade }
  - { from: grade, to: passed, when: [{ variable: score, is: greater, value: 5 }] }
  - { from: grade, to: failed, when: [{ variable: score, is: less, value: 5 }] }
",
    good: "\
loopwright: 1
state:
  score: { type: number, input: true }
nodes:
  start: { kind: entry }
  grade: { kind: router, decided_by: rules }
  passed: { kind: end }
  failed: { kind: end, status: failed }
edges:
  - { from: start, to: grade }
  - { from: grade, to: passed, when: [{ variable: score, is: greater, value: 5 }] }
  - { from: grade, to: failed }
",
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    let Facts { graph, reach, coverage, .. } = facts;
    for &Coverage { router, .. } in coverage.iter().filter(|coverage| !coverage.is_complete) {
        // With no route yet, or one still to be mended, it is too early to say.
        let Some(last) =
            graph.outgoing(router).max_by_key(|route| (route.cap.is_none(), route.edge))
        else {
            continue;
        };
        if reach.has_refused_edge(router) {
            continue;
        }
        // A second route without conditions would compete with the first.
        let has_conditions = |route: Link| !graph.workflow.edges[route.edge].when.is_empty();
        let widen = (last.cap.is_none() && graph.outgoing(router).all(has_conditions)).then(|| {
            let edit = repair::change_edge(graph, last.edge, |edge| edge.when.clear());
            Fix::offer(format!("Make the route {} the otherwise", ends(graph, last)), edit)
        });
        let add = Fix::offer(
            format!("Add an otherwise to {}", repair::exit_in_words(facts, router)),
            repair::add_exit(facts, router, [graph.id(router)]),
        );
        let message = format!(
            "{} may find no open route whose conditions hold, and the run would be stuck. Add a route with no conditions and no cap.",
            title(graph, router)
        );
        findings
            .push(RULE.finding(message).at_nodes(graph, &[router]).fixed_by([add]).fixed_by(widen));
    }
}
