//! The files of a LangGraph project. `tests/python` runs them.

use std::collections::BTreeMap;

use loopwright::{
    compile::Checked,
    export::{
        File,
        langgraph::{Project, project},
        update::{MANIFEST, plan},
    },
    format,
};

const WORKFLOW: &str = r#"
loopwright: 1
name: Email
models:
  default: { provider: anthropic, name: claude }
  unused: { provider: groq, name: llama }
tools:
  find: { http: { url: "https://${USER}@${REGION}.books.example:8443/find?to=//other" }, fallback: spare }
  spare: { mcp: { command: npx, args: [-y, books], env: { KEY: "${BOOKS_KEY}" } } }
  unused: { python: "mine:unused" }
nodes:
  start: { kind: entry }
  ask: { kind: agent, prompt: Ask., tools: [find] }
edges: [{ from: start, to: ask }]
"#;

fn exported(yaml: &str) -> Project {
    project(&Checked::new(&format::read(yaml.as_bytes()).unwrap()).unwrap())
}

fn text<'a>(project: &'a Project, path: &str) -> Option<&'a str> {
    project.files.iter().find(|file| file.path == path).map(|file| &*file.text)
}

#[test]
fn a_project_lists_and_depends_on_only_what_a_run_can_reach() {
    let project = exported(WORKFLOW);
    assert_eq!(project.needs.hosts, ["${REGION}.books.example:8443", "api.anthropic.com"]);
    assert_eq!(project.needs.commands, ["npx -y books"]);
    assert_eq!(project.needs.variables, ["ANTHROPIC_API_KEY", "BOOKS_KEY", "REGION", "USER"]);
    let pyproject = text(&project, "pyproject.toml").unwrap();
    let has = |name| pyproject.contains(name);
    assert_eq!(
        ["langchain-anthropic", "mcp>", "openai", "groq"].map(has),
        [true, true, false, false]
    );
    assert_eq!(text(&project, "email_workflow/runtime/python_tool.py"), None);
}

#[test]
fn a_provider_is_listed_however_the_file_gives_it() {
    let plain = exported(WORKFLOW);
    for model in ["name: claude", "name: 'anthropic:claude'", "provider: Anthropic, name: claude"] {
        let other = exported(&WORKFLOW.replace("provider: anthropic, name: claude", model));
        assert_eq!(other.needs, plain.needs);
        let path = "email_workflow/settings.py";
        assert_eq!(text(&other, path).unwrap(), text(&plain, path).unwrap());
    }
}

#[test]
fn an_unknown_provider_installs_nothing_under_its_name() {
    let project = exported(&WORKFLOW.replace("anthropic", "lookalike"));
    assert!(!text(&project, "pyproject.toml").unwrap().contains("lookalike"));
}

#[test]
fn the_package_hides_no_other_module() {
    let names = ["Email", "Typing extensions", "審査", "2nd try", "Alert triage"];
    let package = |name| exported(&WORKFLOW.replace("Email", name)).name;
    let expected = [
        "email_workflow",
        "typing_extensions_workflow",
        "my_workflow",
        "my_2nd_try",
        "alert_triage",
    ];
    assert_eq!(names.map(package), expected);
}

#[test]
fn the_projects_own_workflow_file_exports_the_same_project() {
    let project = exported(WORKFLOW);
    assert_eq!(exported(text(&project, "workflow.yaml").unwrap()), project);
}

#[test]
fn an_update_removes_only_unchanged_files_inside_the_folder() {
    let (old, new) = (exported(WORKFLOW), exported(&WORKFLOW.replace("Email", "Post")));
    let mut disk: BTreeMap<_, _> =
        old.files.iter().map(|it| (&*it.path, it.text.clone())).collect();
    disk.insert("email_workflow/graph.py", "mine".into());
    disk.insert("README.md", text(&old, "README.md").unwrap().replace('\n', "\r\n"));
    disk.insert("../outside", String::new());
    disk.insert(MANIFEST, disk[MANIFEST].replace("email_workflow/__init__.py", "../outside"));
    let read = |path: &str| Ok::<_, !>(disk.get(path).map(|text| text.clone().into()));
    let Ok(update) = plan(&new.files, read);
    let is_removed = |path: &str| update.remove.iter().any(|it| it == path);
    let paths = ["email_workflow/state.py", "email_workflow/graph.py", "../outside"];
    assert_eq!(paths.map(is_removed), [true, false, false]);
    assert_eq!(update.kept, Vec::<&File>::new());
}

#[test]
fn the_readme_shows_how_to_test_right_after_how_to_run() {
    let project = exported(WORKFLOW);
    let section = text(&project, "README.md").unwrap().split("\n## ").nth(1).unwrap();
    assert!(section.starts_with("Tests") && section.contains("\npytest\n"), "{section}");
}
