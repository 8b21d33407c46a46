use std::process::Stdio;

use loopwright::format;
use serde_json::json;

use super::{Folder, SOUND, with_a_fixable_warning, with_an_error};

fn one_of_each() -> Folder {
    Folder::with(&[
        ("sound.yaml", SOUND),
        ("warning.yaml", &with_a_fixable_warning()),
        ("error.yaml", &with_an_error()),
        ("typo.yaml", &SOUND.replace("max_times", "max_time")),
    ])
}

#[test]
fn the_exit_status_is_that_of_the_worst_file() {
    let folder = one_of_each();
    let cases = [
        ("check sound.yaml --deny-warnings", 0),
        ("check warning.yaml", 0),
        ("check warning.yaml --deny-warnings", 1),
        ("check error.yaml sound.yaml", 1),
        ("check typo.yaml error.yaml", 2),
        ("check absent.yaml", 2),
        ("check", 2),
    ];
    for (words, status) in cases {
        assert_eq!(folder.run(words).status, status, "{words}");
    }
}

#[test]
fn text_points_at_the_line() {
    let run = one_of_each().run("check error.yaml typo.yaml sound.yaml");
    assert!(run.out.starts_with("error[unreachable-node]: "), "{run:?}");
    assert!(run.out.contains("--> error.yaml:8:3\n  |\n8 |   lost: { kind: end }\n  |   ^^^^\n"));
    assert!(run.out.ends_with("0 errors, 0 warnings; at most 12 model calls and 0 tool calls\n"));
    assert!(run.err.contains("nearest known key is `max_times`\n  --> typo.yaml:13:57"), "{run:?}");
}

#[test]
fn a_priced_workflow_has_its_cost() {
    let model = "{ context_tokens: 1000, input_price: 2, max_output_tokens: 100, output_price: 5 }";
    let folder = Folder::with(&[("a.yaml", &format!("{SOUND}models: {{ default: {model} }}"))]);
    assert!(folder.run("check a.yaml").out.ends_with("0 tool calls, costing 0.03\n"));
    assert_eq!(folder.run("check a.yaml --format json").json()[0]["budget"]["cost"], 0.03);
}

#[test]
fn calls_past_counting_are_given_no_bound() {
    let file = "loopwright: 1
nodes:
  start: { kind: entry }
  boss: { kind: agent, prompt: Go., loop_mode: fresh, max_tool_iterations: 1000000000 }
  hand: { kind: worker, system_prompt: Go., tools: [look], max_tool_iterations: 1000000000 }
  again: { kind: router, decided_by: person }
  done: { kind: end }
tools: { look: { python: 'mine:look' } }
edges: [{ from: start, to: boss }, { from: boss, to: hand }, { from: boss, to: again },
  { from: again, to: boss, max_times: 9 }, { from: again, to: done }]";
    let run = Folder::with(&[("a.yaml", file)]).run("check a.yaml");
    assert!(run.out.ends_with("; too many calls to count\n"), "{run:?}");
}

#[test]
fn json_has_one_entry_per_file() {
    let mut report =
        one_of_each().run("check sound.yaml error.yaml typo.yaml --format json").json();
    let budget = json!({ "model_calls": 12, "tool_calls": 0 });
    assert_eq!(report[0], json!({ "file": "sound.yaml", "findings": [], "budget": budget }));
    assert!(report[1]["findings"][0]["message"].take().as_str().unwrap().contains("lost"));
    let finding = json!({ "rule": "unreachable-node", "severity": "error", "message": null, "nodes": ["lost"] });
    assert_eq!(report[1], json!({ "file": "error.yaml", "findings": [finding], "budget": null }));
    assert_eq!(report[2]["findings"][0]["rule"], "unreadable-file");
}

#[test]
fn sarif_and_github_name_the_file_and_line() {
    let folder = Folder::with(&[("a b,c.yaml", &with_an_error())]);
    let result = &folder.run("check . --format sarif").json()["runs"][0]["results"][0];
    assert_eq!(
        (&result["ruleId"], &result["level"]),
        (&json!("unreachable-node"), &json!("error"))
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "a%20b%2Cc.yaml" },
            "region": { "startLine": 8, "startColumn": 3 },
        })
    );
    let github = folder.run("check . --format github").out;
    assert!(github.starts_with("::error file=a b%2Cc.yaml,line=8,col=3,title=unreachable-node::"));
}

