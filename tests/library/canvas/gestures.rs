use kurbo::{ParamCurve, Point, Vec2};
use loopwright::{
    canvas::{
        Board, Camera, Gesture, LooseWire, Outcome, Pointer, Port, Selection, Verdict,
        insert::{self, Spot},
        with_positions,
    },
    edit::Edit,
    model::{EndStatus, Kind, Workflow, sketch},
    rules,
};

/// A board with a workflow on it, and a hand that applies what its gestures ask for.
struct Desk {
    board: Board,
    workflow: Workflow,
    asked_to_add: Option<Spot>,
}

fn pointer(id: i32, at: Point) -> Pointer {
    Pointer { id, at, ..Pointer::default() }
}

impl Desk {
    fn new(chains: &str) -> Self {
        let mut desk =
            Self { board: Board::default(), workflow: sketch(chains), asked_to_add: None };
        desk.board.camera.viewport = (4000.0, 4000.0).into();
        desk.board.camera.offset = Vec2::new(500.0, 500.0);
        desk.apply(Edit::All(vec![]));
        desk
    }

    fn apply(&mut self, edit: Edit) {
        self.workflow = with_positions(edit.applied_to(&self.workflow));
        self.board.show(&self.workflow);
    }

    fn screen(&self, world: Point) -> Point {
        self.board.camera.to_screen(world)
    }

    fn corner(&self, id: &str) -> Point {
        self.workflow.layout[id].into()
    }

    fn card(&self, id: &str) -> Point {
        self.screen(self.corner(id) + (50.0, 20.0))
    }

    fn port(&self, id: &str, port: Port) -> Point {
        self.screen(self.board.scene().card(id).unwrap().outlet(port))
    }

    fn along_wire(&self, edge: usize, share: f64) -> Point {
        let scene = self.board.scene();
        self.screen(
            scene.wires[edge].shape(scene).unwrap().path.segments().next().unwrap().eval(share),
        )
    }

    fn drag_with(&mut self, from: Pointer, to: Point) {
        self.board.press(from);
        self.board.drag(Pointer { at: from.at.midpoint(to), ..from });
        self.board.drag(Pointer { at: to, ..from });
        match self.board.release(Pointer { at: to, ..from }) {
            Some(Outcome::Edit(edit)) => self.apply(edit),
            Some(Outcome::Add(spot)) => self.asked_to_add = Some(spot),
            None => {}
        }
    }

    fn drag(&mut self, from: Point, to: Point) {
        self.drag_with(pointer(1, from), to);
    }

    fn edges(&self) -> Vec<String> {
        let arrow = |failure| if failure { "!>" } else { ">" };
        self.workflow
            .edges
            .iter()
            .map(|e| format!("{}{}{}", e.from, arrow(e.failure), e.to))
            .collect()
    }

    fn verdict(&self, from: &str, to: &str) -> Verdict {
        let wire = LooseWire::New { from: from.into(), port: Port::Next };
        wire.verdict(&self.workflow, &rules::check(&self.workflow), &to.into())
    }
}

#[test]
fn a_tremble_is_a_click_and_moves_nothing() {
    let mut desk = Desk::new("entry -> a");
    let before = desk.workflow.clone();
    desk.drag(desk.card("a"), desk.card("a") + (2.0, 2.0));
    assert_eq!((&desk.workflow, &desk.board.selection), (&before, &Selection::node("a".into())));
}

#[test]
fn a_drag_moves_by_the_distance_in_the_world_and_changes_no_meaning() {
    let mut desk = Desk::new("entry -> a");
    desk.board.camera.zoom = 0.5;
    let (before, corner) = (desk.workflow.clone(), desk.corner("a"));
    desk.drag(desk.card("a"), desk.card("a") + (100.0, 150.0));
    assert_eq!(desk.corner("a"), corner + (200.0, 300.0));
    assert!(desk.workflow.shares_meaning_with(&before));
}

#[test]
fn a_card_snaps_level_with_its_neighbour() {
    let mut desk = Desk::new("entry -> a -> b");
    desk.drag(desk.card("b"), desk.card("b") + (90.0, 4.0));
    assert_eq!(desk.corner("b").y, desk.corner("a").y);
}

#[test]
fn a_box_selects_what_it_touches_and_all_of_that_moves() {
    let mut desk = Desk::new("entry -> a -> b");
    let before = ["entry", "a", "b"].map(|id| desk.corner(id));
    desk.drag_with(
        Pointer { extends: true, ..pointer(1, desk.card("a") - (0.0, 100.0)) },
        desk.card("b"),
    );
    desk.drag(desk.card("a"), desk.card("a") + (0.0, 300.0));
    let moved = ["entry", "a", "b"].map(|id| desk.corner(id).y);
    assert_eq!(moved, [before[0].y, before[1].y + 300.0, before[2].y + 300.0]);
}

