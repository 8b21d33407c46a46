//! An OpenAPI 3 document: one tool for each operation.

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Shelf,
    inline::{Inliner, follow},
    security::{add_to_query, authorise},
};
use crate::{
    format::{MAX_FILE_BYTES, Notes, ReadError, tree::Document},
    model::{Http, Method, Object, Tool, fresh_name, template},
    types::{self, Kinds},
};

/// A larger schema would crowd out the rest of a model's prompt.
const LARGEST_SCHEMA: usize = 32_000;
const MOST_PARAMETERS: usize = 200;

pub fn read(document: &Document, shelf: &mut Shelf) -> Result<(), ReadError> {
    let document: &Value = &document.read()?;
    if document.get("openapi").is_none() {
        return Err(ReadError::new("this is Swagger 2; convert it to OpenAPI 3 first"));
    }
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().into_iter().flatten() {
        for (key, operation) in item.as_object().into_iter().flatten() {
            if let Some(method) = Method::named(key) {
                operations.push(Operation { document, path, item, key, method, operation });
            } else if matches!(key.as_str(), "head" | "options" | "trace" | "$ref") {
                shelf.notes.about(UNCALLABLE, format!("`{key} {path}`"));
            }
        }
    }
    let room = LARGEST_SCHEMA.min(MAX_FILE_BYTES / 8 / operations.len().max(1));
    for operation in operations {
        let name = operation.name();
        match operation.tool(&name, room, &mut shelf.notes) {
            Some(tool) => shelf.put(&name, tool)?,
            None => shelf.notes.about(UNCALLABLE, format!("`{name}`")),
        }
    }
    Ok(())
}

const UNCALLABLE: &str = "Left out, as a tool can only GET, DELETE, or send a JSON object";

struct Operation<'a> {
    document: &'a Value,
    path: &'a str,
    /// What the operations on the path share.
    item: &'a Value,
    key: &'a str,
    method: Method,
    operation: &'a Value,
}

/// A name, a schema, and whether it is required.
type Argument = (String, Value, bool);

impl<'a> Operation<'a> {
    fn name(&self) -> String {
        let made_up =
            || fresh_name(&format!("{} {}", self.key, self.path), "", |_| false).to_string();
        let id = self.operation["operationId"].as_str().filter(|id| !id.trim().is_empty());
        id.map_or_else(made_up, str::to_owned)
    }

    fn tool(&self, name: &str, room: usize, notes: &mut Notes) -> Option<Tool> {
        let [mut request, mut reply] =
            ["readOnly", "writeOnly"].map(|absent| Inliner::new(self.document, room, absent));
        let mut http =
            Http { method: self.method, url: self.server(notes) + self.path, ..Http::default() };
        let fields = self.body(&mut request)?;
        let mut arguments = self.parameters(name, &mut http, &mut request, notes);
        for field in fields {
            if arguments.iter().take(MOST_PARAMETERS).any(|argument| argument.0 == field.0) {
                notes.about(
                    "Body fields left out, as a parameter has the name",
                    format!("`{name}.{}`", field.0),
                );
            } else {
                arguments.push(field);
            }
        }
        authorise(self.document, self.operation, &mut http, notes);
        let returns = self.reply().map_or_default(|schema| reply.schema(schema));
        if request.is_cut || reply.is_cut {
            let sentence = "Parts of a schema that are too large, hold themselves or lie in another file allow any value";
            notes.about(sentence, format!("`{name}`"));
        }
        let words = ["summary", "description"].map(|key| self.operation[key].as_str());
        Some(Tool {
            description: words
                .into_iter()
                .flatten()
                .map(str::trim)
                .collect::<Vec<_>>()
                .join("\n\n"),
            effect: self.method.usual_effect(),
            http: Some(http),
            parameters: types::record(arguments),
            returns,
            ..Tool::default()
        })
    }

