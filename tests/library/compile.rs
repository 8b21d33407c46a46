//! What a checked workflow resolves.

use loopwright::{
    compile::{Action, Agent, Answer, Checked, compact, problem_with},
    format,
    model::{Workflow, sketch},
};
use serde_json::{Value, json};

fn checked(mut workflow: Workflow) -> Checked {
    for node in workflow.nodes.rows_mut().values_mut() {
        if node.kind.has("loop_mode") {
            std::sync::Arc::make_mut(node).loop_mode.get_or_insert_default();
        }
    }
    Checked::new(&workflow).expect("it has no errors")
}

fn agent<'a>(checked: &'a Checked, id: &str) -> &'a Agent {
    let Action::Agent(agent) = &checked.steps()[id].action else { panic!("{id} is no agent") };
    agent
}

#[test]
fn a_workflow_with_an_error_gives_its_report() {
    let report = Checked::new(&sketch("entry -> a; b -> end")).unwrap_err();
    assert_eq!(report.findings[0].rule.id, "unreachable-node");
}

#[test]
fn only_nodes_on_an_uncapped_cycle_have_a_visit_limit() {
    let checked = checked(sketch("entry -> a -> b -> r; r -2> a; r -> b; r -> end"));
    let limited = checked.steps().iter().filter(|(_, step)| step.max_visits == Some(25));
    assert_eq!(limited.map(|(id, _)| &**id).collect::<Vec<_>>(), ["b", "r"]);
}

#[test]
fn workers_and_routes_get_distinct_names() {
    let checked = checked(sketch(
        "entry -> a -> r; a -> w-x; a -> w_x; a -> w語; r -1> end; r -> end; r -> end_2",
    ));
    let offers: Vec<&str> = agent(&checked, "a").offers.iter().map(|it| &**it.name()).collect();
    assert_eq!(offers, ["w_x_2", "w_x", "w"]);
    let Action::Router(router) = &checked.steps()["r"].action else { panic!("r is no router") };
    let routes: Vec<&str> = router.routes.iter().map(|route| &*route.name).collect();
    assert_eq!(routes, ["end", "end_3", "end_2"]);
}

#[test]
fn only_one_plain_string_is_answered_in_text() {
    let answer = |variable: Value| {
        let file = json!({
            "loopwright": 1,
            "state": { "v": variable },
            "nodes": { "entry": { "kind": "entry" }, "a": { "kind": "agent", "writes": ["v"] } },
            "edges": [{ "from": "entry", "to": "a" }],
        });
        let checked = checked(format::read(file.to_string().as_bytes()).unwrap());
        match &agent(&checked, "a").answer {
            Answer::Text(_) => Value::Null,
            Answer::Json(form) => form.schema["properties"]["v"].clone(),
        }
    };
    assert_eq!(answer(json!({"type": "string", "description": "A"})), Value::Null);
    let choice = json!({"type": "string", "enum": ["a"]});
    assert_eq!(answer(choice.clone()), choice);
    let total = json!({"type": "number", "maximum": 5, "default": 1, "merge": "add"});
    assert_eq!(answer(total), json!({"type": "number"}));
}

#[test]
fn values_are_written_compactly() {
    let value = json!({"b": [2.0, -0.0, 1e-7, 1e21], "a": "é\n"});
    assert_eq!(compact(&value), r#"{"b":[2,0,0.0000001,1000000000000000000000],"a":"é\n"}"#);
}

#[test]
fn a_problem_names_its_place_and_never_the_value() {
    let schema = json!({"type": "object", "properties": {"rows": {"items": {"maximum": 1.0}}}});
    let problem = |value, name| problem_with(&value, schema.as_object().unwrap(), name);
    assert_eq!(problem(json!({"rows": [0, 42]}), "").unwrap(), "rows[1] must be at most 1");
    assert_eq!(problem(json!({"rows": [42]}), "v").unwrap(), "v.rows[0] must be at most 1");
    assert_eq!(problem(json!(42), "").unwrap(), "the value must be of type object");
    assert_eq!(problem(json!({}), ""), None);
}
