//! A workflow with no errors and every default resolved: what exports and rehearsal start from.

mod agent;
mod fork;
mod opening;
mod router;
mod scope;
mod sentences;
mod text;
mod tool_step;
mod values;

use std::{cell::LazyCell, sync::Arc};

pub use agent::{Agent, Answer, Offer};
pub use fork::{Branch, Fork};
pub use opening::{Opening, ValueOf, WHITESPACE, is_blank, paragraphs, with_reads};
pub use router::{Route, Router};
pub(crate) use scope::Scope;
pub use sentences::{SENTENCES, say};
pub use text::{Part, Text};
pub use tool_step::{Argument, ToolStep};
pub use values::{compact, problem_with, show};

use crate::{
    analysis::{BranchWrites, Forks, Graph, Loops, NodeIndex, accesses, with_items},
    model::{BUILT_IN_VARIABLES, Kind, Name, Node, Role, Table, Variable, Workflow},
    rules::{self, Report, Severity},
};

/// Only a check that finds no error makes one, so every name in it resolves.
#[derive(Clone, Debug)]
pub struct Checked {
    workflow: Workflow,
    variables: Table<Arc<Variable>>,
    steps: Table<Step>,
}

/// A node, with what follows from the rest of the workflow.
#[derive(Clone, Debug)]
pub struct Step {
    pub node: Arc<Node>,
    pub action: Action,
    /// With none, a run that gets through this step is over. Routers have routes instead, and
    /// after a fork comes its first branch.
    pub next: Option<Name>,
    pub on_failure: Option<Name>,
    /// The same two, as indices into the workflow's `edges`.
    pub next_edge: Option<usize>,
    pub failure_edge: Option<usize>,
    /// Set on a cycle that crosses no capped route.
    pub max_visits: Option<u64>,
    /// The edge that starts the innermost branch that holds it.
    pub branch: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Entry,
    Agent(Agent),
    Worker(Agent),
    Router(Router),
    Tool(ToolStep),
    Fork(Fork),
    Join,
    End,
}

impl Checked {
    pub fn new(workflow: &Workflow) -> Result<Self, Report> {
        let report = rules::check(workflow);
        if report.count(Severity::Error) > 0 {
            return Err(report);
        }
        let built_in = BUILT_IN_VARIABLES.map(|name| (name.into(), Arc::new(empty_text())));
        let declared = with_items(workflow);
        let variables = declared.state.iter().map(|(name, it)| (name.clone(), it.clone()));
        let variables = variables.chain(built_in).collect();
        let steps = steps(&Graph::new(&declared), &variables);
        Ok(Self { workflow: workflow.clone(), variables, steps })
    }

    pub fn workflow(&self) -> &Workflow {
        &self.workflow
    }

    /// The declared variables, then the items of forks, then the built-in ones.
    pub fn variables(&self) -> &Table<Arc<Variable>> {
        &self.variables
    }

    /// Every node by id, in file order.
    pub fn steps(&self) -> &Table<Step> {
        &self.steps
    }

    pub fn entry(&self) -> &Name {
        let entry = self.steps.iter().find(|(_, step)| step.node.kind == Kind::Entry);
        entry.expect("a checked workflow has an entry").0
    }
}

fn empty_text() -> Variable {
    let mut variable = Variable::text();
    variable.schema.insert("default".into(), "".into());
    variable
}

fn steps(graph: &Graph, variables: &Table<Arc<Variable>>) -> Table<Step> {
    let workflow = graph.workflow;
    let uncapped = Loops::uncapped(graph);
    let worker_names = agent::worker_names(graph);
    let forks = Forks::new(graph);
    let writes = LazyCell::new(|| BranchWrites::new(graph, &forks, &accesses(graph)));
    let step = |index: NodeIndex, node: &Arc<Node>| {
        let target = |role| {
            graph.outgoing(index).filter(|link| link.role == role).min_by_key(|link| link.edge)
        };
        let agent = || Agent::new(graph, index, variables, &worker_names);
        Step {
            node: node.clone(),
            action: match node.kind {
                Kind::Entry => Action::Entry,
                Kind::Agent => Action::Agent(agent()),
                Kind::Worker => Action::Worker(agent()),
                Kind::Router => Action::Router(Router::new(graph, index)),
                Kind::Tool => Action::Tool(ToolStep::new(workflow, variables, node)),
                Kind::Fork => {
                    let fork = forks.index_at(index).expect("every fork is surveyed");
                    Action::Fork(Fork::new(graph, &forks, &writes, fork))
                }
                Kind::Join => Action::Join,
                Kind::End => Action::End,
            },
            next: target(Role::Next).map(|link| graph.id(link.to).clone()),
            on_failure: target(Role::Failure).map(|link| graph.id(link.to).clone()),
            next_edge: target(Role::Next).map(|link| link.edge),
            failure_edge: target(Role::Failure).map(|link| link.edge),
            max_visits: uncapped.contains(index).then(|| workflow.limits.max_visits.count()),
            branch: forks.branch_of(index).map(|branch| forks.branches[branch].start.edge),
        }
    };
    let nodes = workflow.nodes.iter();
    nodes.filter_map(|(id, node)| Some((id.clone(), step(graph.index_of(id)?, node)))).collect()
}
