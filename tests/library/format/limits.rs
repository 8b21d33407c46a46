use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use loopwright::format::{self, MAX_FILE_BYTES};

use super::{file, read, refusal};

#[test]
fn a_file_is_at_most_20_mb() {
    let error = format::open(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err();
    assert!(error.cause.contains("limit of 20 MB"));
}

#[test]
fn a_workflow_has_at_most_20_000_nodes() {
    let with = |count| {
        let nodes: Vec<_> = (0..count).map(|i| format!(r#""n{i}":{{"kind":"end"}}"#)).collect();
        format!(r#"{{"loopwright":1,"nodes":{{{}}}}}"#, nodes.join(","))
    };
    assert_eq!(read(&with(20_000)).nodes.len(), 20_000);
    assert!(refusal(&with(20_001)).contains("limit of 20,000 nodes"));
}

#[test]
fn nesting_stops_at_64_levels() {
    let lists = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    let json =
        |n| format!(r#"{{"loopwright":1,"nodes":{{}},"state":{{"x":{{"a":{}}}}}}}"#, lists(n));
    let yaml = |n| file(&format!("nodes:\nstate: {{ x: {{ a: {} }} }}", lists(n)));
    assert_eq!(read(&json(61)), read(&yaml(61)));
    let by_alias = file(&format!("nodes:\nstate: {{ x: {{ a: &a {}, b: [*a] }} }}", lists(61)));
    let dashes = "- ".repeat(100_000);
    for text in [json(62), yaml(62), json(100_000), yaml(100_000), by_alias, dashes] {
        assert!(format::read(text.as_bytes()).unwrap_err().cause.contains("limit of 64 levels"));
    }
}

#[test]
fn aliases_count_as_what_they_stand_for() {
    for seed in ["[]".to_owned(), "x".repeat(10_000)] {
        let doublings = (1..60).map(|i| format!("a{i}: &a{i} [*a{0}, *a{0}]\n", i - 1));
        let text = file(&format!("a0: &a0 {seed}\n{}", doublings.collect::<String>()));
        assert!(refusal(&text).contains("aliases expand past the limit of 20 MB"));
    }
}

#[test]
fn a_link_inflates_to_at_most_20_mb() {
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; MAX_FILE_BYTES + 1], 1);
    let error = format::link::decode(&URL_SAFE_NO_PAD.encode(bomb)).unwrap_err();
    assert!(error.cause.contains("limit of 20 MB"));
}

#[test]
fn a_file_holds_at_most_2_000_000_values() {
    let row = format!("a: &a [{}]\n", "0,".repeat(9_999));
    let with = |copies| file(&format!("{row}b: [{}]", "*a,".repeat(copies)));
    assert!(refusal(&with(198)).contains("unknown key"));
    assert!(refusal(&with(200)).contains("2,000,000 values"));
}
