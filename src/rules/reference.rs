//! The rule reference, which is `docs/rules.md`.

use super::{RULES, Rule};

/// The page in Markdown.
pub fn reference() -> String {
    let mut page = "# Rules\n\n\
        Errors block export; warnings do not. [Checking](checking.md) covers findings, fixes and types.\n\
        This page is generated from `src/rules` by `UPDATE_DOCS=1 cargo test --test library reference`.\n\n\
        | Rule | Level | Fires when |\n|---|---|---|\n"
        .to_owned();
    for Rule { id, severity, summary, .. } in RULES {
        page += &format!("| [`{id}`](#{id}) | {} | {summary} |\n", severity.key());
    }
    for Rule { id, summary, explanation, bad, good, .. } in RULES {
        page += &format!("\n## {id}\n\n{summary}\n\n{explanation}\n\n");
        page += &format!("It fires here:\n\n```yaml\n{bad}```\n\nMended:\n\n```yaml\n{good}```\n");
    }
    page
}
