//! Mending a condition whose value is right but of the wrong type.

use serde_json::{Number, Value};

use crate::{
    analysis::Graph,
    model::Condition,
    rules::{Fix, repair},
    types::Operand,
};

/// The fix for one of an edge's conditions, if its value converts to one that fits.
pub fn fix(graph: &Graph, edge: usize, position: usize, operand: Operand) -> Option<Fix> {
    let condition = &graph.workflow.edges[edge].when[position];
    let (value, label) = converted(&condition.value)?;
    let mended = Condition { value, ..condition.clone() };
    operand.check(&mended).ok()?;
    let edit = repair::change_edge(graph, edge, |edge| edge.when[position] = mended);
    // Reading a number loses its spelling: `3.10` and `02134` come back as "3.1" and "2134".
    Some(if condition.value.is_number() { Fix::offer(label, edit) } else { Fix::safe(label, edit) })
}

fn converted(value: &Value) -> Option<(Value, String)> {
    match value {
        Value::String(text) => match &*text.to_ascii_lowercase() {
            "yes" | "true" => Some((true.into(), "Compare with the value yes".into())),
            "no" | "false" => Some((false.into(), "Compare with the value no".into())),
            text => {
                let digits = plain(text)?;
                // Whatever reads back otherwise was rounded.
                let number = digits.parse::<Number>().ok().filter(|it| it.to_string() == digits)?;
                Some((number.into(), format!("Compare with the number {digits}")))
            }
        },
        Value::Number(number) => {
            let text = number.to_string();
            let digits = plain(&text)?;
            Some((digits.into(), format!("Compare with the text “{digits}”")))
        }
        _ => None,
    }
}

/// A decimal without the zeros that end its fraction.
fn plain(text: &str) -> Option<&str> {
    let digits = match text.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|it| it == b'0') => whole,
        Some(_) => text.trim_end_matches('0'),
        None => text,
    };
    (!text.contains('e')).then_some(digits)
}
