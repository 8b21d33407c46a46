use std::sync::Arc;

use loopwright::{
    edit::{Edit, History},
    format::{from_snapshot, link, to_snapshot, to_yaml},
    model::{Edge, Namespace},
};
use proptest::prelude::*;

use super::{arbitrary, file, read};

const COMMENTED: &str = r#"# Header
loopwright: 1 # version

state:
  # What it is about
  topic: { type: string }

# The steps
nodes:
  start: { kind: entry } # first
  draft:
    kind: agent
    prompt: | # a block
      # not a comment
    tools:
      - search # slow
      - "a # b"
    # Kept low
    max_tool_iterations: 5

edges:
  # In
  - { from: start, to: draft }
  - from: draft # back
    to: start
    max_times: 2 # twice

# The end
"#;

fn after(edit: Edit) -> String {
    edited(COMMENTED, [edit])
}

fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut history = History::new(read(text));
    edits.into_iter().for_each(|edit| history.apply(edit, None).unwrap());
    to_yaml(history.present())
}

const TWO_ROUTES: &str = "loopwright: 1
nodes:
edges:
  # Finance
  - from: gate
    to: audit
    when:
      - { variable: sum, is: greater, value: 10 } # lower
      - { variable: sum, is: less, value: 90 } # upper
  # Legal
  - { from: gate, to: audit, description: Sanctions }
  - { from: gate, to: done } # else
";

#[test]
fn comments_tell_items_with_the_same_ends_apart() {
    let legal = "  # Legal\n  - { from: gate, to: audit, description: Sanctions }\n";
    let swapped = edited(TWO_ROUTES, [Edit::SwapEdges(0, 1)]);
    assert!(swapped.contains(&format!("{legal}  # Finance\n  - from: gate")), "{swapped}");
    let removed = edited(TWO_ROUTES, [Edit::RemoveEdges(vec![0])]);
    assert!(
        removed.contains(&format!("# Finance\n# lower\n# upper\nedges:\n{legal}")),
        "{removed}"
    );
    let twice = edited(TWO_ROUTES, [Edit::RemoveEdges(vec![0]), Edit::RemoveEdges(vec![0])]);
    assert!(
        twice.contains("# upper\n# Legal\nedges:\n  - { from: gate, to: done } # else"),
        "{twice}"
    );

    let edges = read(TWO_ROUTES).edges;
    let pasted = edges.iter().map(|edge| Edit::AddEdge(Edge::clone(edge))).collect();
    let back = edited(TWO_ROUTES, [Edit::RemoveEdges(vec![0, 1, 2]), Edit::All(pasted)]);
    assert_eq!(back, edited(TWO_ROUTES, []));
    let with = |when| Edit::PutEdge(0, Edge { when, ..Edge::clone(&edges[0]) });
    let afresh = edited(TWO_ROUTES, [with(Vec::new()), with(vec![Default::default()])]);
    assert!(!afresh.contains("} # lower") && afresh.contains("# lower"), "{afresh}");

    let mut edge = Edge::clone(&edges[0]);
    (_, edge.to) = (edge.when.remove(0), "done".into());
    let changed = edited(TWO_ROUTES, [Edit::PutEdge(0, edge)]);
    for kept in ["# Finance\n  - from: gate", "value: 90 } # upper", legal, "to: done } # else"] {
        assert!(changed.contains(kept), "{changed}");
    }
}

#[test]
fn comments_stay_in_place_through_every_form() {
    let workflow = read(COMMENTED);
    let snapshot = to_snapshot(&workflow);
    let linked = link::decode(&link::encode(&workflow)).unwrap();
    let from_windows = read(&COMMENTED.replace('\n', "\r\n"));
    for workflow in [workflow, from_snapshot(&snapshot).unwrap(), linked, from_windows] {
        assert_eq!(to_yaml(&workflow), COMMENTED);
    }
    assert_eq!(read(&snapshot), read(COMMENTED));
}

