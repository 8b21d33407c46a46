use loopwright::{
    export::{File, zip},
    format::{self, MAX_FILE_BYTES},
};
use serde_json::{Value, json};

use super::{asl, assert_mentions, open};

fn layout(step: i32) -> Value {
    let node = |id: i32| json!({ "id": id, "type": "asl/llm", "pos": { "0": id * step, "1": 7 } });
    json!({ "nodes": (1..=5).map(node).collect::<Value>(), "links": [null] })
}

fn zipped(files: &[(&str, &Value)]) -> Vec<u8> {
    zip(&files.iter().map(|(path, json)| File::new(*path, json.to_string())).collect::<Vec<_>>())
}

#[test]
fn meaning_comes_from_one_file_and_positions_from_the_other() {
    let (asl, layout) = (asl(), layout(300));
    let plain = format::open(&zipped(&[("asl.json", &asl), ("layout.json", &layout)])).unwrap();
    assert_eq!(plain.workflow.nodes, open(&asl).workflow.nodes);
    assert_eq!(json!(plain.workflow.layout["judge"]), json!([900, 7]));

    let zipped_again = [
        ("__MACOSX/flow/._asl_graph.json", &json!("junk")),
        ("flow\\asl_layout.json", &layout),
        ("flow/asl_graph.json", &asl),
    ];
    assert_eq!(format::open(&zipped(&zipped_again)), Ok(plain));
}

#[test]
fn a_tight_drawing_is_spread_out() {
    let opened =
        format::open(&zipped(&[("asl.json", &asl()), ("layout.json", &layout(200))])).unwrap();
    assert_eq!(json!(opened.workflow.layout["judge"]), json!([750, 9]));
    assert_mentions(&opened.notes, &["× 1.25"]);
}

#[test]
fn other_archives_are_refused_with_their_cause() {
    let cause = |bytes: &[u8]| format::open(bytes).unwrap_err().cause;
    assert!(cause(&zipped(&[("a.json", &asl())])).contains("not a workflow that Loopwright reads"));
    assert!(
        cause(&zipped(&[("a/asl.json", &asl()), ("b/asl.json", &asl())])).contains("two workflows")
    );
    let mut bytes = zipped(&[("asl.json", &asl())]);
    assert!(cause(&bytes[..200]).contains("damaged"));
    bytes[200] ^= 1;
    assert!(cause(&bytes).contains("damaged"));
}

#[test]
fn a_bundle_inflates_to_at_most_20_mb_whatever_it_declares() {
    let deflated = miniz_oxide::deflate::compress_to_vec(&vec![b' '; MAX_FILE_BYTES + 1], 1);
    let mut bytes = zip(&[File::new("asl.json", " ".repeat(deflated.len()))]);
    let data = 30 + "asl.json".len();
    bytes[data..][..deflated.len()].copy_from_slice(&deflated);
    const DEFLATE: u8 = 8;
    (bytes[8], bytes[data + deflated.len() + 10]) = (DEFLATE, DEFLATE);
    assert!(format::open(&bytes).unwrap_err().cause.contains("limit of 20 MB"));
}