#[test]
fn each_port_makes_its_own_kind_of_edge_and_none_replaces_another() {
    let mut desk = Desk::new("entry -> a -> b; c; d; w");
    desk.drag(desk.port("a", Port::Next), desk.card("c"));
    desk.drag(desk.port("a", Port::Failure), desk.card("d"));
    desk.drag(desk.port("a", Port::Workers), desk.card("w"));
    assert_eq!(desk.edges(), ["entry>a", "a>b", "a>c", "a!>d", "a>w"]);
}

#[test]
fn a_refused_target_says_why_and_changes_nothing() {
    let mut desk = Desk::new("entry -> a -> r; w");
    assert_eq!(
        desk.verdict("a", "entry"),
        Verdict::Refused("Nothing can lead into the entry".into())
    );
    assert_eq!(desk.verdict("r", "w"), Verdict::Refused("Only an agent can use a worker".into()));
    desk.drag(desk.port("a", Port::Next), desk.card("entry"));
    desk.drag(desk.port("a", Port::Next), desk.card("r"));
    assert_eq!((desk.edges().len(), desk.asked_to_add), (2, None));
}

#[test]
fn a_loop_and_a_new_error_are_known_before_release() {
    let desk = Desk::new("entry -> a -> r -> end; r -> end2");
    let Verdict::Allowed { makes_a_loop: true, new_error: Some(error) } = desk.verdict("r", "a")
    else {
        panic!("a way back to an agent with no loop mode");
    };
    assert!(error.contains("“a”"), "{error}");
    let harmless = Desk::new("entry -> a; end").verdict("a", "end");
    assert_eq!(harmless, Verdict::Allowed { makes_a_loop: false, new_error: None });
}

#[test]
fn either_end_of_a_wire_can_be_moved_and_a_route_keeps_its_cap() {
    let mut desk = Desk::new("entry -> a -> r -2> b; c; d");
    desk.drag(desk.port("r", Port::Route(0)), desk.card("c"));
    desk.drag(desk.along_wire(0, 0.7), desk.card("d"));
    desk.drag(desk.along_wire(1, 0.3), desk.card("d"));
    assert_eq!(desk.edges(), ["entry>d", "d>r", "r>c"]);
    assert_eq!(desk.workflow.edges[2].max_times.map(|cap| cap.0), Some(2));
}

#[test]
fn a_wire_dropped_on_nothing_adds_a_connected_node_there() {
    let mut desk = Desk::new("entry");
    let drop = Point::new(400.0, 300.0);
    desk.drag(desk.port("entry", Port::Next), desk.screen(drop));
    let spot = desk.asked_to_add.take().unwrap();
    assert!(
        !spot.kinds(&desk.workflow).iter().any(|kind| matches!(kind, Kind::Entry | Kind::Worker))
    );
    desk.apply(insert::node(desk.board.scene(), Kind::Agent, &spot).1);
    assert_eq!(desk.edges(), ["entry>agent"]);
    assert_eq!(desk.board.scene().card("agent").unwrap().inlet(), drop);
}

#[test]
fn a_loose_card_dropped_on_a_wire_is_spliced_in_and_given_room() {
    let mut desk = Desk::new("entry -> a -> end; b");
    desk.drag(desk.card("b"), desk.along_wire(1, 0.5));
    assert_eq!(desk.edges(), ["entry>a", "a>b", "b>end"]);
    let [a, b, end] = ["a", "b", "end"].map(|id| desk.board.scene().card(id).unwrap().rect);
    assert!(a.x1 < b.x0 && b.x1 < end.x0);
}

#[test]
fn two_fingers_zoom_about_the_point_between_them() {
    let mut desk = Desk::new("entry");
    let between = Point::new(1000.0, 1000.0);
    let held = desk.board.camera.to_world(between);
    desk.board.press(pointer(1, between - (50.0, 0.0)));
    desk.board.press(pointer(2, between + (50.0, 0.0)));
    desk.board.drag(pointer(1, between - (100.0, 0.0)));
    desk.board.drag(pointer(2, between + (100.0, 0.0)));
    assert!((desk.board.camera.zoom - 2.0).abs() < 1e-9);
    assert!(desk.screen(held).distance(between) < 1e-6);
}