    fn server(&self, notes: &mut Notes) -> String {
        let servers =
            [self.operation, self.item, self.document].map(|owner| owner["servers"].get(0));
        let server = servers.into_iter().flatten().next().unwrap_or(&Value::Null);
        let default =
            |name: &str| server["variables"][name]["default"].as_str().unwrap_or_default();
        let url = template::render(server["url"].as_str().unwrap_or_default(), |name| {
            default(name).chars().take(LARGEST_SCHEMA / 100).collect()
        });
        let url = url.trim_end_matches('/');
        if url.contains("://") {
            return url.to_owned();
        }
        notes.say("The document names no host, so that comes from `API_URL` in the environment");
        format!("${{API_URL}}{url}")
    }

    /// Arguments that the address does not take go in the body if there is one, else the query.
    fn parameters(
        &self,
        tool: &str,
        http: &mut Http,
        inliner: &mut Inliner<'a>,
        notes: &mut Notes,
    ) -> Vec<Argument> {
        let lists = [self.item, self.operation].map(|owner| owner["parameters"].as_array());
        let all = lists
            .into_iter()
            .flatten()
            .flatten()
            .take(MOST_PARAMETERS)
            .map(|it| follow(self.document, it));
        // An operation's own parameter replaces the path's.
        let by_name: IndexMap<_, _> =
            all.map(|it| ((it["name"].as_str(), it["in"].as_str()), it)).collect();
        let mut arguments = Vec::new();
        for ((given, place), parameter) in by_name {
            let given = given.unwrap_or("?");
            let is_required = parameter["required"] == true || place == Some("path");
            let name = if template::is_identifier(given) {
                given.into()
            } else {
                fresh_name(given, "argument", |_| false)
            };
            let placeholder = format!("{{{name}}}");
            let name = match place {
                Some("query") if !self.method.has_body() => given,
                Some("query") if is_required => {
                    add_to_query(http, given, &placeholder);
                    &name
                }
                Some("path") => {
                    http.url = http.url.replace(&format!("{{{given}}}"), &placeholder);
                    &name
                }
                _ => {
                    let sentence = "Parameters left out, as they are headers, cookies, or optional beside a body";
                    notes.about(sentence, format!("`{tool}.{given}`"));
                    continue;
                }
            };
            let mut schema = inliner.schema(&parameter["schema"]);
            let description = parameter.get("description").and_then(|it| inliner.copy(it));
            schema.extend(description.map(|text| ("description".to_owned(), text)));
            arguments.push((name.to_owned(), schema.into(), is_required));
        }
        arguments
    }

    /// The fields of the request's body, or `None` if it is one that a tool cannot send.
    fn body(&self, inliner: &mut Inliner<'a>) -> Option<Vec<Argument>> {
        let Some(body) = self.operation.get("requestBody") else { return Some(Vec::new()) };
        let schema = inliner.schema(self.json_schema(body).filter(|_| self.method.has_body())?);
        let required: foldhash::HashSet<&str> = types::required(&schema).collect();
        let sent =
            types::properties(&schema).filter(|(_, it)| it.get("readOnly") != Some(&true.into()));
        let argument = |(name, field): (&str, &Object)| {
            (name.into(), field.clone().into(), required.contains(name))
        };
        Kinds::of(&schema).overlaps(Kinds::RECORD).then(|| sent.map(argument).collect())
    }

    /// The schema of a good reply, if every successful status has the same one.
    fn reply(&self) -> Option<&'a Value> {
        let good = self.operation["responses"]
            .as_object()?
            .iter()
            .filter(|(status, _)| status.starts_with('2'));
        let mut schemas = good.map(|(_, response)| self.json_schema(response));
        let first = schemas.next()?;
        first.filter(|_| schemas.all(|other| other == first))
    }

    fn json_schema(&self, message: &'a Value) -> Option<&'a Value> {
        let mut content = follow(self.document, message)["content"].as_object()?.iter();
        let (_, media) = content.find(|(media, _)| media.contains("json") || *media == "*/*")?;
        Some(&media["schema"])
    }
}
