//! Sorts a tool's reply into good, declined or broken before any model sees it.

use serde_json::Value;

use super::{
    ToolReply,
    values::{is_empty, start_of},
};
use crate::{
    compile::{WHITESPACE, is_blank, say},
    model::Object,
    types,
};

#[derive(Debug, PartialEq)]
pub(super) enum Sorted {
    Good(Value),
    Declined(String),
    /// `cause` is a fixed sentence, safe to show to a model.
    Broken {
        cause: String,
        retry_after: Option<f64>,
    },
    /// A tool that changes things got the call, and no answer came.
    Unknown {
        cause: String,
        message: String,
    },
}

impl Sorted {
    pub fn broken(sentence: &str) -> Self {
        Self::Broken { cause: say(sentence, &[]), retry_after: None }
    }

    pub fn problem(&self) -> Option<String> {
        match self {
            Self::Good(_) => None,
            Self::Declined(_) => Some("it declined".into()),
            Self::Broken { cause, .. } | Self::Unknown { cause, .. } => Some(cause.clone()),
        }
    }
}

pub(super) fn sort(reply: &ToolReply, returns: &Object) -> Sorted {
    let &ToolReply::Sent { ref body, status, is_error, retry_after } = reply else {
        return Sorted::broken("broken.raised");
    };
    let with_status = |key| say(key, &[("status", &status.to_string())]);
    match (status, body) {
        (200..300, _) if is_error => declined(body, say("declined.silent", &[])),
        (200..300, Value::String(text)) => sort_text(text, returns),
        (200..300, _) => sort_value(body, returns),
        (400..500, _) if !matches!(status, 408 | 429) => {
            declined(body, with_status("declined.status"))
        }
        _ => Sorted::Broken { cause: with_status("broken.status"), retry_after },
    }
}

fn sort_text(text: &str, returns: &Object) -> Sorted {
    let as_text = Value::from(text);
    let is_text_due = !returns.is_empty() && types::validate(returns, &as_text).is_ok();
    match serde_json::from_str::<Value>(text) {
        Err(_) if !is_text_due && is_html(text) => Sorted::broken("broken.html"),
        Err(_) if !is_text_due && starts_as_json(text) => Sorted::broken("broken.cut_off"),
        Err(_) => held_against(&as_text, returns),
        Ok(value) if returns.is_empty() && !value.is_object() && !value.is_array() => {
            Sorted::Good(as_text)
        }
        Ok(value) => match sort_value(&value, returns) {
            sorted if is_text_due && sorted == Sorted::broken("broken.shape") => {
                Sorted::Good(as_text)
            }
            sorted => sorted,
        },
    }
}

fn sort_value(value: &Value, returns: &Object) -> Sorted {
    let Value::Object(fields) = value else { return held_against(value, returns) };
    if value["ok"] == false || value["success"] == false {
        return declined(value, say("declined.silent", &[]));
    }
    if !is_nothing(&value["error"]) && types::properties(returns).all(|(name, _)| name != "error") {
        return Sorted::broken("broken.error_field");
    }
    let is_envelope =
        fields.len() == 3 && ["ok", "error", "value"].iter().all(|&key| fields.contains_key(key));
    held_against(if is_envelope { &value["value"] } else { value }, returns)
}

fn is_nothing(value: &Value) -> bool {
    is_empty(value) || value == false || value.as_f64() == Some(0.0)
}

fn held_against(value: &Value, returns: &Object) -> Sorted {
    match types::validate(returns, value) {
        Ok(()) => Sorted::Good(value.clone()),
        Err(_) => Sorted::broken("broken.shape"),
    }
}

fn is_html(text: &str) -> bool {
    let text = text.trim_start_matches(WHITESPACE);
    let start = start_of(text, 1000).unwrap_or(text).to_ascii_lowercase();
    let tags = ["<!doctype html", "<html", "<head>", "<body", "<h1"];
    start.starts_with('<') && tags.iter().any(|tag| start.contains(tag))
}

/// True of `{"a` and `[1, 2`, and not of `[INFO] ready`.
fn starts_as_json(text: &str) -> bool {
    let inside = text.trim_start_matches(|c| "[{".contains(c) || WHITESPACE.contains(&c));
    let is_numeric = |c| "0123456789+-.,eE".contains(c) || WHITESPACE.contains(&c);
    text.trim_start_matches(WHITESPACE).starts_with(['[', '{'])
        && (inside.starts_with('"') || inside.chars().all(is_numeric))
}

/// With what the tool had to say, or else with `silence`.
fn declined(body: &Value, silence: String) -> Sorted {
    let message = match body.as_str().map(|text| (text, serde_json::from_str(text))) {
        None => message_in(body),
        Some((_, Ok(value))) => message_in(&value),
        Some((text, Err(_))) if is_html(text) => String::new(),
        Some((text, Err(_))) => text.trim_matches(WHITESPACE).into(),
    };
    Sorted::Declined(if message.is_empty() { silence } else { message })
}

fn message_in(value: &Value) -> String {
    let mut parts: Vec<String> = match value {
        Value::String(text) if !is_blank(text) => return text.clone(),
        Value::Array(items) => items.iter().map(message_in).collect(),
        Value::Object(_) => ["message", "error", "errors", "detail", "reason", "msg"]
            .map(|key| message_in(&value[key]))
            .into(),
        _ => Vec::new(),
    };
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}
