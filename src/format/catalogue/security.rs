//! An OpenAPI operation's credentials, as names to be read from the environment.

use serde_json::Value;

use super::inline::follow;
use crate::{
    format::Notes,
    model::{Http, fresh_name},
};

/// Meets the first of the operation's alternative requirements.
pub fn authorise(document: &Value, operation: &Value, http: &mut Http, notes: &mut Notes) {
    const MOST_SCHEMES: usize = 8;
    let requirement = &operation.get("security").unwrap_or(&document["security"])[0];
    for (name, _) in requirement.as_object().into_iter().flatten().take(MOST_SCHEMES) {
        let scheme = follow(document, &document["components"]["securitySchemes"][name]);
        let text = |key: &str| scheme[key].as_str().unwrap_or_default();
        // The prefix keeps a stranger's document from asking for a key that is already set.
        let variable = format!("API_{}", fresh_name(name, "key", |_| false).to_uppercase());
        let secret = format!("${{{variable}}}");
        let mut header =
            |name: &str, value: String| drop(http.headers.rows_mut().insert(name.into(), value));
        match (text("type"), text("in"), &*text("scheme").to_lowercase()) {
            ("apiKey", "header", _) => header(text("name"), secret),
            ("apiKey", "cookie", _) => header("Cookie", format!("{}={secret}", text("name"))),
            ("apiKey", "query", _) => add_to_query(http, text("name"), &secret),
            ("http", _, "basic") => header("Authorization", format!("Basic {secret}")),
            ("http", _, "bearer") | ("oauth2" | "openIdConnect", ..) => {
                header("Authorization", format!("Bearer {secret}"));
            }
            _ => {
                notes.about("Ways to sign in that are left out", format!("`{name}`"));
                continue;
            }
        }
        notes.about("Credentials come from the environment", format!("`{variable}`"));
    }
}

pub fn add_to_query(http: &mut Http, name: &str, value: &str) {
    let separator = if http.url.contains('?') { '&' } else { '?' };
    http.url += &format!("{separator}{name}={value}");
}
