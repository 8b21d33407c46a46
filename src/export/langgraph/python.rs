//! Python expressions, laid out as `ruff format` would. A user's text enters only through `quoted`.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::{
    compile::{Part, Text, compact},
    model::Object,
};

const LINE: usize = 100;
const INDENT: usize = 4;

#[derive(Clone)]
pub(super) enum Py {
    /// Source that the exporter wrote itself.
    Code(String),
    Str(String),
    /// Items between brackets, each after a label such as `name=` or `"key": `.
    Group {
        open: String,
        items: Vec<(String, Py)>,
        close: char,
    },
}

impl Py {
    pub fn code(source: impl ToString) -> Self {
        Self::Code(source.to_string())
    }

    pub fn text(text: &str) -> Self {
        Self::Str(text.into())
    }

    /// A template in the syntax of `str.format`.
    pub fn template(text: &Text) -> Self {
        let part = |part: &Part| match part {
            Part::Literal(text) => text.replace('{', "{{").replace('}', "}}"),
            Part::Value(path) => format!("{{{path}}}"),
        };
        Self::Str(text.0.iter().map(part).collect())
    }

    pub fn json(value: &Value) -> Self {
        match value {
            Value::Null => Self::code("None"),
            Value::Bool(flag) => Self::flag(*flag),
            Value::Number(_) => Self::Code(compact(value)),
            Value::String(text) => Self::text(text),
            Value::Array(items) => Self::list(items.iter().map(Self::json)),
            Value::Object(object) => Self::object(object),
        }
    }

    pub fn flag(flag: bool) -> Self {
        Self::code(if flag { "True" } else { "False" })
    }

    pub fn object(object: &Object) -> Self {
        Self::dict(object.iter().map(|(key, value)| (key.as_str(), Self::json(value))))
    }

    pub fn texts(texts: &[impl AsRef<str>]) -> Self {
        Self::list(texts.iter().map(|text| Self::text(text.as_ref())))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        items.into_iter().fold(Self::group("[", ']'), Self::arg)
    }

    pub fn dict<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let add = |dict: Self, (key, value)| dict.entry(&quoted(key), value);
        entries.into_iter().fold(Self::group("{", '}'), add)
    }

    pub fn call(function: &str) -> Self {
        Self::group(&format!("{function}("), ')')
    }

    pub fn group(open: &str, close: char) -> Self {
        Self::Group { open: open.into(), items: Vec::new(), close }
    }

    pub fn arg(self, value: Self) -> Self {
        self.item(String::new(), value)
    }

    /// `key` is source code.
    pub fn entry(self, key: &str, value: Self) -> Self {
        self.item(format!("{key}: "), value)
    }

    pub fn kwarg(self, name: &str, value: Self) -> Self {
        self.item(format!("{name}="), value)
    }

    /// A keyword argument that is left out when it is absent, empty or false.
    pub fn optional(self, name: &str, value: impl Into<Option<Self>>) -> Self {
        match value.into() {
            None => self,
            Some(Self::Code(source)) if source == "False" => self,
            Some(Self::Str(text)) if text.is_empty() => self,
            Some(Self::Group { items, .. }) if items.is_empty() => self,
            Some(value) => self.kwarg(name, value),
        }
    }

    fn item(mut self, label: String, value: Self) -> Self {
        if let Self::Group { items, .. } = &mut self {
            items.push((label, value));
        }
        self
    }

    /// Whole lines at this indent, starting with `lead`.
    pub fn statement(&self, indent: usize, lead: &str) -> String {
        let mut source = String::new();
        self.write(&mut source, indent, lead, "");
        source
    }

    fn write(&self, source: &mut String, indent: usize, lead: &str, tail: &str) {
        let margin = " ".repeat(indent);
        let flat = format!("{margin}{lead}{}{tail}", self.flat());
        let is_too_wide = flat.width() > LINE;
        match self {
            Self::Group { open, items, close } if is_too_wide && !items.is_empty() => {
                *source += &format!("{margin}{lead}{open}\n");
                for (label, item) in items {
                    item.write(source, indent + INDENT, label, ",");
                }
                *source += &format!("{margin}{close}{tail}\n");
            }
            Self::Str(text) if is_too_wide && !lead.is_empty() => {
                *source += &format!("{margin}{lead}(\n");
                for piece in wrapped(text, LINE.saturating_sub(indent + INDENT + 2)) {
                    *source += &format!("{margin}    {}\n", quoted(piece));
                }
                *source += &format!("{margin}){tail}\n");
            }
            _ => *source += &(flat + "\n"),
        }
    }

    pub fn flat(&self) -> String {
        match self {
            Self::Code(source) => source.clone(),
            Self::Str(text) => quoted(text),
            Self::Group { open, items, close } => {
                let items: Vec<_> =
                    items.iter().map(|(label, it)| label.clone() + &it.flat()).collect();
                format!("{open}{}{close}", items.join(", "))
            }
        }
    }
}

/// A string literal that means exactly `text`, and hides nothing from a reader.
fn quoted(text: &str) -> String {
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    let mut literal = String::from(quote);
    for c in text.chars() {
        match c {
            '"' | '\'' if c != quote => literal.push(c),
            '"' | '\'' | '\\' | '\n' | '\r' | '\t' => literal.extend(c.escape_default()),
            _ if c.is_alphanumeric() || c.escape_debug().len() == 1 => literal.push(c),
            ..='\u{ffff}' => literal += &format!("\\u{:04x}", u32::from(c)),
            _ => literal += &format!("\\U{:08x}", u32::from(c)),
        }
    }
    literal.push(quote);
    literal
}

/// Pieces that end after a line break, or after the last space that fits.
fn wrapped(text: &str, room: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let (mut start, mut end, mut width) = (0, 0, 0);
    for word in text.split_inclusive([' ', '\n']) {
        let word_width = quoted(word).width().saturating_sub(2);
        let follows_a_break = text[..end].ends_with('\n') && word != "\n";
        if end > start && (width + word_width > room || follows_a_break) {
            pieces.push(&text[start..end]);
            (start, width) = (end, 0);
        }
        end += word.len();
        width += word_width;
    }
    pieces.push(&text[start..]);
    pieces
}

/// `from module import …`, or nothing if there are no names. They must be given in order.
pub(super) fn import<'a>(module: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match format!("from {module} import {}\n", names.join(", ")) {
        _ if names.is_empty() => String::new(),
        line if line.trim_end().len() <= LINE => line,
        _ => format!("from {module} import (\n    {},\n)\n", names.join(",\n    ")),
    }
}

/// The names whose condition holds.
pub(super) fn those<'a>(names: &'a [(&'a str, bool)]) -> impl Iterator<Item = &'a str> {
    names.iter().filter_map(|&(name, is_used)| is_used.then_some(name))
}
