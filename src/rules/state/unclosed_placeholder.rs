use std::{cell::OnceCell, ops::Range};

use crate::{
    analysis::{Facts, NodeIndex, type_at},
    model::{BUILT_IN_VARIABLES, Node, Prompt, Workflow, change_texts, template, texts_in},
    order::Order,
    rules::{Finding, Fix, Rule, Severity, repair, wording::title},
};

pub static RULE: Rule = Rule {
    id: "unclosed-placeholder",
    severity: Severity::Warning,
    summary: "A line of a prompt or argument ends in a placeholder that is never closed, or has one with spaces inside its braces.",
    explanation: "Without its closing brace a placeholder is text, so the model or tool gets `{tot` and \
        not the value of `total`. The rule looks for a variable's name, or the start of exactly \
        one, between an opening brace and the end of a line. A brace that is closed further on, \
        as in pasted JSON or code, is left alone. `{{ total }}`, as other templates spell it, is \
        text too.\n\n\
        Finish the name and close the brace, with no spaces inside.",
    bad: r#"loopwright: 1
state:
  topic: { type: string, input: true }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem about {topic}. Call it {top" }
edges:
  - { from: start, to: write }
"#,
    good: r#"loopwright: 1
state:
  topic: { type: string, input: true }
nodes:
  start: { kind: entry }
  write: { kind: agent, prompt: "Write a poem about {topic}. Call it {topic}" }
edges:
  - { from: start, to: write }
"#,
    check,
};

fn check(Facts { graph, workflow, .. }: &Facts, findings: &mut Vec<Finding>) {
    let names = Names { workflow, sorted: OnceCell::new() };
    let mut report = |index: NodeIndex, key, found: Vec<Unclosed>, close: &dyn Fn(&mut Node)| {
        let Unclosed { written, closed, .. } = &found[0];
        let fault =
            if written.ends_with('}') { "spaces inside its braces" } else { "no closing brace" };
        let message = format!(
            "`{written}` in {} has {fault}, so it is sent as text. Did you mean `{closed}`?",
            title(graph, index)
        );
        let label = match found.len() {
            1 => format!("Change it to `{closed}`"),
            count => format!("Close all {count} placeholders"),
        };
        let fix = Fix::offer(label, repair::change_node(graph, index, close));
        findings.push(RULE.finding(message).at_setting(graph, index, key).fixed_by([fix]));
    };
    for index in graph.indices() {
        let node = graph.node(index);
        for Prompt { key, text, text_mut, is_used, own_placeholders: own } in Prompt::ALL {
            let found = names.unclosed(text(node), own);
            if !found.is_empty() && is_used(node) && node.kind.has(key) {
                report(index, key, found, &|it| *text_mut(it) = names.closed(text(node), own));
            }
        }
        let texts = texts_in(node.arguments.values());
        let found: Vec<_> = texts.into_iter().flat_map(|text| names.unclosed(text, &[])).collect();
        if !found.is_empty() && node.kind.has("arguments") {
            let close = |it: &mut Node| {
                change_texts(it.arguments.values_mut(), &mut |text| names.closed(text, &[]))
            };
            report(index, "arguments", found, &close);
        }
    }
}

struct Unclosed<'t> {
    span: Range<usize>,
    written: &'t str,
    closed: String,
}

struct Names<'a> {
    workflow: &'a Workflow,
    /// Most checks never need them.
    sorted: OnceCell<Vec<&'a str>>,
}

impl Names<'_> {
    /// `own` are the placeholders of this text that name no variable.
    fn unclosed<'t>(&self, text: &'t str, own: &[&str]) -> Vec<Unclosed<'t>> {
        let mut found = Vec::new();
        let never_closed = OnceCell::new();
        for open in memchr::memchr_iter(b'{', text.as_bytes()) {
            if let Some((length, path)) = spaced(&text[open..])
                && !text[..open].ends_with(['\\', '$'])
                && (own.contains(&path) || type_at(self.workflow, path).is_some())
            {
                let (span, closed) = (open..open + length, ["{{", path, "}}"].concat());
                found.push(Unclosed { written: &text[span.clone()], span, closed });
            }
            let Some(word) = last_word(&text[open + 1..]) else { continue };
            let braces = never_closed.get_or_init(|| open_braces(text));
            let is_open = |at: usize| braces.binary_search(&at).is_ok();
            let start = open - usize::from(open > 0 && is_open(open - 1));
            if !is_open(open) || text[..start].ends_with(['\\', '$']) {
                continue;
            }
            let path = own.contains(&word).then_some(word).or_else(|| self.completed(word));
            let Some(path) = path else { continue };
            let closed = if start < open { ["{{", path, "}}"] } else { ["{", path, "}"] }.concat();
            let span = start..open + 1 + word.len();
            found.push(Unclosed { written: &text[span.clone()], span, closed });
        }
        found
    }

    /// The word itself if it names a variable or field, or else the only name that starts with it.
    fn completed<'w>(&'w self, word: &'w str) -> Option<&'w str> {
        if type_at(self.workflow, word).is_some() {
            return Some(word);
        }
        let sorted = self.sorted.get_or_init(|| {
            let declared = self.workflow.state.keys().map(|name| &**name);
            let mut names: Vec<_> = declared.chain(BUILT_IN_VARIABLES).collect();
            names.retain(|name| template::is_identifier(name));
            names.order();
            names.dedup();
            names
        });
        let from_word = &sorted[sorted.partition_point(|name| *name < word)..];
        let mut longer = from_word.iter().take_while(|name| name.starts_with(word));
        longer.next().filter(|_| longer.next().is_none()).copied()
    }

    fn closed(&self, text: &str, own: &[&str]) -> String {
        let (mut mended, mut copied) = (String::new(), 0);
        for Unclosed { span, closed, .. } in self.unclosed(text, own) {
            mended += &text[copied..span.start];
            mended += &closed;
            copied = span.end;
        }
        mended + &text[copied..]
    }
}

/// The length of a `{{ path }}` that the text starts with, and its path.
fn spaced(text: &str) -> Option<(usize, &str)> {
    let inside = text.strip_prefix("{{")?;
    let end = inside.find(|c| !matches!(c, ' ' | '.') && !template::is_identifier_char(c))?;
    let path = inside[..end].trim();
    (inside[end..].starts_with("}}")
        && path.len() < end
        && path.split('.').all(template::is_identifier))
    .then_some((end + 4, path))
}

/// The path that the text starts with, if nothing follows it on its line.
fn last_word(text: &str) -> Option<&str> {
    let end = text.find(|c| c != '.' && !template::is_identifier_char(c));
    let (word, after) = text.split_at(end.unwrap_or(text.len()));
    let next = after.bytes().find(|byte| !matches!(byte, b' ' | b'\t'));
    let is_last = matches!(next, None | Some(b'\n' | b'\r'));
    (is_last && word.split('.').all(template::is_identifier)).then_some(word)
}

/// Where the braces stand that nothing closes. JSON and code close theirs.
fn open_braces(text: &str) -> Vec<usize> {
    let mut open = Vec::new();
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => open.push(at),
            b'}' => _ = open.pop(),
            _ => {}
        }
    }
    open
}
