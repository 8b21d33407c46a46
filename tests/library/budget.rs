//! The budget, against figures worked out by hand and against a search of every walk.

use std::{collections::HashMap, sync::Arc};

use loopwright::{
    analysis::{Breakdown, Budget, Graph, Loops, Measure, Share},
    format,
    model::{Kind, Whole, Workflow, sketch},
    rehearse::Dice,
    rules::{check, loop_name},
};

fn budget(workflow: &Workflow) -> Budget {
    Budget::of(&Graph::new(workflow))
}

fn read(yaml: &str) -> Workflow {
    format::read(format!("loopwright: 1\n{yaml}").as_bytes()).unwrap()
}

#[test]
fn the_alert_triage_example_comes_to_193_and_320() {
    let Ok(file) = std::fs::read("../shared/examples/alert-triage.yaml") else {
        return eprintln!("skipped: ../shared is absent");
    };
    let budget = budget(&format::read(&file).unwrap());
    assert_eq!((budget.model_calls, budget.tool_calls, budget.exact), (193, 320, true));
}

const TEAM: &str = "
models:
  default: {timeout_seconds: 10, retries: 0, context_tokens: 1000, max_output_tokens: 100, input_price: 2, output_price: 10}
tools:
  near: {python: 'm:f', effect: read, timeout_seconds: 5, retries: 3, retry_delay_seconds: 20, fallback: far}
  far: {http: {url: 'http://localhost/'}, timeout_seconds: 1, retries: 1}
nodes:
  start: {kind: entry}
  lead: {kind: agent, tools: [far], max_tool_iterations: 9, max_tool_calls: 4, max_output_retries: 1}
  aide: {kind: worker, tools: [near], max_tool_iterations: 2, max_output_retries: 0}
edges: [{from: start, to: lead}, {from: lead, to: aide}]";

#[test]
fn a_visit_counts_rounds_retries_workers_waits_and_fallbacks() {
    let workflow = read(TEAM);
    let graph = Graph::new(&workflow);
    let aide = Budget::of_visit(&graph, graph.index_of("aide").unwrap());
    let near = 4.0 * 5.0 + (20.0 + 40.0 + 60.0) + (2.0 * 1.0 + 60.0);
    assert_eq!((aide.model_calls, aide.tool_calls, aide.seconds), (3, 6, 30.0 + 6.0 * near));
    let expected = Budget {
        model_calls: 6 + 4 * 3,
        tool_calls: 4 + 4 * 6,
        seconds: 60.0 + 4.0 * aide.seconds,
        cost: Some(0.054),
        exact: true,
        saturated: false,
    };
    assert_eq!(budget(&workflow), expected);
    assert_eq!(Budget::of_visit(&graph, graph.index_of("lead").unwrap()), expected);
}

#[test]
fn an_mcp_server_on_the_web_can_ask_for_the_longest_wait() {
    let seconds = |mcp: &str| {
        let tools = format!("tools: {{t: {{mcp: {mcp}, retries: 1, timeout_seconds: 1}}}}");
        let flow = "nodes: {a: {kind: entry}, b: {kind: tool, tool: t}}\nedges: [{from: a, to: b}]";
        budget(&read(&format!("{tools}\n{flow}"))).seconds
    };
    assert_eq!((seconds("{url: 'https://example.com'}"), seconds("{command: x}")), (62.0, 3.0));
}

#[test]
fn the_manuals_writer_and_reviewer_come_to_24() {
    let mut workflow = sketch("entry -> a -> r -> end; r -2> a");
    let writer = node(&mut workflow, "a");
    (writer.tools, writer.max_tool_iterations) = (vec!["search".into()], Whole(4));
    assert_eq!(budget(&workflow).model_calls, 24);
}

#[test]
fn cost_is_unknown_while_a_model_in_use_lacks_a_price() {
    assert_eq!(budget(&read(&TEAM.replace(", output_price: 10", ""))).cost, None);
}

#[test]
fn a_figure_too_large_to_count_saturates_and_says_so() {
    for ways_back in ["r -999999999999999> a", "r -999999999999999> a; r -999999999999999> r"] {
        let mut workflow = sketch(&format!("entry -> a -> r -> end; {ways_back}"));
        node(&mut workflow, "a").max_output_retries = Whole(999_999_999_999_999);
        let budget = budget(&workflow);
        assert_eq!((budget.model_calls, budget.saturated, budget.exact), (u64::MAX, true, false));
        assert_eq!(Breakdown::of(&workflow, Measure::ModelCalls).shares[0].node, "a".into());
    }
}

#[test]
fn a_cap_holds_on_the_way_to_a_node_that_max_visits_limits() {
    let mut workflow = sketch("entry -> r0 -1> r1 -> r0 -> end; r1 -> r1");
    workflow.limits.max_visits = Whole(5);
    assert_eq!(budget(&workflow).model_calls, 1 + 5 + 1);
}

