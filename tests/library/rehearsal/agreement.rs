//! The interpreter against the exported Python, which `tests/python/agreement.py` runs.

use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use loopwright::{
    compile::Checked,
    export::langgraph,
    model::{Scenario, Status, Workflow},
    rehearse::{Event, Notice, Rehearsal, Tracing, is_a_race, tape},
};
use serde_json::{Value, json};

use super::generate::{self, Obstacles};

const OWN_MODULES: [&str; 3] = ["graph.py", "state.py", "settings.py"];
const RUNS_OF_EACH: u64 = 2;

fn observed(rehearsal: &Rehearsal) -> Value {
    let (mut requests, mut attempts, mut questions) = (Vec::new(), Vec::new(), Vec::new());
    for moment in &rehearsal.trace {
        match &moment.event {
            Event::Model { request, .. } => requests.push(json!(request)),
            Event::Attempt { attempt, .. } => {
                attempts.push(json!({"tool": attempt.tool, "arguments": attempt.arguments}));
            }
            Event::Asked { question } => questions.push(json!([question.text, question.choices])),
            _ => {}
        }
    }
    let mut observed = json!({"requests": requests, "attempts": attempts, "questions": questions});
    observed["path"] = json!(rehearsal.books.path);
    observed["result"] = json!(rehearsal.books.outcome);
    observed
}

fn has_branches(rehearsal: &Rehearsal) -> bool {
    rehearsal.trace.iter().any(|moment| !moment.branch.is_empty())
}

/// Real time decides which of several lanes falls free first. A paused branch does not report its time.
fn is_timed(workflow: &Workflow, rehearsal: &Rehearsal) -> bool {
    let is_paused = rehearsal.books.outcome.status == Status::Paused;
    !has_branches(rehearsal) || !(is_paused || generate::has_queues(workflow))
}

/// Writes the files that do not vary, and returns the modules that do.
fn export(workflow: &Workflow, folder: &Path) -> Value {
    let mut workflow = workflow.clone();
    workflow.scenarios.rows_mut().insert("Any".into(), Scenario::default().into());
    let mut modules = json!({});
    for file in langgraph::project(&Checked::new(&workflow).unwrap()).files {
        let path = folder.join(&file.path);
        if !path.exists() {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &file.text).unwrap();
        }
        if OWN_MODULES.iter().any(|name| file.path == format!("drawn_by_dice/{name}")) {
            modules[&file.path] = file.text.into();
        }
    }
    modules
}

/// With the test below, this keeps a new setting from being left out of either kind of run.
#[test]
fn every_node_setting_is_generated_exported_and_documented() {
    let graph = |file: &Value| {
        let checked = Checked::new(&serde_json::from_value(file.clone()).unwrap()).ok()?;
        langgraph::project(&checked)
            .files
            .into_iter()
            .find(|it| it.path.ends_with("/graph.py"))
            .map(|it| it.text)
    };
    let schema: Value =
        serde_json::from_str(include_str!("../../../public/workflow.schema.json")).unwrap();
    let settings = schema["definitions"]["Node"]["properties"].as_object().unwrap();
    let files: Vec<Value> = (0..60)
        .map(|seed| json!(generate::workflow(seed, Obstacles::Some).checked.workflow()))
        .collect();
    let is_exported = |key: &String| {
        files.iter().any(|file| {
            let mut without = file.clone();
            let nodes = without["nodes"].as_object_mut().unwrap().values_mut();
            nodes.for_each(|node| _ = node.as_object_mut().unwrap().shift_remove(key));
            without != *file && graph(&without) != graph(file)
        })
    };
    let page = include_str!("../../../docs/file-format.md");
    let is_missed = |key: &&String| !page.contains(&format!("`{key}`")) || !is_exported(key);
    let missed: Vec<_> = settings.keys().filter(|key| *key != "kind").filter(is_missed).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
#[ignore = "needs Python: make test-agreement"]
fn the_interpreter_and_the_exported_python_agree() {
    let count = std::env::var("WORKFLOWS").map_or(300, |count| count.parse().unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("agreement-{count}"));
    let _ = fs::remove_dir_all(&folder);
    let mut python = Command::new("python");
    python.args(["-B", "tests/python/agreement.py"]).arg(&folder).stdin(Stdio::piped());
    let mut python = python.spawn().expect("python is on the PATH");
    let (mut kinds, mut forked) = (BTreeSet::new(), 0);
    let mut cases = python.stdin.take().unwrap();
    for seed in 0..count {
        let stage = generate::workflow(seed, Obstacles::Some);
        let runs = (0..RUNS_OF_EACH).filter_map(|run| {
            let scenario = generate::scenario(&stage, seed * RUNS_OF_EACH + run);
            let rehearsal = stage.play(&scenario, Tracing::On);
            let outcome = &rehearsal.books.outcome;
            kinds.extend(outcome.notices.iter().map(|notice| notice.kind).chain(outcome.reason));
            forked += usize::from(has_branches(&rehearsal));
            let is_timed = is_timed(stage.checked.workflow(), &rehearsal);
            let (tape, expected) = (tape(&rehearsal), observed(&rehearsal));
            (!is_a_race(stage.checked.workflow(), &rehearsal))
                .then(|| json!({"tape": tape, "expected": expected, "is_timed": is_timed}))
        });
        let runs: Vec<_> = runs.collect();
        let modules = export(stage.checked.workflow(), &folder);
        if writeln!(cases, "{}", json!({"seed": seed, "modules": modules, "runs": runs})).is_err() {
            break;
        }
    }
    drop(cases);
    assert!(python.wait().unwrap().success());
    println!("{forked} runs had parallel branches.");
    assert!(forked > 0);
    let reasons = ["tool_limit", "invalid_output", "model_error", "tool_error", "loop_limit"];
    let reasons =
        reasons.into_iter().chain(["model_call_limit", "time_limit", "item_limit", "cannot_start"]);
    let unseen: Vec<_> = reasons.chain(Notice::KINDS).filter(|it| !kinds.contains(it)).collect();
    assert!(unseen.is_empty(), "no run came to {unseen:?}");
}
