//! Coverage-guided fuzzing of the readers. `scripts/fuzz` builds and runs it.
//!
//! Whatever a reader accepts must also save, open again as the same workflow, and be checkable.

#![no_main]

use std::{env, sync::LazyLock};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use loopwright::{
    compile::Checked,
    export::{self, File},
    format::{self, Catalogue, SourceMap},
    model::Workflow,
    rules,
};

static READER: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("READER").as_deref() {
    Ok("yaml" | "json" | "agentish") => file,
    Ok("zip") => bundle,
    Ok("link") => link,
    Ok("catalogue") => catalogue,
    _ => panic!("READER must be yaml, json, agentish, zip, link or catalogue"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));

fn file(bytes: &[u8]) {
    let Ok(opened) = format::open(bytes) else { return };
    survives(&opened.workflow);
    if let Some(map) = format::decode(bytes).as_deref().ok().and_then(SourceMap::new) {
        let findings = rules::check(&opened.workflow).findings;
        findings.iter().flat_map(|it| &it.places).for_each(|place| _ = map.locate(place));
    }
}

/// Checksums would stop every mutation at the door, so the bytes also go in as a sound member.
fn bundle(bytes: &[u8]) {
    file(bytes);
    file(&export::zip(&[File::new("layout.json", String::from_utf8_lossy(bytes))]));
}

fn link(bytes: &[u8]) {
    for deflated in [bytes, &miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0)] {
        if let Ok(workflow) = format::link::decode(&URL_SAFE_NO_PAD.encode(deflated)) {
            survives(&workflow);
        }
    }
}

fn catalogue(bytes: &[u8]) {
    if let Ok(catalogue) = Catalogue::read(bytes) {
        let empty = Workflow::default();
        survives(&catalogue.add_to(&empty, 0..catalogue.tools.len()).applied_to(&empty));
    }
}

fn survives(workflow: &Workflow) {
    for text in [format::to_yaml(workflow), format::to_json(workflow)] {
        assert_eq!(format::read(text.as_bytes()).as_ref(), Ok(workflow), "{text}");
    }
    if let Ok(checked) = Checked::new(workflow) {
        export::svg::picture(&checked);
        export::mermaid(&checked);
        if let Ok(bundle) = export::agentish::bundle(&checked) {
            format::open(&bundle.zip).unwrap();
        }
    }
}
