//! Placeholders in prompts, warnings and arguments.
//!
//! `{name}`, `{name.field}` and `{{name}}` are placeholders. Every other brace is text, so pasted
//! JSON needs no escaping, and `\{name}` is the text `{name}`.

use std::ops::Range;

use super::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder<'a> {
    /// Its bytes in the template, braces included.
    pub span: Range<usize>,
    /// What stands between the braces: `ticket.priority`.
    pub path: &'a str,
}

impl<'a> Placeholder<'a> {
    pub fn variable(&self) -> &'a str {
        root(self.path)
    }
}

/// The variable that a dotted path starts from.
pub fn root(path: &str) -> &str {
    &path[..path.bytes().position(|byte| byte == b'.').unwrap_or(path.len())]
}

/// A path's variable, and the fields after it.
pub fn split(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

pub fn is_identifier_char(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_numeric()) && text.chars().all(is_identifier_char)
}

pub fn placeholders(template: &str) -> impl Iterator<Item = Placeholder<'_>> {
    candidates(template).filter(|found| !is_escaped(template, found))
}

/// Fills each placeholder once. What `value_of` returns is never expanded again.
pub fn render(template: &str, mut value_of: impl FnMut(&str) -> String) -> String {
    let mut rendered = String::with_capacity(template.len());
    let mut copied = 0;
    for found in candidates(template) {
        if is_escaped(template, &found) {
            rendered += &template[copied..found.span.start - 1];
            copied = found.span.start;
        } else {
            rendered += &template[copied..found.span.start];
            rendered += &value_of(found.path);
            copied = found.span.end;
        }
    }
    rendered + &template[copied..]
}

/// The template with each placeholder pointing at the variable that `replace` gives for it, if any.
pub fn rename(template: &str, mut replace: impl FnMut(&str) -> Option<Name>) -> String {
    let mut renamed = String::with_capacity(template.len());
    let mut copied = 0;
    for found in placeholders(template) {
        let Some(path) = rename_path(found.path, &mut replace) else { continue };
        let start = found.span.start + (found.span.len() - found.path.len()) / 2;
        renamed += &template[copied..start];
        renamed += &path;
        copied = start + found.path.len();
    }
    renamed + &template[copied..]
}

/// The path with its start replaced. `replace` is offered the variable, then each longer start.
pub fn rename_path(path: &str, mut replace: impl FnMut(&str) -> Option<Name>) -> Option<String> {
    let mut ends = path.match_indices('.').map(|(dot, _)| dot).chain([path.len()]);
    ends.find_map(|end| Some([&replace(&path[..end])?, &path[end..]].concat()))
}

/// The path so far, if `text` ends inside what may become a placeholder.
pub fn unfinished(text: &str) -> Option<&str> {
    let (before, path) = text.rsplit_once('{')?;
    let is_path = path.chars().all(|c| c == '.' || is_identifier_char(c));
    (is_path && !before.ends_with('\\') && !path.starts_with(char::is_numeric)).then_some(path)
}

fn is_escaped(template: &str, found: &Placeholder) -> bool {
    template[..found.span.start].ends_with('\\')
}

/// Everything shaped like a placeholder, escaped or not.
pub fn candidates(template: &str) -> impl Iterator<Item = Placeholder<'_>> {
    memchr::memchr_iter(b'{', template.as_bytes()).filter_map(|open| {
        let inside = &template[open + 1..];
        let (path, after) = inside.split_at(inside.find(|c| c != '.' && !is_identifier_char(c))?);
        let is_doubled = template[..open].ends_with('{') && after.starts_with("}}");
        let extra = usize::from(is_doubled);
        (after.starts_with('}') && path.split('.').all(is_identifier))
            .then(|| Placeholder { span: open - extra..open + path.len() + 2 + extra, path })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shout(template: &str) -> String {
        render(template, str::to_uppercase)
    }

    #[test]
    fn fills_single_double_and_dotted_placeholders() {
        assert_eq!(shout("{a} {{b}} {c.d}{größe}"), "A B C.DGRÖSSE");
    }

    #[test]
    fn leaves_every_other_brace_alone() {
        for text in [r#"{"a": {"b": 1}}"#, "{ a }", "{}", "{1a}", "{a.}", "{a", "}{", r"\{ a"] {
            assert_eq!(shout(text), text);
        }
        assert_eq!(shout(r#"{"a": {a}}"#), r#"{"a": A}"#);
    }

    #[test]
    fn a_backslash_makes_a_placeholder_text() {
        assert_eq!(shout(r"\{a} \{{b}} {c}"), "{a} {{b}} C");
    }

    #[test]
    fn values_are_not_expanded_again() {
        assert_eq!(render("{a}", |_| "{a}".into()), "{a}");
    }

    #[test]
    fn renaming_spares_similar_names_fields_and_text() {
        let renamed =
            rename(r"{a} {{a.x}} {ab} {b.a} \{a} a", |name| (name == "a").then(|| "new".into()));
        assert_eq!(renamed, r"{new} {{new.x}} {ab} {b.a} \{a} a");
    }
}
