//! The names that a field can refer to, and creating those that are missing.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    analysis::with_items,
    edit::Edit,
    model::{
        BUILT_IN_VARIABLES, DEFAULT_MODEL, Model, Name, Namespace, Object, Tool, Variable,
        Workflow, fresh_name, template,
    },
    types,
};

use crate::{
    state::Editor,
    widgets::{Suggestion, lucide},
};

const MOST_SUGGESTED: usize = 8;

/// Where the names come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Defined(Namespace),
    Nodes,
}

impl Source {
    pub const VARIABLES: Self = Self::Defined(Namespace::Variable);
    pub const TOOLS: Self = Self::Defined(Namespace::Tool);
    pub const MODELS: Self = Self::Defined(Namespace::Model);

    pub fn has(self, workflow: &Workflow, name: &str) -> bool {
        match self {
            Self::Nodes => workflow.nodes.contains_key(name),
            Self::Defined(namespace) => {
                workflow.defines(namespace, name)
                    || self.built_in().contains(&name)
                    || (self == Self::VARIABLES && with_items(workflow).defines(namespace, name))
            }
        }
    }

    fn built_in(self) -> &'static [&'static str] {
        match self {
            Self::VARIABLES => &BUILT_IN_VARIABLES,
            Self::MODELS => &[DEFAULT_MODEL],
            _ => &[],
        }
    }

    pub(super) fn label<'a>(self, workflow: &'a Workflow, name: &'a str) -> &'a str {
        if self == Self::Nodes { workflow.title(name) } else { name }
    }

    /// What holds `typed`, with an exact match first, and then the offer to create it.
    pub fn suggest(self, workflow: &Workflow, typed: &str, except: &[Name]) -> Vec<Suggestion> {
        let workflow = &*with_items(workflow);
        let names: Box<dyn Iterator<Item = &Name>> = match self {
            Self::Nodes => Box::new(workflow.nodes.keys()),
            Self::Defined(Namespace::Variable) => Box::new(workflow.state.keys()),
            Self::Defined(Namespace::Tool) => Box::new(workflow.tools.keys()),
            Self::Defined(Namespace::Model) => Box::new(workflow.models.keys()),
        };
        let is_overridden =
            |name: &&str| self == Self::MODELS && workflow.models.contains_key(*name);
        let built_in = self.built_in().iter().copied().filter(|name| !is_overridden(name));
        let lower = typed.to_lowercase();
        let others = names.map(|name| &**name).chain(built_in).filter(|&name| {
            name != typed && self.label(workflow, name).to_lowercase().contains(&lower)
        });
        let exact = self.has(workflow, typed).then_some(typed);
        let found = exact
            .into_iter()
            .chain(others)
            .filter(|name| !except.iter().any(|other| &**other == *name));
        let suggestion = |name: &str| Suggestion {
            value: name.to_owned(),
            label: self.label(workflow, name).to_owned(),
            detail: self.detail(workflow, name),
            icon: None,
        };
        let mut suggestions: Vec<_> = found.take(MOST_SUGGESTED).map(suggestion).collect();
        if let (Self::Defined(namespace), false) = (self, typed.is_empty()) {
            let name = self.spelling(workflow, typed);
            suggestions.extend((!self.has(workflow, &name)).then(|| Suggestion {
                value: name.to_string(),
                label: name.to_string(),
                detail: format!("New {}", namespace.noun()),
                icon: Some(lucide::LuPlus),
            }));
        }
        suggestions
    }

    pub fn detail(self, workflow: &Workflow, name: &str) -> String {
        match self {
            Self::Nodes => workflow.nodes.get(name).map(|node| node.kind.label().to_owned()),
            Self::Defined(Namespace::Variable) => {
                workflow.state.get(name).map(|v| types::describe(&v.schema))
            }
            Self::Defined(Namespace::Tool) => {
                workflow.tools.get(name).map(|tool| tool.description.clone())
            }
            Self::Defined(Namespace::Model) => {
                workflow.models.get(name).map(|model| model.name.clone())
            }
        }
        .unwrap_or_else(|| "built in".to_owned())
    }

    /// The name that typed text stands for.
    pub(super) fn spelling(self, workflow: &Workflow, typed: &str) -> Name {
        match self {
            _ if self.has(workflow, typed) => typed.into(),
            Self::VARIABLES if template::is_identifier(typed) => typed.into(),
            Self::Defined(namespace) => fresh_name(typed, namespace.noun(), |_| false),
            Self::Nodes => typed.into(),
        }
    }
}

/// The edit that creates a definition, with settings that pass the checker.
pub fn define(namespace: Namespace, name: Name) -> Edit {
    match namespace {
        Namespace::Variable => Edit::PutVariable(name, Arc::new(Variable::text())),
        Namespace::Model => Edit::PutModel(name, Arc::new(Model::default())),
        Namespace::Tool => {
            let python = function_of(&name);
            Edit::PutTool(name, Arc::new(Tool { python, ..Tool::default() }))
        }
    }
}

fn function_of(tool: &str) -> Option<String> {
    Some(format!("tools:{tool}"))
}

/// A new tool's function follows its first real name, or every new tool would call the same one.
pub fn renamed(workflow: &Workflow, namespace: Namespace, from: Name, to: Name) -> Edit {
    let is_unnamed = from.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit()) == "tool";
    let tool = workflow.tools.get(&from).filter(|tool| {
        namespace == Namespace::Tool && is_unnamed && tool.python == function_of(&from)
    });
    let follow = tool.map(|tool| {
        Edit::PutTool(
            from.clone(),
            Arc::new(Tool { python: function_of(&to), ..Tool::clone(tool) }),
        )
    });
    Edit::All(follow.into_iter().chain([Edit::Rename { namespace, from, to }]).collect())
}

pub(super) fn define_if_missing(
    editor: Editor,
    source: Source,
    name: &str,
    schema: Option<Object>,
) {
    if let Source::Defined(namespace) = source
        && !editor.workflow.with_untracked(|workflow| source.has(workflow, name))
    {
        let mut edit = define(namespace, name.into());
        if let (Edit::PutVariable(_, variable), Some(schema)) = (&mut edit, schema) {
            Arc::make_mut(variable).take_type(&schema);
        }
        editor.type_in(edit);
    }
}
