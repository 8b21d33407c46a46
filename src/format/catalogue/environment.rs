//! Keeping one service's address and credentials apart from another's.

use std::sync::Arc;

use foldhash::HashSet;

use super::Catalogue;
use crate::model::{Name, Tool, Workflow, host_of};

impl Catalogue {
    /// Numbers the environment variables if the workflow uses one of them for another service,
    /// which would be sent this one's token.
    pub fn beside(mut self, workflow: &Workflow) -> Self {
        let ours: HashSet<String> =
            self.tools.iter().flat_map(|(_, tool)| tool.variables()).map(String::from).collect();
        let suffix = self.free_suffix(&ours, workflow);
        if suffix.is_empty() {
            return self;
        }
        let number = |text: &mut String, open: &str, close: char| {
            let pieces = text.split_inclusive(close).map(|piece| match piece.strip_suffix(close) {
                Some(start) if ours.contains(start.rsplit(open).next().unwrap_or(start)) => {
                    format!("{start}{suffix}{close}")
                }
                _ => piece.to_owned(),
            });
            *text = pieces.collect();
        };
        for (_, tool) in &mut self.tools {
            let Tool { http, mcp, .. } = Arc::make_mut(tool);
            for http in http.iter_mut() {
                number(&mut http.url, "${", '}');
                http.headers.rows_mut().values_mut().for_each(|it| number(it, "${", '}'));
            }
            mcp.iter_mut().for_each(|mcp| number(&mut mcp.url, "${", '}'));
        }
        self.notes.iter_mut().for_each(|note| number(note, "`", '`'));
        self
    }

    fn free_suffix(&self, ours: &HashSet<String>, workflow: &Workflow) -> String {
        let services: HashSet<String> =
            self.tools.iter().map(|(name, tool)| service(name, tool)).collect();
        let listed: HashSet<&str> =
            self.tools.iter().map(|(name, it)| served_as(name, it)).collect();
        let is_free = |suffix: &String| {
            let is_ours = |it: &str| it.strip_suffix(suffix).is_some_and(|it| ours.contains(it));
            let users = workflow.tools.iter().filter(|(_, tool)| tool.variables().any(is_ours));
            let is_known =
                |(name, tool): &(&Name, &Arc<Tool>)| services.contains(&service(name, tool));
            let (on_mcp, others): (Vec<_>, Vec<_>) =
                users.partition(|(_, tool)| tool.mcp.is_some());
            // Tools that share an address may have been reworded, but not all of them.
            let is_listed =
                on_mcp.iter().all(|(name, tool)| listed.contains(served_as(name, tool)));
            (on_mcp.is_empty() || (is_listed && on_mcp.iter().any(is_known)))
                && others.iter().all(is_known)
        };
        let numbered = (2..).map(|number| format!("_{number}"));
        [String::new()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}

/// What shows two tools to come from one service. With no host, only the same tool does.
fn service(name: &Name, tool: &Tool) -> String {
    match (&tool.http, &tool.mcp) {
        (Some(http), _) if !http.url.starts_with('$') => host_of(&http.url).into(),
        (_, Some(_)) => format!("{} {}", served_as(name, tool), tool.description),
        (Some(http), _) => {
            let path = http.url.split(['}', '?']).nth(1).unwrap_or_default();
            format!("{path} {}", tool.description)
        }
        (None, None) => String::new(),
    }
}

fn served_as<'a>(name: &'a str, tool: &'a Tool) -> &'a str {
    tool.mcp.as_ref().map(|mcp| &*mcp.tool).filter(|it| !it.is_empty()).unwrap_or(name)
}