#[test]
fn a_card_held_at_the_border_pulls_the_view_and_travels_with_it() {
    let mut desk = Desk::new("entry -> a");
    desk.board.press(pointer(1, desk.card("a")));
    desk.board.drag(pointer(1, Point::new(3999.0, 2000.0)));
    let pull = desk.board.border_pull().unwrap();
    assert!(pull.x < 0.0 && pull.y == 0.0);
    let offset = |board: &Board| match board.gesture() {
        Gesture::Moving { offset, .. } => offset.x,
        other => panic!("{other:?}"),
    };
    let before = offset(&desk.board);
    desk.board.look(Camera::panned(desk.board.camera, Vec2::new(-100.0, 0.0)));
    assert_eq!(offset(&desk.board), before + 100.0);
}

#[test]
fn a_selected_edge_stays_itself_when_an_earlier_one_goes() {
    let mut desk = Desk::new("entry -> a -> b -> end");
    desk.board.selection = Selection::edge(2);
    desk.apply(Edit::RemoveEdges(vec![0]));
    assert_eq!(desk.board.selection, Selection::edge(1));
    desk.apply(desk.board.selection.deleted(&desk.workflow));
    assert_eq!(
        (desk.edges(), desk.board.selection),
        (vec!["a>b".to_owned()], Selection::default())
    );
}

#[test]
fn deleting_one_step_closes_the_gap() {
    let left = |drawing: &str, id: &str| {
        let mut desk = Desk::new(drawing);
        desk.apply(Selection::node(id.into()).deleted(&desk.workflow));
        desk.edges().join(" ")
    };
    for (drawing, edges) in [
        ("entry -> a -> b -> end; a -> w; a -!> end2", "entry>b b>end"),
        ("entry -> fork -> a -> join", "entry>fork fork>join"),
        ("fork -> a -> join; fork -> b -> join", "fork>b b>join"),
        ("b -> end; b -!> a -> end", "b>end"),
        ("b -!> a -> c", "b!>c"),
        ("r -> end; r -2> a -> r", "r>end"),
        ("entry -> a -> b; a -> c", ""),
    ] {
        assert_eq!(left(drawing, "a"), edges, "{drawing}");
    }

    let looped = sketch("entry -> b -> r -> end; r -2> a -> b");
    let shorter = Selection::node("a".into()).deleted(&looped).applied_to(&looped);
    assert_eq!(shorter.edges, sketch("entry -> b -> r -> end; r -2> b").edges);
}

#[test]
fn a_wire_is_hit_all_along_whether_straight_or_bent() {
    for drop in [0.0, 1.0, 200.0] {
        let mut desk = Desk::new("entry -> a");
        desk.apply(Edit::Move(vec![("a".into(), (desk.corner("entry") + (700.0, drop)).into())]));
        for tenth in 1..10 {
            let at = desk.along_wire(0, f64::from(tenth) / 10.0);
            assert_eq!(desk.board.hit(at), loopwright::canvas::Hit::Wire(0), "{drop} {tenth}");
        }
    }
}

#[test]
fn a_dropped_card_stays_on_top_while_it_is_selected() {
    let mut desk = Desk::new("entry -> a -> b");
    let spot = desk.card("b");
    desk.drag_with(pointer(1, desk.card("a")), spot);
    let index = |id| desk.board.scene().cards.iter().position(|card| &*card.id == id).unwrap();
    let (a, b) = (index("a"), index("b"));
    assert_eq!(desk.board.hit(spot), loopwright::canvas::Hit::Card(a));
    desk.board.selection = Selection::default();
    assert_eq!(desk.board.hit(spot), loopwright::canvas::Hit::Card(b));
}

#[test]
fn an_end_after_a_failure_is_a_failed_one() {
    let desk = Desk::new("entry -> a");
    for (port, status) in [(Port::Failure, EndStatus::Failed), (Port::Next, EndStatus::Answered)] {
        let wire = LooseWire::New { from: "a".into(), port };
        for spot in [Spot::After("a".into(), port), Spot::OnWire(wire, Point::new(900.0, 0.0))] {
            let (id, edit) = insert::node(desk.board.scene(), Kind::End, &spot);
            assert_eq!(edit.applied_to(&desk.workflow).nodes[&id].status, status);
        }
    }
}

#[test]
fn what_is_revealed_clears_the_minimap() {
    let camera = Camera::default().revealing(kurbo::Rect::new(650.0, 520.0, 760.0, 568.0));
    assert_eq!(camera.to_screen(Point::new(760.0, 568.0)), Point::new(760.0, 496.0));
}

#[test]
fn an_agents_new_workers_stand_side_by_side() {
    let mut desk = Desk::new("entry -> a");
    let spot = insert::Spot::After("a".into(), Port::Workers);
    let [first, second] = [(); 2].map(|()| {
        let (id, edit) = insert::node(desk.board.scene(), Kind::Worker, &spot);
        desk.apply(edit);
        desk.board.scene().card(&id).unwrap().rect
    });
    assert!(first.y0 == second.y0 && first.x1 < second.x0, "{first:?} {second:?}");
}
