//! The JSON Schema of the file format, for text editors and other tools.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::write::value_to_json;
use crate::model::{FORMAT_VERSION, Kind, MAX_NODES, Workflow};

/// The text of `public/workflow.schema.json`.
pub fn json_schema() -> String {
    // Draft 7 is the newest that editors' YAML support reads in full.
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Workflow>().to_value();
    schema["title"] = json!("Loopwright workflow");
    schema["properties"]["loopwright"]["const"] = json!(FORMAT_VERSION);
    schema["properties"]["nodes"]["maxProperties"] = json!(MAX_NODES);
    let node = &mut schema["definitions"]["Node"];
    node["description"] = json!("A step of the workflow. Its `kind` says which settings it has.");
    node["allOf"] = Kind::ALL.iter().map(|&kind| only_settings_of(kind, node)).collect();
    value_to_json(&schema)
}

fn only_settings_of(kind: Kind, node: &Value) -> Value {
    let keys = node["properties"].as_object().into_iter().flat_map(|settings| settings.keys());
    json!({
        "if": { "properties": { "kind": { "const": kind } } },
        "then": { "propertyNames": { "enum": keys.filter(|key| kind.has(key)).collect::<Vec<_>>() } },
    })
}
