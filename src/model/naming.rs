//! Making names from free text.

use super::Name;

const LONGEST_STEM: usize = 40;

/// A `snake_case` name made from `text`, numbered if need be so that it is not `taken`.
pub fn fresh_name(text: &str, fallback: &str, taken: impl Fn(&str) -> bool) -> Name {
    numbered(stem(text, fallback), &taken)
}

fn stem(text: &str, fallback: &str) -> String {
    let lower: String = text.chars().take(LONGEST_STEM).map(|c| c.to_ascii_lowercase()).collect();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words.join("_") {
        stem if stem.is_empty() => fallback.to_owned(),
        stem if stem.starts_with(|c: char| c.is_ascii_digit()) => format!("{fallback}_{stem}"),
        stem => stem,
    }
}

fn numbered(stem: String, taken: &dyn Fn(&str) -> bool) -> Name {
    let mut name = stem.clone();
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name.into()
}

#[cfg(test)]
mod tests {
    use super::fresh_name;

    #[test]
    fn makes_identifiers_from_any_title() {
        let name = |text| fresh_name(text, "node", |name| name == "review");
        assert_eq!(&*name(" Write the report! "), "write_the_report");
        assert_eq!(&*name("Review"), "review_2");
        assert_eq!(&*name("审查"), "node");
        assert_eq!(&*name("2nd try"), "node_2nd_try");
    }
}
