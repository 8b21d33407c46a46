//! An icon as a single path, since a browser pays for every element that it makes and styles.

use icondata_core::Icon;

/// The data of one SVG path that draws all of an icon's shapes.
pub fn outline(icon: Icon) -> String {
    icon.data.lines().map(path_of).collect()
}

fn path_of(shape: &str) -> String {
    let text = |name: &str| {
        let (_, rest) = shape.split_once(&format!(" {name}=\""))?;
        rest.split('"').next()
    };
    let written = |name| text(name).unwrap_or("0");
    let number = |name| written(name).parse::<f64>().unwrap_or_default();
    let oval = |rx: f64, ry: f64| {
        let half = |across: f64| format!("a{rx} {ry} 0 0 0 {across} 0");
        format!("M{} {}{}{}", number("cx") - rx, number("cy"), half(2.0 * rx), half(-2.0 * rx))
    };
    match shape.split(' ').next() {
        Some("<circle") => oval(number("r"), number("r")),
        Some("<ellipse") => oval(number("rx"), number("ry")),
        Some("<line") => format!("M{}", ["x1", "y1", "x2", "y2"].map(written).join(" ")),
        Some("<polyline") => format!("M{}", written("points")),
        Some("<polygon") => format!("M{}z", written("points")),
        Some("<rect") => {
            let r = number("rx").max(number("ry"));
            let (across, down) = (number("width") - 2.0 * r, number("height") - 2.0 * r);
            let turn = format!("a{r} {r} 0 0 1");
            format!(
                "M{} {}h{across}{turn} {r} {r}v{down}{turn} -{r} {r}h{}{turn} -{r} -{r}v{}{turn} {r} -{r}z",
                number("x") + r,
                number("y"),
                -across,
                -down,
            )
        }
        // A path may start with a relative move.
        _ => format!("M0 0{}", written("d")),
    }
}
