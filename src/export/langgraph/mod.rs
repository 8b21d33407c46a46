//! A LangGraph project. Three modules vary with the workflow; `runtime/` is copied as it is.

mod graph;
mod literal;
mod names;
mod needs;
mod nodes;
mod packaging;
mod providers;
mod python;
mod runtime;
mod scenarios;
mod settings;
mod state;
mod wiring;

pub use needs::Needs;

use super::{File, update};
use crate::{compile::Checked, format};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The Python package's name, which also suits the folder or archive.
    pub name: String,
    /// Those most worth reading come first.
    pub files: Vec<File>,
    pub needs: Needs,
}

pub fn project(checked: &Checked) -> Project {
    let names = names::Names::new(checked);
    let uses = needs::Uses::new(checked);
    let needs = Needs::new(&uses);
    let package = names.package.to_string();
    let own = |template: &str| template.replace("the_package", &package);
    let mut files = Vec::new();
    // A path that starts with a slash is in the package.
    let mut add = |path: &str, text: String| {
        let is_program = path.starts_with('/');
        let path = [if is_program { &package } else { "" }, path].concat();
        files.push(File { is_program, ..File::new(path, text) });
    };

    add("/graph.py", graph::module(checked, &names));
    add("/state.py", state::module(checked, &names));
    add("/settings.py", settings::module(checked, &uses));
    add("README.md", packaging::readme(checked, &package, &needs));
    add("pyproject.toml", own(&packaging::pyproject(&uses)));
    add(".env.example", packaging::env_example(&needs));
    add("langgraph.json", own(include_str!("template/langgraph.json")));
    add("workflow.yaml", format::to_yaml(checked.workflow()));
    add("tests/test_workflow.py", own(include_str!("template/test_workflow.py")));
    add(".gitignore", include_str!("template/gitignore").into());
    add("/__init__.py", String::new());
    add("/__main__.py", include_str!("template/__main__.py").into());
    if !checked.workflow().scenarios.is_empty() {
        add("tests/test_scenarios.py", own(include_str!("template/test_scenarios.py")));
        add("tests/scenarios.json", scenarios::recordings(checked));
    }
    runtime::files(&uses).into_iter().for_each(|(path, text)| add(path, text.into()));
    files.push(update::manifest(&files));
    Project { name: package, files, needs }
}