#[test]
fn the_breakdown_names_the_dearest_nodes_loops_and_edges() {
    let workflow = sketch("entry -> r0 -> a -> b -> r1 -> end; r1 -4> b; r0 -> c -> end");
    let breakdown = Breakdown::of(&workflow, Measure::ModelCalls);
    assert_eq!(breakdown.shares[0], Share { node: "b".into(), visits: 5, per_visit: 3.0 });
    let [review] = &breakdown.loops[..] else { panic!("{:?}", breakdown.loops) };
    assert_eq!((review.edge, review.passes, review.total), (Some(5), 5, 20.0));
    let mut edges = breakdown.edges.clone();
    edges.sort_unstable();
    assert_eq!(edges, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn the_breakdown_and_findings_give_a_loop_one_name() {
    let workflow = sketch("entry -> z -> m -> b -> a -> r -> z; r -> end");
    let breakdown = Breakdown::of(&workflow, Measure::ModelCalls);
    let name = loop_name(&workflow, &breakdown.loops[0].nodes);
    assert_eq!(name, "“z”, “m” and 3 more");
    assert!(check(&workflow).findings.iter().any(|finding| finding.message.contains(&name)));
}

#[test]
fn branches_add_their_calls_and_take_the_longest_time() {
    let one = budget(&sketch("entry -> a"));
    let in_visits = |workflow: &Workflow| {
        let whole = budget(workflow);
        for (measure, figure) in
            [(Measure::ModelCalls, whole.model_calls as f64), (Measure::Seconds, whole.seconds)]
        {
            let shares = Breakdown::of(workflow, measure).shares;
            assert_eq!(shares.iter().map(Share::total).sum::<f64>(), figure);
        }
        (whole.model_calls / one.model_calls, whole.seconds / one.seconds, whole.exact)
    };
    let mut plain = sketch("entry -> fork -> a -> b -> join -> e; fork -> c -> join; fork -> join");
    assert_eq!(in_visits(&plain), (4, 3.0, true));
    node(&mut plain, "fork").max_concurrency = Some(Whole(1));
    assert_eq!(in_visits(&plain), (4, 4.0, false));

    let mut each = sketch("entry -> fork -> fork2 -> a -> join2 -> join; fork2 -> b -> join2");
    node(&mut each, "fork").for_each = Some("list".into());
    assert_eq!(in_visits(&each), (20, 1.0, true));
    node(&mut each, "fork").max_concurrency = Some(Whole(3));
    assert_eq!(in_visits(&each), (20, 4.0, true));

    let mut looped =
        sketch("entry -> fork -> a -> join -> r -> end; fork -> b -> join; r -2> fork");
    node(&mut looped, "r").decided_by = loopwright::model::DecidedBy::Person;
    assert_eq!(in_visits(&looped), (6, 3.0, true));
}

fn joined(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join("; ")
}

#[test]
fn large_shapes_get_their_true_figures() {
    let chain = joined(19_000, |i| format!("a{i} -> a{}", i + 1));
    let reviews = joined(300, |i| format!("a{i} -> r{i} -> a{}; r{i} -2> a{i}", i + 1));
    let shapes = [
        (format!("entry -> a0; {chain}"), 3 * 19_001),
        (format!("entry -> a0; {chain} -> r -> end; r -> a0"), 25 * (3 * 19_001 + 1)),
        (format!("entry -> r -> end; r -> a0; {chain} -> r"), 25 * (3 * 19_001 + 1)),
        (format!("entry -> r -> end; {}", joined(500, |i| format!("r -> a{i} -> r"))), 25 * 4),
        (format!("entry -> r -> end; {}", joined(500, |i| format!("r -2> a{i} -> r"))), 4001),
        (format!("entry -> a0; {reviews}; a300 -> r -> end; r -1> a0"), 2400 + 2 * 1204),
    ];
    for (shape, model_calls) in shapes {
        let workflow = sketch(&shape);
        let budget = budget(&workflow);
        assert_eq!((budget.model_calls, budget.exact), (model_calls, true));
        let shares = Breakdown::of(&workflow, Measure::ModelCalls).shares;
        assert_eq!(shares.iter().map(Share::total).sum::<f64>(), model_calls as f64);
    }
}

fn node<'a>(workflow: &'a mut Workflow, id: &str) -> &'a mut loopwright::model::Node {
    Arc::make_mut(&mut workflow.nodes.rows_mut()[id])
}

