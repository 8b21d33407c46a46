//! What a workflow can be exported as. The editor and the command line both offer [`TARGETS`].

use icondata_core::Icon;
use icondata_lu as lucide;

use super::{agentish, langgraph, mermaid, svg};
use crate::{compile::Checked, format};

pub struct Target {
    /// What `--to` calls it.
    pub key: &'static str,
    pub name: &'static str,
    pub purpose: &'static str,
    pub icon: Icon,
    pub extension: &'static str,
    pub export: fn(&Checked) -> Export,
}

pub enum Export {
    Text(String),
    Picture(svg::Picture),
    Project(langgraph::Project),
    Bundle(agentish::Bundle),
    /// A sentence for each thing that the target cannot express.
    Refused(Vec<String>),
}

pub static TARGETS: &[Target] = &[
    Target {
        key: "yaml",
        name: "YAML",
        purpose: "For people and code review",
        icon: lucide::LuFileText,
        extension: "yaml",
        export: |checked| Export::Text(format::to_yaml(checked.workflow())),
    },
    Target {
        key: "json",
        name: "JSON",
        purpose: "For other programs",
        icon: lucide::LuBraces,
        extension: "json",
        export: |checked| Export::Text(format::to_json(checked.workflow())),
    },
    Target {
        key: "langgraph",
        name: "LangGraph",
        purpose: "A Python project that runs",
        icon: lucide::LuPackage,
        extension: "zip",
        export: |checked| Export::Project(langgraph::project(checked)),
    },
    Target {
        key: "agentish",
        name: "Agentish",
        purpose: "A bundle for that editor",
        icon: lucide::LuFileArchive,
        extension: "zip",
        export: |checked| agentish::bundle(checked).map_or_else(Export::Refused, Export::Bundle),
    },
    Target {
        key: "mermaid",
        name: "Mermaid",
        purpose: "A diagram for a README",
        icon: lucide::LuWorkflow,
        extension: "mmd",
        export: |checked| Export::Text(mermaid(checked)),
    },
    Target::SVG,
];

impl Target {
    pub const SVG: Self = Self {
        key: "svg",
        name: "SVG",
        purpose: "A picture at any size",
        icon: lucide::LuSpline,
        extension: "svg",
        export: |checked| Export::Picture(svg::picture(checked)),
    };

    pub fn with_key(key: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.key == key)
    }
}
