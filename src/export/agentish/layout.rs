//! `layout.json`: the workflow again, as Agentish's canvas library saves it. Importing a bundle
//! there reads this copy.

use serde_json::{Value, json};

use super::{Link, Plan};
use crate::{
    canvas::with_positions,
    model::{Kind, Object},
};

pub fn file(plan: &Plan, configs: &[Value], state: &Object) -> Value {
    let graph = plan.graph;
    let placed = with_positions(graph.workflow.clone());
    let id_of = |link: usize| link + 1;
    let node = |(order, (index, config)): (usize, (usize, &Value))| {
        let input = |(slot, &link): (usize, &usize)| {
            let name = if slot == 0 { "in".to_owned() } else { format!("in{}", slot + 1) };
            json!({ "name": name, "type": "flow", "link": id_of(link) })
        };
        let inputs: Value = plan.inputs[index].iter().enumerate().map(input).collect();
        let leaving: Value = plan.outputs[index].iter().map(|&link| id_of(link)).collect();
        let outputs = match graph.kind(index) {
            Kind::Worker => json!([]),
            Kind::Entry => json!([{ "name": "next", "type": "flow", "links": leaving }]),
            _ => json!([{ "name": "out", "type": "flow", "links": leaving }]),
        };
        json!({
            "id": plan.number(index),
            "type": plan.kind(index).2,
            "pos": placed.layout[graph.id(index)],
            "size": [220, 40 + 20 * graph.incoming(index).count().max(1)],
            "flags": {},
            "order": order,
            "mode": 0,
            "inputs": inputs,
            "outputs": outputs,
            "title": config["title"],
            "properties": config,
        })
    };
    let link = |(index, link): (usize, &Link)| {
        json!([id_of(index), plan.number(link.from), 0, plan.number(link.to), link.slot, "flow"])
    };
    json!({
        "last_node_id": graph.indices().len(),
        "last_link_id": plan.links.len(),
        "nodes": plan.nodes().zip(configs).enumerate().map(node).collect::<Value>(),
        "links": plan.links.iter().enumerate().map(link).collect::<Value>(),
        "groups": [],
        "config": { "state_schema": state },
    })
}
