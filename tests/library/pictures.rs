use loopwright::{
    compile::Checked,
    export::{mermaid, svg},
    format,
};

const WORKFLOW: &str = r#"
loopwright: 1
nodes:
  start: { kind: entry, title: 开始 }
  a: { kind: agent, title: "<b>\"&\e", max_tool_iterations: 5, loop_mode: fresh }
  w: { kind: worker, title: 结束, max_tool_iterations: 1 }
  r: { kind: router, title: "1. `*x*`" }
  end: { kind: end }
edges:
  - { from: start, to: a }
  - { from: a, to: w }
  - { from: a, to: r }
  - { from: a, to: end, failure: true }
  - { from: r, to: a, description: "a|b", max_times: 2 }
  - { from: r, to: end, description: direction TB. }
layout: { a: [-400, 50] }
notes: { n: { text: "</svg> is only text, and this note wraps\nline", at: [0, -300] } }
"#;

fn checked() -> Checked {
    Checked::new(&format::read(WORKFLOW.as_bytes()).unwrap()).unwrap()
}

#[test]
fn mermaid_has_every_node_and_edge_as_text() {
    let expected = r##"flowchart LR
    n0(["开始"])
    n1("#60;b#62;#34;#38; <br>5 rounds · warns at 4<br>Starts afresh on each pass")
    n2[["结束<br>1 round"]]
    n3{{"1#46; #96;#42;x#42;#96;<br>Router · a model decides"}}
    n4(["end"])
    n0 --> n1
    n1 -.- n2
    n1 --> n3
    n1 -.->|"fails"| n4
    n3 -->|"a#124;b<br>≤ 2×"| n1
    n3 -->|"direction#32;TB."| n4
"##;
    assert_eq!(mermaid(&checked()), expected);
}

#[test]
fn svg_keeps_positions_and_keeps_text_as_text() {
    let svg = svg::picture(&checked()).svg;
    assert!(svg.contains(r#"<rect x="-400.0" y="50.0" width="240.0""#));
    for text in ["note wraps", "开始", "结束", "&lt;b&gt;\"&amp; ", "≤ 2×", "fails", "a|b", "line"]
    {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
    assert_eq!((svg.matches("</svg>").count(), svg.matches("stroke-dasharray").count()), (1, 6));
}

#[test]
fn layers_hold_whole_elements_and_add_up_to_the_picture() {
    let whole = svg::picture(&checked()).svg;
    let (head, _) = whole.split_once('\n').unwrap();
    let body = |svg: &str| svg[head.len() + 1..].strip_suffix("</svg>\n").unwrap().to_owned();
    for bytes in [1, 300, 2000, usize::MAX] {
        let layers: Vec<String> = svg::layers(&whole, bytes).collect();
        assert_eq!(layers.len() == 1, bytes == usize::MAX);
        assert_eq!(layers.iter().map(|layer| body(layer)).collect::<String>(), body(&whole));
        for layer in layers {
            assert!(layer.starts_with(head));
            for tag in ["g", "text", "title"] {
                let count = |start: &str| layer.matches(&format!("{start}{tag}")).count();
                assert_eq!(count("<"), count("</"), "{layer}");
            }
        }
    }
}
