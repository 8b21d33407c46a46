//! Python expressions, laid out as `ruff format` would.

use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::literal::{quote, wrapped};
use crate::{
    compile::{compact, render},
    model::{Name, Object, template},
};

const LINE: usize = 100;
const INDENT: usize = 4;

pub(super) enum Py {
    /// Source that the exporter wrote itself.
    Code(String),
    Str(String),
    Group(Group),
}

/// Items between brackets, each after a label such as `name=` or `"key": `.
pub(super) struct Group {
    open: String,
    items: Vec<(String, Py)>,
    close: char,
}

impl Py {
    pub fn code(source: &str) -> Self {
        Self::Code(source.into())
    }

    pub fn text(text: &str) -> Self {
        Self::Str(text.into())
    }

    /// A template in the syntax of `str.format`.
    pub fn template(source: &str) -> Self {
        let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
        for found in template::placeholders(source) {
            add_literal(&mut text, &source[copied..found.span.start]);
            text.extend(["{", found.path, "}"]);
            copied = found.span.end;
        }
        add_literal(&mut text, &source[copied..]);
        Self::Str(text)
    }

    /// What the workflow's file has for a setting.
    pub fn setting(value: &impl Serialize) -> Self {
        Self::json(&serde_json::to_value(value).expect("a setting is plain data"))
    }

    pub fn json(value: &Value) -> Self {
        match value {
            Value::Null => Self::code("None"),
            Value::Bool(flag) => Self::flag(*flag),
            Value::Number(_) => Self::Code(compact(value)),
            Value::String(text) => Self::text(text),
            Value::Array(items) => Group::list().values(items).end(),
            Value::Object(object) => Self::object(object),
        }
    }

    pub fn flag(flag: bool) -> Self {
        Self::code(if flag { "True" } else { "False" })
    }

    pub fn object(object: &Object) -> Self {
        let mut dict = Group::dict();
        object.iter().for_each(|(key, value)| _ = dict.entry(key, Self::json(value)));
        dict.end()
    }

    pub fn names(names: &[Name]) -> Self {
        let mut list = Group::list();
        names.iter().for_each(|name| _ = list.arg(Self::text(name)));
        list.end()
    }

    /// Appends whole lines at this indent, starting with `lead`.
    fn write(&self, source: &mut String, indent: usize, lead: &str, tail: &str) {
        add_margin(source, indent);
        *source += lead;
        let (line_start, start) = (source.len() - lead.len() - indent, source.len());
        let can_break = match self {
            Self::Code(_) => false,
            Self::Str(_) => !lead.is_empty(),
            Self::Group(group) => !group.items.is_empty(),
        };
        self.write_flat(source, if can_break { line_start } else { usize::MAX });
        *source += tail;
        if can_break && is_too_wide(&source[line_start..]) {
            source.truncate(start);
            self.write_broken(source, indent);
            *source += tail;
        }
        source.push('\n');
    }

    fn write_broken(&self, source: &mut String, indent: usize) {
        match self {
            Self::Code(code) => *source += code,
            Self::Str(text) => {
                *source += "(\n";
                for piece in wrapped(text, LINE.saturating_sub(indent + INDENT + 2)) {
                    add_margin(source, indent + INDENT);
                    quote(piece, source);
                    source.push('\n');
                }
                add_margin(source, indent);
                source.push(')');
            }
            Self::Group(Group { open, items, close }) => {
                source.extend([open, "\n"]);
                for (label, item) in items {
                    item.write(source, indent + INDENT, label, ",");
                }
                add_margin(source, indent);
                source.push(*close);
            }
        }
    }

    /// Gives up once the line that starts at this byte, if any does, is too wide.
    fn write_flat(&self, source: &mut String, line_start: usize) {
        match self {
            Self::Code(code) => *source += code,
            Self::Str(text) => quote(text, source),
            Self::Group(Group { open, items, close }) => {
                *source += open;
                for (index, (label, item)) in items.iter().enumerate() {
                    if source.get(line_start..).is_some_and(is_too_wide) {
                        return;
                    }
                    source.extend([if index == 0 { "" } else { ", " }, label]);
                    item.write_flat(source, line_start);
                }
                source.push(*close);
            }
        }
    }

