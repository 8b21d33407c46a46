use icondata_core::IconData;
use kurbo::{BezPath, Rect, Shape};
use loopwright::canvas::outline;

fn drawn(data: &'static str) -> BezPath {
    let icon = Box::leak(Box::new(IconData { data, ..*icondata_lu::LuBot }));
    BezPath::from_svg(&outline(icon)).expect("an outline is path data")
}

#[test]
fn each_kind_of_shape_keeps_its_place() {
    let cases = [
        (r#"<circle cx="12" cy="10" r="3" />"#, Rect::new(9.0, 7.0, 15.0, 13.0)),
        (r#"<ellipse cx="12" cy="5" rx="9" ry="3" />"#, Rect::new(3.0, 2.0, 21.0, 8.0)),
        (r#"<rect width="16" height="12" x="4" y="8" rx="2" />"#, Rect::new(4.0, 8.0, 20.0, 20.0)),
        (r#"<rect width="5" height="7" />"#, Rect::new(0.0, 0.0, 5.0, 7.0)),
        (r#"<line x1="1" x2="12" y1="8" y2="9" />"#, Rect::new(1.0, 8.0, 12.0, 9.0)),
        (r#"<polyline points="1 3 11 11 14 8" />"#, Rect::new(1.0, 3.0, 14.0, 11.0)),
        (r#"<polygon points="6 3 20 12 6 21" />"#, Rect::new(6.0, 3.0, 20.0, 21.0)),
    ];
    for (shape, expected) in cases {
        let bounds = drawn(shape).bounding_box().scale_from_origin(10.0).round();
        assert_eq!(bounds, expected.scale_from_origin(10.0), "{shape}");
    }
}

#[test]
fn a_path_that_starts_with_a_relative_move_is_not_shifted_by_the_one_before() {
    let both = drawn("<path d=\"M10 10h2\" />\n<path d=\"m3 4 1 1\" />");
    assert_eq!(both.segments().last().unwrap().bounding_box(), Rect::new(3.0, 4.0, 4.0, 5.0));
}
