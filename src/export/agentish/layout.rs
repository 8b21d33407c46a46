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
    let numbered = || plan.links.iter().zip(1..);
    let node = |(order, (index, config)): (usize, (usize, &Value))| {
        let input = |(link, id): (&Link, usize)| {
            let name =
                if link.slot == 0 { "in".to_owned() } else { format!("in{}", link.slot + 1) };
            json!({ "name": name, "type": "flow", "link": id })
        };
        let inputs: Value = numbered().filter(|(link, _)| link.to == index).map(input).collect();
        let leaving: Value =
            numbered().filter(|(link, _)| link.from == index).map(|it| it.1).collect();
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
    let link = |(link, id): (&Link, usize)| {
        json!([id, plan.number(link.from), 0, plan.number(link.to), link.slot, "flow"])
    };
    json!({
        "last_node_id": graph.indices().len(),
        "last_link_id": plan.links.len(),
        "nodes": plan.nodes().zip(configs).enumerate().map(node).collect::<Value>(),
        "links": numbered().map(link).collect::<Value>(),
        "groups": [],
        "config": { "state_schema": state },
    })
}