    pub fn flat(&self) -> String {
        let mut source = String::new();
        self.write_flat(&mut source, usize::MAX);
        source
    }
}

impl Group {
    pub fn new(open: &str, close: char) -> Self {
        Self { open: open.into(), items: Vec::new(), close }
    }

    pub fn call(function: &str) -> Self {
        Self { open: [function, "("].concat(), items: Vec::new(), close: ')' }
    }

    pub fn list() -> Self {
        Self::new("[", ']')
    }

    pub fn dict() -> Self {
        Self::new("{", '}')
    }

    /// `label` is source code.
    pub fn item(&mut self, label: String, value: Py) -> &mut Self {
        self.items.push((label, value));
        self
    }

    pub fn arg(&mut self, value: Py) -> &mut Self {
        self.item(String::new(), value)
    }

    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        values.iter().fold(self, |group, value| group.arg(Py::json(value)))
    }

    pub fn entry(&mut self, key: &str, value: Py) -> &mut Self {
        let mut label = String::with_capacity(key.len() + 4);
        quote(key, &mut label);
        self.item(label + ": ", value)
    }

    pub fn kwarg(&mut self, name: &str, value: Py) -> &mut Self {
        self.item([name, "="].concat(), value)
    }

    /// A keyword argument that is left out when it is empty or false.
    pub fn optional(&mut self, name: &str, value: Py) -> &mut Self {
        match &value {
            Py::Code(source) if source == "False" => self,
            Py::Str(text) if text.is_empty() => self,
            Py::Group(group) if group.items.is_empty() => self,
            _ => self.kwarg(name, value),
        }
    }

    /// Left out when it is empty.
    pub fn text(&mut self, name: &str, text: &str) -> &mut Self {
        self.optional(name, Py::text(text))
    }

    pub fn code(&mut self, name: &str, source: &str) -> &mut Self {
        self.kwarg(name, Py::code(source))
    }

    /// Left out when it is absent.
    pub fn count(&mut self, name: &str, count: Option<u64>) -> &mut Self {
        let Some(count) = count else { return self };
        self.kwarg(name, Py::Code(count.to_string()))
    }

    /// Left out when it is absent.
    pub fn number(&mut self, name: &str, number: Option<f64>) -> &mut Self {
        let Some(number) = number else { return self };
        self.kwarg(name, Py::Code(number.to_string()))
    }

    /// The finished expression. The builder is left empty.
    pub fn end(&mut self) -> Py {
        Py::Group(std::mem::replace(self, Self::new("", self.close)))
    }

    /// Ends the expression, and appends it as whole lines at this indent, starting with `lead`.
    pub fn write(&mut self, source: &mut String, indent: usize, lead: &str) {
        self.end().write(source, indent, lead, "");
    }
}

fn is_too_wide(line: &str) -> bool {
    line.len() > LINE && (line.is_ascii() || line.width() > LINE)
}

fn add_margin(source: &mut String, indent: usize) {
    source.extend(std::iter::repeat_n("    ", indent / INDENT));
}

/// Appends what stands between placeholders, unescaped and with its braces doubled.
fn add_literal(text: &mut String, literal: &str) {
    if literal.contains('{') || literal.contains('}') {
        *text += &render(literal, &|_| String::new()).replace('{', "{{").replace('}', "}}");
    } else {
        *text += literal;
    }
}

/// `from module import …`, or nothing if there are no names. They must be given in order.
pub(super) fn import(module: &str, names: &[&str]) -> String {
    match format!("from {module} import {}\n", names.join(", ")) {
        _ if names.is_empty() => String::new(),
        line if line.trim_end().len() <= LINE => line,
        _ => format!("from {module} import (\n    {},\n)\n", names.join(",\n    ")),
    }
}

/// The names whose condition holds.
pub(super) fn those<'a>(names: &[(&'a str, bool)]) -> Vec<&'a str> {
    names.iter().filter_map(|&(name, is_used)| is_used.then_some(name)).collect()
}
