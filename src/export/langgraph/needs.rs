//! What a project will reach, run and read, for a user to look over before running it.

use foldhash::HashSet;

use super::providers::{self, Provider};
use crate::{
    analysis::tools_in_use,
    compile::Checked,
    model::{Model, Name, Tool, host_of},
    order::Order,
};

/// Each list is sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// As the file writes them, so one may be `${NAME}`.
    pub hosts: Vec<String>,
    pub commands: Vec<String>,
    /// Environment variables.
    pub variables: Vec<String>,
    /// `module:function` for each Python tool, which the user supplies.
    pub functions: Vec<String>,
}

/// The models and tools that some node can reach. The rest stay out of the project.
pub(super) struct Uses<'a> {
    pub models: Vec<(&'a Name, &'a Model)>,
    pub tools: Vec<(&'a Name, &'a Tool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transport {
    Http,
    McpCommand,
    McpHttp,
    Python,
}

impl Transport {
    pub fn of(tool: &Tool) -> Self {
        match (&tool.http, &tool.mcp) {
            (Some(_), _) => Self::Http,
            (_, Some(mcp)) if mcp.url.is_empty() => Self::McpCommand,
            (_, Some(_)) => Self::McpHttp,
            (None, None) => Self::Python,
        }
    }
}

impl<'a> Uses<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let workflow = checked.workflow();
        let (mut models, mut named) = (Vec::<(&Name, &Model)>::new(), HashSet::<&str>::default());
        for node in workflow.nodes.values() {
            if node.calls_a_model() && named.insert(&node.model.0) {
                models.push((&node.model.0, workflow.model_of(node)));
            }
        }
        models.order_by(|a, b| a.0.cmp(b.0));

        let reached = tools_in_use(workflow);
        let tools = workflow.tools.iter().filter(|(name, _)| reached.contains(name));
        Self { models, tools: tools.map(|(name, tool)| (name, &**tool)).collect() }
    }

    pub fn has(&self, transport: Transport) -> bool {
        self.tools.iter().any(|(_, tool)| Transport::of(tool) == transport)
    }

    pub fn has_mcp(&self) -> bool {
        self.has(Transport::McpHttp) || self.has(Transport::McpCommand)
    }

    /// Each model's provider, or `None` where it is known only at run time.
    pub fn providers(&self) -> impl Iterator<Item = Option<&'static Provider>> {
        let spelt_out = self.models.iter().map(|(_, model)| providers::spelt_out(model));
        spelt_out.map(|(provider, name)| providers::named(&provider).filter(|_| !name.is_empty()))
    }
}

impl Needs {
    pub(super) fn new(uses: &Uses) -> Self {
        let mut needs = Self::default();
        for provider in uses.providers().flatten() {
            needs.hosts.push(provider.host.into());
            needs.variables.extend(provider.variables.iter().map(|&name| name.into()));
        }
        if uses.models.iter().any(|(_, model)| model.name.is_empty()) {
            needs.variables.push("MODEL".into());
        }
        for (_, tool) in &uses.tools {
            needs.add(tool);
        }
        for list in
            [&mut needs.hosts, &mut needs.commands, &mut needs.variables, &mut needs.functions]
        {
            list.retain(|entry| !entry.is_empty());
            list.order();
            list.dedup();
        }
        needs
    }

    /// Each list under the label that people see.
    pub fn lists(&self) -> [(&'static str, &[String]); 4] {
        [
            ("Hosts", &self.hosts),
            ("Commands", &self.commands),
            ("Environment variables", &self.variables),
            ("Python functions that you supply", &self.functions),
        ]
    }

    fn add(&mut self, tool: &Tool) {
        self.hosts.extend(tool.http.iter().map(|http| host_of(&http.url).into()));
        if let Some(mcp) = &tool.mcp {
            self.hosts.push(host_of(&mcp.url).into());
            let words = [std::slice::from_ref(&mcp.command), &mcp.args].concat().join(" ");
            self.commands.push(words);
        }
        self.functions.extend(tool.python.clone());
        self.variables.extend(tool.variables().map(String::from));
    }
}
