//! A value on one line, which YAML's flow style and JSON spell alike but for their scalars.

use crate::format::tree::{Data, Tree};

const WIDTH: usize = 100;

/// Brackets nested deeper than this are hard to match by eye.
const LEVELS: usize = 2;

/// How a syntax writes what holds no other value.
pub struct Spelling {
    pub text: fn(&str) -> String,
    pub number: fn(&serde_json::Number) -> String,
}

impl Spelling {
    /// `None` for a list or map that needs lines of its own. `depth` is 1 for a whole section.
    pub fn one_line(&self, tree: &Tree, depth: usize, column: usize) -> Option<String> {
        let is_position = matches!(tree.items(), [Tree { data: Data::Number(_), .. }, y]
            if matches!(y.data, Data::Number(_)));
        let is_single = tree.items().is_empty() && tree.entries().is_empty();
        let room = match depth {
            _ if is_single || is_position => usize::MAX,
            0 | 1 => return None,
            _ => WIDTH.saturating_sub(column),
        };
        let mut line = String::new();
        self.append(tree, LEVELS, room, &mut line).map(|()| line)
    }

    fn append(&self, tree: &Tree, levels: usize, room: usize, line: &mut String) -> Option<()> {
        match &tree.data {
            Data::Null => *line += "null",
            Data::Bool(value) => *line += if *value { "true" } else { "false" },
            Data::Number(number) => *line += &(self.number)(number),
            Data::Text(text) | Data::Plain(text) => {
                let is_nested_prose = levels < LEVELS && (text.len() > room || text.contains('\n'));
                *line += &(!is_nested_prose).then(|| (self.text)(text))?;
            }
            Data::List(items) => {
                line.push('[');
                for (index, item) in items.iter().enumerate() {
                    *line += if index == 0 { "" } else { ", " };
                    self.append(item, levels.checked_sub(1)?, room, line)?;
                }
                line.push(']');
            }
            Data::Map(entries) if entries.is_empty() => *line += "{}",
            Data::Map(entries) => {
                for (index, entry) in entries.iter().enumerate() {
                    *line += if index == 0 { "{ " } else { ", " };
                    *line += &(self.text)(&entry.key);
                    *line += ": ";
                    self.append(&entry.value, levels.checked_sub(1)?, room, line)?;
                }
                *line += " }";
            }
        }
        (line.len() <= room).then_some(())
    }
}
