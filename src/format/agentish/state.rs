//! Agentish's state as variables.

use std::sync::Arc;

use foldhash::HashSet;
use serde_json::json;

use super::{
    file::{Drawing, Field},
    nodes::Ids,
    python_type,
};
use crate::{
    analysis::{Facts, unset_reads},
    edit::{Edit, mentioned},
    format::Notes,
    model::{
        Kind, LAST_ERROR, Merge, Name, Namespace, ROUTING_REASON, Table, Variable, Workflow,
        fresh_name, template,
    },
};

/// Agentish keeps these up to date by itself.
pub const BUILT_IN: [(&str, &str); 2] =
    [("count", "int"), ("messages", "Annotated[List[BaseMessage], lambda x, y: x + y]")];

pub fn declared(drawing: &Drawing, notes: &mut Notes) -> Table<Arc<Variable>> {
    let initial = drawing.nodes.iter().flat_map(|block| block.config.initial_state.iter());
    let mut state = Table::<Arc<Variable>>::default();
    for (name, text) in drawing.state.iter().chain(initial) {
        let is_built_in = BUILT_IN.iter().any(|built_in| built_in.0 == &**name);
        if !(is_built_in || &**name == ROUTING_REASON || state.contains_key(name)) {
            state
                .rows_mut()
                .insert(name.clone(), Arc::new(python_type::variable(text, name, notes)));
        }
    }
    let count = json!({ "type": "integer", "default": 0 }).as_object().cloned().unwrap_or_default();
    let messages = python_type::schema("list", "", notes);
    for (name, schema, merge) in
        [("count", count, Merge::Replace), ("messages", messages, Merge::Append)]
    {
        state.rows_mut().insert(name.into(), Arc::new(Variable { schema, merge, input: false }));
    }
    state
}

/// What only the whole workflow can tell.
pub fn complete(drawing: &Drawing, ids: &Ids, workflow: &mut Workflow, notes: &mut Notes) {
    let used = mentioned(workflow, Namespace::Variable);
    for (name, _) in BUILT_IN {
        let sentence = if used.contains(name) {
            "Built into Agentish, but ordinary variables here, which change only when a node writes them"
        } else {
            workflow.state.rows_mut().shift_remove(name);
            "Left out, as they are built into Agentish and no node uses them"
        };
        notes.about(sentence, format!("`{name}`"));
    }
    let mut outputs = Outputs { workflow, notes, used, added: HashSet::default() };
    for block in drawing.nodes.iter().filter(|block| block.kind.0 == Kind::Agent) {
        outputs.add(&ids[&block.id], &block.config.structured_output_schema);
    }
    if workflow.state.contains_key(LAST_ERROR) {
        let to = fresh_name(LAST_ERROR, "", |name| workflow.state.contains_key(name));
        notes.about("Renamed, as Loopwright has its own", format!("`{LAST_ERROR}` to `{to}`"));
        Edit::Rename { namespace: Namespace::Variable, from: LAST_ERROR.into(), to }
            .apply(workflow);
    }
    mark_inputs(workflow, notes);
}

/// The rows of structured outputs, which describe variables or ask for further fields.
struct Outputs<'a> {
    workflow: &'a mut Workflow,
    notes: &'a mut Notes,
    used: HashSet<Name>,
    added: HashSet<Name>,
}

impl Outputs<'_> {
    fn add(&mut self, id: &Name, rows: &[Field]) {
        let mut writes: HashSet<Name> = self.workflow.nodes[id].writes.iter().cloned().collect();
        for row in rows.iter().filter(|row| !row.name.is_empty()) {
            let name = Name::from(&*row.name);
            let place = format!("`{name}` of “{}”", self.workflow.title(id));
            let is_free = !self.used.contains(&name) && !self.workflow.state.contains_key(&name);
            if is_free && template::is_identifier(&name) && &*name != ROUTING_REASON {
                let schema = python_type::schema(&row.python_type, &name, self.notes);
                let variable = Arc::new(Variable { schema, ..Variable::default() });
                self.workflow.state.rows_mut().insert(name.clone(), variable);
                self.added.insert(name.clone());
            }
            if self.added.contains(&name) && writes.insert(name.clone()) {
                Arc::make_mut(&mut self.workflow.nodes.rows_mut()[id]).writes.push(name.clone());
                self.notes.about("Output fields that were no variables now are", &place);
            }
            if !writes.contains(&name) {
                self.notes.about("Output fields left out, as the node does not store them", place);
            } else if !self.describe(&name, &row.description) {
                self.notes.about("Descriptions left out, as a variable has only one", place);
            }
        }
    }

    /// False if the variable already has another description.
    fn describe(&mut self, name: &Name, description: &str) -> bool {
        let variable =
            self.workflow.state.rows_mut().get_mut(name).filter(|_| !description.is_empty());
        variable.is_none_or(|variable| {
            let schema = &mut Arc::make_mut(variable).schema;
            schema.entry("description").or_insert(description.into()) == description
        })
    }
}

/// Agentish has no starting values: what is read before it is written must come from outside.
fn mark_inputs(workflow: &mut Workflow, notes: &mut Notes) {
    let facts = Facts::new(workflow);
    let inputs: Vec<Name> = unset_reads(&facts).iter().map(|(used, _)| used.name.clone()).collect();
    for name in inputs {
        Arc::make_mut(&mut workflow.state.rows_mut()[&name]).input = true;
        notes.about(
            "Taken for inputs, as they can be read before they are written",
            format!("`{name}`"),
        );
    }
}
