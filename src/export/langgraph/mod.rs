//! A LangGraph project. Three modules vary with the workflow; `runtime/` is copied as it is.

mod graph;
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
    let module = |(path, text): (&str, String)| File {
        is_program: true,
        ..File::new(format!("{package}/{path}"), text)
    };
    let own = |template: &str| template.replace("the_package", &package);

    let mut files = vec![
        module(("graph.py", graph::module(checked, &names))),
        module(("state.py", state::module(checked, &names))),
        module(("settings.py", settings::module(checked, &uses))),
        File::new("README.md", packaging::readme(checked, &package, &needs)),
        File::new("pyproject.toml", packaging::pyproject(&package, &uses)),
        File::new(".env.example", packaging::env_example(&needs)),
        File::new("langgraph.json", own(include_str!("template/langgraph.json"))),
        File::new("workflow.yaml", format::to_yaml(checked.workflow())),
        File::new("tests/test_workflow.py", own(include_str!("template/test_workflow.py"))),
        File::new(".gitignore", include_str!("template/gitignore")),
        module(("__init__.py", String::new())),
        module(("__main__.py", include_str!("template/__main__.py").into())),
    ];
    if !checked.workflow().scenarios.is_empty() {
        let tests = own(include_str!("template/test_scenarios.py"));
        files.push(File::new("tests/test_scenarios.py", tests));
        files.push(File::new("tests/scenarios.json", scenarios::recordings(checked)));
    }
    files.extend(runtime::files(&uses).map(|(path, text)| module((path, text.into()))));
    files.push(update::manifest(&files));
    Project { name: package, files, needs }
}
