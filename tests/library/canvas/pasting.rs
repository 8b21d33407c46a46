use kurbo::Point;
use loopwright::{
    canvas::{Scene, Selection, clipboard, with_positions},
    format,
    model::Workflow,
};

fn source() -> Workflow {
    let yaml = "
loopwright: 1
state: {topic: {type: string, input: true}, draft: {type: string}, unused: {}}
tools: {search: {fallback: cache}, cache: {fallback: search}, other: {}}
nodes:
  start: {kind: entry}
  write: {kind: agent, prompt: 'On {topic}', writes: [draft], tools: [search]}
  done: {kind: end}
edges: [{from: start, to: write}, {from: write, to: done}]";
    with_positions(format::read(yaml.as_bytes()).unwrap())
}

fn copied() -> Workflow {
    let part = clipboard::copy(&source(), &Selection::new(["write".into(), "done".into()], []));
    format::read(format::to_yaml(&part).as_bytes()).unwrap()
}

fn pasted_into(workflow: &Workflow) -> Workflow {
    clipboard::paste(&Scene::new(workflow), copied(), Point::ZERO).1.applied_to(workflow)
}

fn names<V>(table: &loopwright::model::Table<V>) -> Vec<&str> {
    table.keys().map(|name| &**name).collect()
}

#[test]
fn a_copy_takes_the_inner_edges_and_only_the_definitions_that_it_needs() {
    let part = copied();
    assert_eq!(
        (names(&part.state), names(&part.tools)),
        (vec!["topic", "draft"], vec!["search", "cache"])
    );
    assert_eq!(part.edges.len(), 1);
}

#[test]
fn pasting_beside_the_original_shares_its_definitions_and_takes_new_ids() {
    let both = pasted_into(&source());
    assert_eq!(names(&both.nodes), ["start", "write", "done", "write_2", "done_2"]);
    assert_eq!((&*both.edges[2].from, &*both.edges[2].to), ("write_2", "done_2"));
    assert_eq!((both.state, both.tools), (source().state, source().tools));
}

#[test]
fn a_name_that_means_something_else_there_is_not_taken_over() {
    let there =
        format::read(b"{loopwright: 1, state: {topic: {type: number}}, nodes: {}}").unwrap();
    let both = pasted_into(&there);
    assert_eq!(both.state["topic"], there.state["topic"]);
    assert_eq!(both.nodes["write"].prompt, "On {topic_2}");
    assert_eq!(both.state["topic_2"], source().state["topic"]);
}

#[test]
fn a_tool_whose_fallback_differs_there_brings_its_own() {
    let yaml =
        "{loopwright: 1, nodes: {}, tools: {search: {fallback: cache}, cache: {effect: read}}}";
    let both = pasted_into(&format::read(yaml.as_bytes()).unwrap());
    assert_eq!(both.nodes["write"].tools, ["search_2".into()]);
    assert_eq!(both.tools["search_2"].fallback.as_deref(), Some("cache_2"));
}

#[test]
fn nodes_that_are_there_keep_their_default_model() {
    let yaml = "{loopwright: 1, models: {default: {name: other}}, nodes: {a: {kind: agent}}}";
    let part = format::read(yaml.as_bytes()).unwrap();
    assert!(
        clipboard::paste(&Scene::new(&source()), part, Point::ZERO)
            .1
            .applied_to(&source())
            .models
            .is_empty()
    );
}

#[test]
fn a_card_from_the_edge_of_the_numbers_leaves_a_file_that_opens() {
    let yaml = "{loopwright: 1, nodes: {a: {kind: end}}, layout: {a: [1.0e+308, -1.0e+308]}}";
    let part = format::read(yaml.as_bytes()).unwrap();
    let both = clipboard::paste(&Scene::new(&source()), part, Point::ZERO).1.applied_to(&source());
    assert_eq!(format::read(format::to_yaml(&both).as_bytes()), Ok(both));
}

#[test]
fn a_paste_covers_no_card() {
    let scene = Scene::new(&source());
    let centre = scene.bounds().unwrap().center();
    let both = clipboard::paste(&scene, copied(), centre).1.applied_to(&source());
    let both = Scene::new(&both);
    assert_eq!(both.cards.len(), 5);
    assert!(both.cards.iter().all(|card| both.cards_in(card.rect).count() == 1));
}

#[test]
fn a_forks_item_shares_its_name_with_nothing_on_the_other_side() {
    let read = |yaml: &str| format::read(format!("{{loopwright: 1, {yaml}}}").as_bytes()).unwrap();
    let forking = read(
        "nodes: {each: {kind: fork, for_each: all, as: topic}, a: {kind: agent, prompt: '{topic}'}}",
    );
    let both = clipboard::paste(&Scene::new(&source()), forking.clone(), Point::ZERO)
        .1
        .applied_to(&source());
    assert_eq!(both.nodes["each"].r#as.as_deref(), Some("topic_2"));
    assert_eq!(both.nodes["a"].prompt, "{topic_2}");

    let both = pasted_into(&forking);
    assert_eq!(both.nodes["write"].prompt, "On {topic_2}");
    assert_eq!(names(&both.state), ["topic_2", "draft"]);
}

#[test]
fn a_second_paste_shares_an_input_but_writes_nothing_that_is_there() {
    let there = format::read(b"{loopwright: 1, state: {topic: {}, draft: {}}, nodes: {}}").unwrap();
    let twice = pasted_into(&pasted_into(&there));
    assert_eq!(names(&twice.state), ["topic", "draft", "topic_2", "draft_2", "draft_3"]);
    assert_eq!(twice.nodes["write_2"].prompt, "On {topic_2}");
}

#[test]
fn an_item_that_is_copied_without_its_fork_is_an_item_only_at_home() {
    let yaml = "{loopwright: 1, state: {all: {items: {type: number}}}, nodes: {
        each: {kind: fork, for_each: all, as: topic}, a: {kind: agent, prompt: '{topic}'}}}";
    let home = with_positions(format::read(yaml.as_bytes()).unwrap());
    let pasted = |into: &Workflow| {
        let part = clipboard::copy(&home, &Selection::node("a".into()));
        clipboard::paste(&Scene::new(into), part, Point::ZERO).1.applied_to(into)
    };
    assert_eq!(
        (&*pasted(&home).nodes["a_2"].prompt, &pasted(&home).state),
        ("{topic}", &home.state)
    );
    assert_eq!(pasted(&source()).nodes["a"].prompt, "{topic_2}");
}

#[test]
fn a_pasted_step_does_not_write_an_item_that_is_there() {
    let yaml = "{loopwright: 1, state: {all: {items: {type: string}}},
        nodes: {each: {kind: fork, for_each: all, as: draft}}}";
    let both = pasted_into(&format::read(yaml.as_bytes()).unwrap());
    assert_eq!(names(&both.state), ["all", "topic", "draft_2"]);
}
