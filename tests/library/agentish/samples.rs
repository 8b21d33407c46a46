//! Files that Agentish itself saved. They are not part of this repository.

use std::{fs, path::PathBuf};

use loopwright::format::{self, Catalogue};

use super::{errors, exporting::out_and_in};

fn folder() -> Option<PathBuf> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/agentish");
    if !folder.exists() {
        eprintln!("skipped: {} is absent", folder.display());
    }
    folder.exists().then_some(folder)
}

#[test]
fn each_case_gets_its_verdict() {
    let Some(folder) = folder() else { return };
    let open = |name: &str| format::open(&fs::read(folder.join(name)).unwrap());
    let verdicts: [(&str, &[&str]); 8] = [
        ("cases/never-ends.json", &["loop-without-exit", "unreachable-node"]),
        ("cases/unreachable-island.json", &["unreachable-node"]),
        ("cases/two-next-steps.json", &["several-next-steps"]),
        ("cases/exit-to-missing-node.json", &["invalid-edge"]),
        ("cases/trap-order-1.json", &["loop-without-exit"]),
        ("cases/trap-order-2.json", &["loop-without-exit"]),
        ("cases/merge-without-loop.json", &[]),
        ("samples/loop_bundle.zip", &["loop-without-router"]),
    ];
    for (name, rules) in verdicts {
        let found = errors(&open(name).unwrap().workflow);
        assert!(rules.iter().all(|rule| found.contains(rule)), "{name}: {found:?}");
        assert_eq!(found.is_empty(), rules.is_empty(), "{name}: {found:?}");
    }
    assert!(open("cases/routes-not-a-list.json").unwrap_err().cause.contains("router_values"));
}

#[test]
fn every_sample_opens_with_no_fault_but_undefined_tools() {
    let Some(folder) = folder() else { return };
    for entry in fs::read_dir(folder.join("samples")).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        match path.extension().unwrap().to_str().unwrap() {
            "yml" => assert!(Catalogue::read(&bytes).unwrap().tools.len() > 5),
            "json" => {
                let found = errors(&format::open(&bytes).unwrap().workflow);
                assert!(found.iter().all(|&rule| rule == "unknown-tool"), "{path:?}: {found:?}");
            }
            _ => {}
        }
    }
}

#[test]
fn the_soc_bundle_comes_in_whole_and_goes_back_unchanged() {
    let Some(folder) = folder() else { return };
    let soc =
        format::open(&fs::read(folder.join("samples/soc_bundle.zip")).unwrap()).unwrap().workflow;
    assert_eq!(
        [soc.nodes.len(), soc.edges.len(), soc.tools.len(), soc.layout.len()],
        [10, 12, 7, 10]
    );
    assert_eq!(out_and_in(&soc), soc);
}
