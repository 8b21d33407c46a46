use super::{Folder, SOUND, with_a_fixable_warning, with_an_error};

#[test]
fn errors_block_it_and_warnings_do_not() {
    let folder =
        Folder::with(&[("e.yaml", &with_an_error()), ("w.yaml", &with_a_fixable_warning())]);
    let blocked = folder.run("export e.yaml --to json -o out.json");
    assert_eq!((blocked.status, folder.0.join("out.json").exists()), (1, false));
    assert!(blocked.err.contains("unreachable-node"));
    assert_eq!(folder.run("export w.yaml --to json").json()["loopwright"], 1);
}

#[test]
fn yaml_keeps_its_comments() {
    assert_eq!(Folder::with(&[("a.yaml", SOUND)]).run("export a.yaml --to yaml").out, SOUND);
}

#[test]
fn it_replaces_only_its_own_unchanged_output() {
    let folder = Folder::with(&[("a.yaml", SOUND), ("mine.json", "{}")]);
    let export = |rest: &str| folder.run(&format!("export a.yaml --to json -o {rest}")).status;
    assert_eq!((export("mine.json"), export("a.yaml")), (2, 2));
    assert_eq!((folder.read("mine.json"), folder.read("a.yaml")), ("{}".into(), SOUND.into()));

    assert_eq!(export("new/out.json"), 0);
    folder.write("a.yaml", &SOUND.replace("slogan", "poem"));
    assert_eq!(export("new/out.json"), 0);
    assert!(folder.read("new/out.json").contains("poem"));

    folder.write("new/out.json", &folder.read("new/out.json").replace("poem", "song"));
    assert_eq!(export("new/out.json"), 2);
    assert!(folder.read("new/out.json").contains("song"));
    assert_eq!(export("new/out.json --force"), 0);
    assert!(folder.read("new/out.json").contains("poem"));
}

#[test]
fn agentish_goes_in_and_out_of_every_command() {
    let asl = include_str!("../../fixtures/agentish.json");
    let folder = Folder::with(&[("asl.txt", asl), ("person.yaml", SOUND)]);
    let exported = folder.run("export asl.txt --to agentish -o bundle.zip");
    assert!(exported.status == 0 && exported.err.contains("note: asl.txt: Taken for inputs"));
    assert_eq!(folder.run("check bundle.zip").status, 0);
    assert_eq!(folder.run("diff asl.txt bundle.zip").out, "Moved 5 nodes\n");
    assert!(folder.run("export bundle.zip --to mermaid").out.starts_with("flowchart LR"));
    assert!(folder.run("export bundle.zip --to svg").out.starts_with("<svg"));

    let refused = folder.run("export person.yaml --to agentish -o refused.zip");
    assert!(refused.status == 1 && refused.err.contains("“review”"));
    assert!(!folder.0.join("refused.zip").exists());
}

#[test]
fn a_renamed_package_leaves_no_change_behind() {
    let named = |name: &str| format!("{SOUND}name: {name}");
    let folder = Folder::with(&[("a.yaml", &named("Old name")), ("b.yaml", &named("New name"))]);
    folder.run("export a.yaml --to langgraph -o p");
    folder.write("p/old_name/state.py", "# Mine");
    folder.write("p/pyproject.toml", "# Mine");
    let refused = folder.run("export b.yaml --to langgraph -o p");
    assert!(refused.status == 2 && refused.err.contains("pyproject.toml, old_name/state.py"));
    assert!(!folder.0.join("p/new_name").exists());
    assert_eq!(folder.run("export b.yaml --to langgraph -o p --force").status, 0);
    assert_eq!(folder.read("p/old_name/state.py"), "# Mine");
}

#[test]
fn a_projects_workflow_is_the_users_once_edited() {
    let folder = Folder::with(&[("a.yaml", SOUND), ("b.yaml", &SOUND.replace("slogan", "poem"))]);
    let export = |file: &str| folder.run(&format!("export {file} --to langgraph -o p")).err;
    for file in ["a.yaml", "p/workflow.yaml", "b.yaml"] {
        assert!(!export(file).contains("kept"));
    }
    for edited in [folder.read("p/workflow.yaml").replace("poem", "song"), format!("{SOUND}\n\n")] {
        folder.write("p/workflow.yaml", &edited);
        assert!(!export("p/workflow.yaml").contains("kept"));
        assert!(export("b.yaml").contains("kept your p/workflow.yaml"));
        assert_eq!(folder.read("p/workflow.yaml"), edited);
    }
}

#[test]
fn a_projects_archive_opens_as_its_workflow() {
    let folder = Folder::with(&[("a.yaml", SOUND)]);
    assert_eq!(folder.run("export a.yaml --to langgraph -o project.zip").status, 0);
    assert_eq!(folder.run("export project.zip --to yaml").out, SOUND);
}

#[test]
fn a_renamed_project_leaves_no_empty_package() {
    let named = |name| SOUND.replace("loopwright: 1", &format!("loopwright: 1\nname: {name}"));
    let folder = Folder::with(&[("a.yaml", &named("Old one")), ("b.yaml", &named("New one"))]);
    for file in ["a.yaml", "b.yaml"] {
        assert_eq!(folder.run(&format!("export {file} --to langgraph -o out")).status, 0);
    }
    assert_eq!(
        ["old_one", "new_one"].map(|it| folder.0.join("out").join(it).exists()),
        [false, true]
    );
}