#[test]
fn comments_follow_what_they_are_about() {
    assert!(after(Edit::SwapEdges(0, 1)).contains("# twice\n  # In\n  - { from: start"));
    let namespace = Namespace::Variable;
    let renamed = after(Edit::Rename { namespace, from: "topic".into(), to: "theme".into() });
    assert!(renamed.contains("  # What it is about\n  theme:"));
    let namespace = Namespace::Tool;
    let renamed = after(Edit::Rename { namespace, from: "search".into(), to: "find".into() });
    assert!(renamed.contains("- find # slow"), "{renamed}");
}

#[test]
fn comments_outlive_what_they_are_about() {
    let text = after(Edit::RemoveNodes(vec!["draft".into()]));
    assert!(text.contains("# The steps\n# a block\n# slow\n# Kept low\nnodes:"), "{text}");
    assert!(text.ends_with("# In\n# back\n# twice\n# The end\n"), "{text}");
}

#[test]
fn a_comment_cannot_smuggle_in_keys() {
    let mut workflow = read(&file("nodes:"));
    Arc::make_mut(&mut workflow.comments).above.push("x\nname: a\rdescription: b".into());
    assert_eq!(read(&to_yaml(&workflow)), workflow);
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn a_comment_stays_beside_its_edge(steps in prop::collection::vec((0..3, 0..8usize, 0..8usize), 0..12)) {
        let edge = |n: usize| format!("  - {{ from: n{}, to: n{}, description: d{n} }} # d{n}\n", n % 2, n % 3 / 2);
        let text = file(&format!("nodes:\nedges:\n{}", (0..8).map(edge).collect::<String>()));
        let mut history = History::new(read(&text));
        for (kind, a, b) in steps {
            let rewired = |old: &Arc<Edge>| Edge { to: format!("n{b}").into(), ..Edge::clone(old) };
            let edit = match (kind, history.present().edges.get(a)) {
                (0, Some(old)) => Edit::PutEdge(a, rewired(old)),
                (1, _) => Edit::RemoveEdges(vec![a]),
                _ => Edit::SwapEdges(a, b),
            };
            history.apply(edit, None).unwrap();
        }
        let written = to_yaml(history.present());
        for Edge { description, .. } in history.present().edges.iter().map(|edge| &**edge) {
            let line = format!("{description} }} # {description}\n");
            prop_assert!(written.contains(&line), "{}", written);
        }
        prop_assert_eq!(written.matches('#').count(), 8);
    }

    #[test]
    fn no_comment_is_lost_or_doubled(workflow in arbitrary::workflow(), every in 1..4usize) {
        let annotate = |(i, line): (usize, &str)| match i % every {
            0 if i % 2 == 0 => format!("# note {i};\n{line}\n"),
            0 => format!("{line} # note {i};\n"),
            _ => format!("{line}\n"),
        };
        // In JSON no comment can fall inside a block of text.
        let text: String = loopwright::format::to_json(&workflow).lines().enumerate().map(annotate).collect();
        prop_assume!(!text.contains("long long"));
        let written = to_yaml(&read(&text));
        let again = to_yaml(&read(&written));
        prop_assert_eq!(read(&written), workflow);
        for note in text.split("# note").skip(1).filter_map(|rest| rest.split_inclusive(';').next()) {
            prop_assert_eq!(again.matches(&format!("# note{note}")).count(), 1);
        }
    }
}

#[test]
fn a_link_gives_away_no_key_in_a_comment_or_a_text() {
    let key = "sk-proj-a1B2c3D4e5F6g7H8i9J0";
    let file = format!(
        "loopwright: 1 # The key step is last
# - --password
# - hunter2
nodes:
  # was {key}
  a: {{kind: agent, prompt: 'Go.'}}"
    );
    let shared = link::share(read(&file)).unwrap();
    assert_eq!(link::decode(&shared).unwrap().comments.all(), [" The key step is last"]);
    let harmless = "Send [this](https://a.example/?token={t}) or https://a.example/?key={k}.";
    assert!(link::share(read(&file.replace("Go.", harmless))).is_ok());
    for (text, start) in [(key, "sk-p"), ("Read postgres://me:hunter2@db/x first", "hunt")] {
        let refusal = link::share(read(&file.replace("Go.", text))).unwrap_err();
        assert!(refusal.ends_with(&format!("`nodes.a.prompt`, starting with `{start}`.")));
    }
}
