//! A fork in files, pictures, conversions and comparisons.

use loopwright::{
    compile::Checked,
    edit::Edit,
    export::{agentish, mermaid, svg},
    format, gallery,
    model::{Namespace, Workflow, sketch},
    rules,
};

fn research() -> Workflow {
    let example = gallery::EXAMPLES.iter().find(|example| example.id == "research").unwrap();
    format::read(example.yaml.as_bytes()).unwrap()
}

#[test]
fn the_example_in_the_manual_has_no_findings() {
    let page = std::fs::read_to_string("docs/parallel.md").unwrap();
    let yaml = page.split("```").nth(1).unwrap().strip_prefix("yaml").unwrap();
    assert_eq!(rules::check(&format::read(yaml.as_bytes()).unwrap()).findings, []);
}

#[test]
fn only_a_fork_has_its_keys() {
    let error = format::read(b"loopwright: 1\nnodes: {a: {kind: agent, as: item}}").unwrap_err();
    assert!(error.to_string().contains("`as`"), "{error}");
}

#[test]
fn renaming_a_list_or_an_item_renames_it_in_the_fork() {
    let rename = |from: &str, to: &str| Edit::Rename {
        namespace: Namespace::Variable,
        from: from.into(),
        to: to.into(),
    };
    let renamed = Edit::All(vec![rename("questions", "asks"), rename("question", "ask")]);
    let renamed = renamed.applied_to(&research());
    assert!(format::to_yaml(&renamed).contains("for_each: asks"));
    assert_eq!(rules::check(&renamed).findings, []);
}

#[test]
fn pictures_show_it_and_agentish_refuses_it() {
    let checked = Checked::new(&research()).unwrap();
    let fork = r#"[/"Each question<br>Each question of questions<br>Up to 5 · 3 at once"\]"#;
    assert!(mermaid(&checked).contains(fork));
    assert_eq!(svg::picture(&checked).svg.matches(r##"fill="#e8edf7""##).count(), 1);
    let refusal = format!("{:?}", agentish::bundle(&checked).err());
    assert!(refusal.contains("cannot run branches in parallel"), "{refusal}");
}

#[test]
fn a_comparison_speaks_of_branches() {
    let old = sketch("entry -> fork -> a -> join; fork -> b -> join");
    let new = Edit::SwapEdges(1, 3).applied_to(&old);
    let changes = format!("{:?}", loopwright::diff::diff(&old, &new));
    assert!(changes.contains("fork: the order of its branches changed"), "{changes}");
}

#[test]
fn branches_that_ask_take_their_time_one_after_another() {
    let seconds = |effect: &str| {
        let yaml = format!(
            "loopwright: 1
state: {{files: {{type: array, input: true}}}}
tools: {{erase: {{effect: {effect}, python: 'mine:erase', timeout_seconds: 1, retries: 0}}}}
nodes:
  start: {{kind: entry}}
  each: {{kind: fork, for_each: files, as: file}}
  erase: {{kind: tool, tool: erase}}
  all: {{kind: join}}
edges: [{{from: start, to: each}}, {{from: each, to: erase}}, {{from: erase, to: all}}]"
        );
        rules::check(&format::read(yaml.as_bytes()).unwrap()).budget.unwrap().seconds
    };
    assert_eq!(["write", "destructive"].map(seconds), [1.0, 10.0]);
    assert!(seconds("write, on_error: ask_person") >= 10.0);
}
