//! Undo, redo and renaming, on generated workflows.

use loopwright::{
    edit::{Burst, Edit, History, put_tool},
    format::to_json,
    model::{
        Decimal, Edge, Kind, Name, Namespace, Node, Note, Position, RunLimits, Whole, Workflow,
    },
    rehearse::Dice,
    rules::check,
};

use crate::rules::generate;

fn any_edit(dice: &mut Dice, workflow: &Workflow) -> Edit {
    let names = workflow.nodes.keys().chain(workflow.state.keys()).chain(workflow.tools.keys());
    let names: Vec<Name> = names.cloned().chain(["new".into(), "quick".into()]).collect();
    let [a, b] = [(); 2].map(|()| dice.pick(&names).clone());
    let [i, j] = [(); 2].map(|()| dice.index(workflow.edges.len() + 1));
    let namespace = *dice.pick(&[Namespace::Variable, Namespace::Tool, Namespace::Model]);
    match dice.roll(20) {
        0 => Edit::SetName(a.to_string()),
        1 => Edit::SetDescription(a.to_string()),
        2 => Edit::SetLimits(RunLimits { max_visits: Whole(i as i64), ..RunLimits::default() }),
        3 => Edit::put_node(a, Node::new(*dice.pick(&Kind::ALL), &*b)),
        4 => Edit::RemoveNodes(vec![a, b]),
        5 => Edit::RenameNode { from: a, to: b },
        6 => Edit::Move(vec![(a, Position(Decimal(i as f64), Decimal(j as f64)))]),
        7 => Edit::AddEdge(Edge::new(a, b)),
        8 => Edit::PutEdge(i, Edge::new(a, b)),
        9 => Edit::RemoveEdges(vec![i, j]),
        10 => Edit::SwapEdges(i, j),
        11 => Edit::PutNote(a, Note::default()),
        12 => Edit::RemoveNotes(vec![a]),
        13 => Edit::PutVariable(a, Default::default()),
        14 => Edit::PutTool(a, Default::default()),
        15 => Edit::PutModel(a, Default::default()),
        16 => Edit::Remove(namespace, a),
        17 => Edit::Rename { namespace, from: a, to: b },
        18 => Edit::Replace(Box::new(generate::anything(dice))),
        _ => Edit::All(vec![any_edit(dice, workflow), any_edit(dice, workflow)]),
    }
}

#[test]
fn undoing_everything_restores_the_start_and_redoing_the_end() {
    for seed in 0..300 {
        let dice = &mut Dice(seed);
        let mut history = History::new(generate::anything(dice));
        // As text, since a snapshot that was changed in place would still equal itself.
        let start = to_json(history.present());
        for _ in 0..30 {
            let burst = dice.one_in(2).then(|| Burst(dice.roll(2)));
            history.apply(any_edit(dice, history.present()), burst).unwrap();
            if dice.one_in(6) {
                history.undo();
            }
        }
        history.apply(Edit::SetName("Last".into()), None).unwrap();
        let end = to_json(history.present());
        while history.can_undo() {
            history.undo();
        }
        assert_eq!(to_json(history.present()), start, "seed {seed}");
        while history.can_redo() {
            history.redo();
        }
        assert_eq!(to_json(history.present()), end, "seed {seed}");
    }
}

#[test]
fn renaming_keeps_the_findings_and_can_be_reversed() {
    let findings = |workflow: &Workflow| -> Vec<_> {
        // A misspelt name excuses the variable that it resembles, until that is renamed.
        let all = check(workflow).findings.into_iter().filter(|it| it.rule.id != "unused-variable");
        all.map(|it| (it.rule.id, it.nodes, it.places.len())).collect()
    };
    for seed in 0..300 {
        let workflow = generate::anything(&mut Dice(seed));
        for (namespace, name) in [
            (Namespace::Variable, "alpha"),
            (Namespace::Tool, "search"),
            (Namespace::Model, "quick"),
        ] {
            let rename =
                |from: &str, to: &str| Edit::Rename { namespace, from: from.into(), to: to.into() };
            let renamed = rename(name, "fresh").applied_to(&workflow);
            assert!(!to_json(&renamed).contains(name), "seed {seed}: {name}");
            assert_eq!(findings(&renamed), findings(&workflow), "seed {seed}: {name}");
            assert_eq!(rename("fresh", name).applied_to(&renamed), workflow, "seed {seed}: {name}");
        }
    }
}

#[test]
fn an_address_follows_a_parameter_that_is_retyped_letter_by_letter() {
    let file = "loopwright: 1\nnodes:\ntools: { t: { http: { url: 'https://a.example/{id}' } } }";
    let mut workflow = loopwright::format::read(file.as_bytes()).unwrap();
    for name in ["id", "i", "", "k", "key"] {
        let mut tool = workflow.tools["t"].as_ref().clone();
        tool.parameters.insert("properties".into(), serde_json::json!({ name: {} }));
        workflow = put_tool(&workflow, "t".into(), tool.into()).applied_to(&workflow);
    }
    assert_eq!(workflow.tools["t"].http.as_ref().unwrap().url, "https://a.example/{key}");
}

#[test]
fn renaming_the_default_model_gives_none_to_a_router_that_asks_none() {
    let workflow = crate::rules::read(
        "models: {default: {}}\nnodes: {a: {kind: agent}, r: {kind: router, decided_by: person}}",
    );
    let rename =
        Edit::Rename { namespace: Namespace::Model, from: "default".into(), to: "big".into() };
    let nodes = rename.applied_to(&workflow).nodes;
    assert_eq!(["a", "r"].map(|id| &*nodes[id].model.0), ["big", "default"]);
}
