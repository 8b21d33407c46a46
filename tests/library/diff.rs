use loopwright::{
    diff::{ChangeKind, diff},
    edit::Edit,
    format,
    gallery::EXAMPLES,
    model::{Name, Namespace, Owner},
};
use proptest::prelude::*;

use crate::format::arbitrary;

const BEFORE: &str = "
loopwright: 1
state:
  text: { type: string }
tools:
  look: { http: { url: 'https://example.com/a' } }
nodes:
  start: { kind: entry }
  draft: { kind: agent, title: Draft, prompt: Write., writes: [text], loop_mode: fresh }
  review: { kind: router, title: Review, reads: [text] }
  done: { kind: end }
edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, max_times: 2 }
  - { from: review, to: done }
layout: { start: [0, 0], draft: [9, 0] }
";

fn words(old: &str, new: &str) -> String {
    let read = |text: &str| format::read(text.as_bytes()).unwrap();
    diff(&read(old), &read(new)).to_string()
}

#[test]
fn says_what_changed_and_what_it_costs() {
    let cases = [
        (
            "max_times: 2",
            "max_times: 5",
            "Review: cap 2 → 5 on the route to Draft\nWorst case 12 → 24 model calls\n",
        ),
        ("prompt: Write.", "prompt: Write., max_tool_iterations: 15", "Draft: rounds 30 → 15\n"),
        ("reads: [text]", "reads: [last_error]", "Review: reads + “last_error”, − “text”\n"),
        ("http: { url", "http: { method: POST, url", "Tool look: http.method “GET” → “POST”\n"),
        ("type: string", "type: string, input: true", "Variable text: input no → yes\n"),
        ("state:", "name: New\nstate:", "Workflow: name not set → “New”\n"),
        ("edges:", "  t: { kind: tool }\nedges:", "Added tool step t\n"),
        ("  - { from: start, to: draft }\n", "", "start: removed the edge to Draft\n"),
        ("[0, 0], draft: [9, 0]", "[1, 0], draft: [8, 0]", "Moved 2 nodes\n"),
        ("[9, 0]", "[8, 0]", "Moved Draft\n"),
    ];
    for (old, new, expected) in cases {
        assert_eq!(words(BEFORE, &BEFORE.replace(old, new)), expected);
    }
}

#[test]
fn a_rename_is_told_from_a_replacement() {
    let cases: [(&[(&str, &str)], &str); 7] = [
        (&[("draft", "write")], "Renamed agent draft to write\n"),
        (
            &[("draft", "write"), ("Draft", "Write"), ("text", "body")],
            "Renamed variable text to body\nRenamed agent draft to write\nWrite: title “Draft” → “Write”\n",
        ),
        (
            &[("draft", "write"), ("Write.", "Go.")],
            "Renamed agent draft to write\nDraft: prompt “Write.” → “Go.”\n",
        ),
        (&[("look", "find")], "Renamed tool look to find\n"),
        (&[("look", "find"), ("com/a", "com/b")], "Added tool find\nRemoved tool look\n"),
        (&[("  text:", "  body:")], "Added variable body\nRemoved variable text\n"),
        (
            &[("done: { kind: end", "done: { kind: agent"), ("done", "more")],
            "Added agent more\nRemoved end done\nReview: added the route to more\n\
             Review: removed the route to done\nWorst case 12 → 15 model calls\n",
        ),
    ];
    for (changes, expected) in cases {
        let new = changes.iter().fold(BEFORE.to_owned(), |yaml, (old, new)| yaml.replace(old, new));
        assert_eq!(words(BEFORE, &new), expected);
    }
}

#[test]
fn any_rename_in_the_gallery_is_one_change() {
    for example in EXAMPLES {
        let old = format::read(example.yaml.as_bytes()).unwrap();
        let to = || Name::from("other_name");
        let named =
            |namespace| move |from: &Name| Edit::Rename { namespace, from: from.clone(), to: to() };
        let edits = (old
            .nodes
            .keys()
            .map(|from| Edit::RenameNode { from: from.clone(), to: to() }))
        .chain(old.scenarios.keys().map(|it| Edit::RenameScenario { from: it.clone(), to: to() }))
        .chain(old.state.keys().map(named(Namespace::Variable)))
        .chain(old.tools.keys().map(named(Namespace::Tool)))
        .chain(old.models.keys().map(named(Namespace::Model)));
        for edit in edits {
            let changes = diff(&old, &edit.clone().applied_to(&old)).changes;
            let is_one_rename =
                matches!(&changes[..], [only] if only.sentence.starts_with("Renamed"));
            assert!(is_one_rename, "{}: {edit:?}: {changes:?}", example.id);
        }
    }
}

#[test]
fn a_change_deep_in_a_prompt_is_shown() {
    let with =
        |word: &str| BEFORE.replace("Write.", &format!("{}Be {word}.", "Go on. ".repeat(30)));
    assert_eq!(
        words(&with("kind"), &with("curt")),
        "Draft: prompt “…Go on. Go on. Be kind.” → “…Go on. Go on. Be curt.”\n"
    );
}

