use kurbo::{ParamCurve, Rect};
use loopwright::{
    canvas::{Scene, with_positions},
    edit::Edit,
    format,
    gallery::EXAMPLES,
    model::{Kind, Node, Role, Workflow, sketch},
};
use proptest::prelude::*;

use crate::format::arbitrary::seeded;

fn arranged(workflow: Workflow) -> Scene {
    Scene::new(&with_positions(workflow))
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).area() > 0.0
}

fn overlapping(boxes: &[Rect]) -> Option<(Rect, Rect)> {
    let later = |index: usize| boxes[index + 1..].iter().map(move |&other| (boxes[index], other));
    (0..boxes.len()).flat_map(later).find(|&(a, b)| overlap(a, b))
}

fn cards(scene: &Scene) -> Vec<Rect> {
    scene.cards.iter().map(|card| card.rect).collect()
}

/// The cards and the labels of wires.
fn cards_and_labels(scene: &Scene) -> Vec<Rect> {
    let labels = scene.wires.iter().filter_map(|wire| {
        let width =
            16.0 + 6.0 * wire.label(&scene.workflow.edges[wire.edge])?.chars().count() as f64;
        Some(Rect::from_center_size(wire.shape(scene)?.label_at, (width, 20.0)))
    });
    labels.chain(cards(scene)).collect()
}

/// An edge of the flow that passes through a card.
fn through_a_card(scene: &Scene) -> Option<(usize, Rect)> {
    let flow =
        scene.wires.iter().filter(|wire| wire.role.is_some_and(|role| role != Role::Binding));
    flow.into_iter().find_map(|wire| {
        let segments = wire.shape(scene)?.path.segments();
        let mut points =
            segments.flat_map(|part| (0..=60).map(move |step| part.eval(f64::from(step) / 60.0)));
        let card = points
            .find_map(|at| scene.cards.iter().find(|card| card.rect.inset(-1.0).contains(at)))?;
        Some((wire.edge, card.rect))
    })
}

/// Chains of agents and routers, with routes that skip ahead and capped ways back.
fn realistic() -> impl Strategy<Value = String> {
    prop::collection::vec((0..4_usize, 1..4_usize), 2..14).prop_map(|steps| {
        let id = |index: usize| match steps.get(index) {
            Some((0 | 1, _)) if index > 0 => format!("r{index}"),
            Some(_) => format!("a{index}"),
            None => "end".to_owned(),
        };
        let mut chains = vec!["entry -> a0".to_owned()];
        for (index, &(twist, reach)) in steps.iter().enumerate() {
            chains.push(format!("{} -> {}", id(index), id(index + 1)));
            chains.extend(match twist {
                0 if index > 0 => {
                    Some(format!("{} -2> {}", id(index), id(index.saturating_sub(reach))))
                }
                1 if index > 0 => {
                    Some(format!("{} -> b{index} -> {}", id(index), id(index + 1 + reach)))
                }
                2 => Some(format!("{} -> w{index}", id(index))),
                _ => None,
            });
        }
        chains.join(";")
    })
}

#[test]
fn examples_are_drawn_with_nothing_in_the_way_of_anything() {
    for example in EXAMPLES {
        let scene = arranged(format::read(example.yaml.as_bytes()).unwrap());
        assert_eq!(overlapping(&cards_and_labels(&scene)), None, "{}", example.id);
        assert_eq!(through_a_card(&scene), None, "{}", example.id);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn arranged_workflows_read_left_to_right_and_wires_go_around_cards(chains in realistic()) {
        let scene = arranged(sketch(&chains));
        prop_assert_eq!(overlapping(&cards_and_labels(&scene)), None);
        prop_assert_eq!(through_a_card(&scene), None);
        for (wire, edge) in scene.wires.iter().zip(scene.workflow.edges.iter()) {
            let (start, end) = wire.ends(&scene.cards).unwrap();
            if wire.role != Some(Role::Binding) && edge.max_times.is_none() {
                prop_assert!(start.x < end.x, "{edge:?}");
            }
        }
    }

    #[test]
    fn an_updated_scene_equals_a_new_one(chains in realistic(), pick: usize, change in 0..4) {
        let before = arranged(sketch(&chains));
        let drawing = |scene: &Scene| {
            let shapes: Vec<_> = scene.wires.iter().map(|wire| wire.shape(scene).cloned()).collect();
            (scene.cards.clone(), shapes, scene.regions.clone())
        };
        drawing(&before);
        let card = &before.cards[pick % before.cards.len()];
        let mut node = Node::clone(&card.node);
        match change {
            0 => node.prompt += "More.",
            1 => node.title += "A much longer title",
            2 => node.writes.push("notes".into()),
            _ => node.kind = Kind::Worker,
        }
        let after = Edit::put_node(card.id.clone(), node).applied_to(&before.workflow);
        let updated = before.updated(&after);
        prop_assert_eq!(drawing(&updated), drawing(&Scene::new(&after)));
        prop_assert!(change != 0 || std::sync::Arc::ptr_eq(&updated.wires, &before.wires));
    }

    #[test]
    fn any_workflow_can_be_laid_out_and_drawn(mut workflow in crate::format::arbitrary::workflow()) {
        let placed = Scene::new(&with_positions(workflow.clone()));
        prop_assert!(placed.wires.iter().all(|wire| wire.shape(&placed).is_some() || wire.span(&placed.cards).is_none()));
        workflow.layout = Default::default();
        prop_assert_eq!(overlapping(&cards(&arranged(workflow))), None);
    }
}

#[test]
fn a_new_node_finds_room_and_moves_no_other() {
    let before = with_positions(sketch("entry -> a -> b -> end"));
    let edge = loopwright::model::Edge::new("a", "new");
    let added =
        Edit::All(vec![Edit::put_node("new", Node::new(Kind::Agent, "")), Edit::AddEdge(edge)]);
    let after = with_positions(added.applied_to(&before));
    assert!(before.layout.iter().all(|(id, at)| after.layout[id] == *at));
    assert_eq!(overlapping(&cards(&Scene::new(&after))), None);
}

#[test]
fn the_longest_chain_is_arranged_on_a_small_stack() {
    let chain: Vec<String> = (0..20_000).map(|index| format!("a{index}")).collect();
    let work = move || arranged(sketch(&chain.join(" -> "))).bounds().unwrap();
    let bounds =
        std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
    assert!((1.0..4.0).contains(&(bounds.width() / bounds.height())), "{bounds:?}");
}
