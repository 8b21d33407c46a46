//! YAML to a tree, with aliases and merge keys resolved and every position kept.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, StrInput, Tag};

use super::{Data, Document, Entry, Span, Tree, repeated};
use crate::format::{
    ReadError,
    error::quoted,
    limits::{Excess, MAX_DEPTH, Size},
};

pub fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    let options = granit_parser::options! {
        block_scalar_eof_without_line_feed: true,
        max_buffered_comment_events: 100_000,
    };
    let mut builder = Builder {
        text,
        events: Parser::new_from_str_with_options(text, options),
        comments: Vec::new(),
        anchors: HashMap::default(),
        size: Size::default(),
        deepest: 0,
    };
    let root = builder.only_document()?;
    Ok(Document { text, root, comments: builder.comments, is_json: false })
}

struct Builder<'t> {
    text: &'t str,
    events: Parser<'t, StrInput<'t>>,
    comments: Vec<Span>,
    anchors: HashMap<usize, Anchored<'t>>,
    size: Size,
    /// The deepest level reached within the value being built.
    deepest: usize,
}

#[derive(Clone)]
struct Anchored<'t> {
    data: Data<'t>,
    size: Size,
    height: usize,
}

impl<'t> Builder<'t> {
    fn only_document(&mut self) -> Result<Tree<'t>, ReadError> {
        let mut root = Tree { data: Data::Null, span: Span::default() };
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => return Ok(root),
                (event, span) if event.is_node() => match self.value(event, span, 0)? {
                    Tree { data: Data::Null, .. } => {}
                    first if matches!(root.data, Data::Null) => root = first,
                    _ => return Err(self.refuse(span, "a file holds one YAML document, not two")),
                },
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'t>, Span), ReadError> {
        loop {
            let next = self.events.next_event().transpose();
            let next = next.map_err(|error| self.explain(&error))?;
            let Some((event, span)) = next else {
                return Ok((Event::stream_end(), Span::default()));
            };
            let span = Span { start: offset(&span.start), end: offset(&span.end) };
            match event {
                Event::Comment { .. } => {
                    self.grow(Size { values: 1, bytes: 0 }, span, Excess::Values)?;
                    self.comments.push(span);
                }
                event => return Ok((event, span)),
            }
        }
    }

    /// The next member of a list or map, or `None` at its end.
    fn member(&mut self, depth: usize) -> Result<Option<Tree<'t>>, ReadError> {
        let (event, span) = self.next()?;
        event.is_node().then(|| self.value(event, span, depth)).transpose()
    }

    /// `depth` counts the lists and maps around the value, and its limit bounds the recursion.
    fn value(&mut self, event: Event<'t>, span: Span, depth: usize) -> Result<Tree<'t>, ReadError> {
        if let Some(tag) = event.tag().filter(|tag| !is_json_type(tag)) {
            let cause = format!("the tag {} is not supported", quoted(&tag.original()));
            return Err(self.refuse(span, cause));
        }
        let anchor = event.anchor_id();
        let (before, deepest_before) = (self.size, std::mem::replace(&mut self.deepest, depth));
        self.grow(Size { values: 1, bytes: 0 }, span, Excess::Values)?;
        let data = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span, depth)?,
            Event::Scalar { value, style, tag, .. } => {
                self.size.bytes += value.len();
                scalar(value, style, tag.as_deref())
            }
            Event::SequenceStart { .. } => self.list(span, depth + 1)?,
            _ => self.map(span, depth + 1)?,
        };
        if let Some(anchor) = anchor {
            let Size { values, bytes } = self.size;
            let size = Size { values: values - before.values, bytes: bytes - before.bytes };
            let height = self.deepest - depth;
            self.anchors.insert(anchor, Anchored { data: data.clone(), size, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(Tree { data, span })
    }

    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<Data<'t>, ReadError> {
        let Some(Anchored { data, size, height }) = self.anchors.get(&anchor).cloned() else {
            return Err(self.refuse(span, "an alias cannot stand inside what it refers to"));
        };
        self.grow(size, span, Excess::Aliases)?;
        self.reach(depth + height, span).map(|()| data)
    }

    fn list(&mut self, span: Span, depth: usize) -> Result<Data<'t>, ReadError> {
        self.reach(depth, span)?;
        let mut items = Vec::new();
        while let Some(item) = self.member(depth)? {
            items.push(item);
        }
        Ok(Data::List(items.into()))
    }

    fn map(&mut self, span: Span, depth: usize) -> Result<Data<'t>, ReadError> {
        self.reach(depth, span)?;
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(Tree { data: key, span: key_span }) = self.member(depth)? {
            let value = self.member(depth)?.unwrap_or(Tree { data: Data::Null, span: key_span });
            match key {
                Data::Plain(key) if key == "<<" => merged.extend(self.merged_by(&value)?),
                Data::Plain(key) | Data::Text(key) => entries.push(Entry { key, key_span, value }),
                _ => {
                    let cause = "a key must be text; text that starts with `{` or `[` needs quotes";
                    return Err(self.refuse(key_span, cause));
                }
            }
        }
        if let Some(Entry { key, key_span, .. }) = repeated(&entries) {
            return Err(self.refuse(*key_span, format!("the key {} is given twice", quoted(key))));
        }
        if !merged.is_empty() {
            let mut given: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
            merged.retain(|entry| given.insert(entry.key.clone()));
            entries.splice(..0, merged);
        }
        Ok(Data::Map(entries.into()))
    }

    fn merged_by(&self, value: &Tree<'t>) -> Result<Vec<Entry<'t>>, ReadError> {
        let maps = match &value.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(value),
        };
        match maps.iter().find(|map| !matches!(map.data, Data::Map(_))) {
            Some(other) => Err(self.refuse(other.span, "`<<` can only merge keys with values")),
            None => Ok(maps.iter().flat_map(Tree::entries).cloned().collect()),
        }
    }

    fn grow(&mut self, by: Size, span: Span, excess: Excess) -> Result<(), ReadError> {
        self.size.values += by.values;
        self.size.bytes += by.bytes;
        if self.size.is_within_limits() { Ok(()) } else { Err(self.refuse(span, excess)) }
    }

    fn reach(&mut self, depth: usize, span: Span) -> Result<(), ReadError> {
        self.deepest = self.deepest.max(depth);
        if depth <= MAX_DEPTH { Ok(()) } else { Err(self.refuse(span, Excess::Depth)) }
    }

    fn explain(&self, error: &granit_parser::ScanError) -> ReadError {
        let start = offset(error.marker());
        let span = Span { start, end: start + 1 };
        let cause = match error.kind() {
            ErrorKind::RecursionLimitExceeded => Excess::Depth.to_string(),
            kind => {
                let lines = self.text.lines().take(error.marker().line());
                let nearby: Vec<_> = lines.skip(error.marker().line().saturating_sub(2)).collect();
                likely_slip(&nearby, kind)
                    .map_or_else(|| format!("the YAML is not valid: {kind}"), str::to_owned)
            }
        };
        self.refuse(span, cause)
    }

    fn refuse(&self, span: Span, cause: impl ToString) -> ReadError {
        ReadError::new(cause.to_string()).at(self.text, span.range())
    }
}

