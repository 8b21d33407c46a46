//! What follows when a field, an option, a route or a fork's item is renamed.

use loopwright::{
    analysis::rename_item,
    edit::{Edit, put_variable},
    format,
    model::{Edge, NodeCue, Workflow},
    rules::check,
};

fn read(yaml: &str) -> Workflow {
    format::read(yaml.as_bytes()).unwrap()
}

/// Uses `FIELD` and `OPTION` in every way there is. The words `sum` and `paid` are other things.
const ORDERS: &str = "loopwright: 1
state:
  other: {input: true, properties: {sum: {}, stage: {enum: [paid]}}}
  orders:
    type: array
    input: true
    default: [{FIELD: 1, stage: OPTION, tags: [OPTION]}]
    items:
      properties:
        FIELD: {type: number}
        stage: {enum: [new, OPTION], default: OPTION}
        tags: {type: array, items: {enum: [new, OPTION]}}
tools: {note: {python: 'mine:note'}}
nodes:
  entry: {kind: entry}
  each: {kind: fork, for_each: orders, as: order}
  gate: {kind: router, decided_by: rules}
  ask: {kind: agent, prompt: 'A sum is paid: {order.FIELD}, {other.sum}'}
  log: {kind: tool, tool: note, arguments: {sum: '{order.FIELD}'}}
  join: {kind: join}
edges:
  - {from: entry, to: each}
  - {from: each, to: gate}
  - from: gate
    to: ask
    when:
      - {variable: order.FIELD, is: greater, value: 1}
      - {variable: order.stage, is: equal, value: OPTION}
      - {variable: order.tags, is: contains, value: OPTION}
      - {variable: other.stage, is: equal, value: paid}
  - {from: gate, to: log}
  - {from: ask, to: join}
  - {from: log, to: join}
scenarios:
  one:
    inputs: {orders: [{FIELD: 2, stage: OPTION}, {stage: new}], other: {sum: 1, stage: paid}}
    expect: {state: {orders: [{FIELD: 2, tags: [new, OPTION]}]}}";

fn orders(field: &str, option: &str) -> Workflow {
    read(&ORDERS.replace("FIELD", field).replace("OPTION", option))
}

/// Changes the text of the type of `orders`, as its form does.
fn retyped(workflow: &Workflow, from: &str, to: &str) -> Workflow {
    let json = serde_json::to_string(&workflow.state["orders"]).unwrap();
    assert!(json.contains(from), "{json}");
    let variable = serde_json::from_str(&json.replacen(from, to, 1)).unwrap();
    put_variable(workflow, "orders".into(), variable).applied_to(workflow)
}

#[test]
fn a_field_takes_its_uses_and_values_along() {
    let renamed = retyped(&orders("sum", "paid"), r#""sum":{"type""#, r#""total":{"type""#);
    assert_eq!(renamed, orders("total", "paid"));
    assert!(check(&renamed).budget.is_some());
}

#[test]
fn an_option_takes_its_conditions_and_values_along() {
    let options = [r#"["new","paid"]"#, r#"["new","settled"]"#];
    let stage = retyped(&orders("sum", "paid"), options[0], options[1]);
    let values: Vec<_> = stage.edges[2].when[1..].iter().map(|test| &test.value).collect();
    assert_eq!(values, ["settled", "paid", "paid"]);
    assert_eq!(retyped(&stage, options[0], options[1]), orders("sum", "settled"));
}

#[test]
fn other_changes_to_a_type_rename_nothing() {
    let workflow = orders("sum", "paid");
    for options in [r#"["paid","new"]"#, r#"["new"]"#, r#"["new","new"]"#, r#"["a","b"]"#] {
        let changed = retyped(&workflow, r#"["new","paid"]"#, options);
        assert_eq!((&changed.edges, &changed.scenarios), (&workflow.edges, &workflow.scenarios));
    }
}

#[test]
fn an_item_that_two_lists_share_follows_neither() {
    let other = "  again: {kind: fork, for_each: others, as: order}\nedges:";
    let yaml = ORDERS.replace("FIELD", "sum").replace("OPTION", "paid").replace("edges:", other);
    let renamed = retyped(&read(&yaml), r#""sum":{"type""#, r#""total":{"type""#);
    assert_eq!(renamed.nodes, read(&yaml).nodes);
}

#[test]
fn an_item_takes_along_the_uses_in_its_own_fork() {
    let forks = |first: &str, second: &str| {
        read(&format!(
            "loopwright: 1
state: {{list: {{type: array, input: true}}}}
nodes:
  entry: {{kind: entry}}
  one: {{kind: fork, for_each: list, as: {first}}}
  gate: {{kind: router, decided_by: rules}}
  a: {{kind: agent, prompt: '{{{first}}}'}}
  met: {{kind: join}}
  two: {{kind: fork, for_each: list, as: {second}}}
  b: {{kind: agent, prompt: '{{{second}}}'}}
  done: {{kind: join}}
edges: [{{from: entry, to: one}}, {{from: one, to: gate}}, {{from: gate, to: met}},
  {{from: gate, to: a, when: [{{variable: {first}, is: empty}}]}}, {{from: a, to: met}},
  {{from: met, to: two}}, {{from: two, to: b}}, {{from: b, to: done}}]"
        ))
    };
    for other in ["item", "entry"] {
        let before = forks("item", other);
        let after = rename_item(&before, &"one".into(), "city".into()).applied_to(&before);
        assert_eq!(after, forks("city", other));
    }
}

#[test]
fn a_cue_keeps_to_its_route_or_else_to_none() {
    let workflow = read(
        "loopwright: 1
nodes: {ask: {kind: router}, done: {kind: end}, other: {kind: end}}
edges: [{from: ask, to: done}, {from: ask, to: done}, {from: ask, to: done}]
scenarios: {all: {nodes: {ask: [{route: done}, {route: done_2}, {route: done_3}]}}}",
    );
    for (edit, expected) in [
        (Edit::SwapEdges(0, 1), ["done_2", "done", "done_3"]),
        (Edit::RemoveEdges(vec![0]), ["done_3", "done", "done_2"]),
        (Edit::PutEdge(1, Edge::new("ask", "other")), ["done", "other", "done_2"]),
        (Edit::PutEdge(0, Edge::new("other", "done")), ["done_3", "done", "done_2"]),
    ] {
        let cues = &edit.applied_to(&workflow).scenarios["all"].nodes["ask"];
        assert_eq!(*cues, expected.map(|name| NodeCue::Route(name.into())));
    }
}
