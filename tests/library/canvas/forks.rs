//! Adding forks, branches and steps between others, and the regions under forks.

use kurbo::Point;
use loopwright::{
    canvas::{
        Hit, LooseWire, Port, Scene, Selection,
        insert::{self, Spot},
        with_positions,
    },
    model::{Kind, Workflow, sketch},
};

fn add(workflow: &Workflow, kind: Kind, spot: Spot) -> Workflow {
    insert::node(&Scene::new(workflow), kind, &spot).1.applied_to(workflow)
}

fn edges(workflow: &Workflow) -> Vec<String> {
    workflow.edges.iter().map(|edge| format!("{} {}", edge.from, edge.to)).collect()
}

#[test]
fn a_fork_comes_with_its_join_and_each_new_branch_leads_there() {
    let after_fork = || Spot::After("fork".into(), Port::Next);
    let mut workflow = with_positions(sketch("entry -> end"));
    workflow = add(&workflow, Kind::Fork, Spot::Splice(0, Point::ZERO));
    assert_eq!(edges(&workflow), ["entry fork", "fork join", "join end"]);
    workflow = add(&workflow, Kind::Agent, after_fork());
    workflow = add(&workflow, Kind::Fork, after_fork());
    let expected =
        ["fork agent", "join end", "agent join", "fork_2 join_2", "fork fork_2", "join_2 join"];
    assert_eq!(edges(&workflow)[1..], expected);

    assert!(workflow.layout["join_2"].0.0 < workflow.layout["join"].0.0);
    assert_no_overlap(&workflow);
}

#[test]
fn a_card_that_is_put_into_a_way_back_covers_none() {
    let workflow = with_positions(sketch("entry -> a -> r -2> a; r -> end"));
    let scene = Scene::new(&workflow);
    let on_the_way = scene.wires[2].shape(&scene).unwrap().label_at;
    assert_no_overlap(&add(&workflow, Kind::Router, Spot::Splice(2, on_the_way)));
}

#[test]
fn a_short_wire_can_be_hit_from_afar() {
    let scene = Scene::new(&with_positions(sketch("entry -> a -> b")));
    let middle = scene.wires[1].shape(&scene).unwrap().label_at;
    assert_eq!(scene.hit(middle, 0.4, &Selection::default()), Hit::Wire(1));
}

fn assert_no_overlap(workflow: &Workflow) {
    let cards = Scene::new(workflow).cards;
    for (index, card) in cards.iter().enumerate() {
        assert!(cards[..index].iter().all(|other| !other.rect.overlaps(card.rect)), "{}", card.id);
    }
}

#[test]
fn a_region_holds_its_cards_and_the_regions_within_it() {
    let chains = "entry -> fork -> fork2 -> a -> join2 -> join -> end; fork -> b -> join; a -> w";
    let scene = Scene::new(&with_positions(sketch(chains)));
    let [outer, inner] = &scene.regions[..] else { panic!("{:?}", scene.regions) };
    assert_eq!([&*outer.join, &*inner.join], ["join", "join2"]);
    assert!(outer.rect.contains_rect(inner.rect));
    let holds = |id| outer.rect.contains_rect(scene.card(id).unwrap().rect);
    assert_eq!(
        ["entry", "fork", "a", "b", "join", "end"].map(holds),
        [false, true, true, true, true, false]
    );
}

#[test]
fn a_node_that_is_added_after_a_step_goes_before_its_next_one() {
    let workflow = with_positions(sketch("entry -> fork -> a -> join -> b; fork -> c -> join"));
    let dropped = |from: &str| {
        let wire = LooseWire::New { from: from.into(), port: Port::Next };
        Spot::OnWire(wire, Point::from(workflow.layout[from]) + (320.0, 24.0))
    };
    for (spot, expected) in [
        (dropped("a"), ["a agent", "agent join"]),
        (Spot::After("join".into(), Port::Next), ["join agent", "agent b"]),
        // This one may be meant to run in parallel.
        (dropped("join"), ["join agent", "join b"]),
    ] {
        let longer = add(&workflow, Kind::Agent, spot);
        assert_eq!(longer.edges.len(), workflow.edges.len() + 1);
        assert!(expected.iter().all(|it| edges(&longer).contains(&it.to_string())), "{expected:?}");
        assert_no_overlap(&longer);
    }
}

#[test]
fn a_new_note_covers_no_card_or_note() {
    let mut workflow = with_positions(sketch("entry -> a"));
    for _ in 0..2 {
        let scene = Scene::new(&workflow);
        workflow = insert::note(&scene, scene.cards[1].rect.center()).1.applied_to(&workflow);
    }
    let scene = Scene::new(&workflow);
    let notes: Vec<_> = scene.notes().map(|(_, rect)| rect).collect();
    assert!(!notes[0].overlaps(notes[1]));
    assert!(notes.iter().all(|&note| scene.cards_in(note).next().is_none()));
}