/// The parser's words describe its own state. For common slips, these name the cause.
fn likely_slip(nearby: &[&str], kind: &ErrorKind) -> Option<&'static str> {
    let starts_with = |mark| nearby.iter().any(|line| line.trim_start().starts_with(mark));
    if starts_with("```") {
        Some("remove the Markdown fence (```) around the file")
    } else if ["<<<<<<<", "=======", ">>>>>>>"].into_iter().any(starts_with) {
        Some("a merge conflict here has not been resolved")
    } else if starts_with("//") {
        Some("a comment starts with `#`, not `//`")
    } else if nearby.iter().any(|line| line.contains('\u{A0}')) {
        Some("a no-break space here or on the line above must be an ordinary space")
    } else if matches!(kind, ErrorKind::MappingValueNotAllowed) {
        Some("this colon is out of place; check the indentation, and quote text that holds `: `")
    } else {
        None
    }
}

fn offset(marker: &Marker) -> u32 {
    marker.byte_offset().unwrap_or(0) as u32
}

fn is_json_type(tag: &Tag) -> bool {
    matches!(tag.core_suffix(), Some("str" | "int" | "float" | "bool" | "null" | "seq" | "map"))
}

fn scalar<'t>(text: Cow<'t, str>, style: ScalarStyle, tag: Option<&Tag>) -> Data<'t> {
    let is_plain = matches!(style, ScalarStyle::Plain { .. });
    match tag.map_or(!is_plain, |tag| tag.core_suffix() == Some("str")) {
        true => Data::Text(text),
        false if matches!(&*text, "" | "~") => Data::Null,
        false => Data::Plain(text),
    }
}
