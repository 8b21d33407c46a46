//! The manual's examples and links.

use std::{fs, path::PathBuf};

use loopwright::{format, gallery::EXAMPLES, rules};

use super::Folder;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md".into()]).filter(|path| path.extension().unwrap() == "md");
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn commands_on_gallery_files_succeed() {
    let folder = Folder::with(&[]);
    for example in EXAMPLES {
        folder.write(&format!("gallery/{}.yaml", example.id), example.yaml);
    }
    let mut count = 0;
    for (path, text) in pages() {
        let lines = text.lines().map(|line| line.trim_start_matches("target/release/"));
        let commands = lines.filter_map(|line| line.strip_prefix("loopwright "));
        for command in commands.filter(|command| command.contains("gallery/")) {
            let run = folder.run(command.split('#').next().unwrap().trim());
            assert_eq!(run.status, 0, "{path:?}: {command}: {run:?}");
            count += 1;
        }
    }
    assert!(count >= 3);
}

/// The code blocks of a page that are in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(format!("docs/{page}.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|it| Some(it.strip_prefix(language)?.strip_prefix('\n')?.into())).collect()
}

#[test]
fn the_example_workflows_have_no_findings_and_rehearse() {
    for page in ["file-format", "parallel"] {
        let [example] = &blocks(page, "yaml")[..] else { panic!("{page} has one example") };
        assert_eq!(rules::check(&format::read(example.as_bytes()).unwrap()).findings, [], "{page}");
        let run = Folder::with(&[("a.yaml", example)]).run("rehearse a.yaml --format json");
        assert_eq!(run.json()["status"], "answered", "{page}");
    }
}

#[test]
fn a_misspelt_key_is_refused_in_the_manuals_words() {
    let yaml = "loopwright: 1\nnodes:\n  draft:\n    kind: agent\n    max_tool_iteration: 5\n";
    let refusal = format::read(yaml.as_bytes()).unwrap_err();
    assert_eq!(blocks("file-format", ""), [format!("{refusal}\n")]);
}

#[test]
fn the_example_scenario_passes() {
    let weather = fs::read_to_string("gallery/weather.yaml").unwrap();
    let yaml =
        weather.split("scenarios:").next().unwrap().to_owned() + &blocks("rehearsal", "yaml")[0];
    let run = Folder::with(&[("a.yaml", &yaml)]).run("rehearse a.yaml");
    assert_eq!(run.out, "pass  The forecast recovers\n1 of 1 scenario passed\n");
}

#[test]
#[cfg(unix)]
fn the_command_line_page_shows_what_its_commands_print() {
    let folder = Folder::with(&[("slogans.yaml", &blocks("command-line", "yaml")[0])]);
    let plain = blocks("command-line", "");
    let sessions: Vec<_> =
        plain.iter().filter_map(|block| block.strip_prefix("$ ")?.split_once('\n')).collect();
    assert_eq!(sessions.len(), 3);
    for (command, shown) in sessions {
        let script = format!(r#"loopwright() {{ "$0" "$@"; }}; {command}"#);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_loopwright")]);
        let output = shell.current_dir(&folder.0).env("NO_COLOR", "1").output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), shown, "{command}");
    }
    let mut report = folder.run("check slogans.yaml --format json").json();
    report[0]["findings"][0]["message"] = "…".into();
    let shown = &blocks("command-line", "json")[0];
    assert_eq!(report, serde_json::from_str::<serde_json::Value>(shown).unwrap());
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{path:?} links to {target}");
        }
    }
}