#[test]
fn a_folder_gives_its_workflows_damaged_ones_included() {
    let folder = Folder::with(&[
        ("flows/deep/a.YML", SOUND),
        ("flows/damaged.yaml", "loopwright: 1\nnodes: {"),
        ("flows/.hidden/b.yaml", SOUND),
        ("flows/other/package.json", "{}"),
        ("flows/other/chart.yaml", "a: {{ .Values.a }}"),
    ]);
    let report = folder.run("check flows --format json").json();
    let files: Vec<_> = report.as_array().unwrap().iter().map(|entry| &entry["file"]).collect();
    assert_eq!(files, ["flows/damaged.yaml", "flows/deep/a.YML"]);
    assert_eq!(folder.run("check flows/other").status, 2);
}

#[test]
fn fixing_keeps_syntax_comments_and_line_ends() {
    let yaml = with_a_fixable_warning().replace('\n', "\r\n");
    let json = format::to_json(&format::read(yaml.as_bytes()).unwrap());
    let untidy = SOUND.replace("\n\n", "\n");
    let folder = Folder::with(&[
        ("a.yaml", &yaml),
        ("b.yaml", &json),
        ("c.yaml", &untidy),
        ("d.json", &format!("{json}# Mine")),
    ]);
    assert_eq!(folder.run("check . --fix --deny-warnings").status, 0);
    let fixed = folder.read("a.yaml");
    assert!(fixed.starts_with("# Slogans\r\n") && fixed.contains("draft: # the writer\r\n"));
    assert!(fixed.contains("loop_feedback: routing_reason"));
    assert!(folder.read("b.yaml").contains(r#""loop_feedback": "routing_reason""#));
    assert_eq!(folder.read("c.yaml"), untidy);
    assert!(folder.read("d.json").ends_with("# Mine\n"));
}

#[cfg(unix)]
#[test]
fn fixing_keeps_links_and_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let folder = Folder::with(&[("real.yaml", &with_a_fixable_warning())]);
    let (real, link) = (folder.0.join("real.yaml"), folder.0.join("link.yaml"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    folder.run("check link.yaml --fix");
    assert!(link.is_symlink() && folder.read("real.yaml").contains("loop_feedback"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_cannot_be_fixed_still_has_its_findings() {
    let folder = Folder::with(&[("a.yaml", &with_a_fixable_warning())]);
    let path = folder.0.join("a.yaml");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    let run = folder.run("check a.yaml --fix --format json");
    let rules = [0, 1].map(|index| run.json()[0]["findings"][index]["rule"].clone());
    assert_eq!(rules, ["unreadable-file", "continue-without-feedback"]);
    assert_eq!((run.status, folder.read("a.yaml")), (2, with_a_fixable_warning()));
}

#[test]
fn a_title_cannot_drive_the_terminal_or_ci() {
    let title = r#"lost: { title: "\e[2J\x9b\n::error::x","#;
    let folder = Folder::with(&[("a.yaml", &with_an_error().replace("lost: {", title))]);
    for format in ["text", "json", "sarif", "github"] {
        let mut command = folder.command(&format!("check a.yaml --format {format}"));
        let out =
            String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout).unwrap();
        assert!(
            out.contains("[2J") && !out.contains("\x1b[2J") && !out.contains('\u{9b}'),
            "{out}"
        );
        assert!(!out.contains("\n::error::"), "{out}");
    }
}

#[test]
fn a_credential_is_not_copied_into_the_log() {
    let tool = "tools: { t: { http: { url: 'https://example.com', \
        headers: { Authorization: Bearer q8Zr2LmX7vTk41Wd } } } }";
    let run = Folder::with(&[("a.yaml", &format!("{SOUND}{tool}"))]).run("check a.yaml");
    assert!(run.out.contains("secret-in-file") && !run.out.contains("q8Zr2"), "{run:?}");
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = one_of_each().command("check error.yaml");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

#[test]
fn a_line_that_cannot_be_read_is_not_quoted_with_its_credential() {
    for http in ["url: 'https://a.example?key=hunter2'", "headers: { X-Own: Bearer hunter2 }"] {
        let file = format!("{SOUND}tools:\n  t: {{ efect: read, http: {{ {http} }} }}\n");
        let run = Folder::with(&[("a.yaml", &file)]).run("check a.yaml");
        let said = [&*run.out, &run.err].concat();
        assert!(said.contains("efect") && !said.contains("hunter2"), "{run:?}");
    }
}

#[test]
fn another_finding_on_the_line_of_a_credential_does_not_quote_it() {
    let tool = "t: { retries: 2, effect: write, http: { url: 'https://a.example?key=SECRET' } }";
    let run =
        Folder::with(&[("a.yaml", &format!("{SOUND}tools:\n  {tool}\n"))]).run("check a.yaml");
    assert!(run.out.contains("unsafe-retry") && !run.out.contains("SECRET"), "{run:?}");
}
