use loopwright::rules::RULES;

use super::{Folder, SOUND};

#[test]
fn diff_reads_standard_input_too() {
    let folder = Folder::with(&[("a.yaml", SOUND), ("b.yaml", &SOUND.replace("s: 3", "s: 4"))]);
    let old = std::fs::File::open(folder.0.join("a.yaml")).unwrap();
    let output = folder.command("diff - b.yaml").stdin(old).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "review: cap 3 → 4 on the route to draft\nWorst case 12 → 15 model calls\n"
    );
    assert_eq!(folder.run("diff a.yaml a.yaml").out, "No differences\n");
    assert_eq!(folder.run("diff a.yaml absent.yaml").status, 2);
}

#[test]
fn explain_knows_every_rule_and_suggests_the_nearest() {
    let folder = Folder::with(&[]);
    for rule in RULES {
        assert!(folder.run(&format!("explain {}", rule.id)).out.contains(rule.explanation));
    }
    assert_eq!(folder.run("explain").out.lines().count(), RULES.len());
    let misspelt = folder.run("explain uncaped-loop");
    assert!(misspelt.status == 2 && misspelt.err.contains("`uncapped-loop`"));
}

#[test]
fn serve_without_an_editor_says_how_to_get_one() {
    if option_env!("LOOPWRIGHT_SITE").is_some() {
        return eprintln!("skipped: this build has the editor inside");
    }
    let run = Folder::with(&[]).run("serve --port 0");
    assert!(run.status == 2 && run.err.contains("make install") && run.err.lines().count() == 1);
}
