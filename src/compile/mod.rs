//! A workflow with no errors and every default resolved: what exports and rehearsal start from.

mod agent;
mod answer;
mod fork;
mod opening;
mod paragraphs;
mod router;
mod scope;
mod sentences;
mod tool_step;
mod values;

use std::{cell::LazyCell, sync::Arc};

pub use agent::{Agent, Offer};
pub use answer::{Answer, Form};
pub use fork::{Branch, Fork};
pub use opening::{Opening, ValueOf, render, with_reads};
pub use paragraphs::{WHITESPACE, add_paragraph, is_blank};
pub use router::{Route, Router};
pub(crate) use scope::Scope;
pub use sentences::{SENTENCES, say};
pub use tool_step::{Argument, ToolStep};
pub use values::{compact, problem_with, show, write_compact, write_quoted};

use self::agent::Agents;
use crate::{
    analysis::{BranchWrites, Forks, Graph, Loops, Reach, accesses, with_items},
    model::{BUILT_IN_VARIABLES, Kind, Name, Node, Role, Table, Variable, Workflow},
    rules::{self, Report, Severity},
};

/// Only a check that finds no error makes one, so every name in it resolves.
#[derive(Clone, Debug)]
pub struct Checked {
    workflow: Workflow,
    variables: Table<Arc<Variable>>,
    steps: Table<Step>,
    entry: Name,
    headings: Arc<[Heading]>,
}

/// A node, with what follows from the rest of the workflow.
#[derive(Clone, Debug)]
pub struct Step {
    pub node: Arc<Node>,
    pub action: Action,
    /// An index into the workflow's `edges`. With none, a run that gets through this step is over.
    /// Routers have routes instead, and after a fork comes its first branch.
    pub next_edge: Option<usize>,
    pub failure_edge: Option<usize>,
    /// Set on a cycle that crosses no capped route.
    pub max_visits: Option<u64>,
    /// The edge that starts the innermost branch that holds it.
    pub branch: Option<usize>,
}

/// Where an edge takes a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading {
    /// Whether the run can come back to the same edge.
    pub loops: bool,
    pub steps_to_end: Option<usize>,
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
        let graph = Graph::new(&declared);
        let entry = graph.of_kind(Kind::Entry).next().expect("a checked workflow has an entry");
        Ok(Self {
            workflow: workflow.clone(),
            steps: steps(&graph, &variables),
            entry: graph.id(entry).clone(),
            headings: headings(&graph).into(),
            variables,
        })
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
        &self.entry
    }

    /// The node that the edge with this index leads to.
    pub fn target(&self, edge: usize) -> &Name {
        &self.workflow.edges[edge].to
    }

    pub fn heading(&self, edge: usize) -> Heading {
        self.headings[edge]
    }
}

fn empty_text() -> Variable {
    let mut variable = Variable::text();
    variable.schema.insert("default".into(), "".into());
    variable
}

fn headings(graph: &Graph) -> Vec<Heading> {
    let reach = Reach::new(graph);
    let loops = Loops::new(graph, &reach, |_| true);
    let mut headings = vec![Heading::default(); graph.workflow.edges.len()];
    for link in graph.links() {
        headings[link.edge] =
            Heading { loops: loops.holds(link), steps_to_end: reach.steps_to_end(link.to) };
    }
    headings
}

fn steps(graph: &Graph, variables: &Table<Arc<Variable>>) -> Table<Step> {
    let workflow = graph.workflow;
    let uncapped = Loops::uncapped(graph);
    let mut agents = Agents::new(graph, variables);
    let forks = Forks::new(graph);
    let writes = LazyCell::new(|| BranchWrites::new(graph, &forks, &accesses(graph)));
    let mut steps = Table::default();
    let rows = steps.rows_mut();
    rows.reserve(workflow.nodes.len());
    for (id, node) in workflow.nodes.iter() {
        let index = graph.index_of(id).expect("the graph has every node");
        let edge =
            |role| graph.outgoing(index).filter(|it| it.role == role).map(|it| it.edge).min();
        let step = Step {
            node: node.clone(),
            action: match node.kind {
                Kind::Entry => Action::Entry,
                Kind::Agent => Action::Agent(agents.compile(index)),
                Kind::Worker => Action::Worker(agents.compile(index)),
                Kind::Router => Action::Router(Router::new(graph, index)),
                Kind::Tool => Action::Tool(ToolStep::new(workflow, variables, node)),
                Kind::Fork => {
                    let fork = forks.index_at(index).expect("every fork is surveyed");
                    Action::Fork(Fork::new(graph, &forks, &writes, fork))
                }
                Kind::Join => Action::Join,
                Kind::End => Action::End,
            },
            next_edge: edge(Role::Next),
            failure_edge: edge(Role::Failure),
            max_visits: uncapped.contains(index).then(|| workflow.limits.max_visits.count()),
            branch: forks.branch_of(index).map(|branch| forks.branches[branch].start.edge),
        };
        rows.insert(id.clone(), step);
    }
    steps
}