/// Nested and crossing loops, supervisors, failure edges, and caps on any route.
fn tangle(dice: &mut Dice, most_nodes: u64) -> Workflow {
    let size = 2 + dice.roll(most_nodes - 1);
    let name = |i| format!("{}{i}", if dice.one_in(2) { "r" } else { "a" });
    let mut ids: Vec<String> = (0..size).map(name).collect();
    ids.push("end".into());
    let capping = 1 + dice.roll(3);
    let mut chains = format!("entry -> {}", ids[0]);
    for [id, following] in ids.array_windows() {
        let is_router = id.starts_with('r');
        let next = if dice.one_in(5) { dice.pick(&ids) } else { following };
        chains += &format!("; {id} -> {next}");
        for _ in 0..if is_router { 1 + dice.roll(3) } else { dice.roll(4) / 3 } {
            let cap = if dice.one_in(capping) { (1 + dice.roll(3)).to_string() } else { "".into() };
            chains +=
                &format!("; {id} -{}> {}", if is_router { &cap } else { "!" }, dice.pick(&ids));
        }
    }
    let mut workflow = sketch(&chains);
    workflow.limits.max_visits = Whole(1 + dice.roll(4) as i64);
    for id in ids.iter().filter(|id| id.starts_with('a')) {
        node(&mut workflow, id).max_output_retries = Whole(*dice.pick(&[0, 2, 9, 40, 300]));
    }
    workflow
}

/// Tries every walk, straight from the definition of a run.
struct EveryWalk<'a> {
    graph: &'a Graph<'a>,
    uncapped: Loops,
    /// Visits to each limited node, then takes of each capped edge.
    used: Vec<u8>,
    known: HashMap<(usize, Vec<u8>), u64>,
}

impl EveryWalk<'_> {
    const MOST_STATES: usize = 100_000;

    /// `None` if there are too many walks to try.
    fn most_model_calls(workflow: &Workflow) -> Option<u64> {
        let graph = &Graph::new(workflow);
        let used = vec![0; workflow.nodes.len() + workflow.edges.len()];
        let uncapped = Loops::uncapped(graph);
        let mut search = EveryWalk { graph, uncapped, used, known: HashMap::new() };
        let most = search.enter(graph.index_of("entry").unwrap());
        (search.known.len() < Self::MOST_STATES).then_some(most)
    }

    fn enter(&mut self, node: usize) -> u64 {
        let limit =
            self.uncapped.contains(node).then(|| self.graph.workflow.limits.max_visits.count());
        self.using(node, limit, |search| search.visit(node))
    }

    fn visit(&mut self, node: usize) -> u64 {
        if let Some(&known) = self.known.get(&(node, self.used.clone())) {
            return known;
        }
        let graph = self.graph;
        let onward = graph.outgoing(node).map(|link| {
            self.using(graph.indices().len() + link.edge, link.cap, |search| search.enter(link.to))
        });
        let most = onward.max().unwrap_or(0)
            + match graph.kind(node) {
                Kind::Agent => 1 + graph.node(node).max_output_retries.count(),
                kind => u64::from(kind == Kind::Router),
            };
        self.known.insert((node, self.used.clone()), most);
        most
    }

    fn using(&mut self, slot: usize, limit: Option<u64>, then: impl Fn(&mut Self) -> u64) -> u64 {
        if limit == Some(self.used[slot].into()) || self.known.len() >= Self::MOST_STATES {
            return 0;
        }
        self.used[slot] += u8::from(limit.is_some());
        let most = then(self);
        self.used[slot] -= u8::from(limit.is_some());
        most
    }
}

/// Returns how many budgets were compared, how many were not exact, and the loosest ratio.
fn compare_with_every_walk(workflows: u64, most_nodes: u64) -> (u64, u64, f64) {
    let (mut compared, mut inexact, mut loosest) = (0, 0, 1.0_f64);
    for seed in 0..workflows {
        let workflow = tangle(&mut Dice(seed), most_nodes);
        let Some(truth) = EveryWalk::most_model_calls(&workflow) else { continue };
        let budget = budget(&workflow);
        compared += 1;
        assert!(budget.model_calls >= truth, "seed {seed}");
        if budget.exact {
            assert_eq!(budget.model_calls, truth, "seed {seed}");
            let shares = Breakdown::of(&workflow, Measure::ModelCalls).shares;
            assert_eq!(shares.iter().map(Share::total).sum::<f64>(), truth as f64, "seed {seed}");
        }
        inexact += u64::from(!budget.exact);
        loosest = loosest.max(budget.model_calls as f64 / truth as f64);
    }
    (compared, inexact, loosest)
}

#[test]
fn small_workflows_get_the_figure_of_their_dearest_walk() {
    assert_eq!(compare_with_every_walk(600, 5), (600, 0, 1.0));
}

#[test]
#[ignore = "takes minutes; docs/budget.md quotes it"]
fn larger_workflows_stay_within_twice_their_dearest_walk() {
    let (compared, inexact, loosest) = compare_with_every_walk(10_000, 12);
    println!("of {compared}, {inexact} were not exact; the loosest ratio is {loosest:.3}");
    assert!(loosest <= 2.0);
}
