//! What a model is told about the tools and workers that it can call.

use std::sync::Arc;

use serde_json::Value;

use super::{Offered, node_run::NodeRun, values::object};
use crate::{
    compile::{Checked, Offer, compact, say},
    model::Object,
};

pub(super) fn on_offer(run: &NodeRun, offers: &[Offer]) -> Arc<[Arc<Offered>]> {
    let mut known = run.desk.offered.borrow_mut();
    let describe = |offer: &Offer| {
        let described = known.entry(offer.name().clone());
        described.or_insert_with(|| Arc::new(offered(run.checked, offer))).clone()
    };
    offers.iter().map(describe).collect()
}

fn offered(checked: &Checked, offer: &Offer) -> Offered {
    let mut parameters = Object::new();
    parameters.insert("type".into(), "object".into());
    let description = match offer {
        Offer::Tool(name) => {
            let tool = &checked.workflow().tools[name];
            parameters.insert("properties".into(), Object::new().into());
            parameters.extend(tool.parameters.clone());
            &tool.description
        }
        Offer::Worker { id, .. } => {
            let task = Value::from(say("prompt.task", &[]));
            let task = object(&[("type", "string".into()), ("description", task)]);
            parameters.insert("properties".into(), object(&[("task", task)]));
            parameters.insert("required".into(), Value::Array(vec!["task".into()]));
            let node = &checked.steps()[id].node;
            if node.description.is_empty() { node.title_or(id) } else { &node.description }
        }
    };
    let name = offer.name().clone();
    let size = (name.len() + description.len() + compact(&parameters.clone().into()).len()) as u64;
    Offered { name, description: description.into(), parameters, size }
}
