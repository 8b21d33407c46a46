//! Templates taken apart, so that no runtime has to parse one.

use foldhash::HashSet;

use crate::model::{Name, Node, template};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Literal(String),
    /// A variable, or a dotted path into one.
    Value(String),
}

impl Text {
    pub fn new(source: &str) -> Self {
        // Between placeholders, rendering only takes out the backslashes of escaped ones.
        let literal = |text: &str| {
            (!text.is_empty()).then(|| Part::Literal(template::render(text, |_| String::new())))
        };
        let mut parts = Vec::new();
        let mut copied = 0;
        for found in template::placeholders(source) {
            parts.extend(literal(&source[copied..found.span.start]));
            parts.push(Part::Value(found.path.into()));
            copied = found.span.end;
        }
        parts.extend(literal(&source[copied..]));
        Self(parts)
    }

    pub fn render(&self, mut value_of: impl FnMut(&str) -> String) -> String {
        let render = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Value(path) => value_of(path),
        };
        self.0.iter().map(render).collect()
    }
}

/// The variables in `reads` that no placeholder in either prompt mentions, each once.
pub(super) fn unmentioned_reads(node: &Node) -> Vec<Name> {
    let prompts = [&node.system_prompt, &node.prompt];
    let found = prompts.into_iter().flat_map(|prompt| template::placeholders(prompt));
    let mut seen: HashSet<&str> = found.map(|found| found.variable()).collect();
    node.reads.iter().filter(|name| seen.insert(name)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            cases: 2000,
            ..ProptestConfig::default()
        })]

        #[test]
        fn renders_as_the_template_does(source in r"(\{|\}|\\|a|\.|\{a\}){0,12}") {
            let whole = template::render(&source, str::to_uppercase);
            prop_assert_eq!(Text::new(&source).render(str::to_uppercase), whole);
        }
    }
}