#[test]
fn only_the_order_of_routes_counts() {
    let moved_last =
        |line: &str| BEFORE.replace(line, "").replace("layout", &format!("{line}layout"));
    assert_eq!(words(BEFORE, &moved_last("  - { from: start, to: draft }\n")), "");
    assert_eq!(
        words(BEFORE, &moved_last("  - { from: review, to: draft, max_times: 2 }\n")),
        "Review: the order of its routes changed\n"
    );
}

#[test]
fn a_removed_edge_is_found_in_the_old_version() {
    let twice = BEFORE.replace("edges:", "edges:\n  - { from: review, to: done, max_times: 1 }");
    let [old, new] = [&twice, BEFORE].map(|text| format::read(text.as_bytes()).unwrap());
    let changes = diff(&old, &new).changes;
    let found: Vec<_> = changes.iter().map(|change| (change.kind, &change.owner)).collect();
    assert_eq!(found, [(ChangeKind::Removed, &Owner::Edge(0))]);
}

/// The address of every scalar in a value.
fn leaves(value: &serde_json::Value, pointer: &str) -> Vec<String> {
    let step = |key: &str| format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
    match (value.as_object(), value.as_array()) {
        (Some(map), _) => map.iter().flat_map(|(key, inner)| leaves(inner, &step(key))).collect(),
        (_, Some(items)) => {
            (0..items.len()).flat_map(|i| leaves(&items[i], &step(&i.to_string()))).collect()
        }
        _ => vec![pointer.to_owned()],
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(40))]

    #[test]
    fn no_changed_setting_goes_unmentioned(old in arbitrary::workflow()) {
        prop_assert!(diff(&old, &old).is_empty());
        let file = serde_json::json!(old);
        for pointer in leaves(&file, "").iter().filter(|pointer| !pointer.starts_with("/layout")) {
            let mut changed = file.clone();
            let leaf = changed.pointer_mut(pointer).unwrap();
            *leaf = match leaf.as_bool() {
                Some(on) => (!on).into(),
                None if leaf.is_number() => 77.into(),
                None => "other".into(),
            };
            if let Ok(new) = serde_json::from_value(changed) {
                prop_assert!(!diff(&old, &new).is_empty(), "{}", pointer);
            }
        }
    }
}

fn between(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| format::read(text.as_bytes()).unwrap());
    diff(&old, &new).to_string()
}

#[test]
fn a_change_of_credential_shows_without_its_text() {
    let with = |key| BEFORE.replace("example.com/a", &format!("a.example?key={key}"));
    let change = |to| {
        let url = |key| format!("“https://a.example?key={key}”");
        format!("Tool look: http.url {} → {}\n", url("[credential 1]"), url(to))
    };
    assert_eq!(between(&with("hunter2"), &with("${KEY}")), change("${KEY}"));
    assert_eq!(between(&with("hunter2"), &with("hunter3")), change("[credential 2]"));
    assert_eq!(between(&with("hunter2"), &with("hunter2")), "");
}

#[test]
fn a_rename_is_seen_whatever_the_order_of_keys() {
    let old = BEFORE.replace("type: string", "type: string, minLength: 1");
    let new = BEFORE.replace("type: string", "minLength: 1, type: string").replace("text", "body");
    assert_eq!(between(&old, &new), "Renamed variable text to body\n");
}

#[test]
fn notes_spacing_and_a_retitled_node_are_told_apart() {
    let old = format!("{BEFORE}notes: {{ note: {{ text: Ask legal about this, at: [0, 0] }} }}");
    let new = old.replace("Write.", "'Write. '").replace("about this", "first");
    let new = new
        .replace("title: Review", "title: Judge")
        .replace("  - { from: review, to: done }\n", "");
    assert_eq!(
        words(&old, &new),
        "Draft: prompt “Write.” → “Write.·”\n\
         Judge: title “Review” → “Judge”\n\
         Judge: removed the route to done\n\
         Note “Ask legal about…”: text “Ask legal about this” → “Ask legal first”\n"
    );
}

#[test]
fn a_safeguard_is_shown_as_it_acts_and_lookalike_values_as_they_are() {
    let with = |settings: &str| BEFORE.replace("look: { ", &format!("look: {{ {settings}, "));
    let destructive = with("effect: destructive");
    let unguarded = with("effect: destructive, needs_approval: false");
    assert_eq!(words(&unguarded, &destructive), "Tool look: needs approval no → yes\n");
    assert_eq!(words(&with("effect: destructive, needs_approval: true"), &destructive), "");
    let under = |value: &str| {
        BEFORE.replace(
            "to: done",
            &format!("to: done, when: [{{ variable: text, is: less, value: {value} }}]"),
        )
    };
    assert!(words(&under("'50'"), &under("50")).contains(r#""value":"50""#));
}
