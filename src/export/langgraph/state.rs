//! `state.py`: the variables, their types, and a Pydantic model for each JSON answer.

use super::{
    names::{Names, suits_a_class},
    python::{Group, Py, import, those},
};
use crate::{
    compile::{Action, Agent, Answer, Checked, Scope},
    model::{Merge, Object, Variable},
    types::{self, Kinds},
};

const HEADING: &str =
    "\"\"\"The variables. Every write is checked against its schema here.\"\"\"\n\n";
const GRAPH_TYPES: &str = "\n\nclass Start(TypedDict):\n    inputs: Inputs\n\n\n\
    class Run(Start):\n    state: State\n    books: Books\n";

/// Longer enums are annotated as `str`. The schema still holds them to their values.
const LONGEST_LITERAL: usize = 72;

pub(super) fn module(checked: &Checked, names: &Names) -> String {
    let mut writer = Writer::default();
    let mut table = Group::dict();
    checked.variables().iter().for_each(|(name, it)| _ = table.entry(name, variable(it)));
    table.write(&mut writer.source, 0, "VARIABLES = ");
    writer.typed_dict("Inputs", checked, |variable| variable.input);
    writer.typed_dict("State", checked, |_| true);
    writer.source += GRAPH_TYPES;
    let mut has_answers = false;
    for (step, names) in checked.steps().values().zip(&names.nodes) {
        if let Action::Agent(Agent { answer: Answer::Json(form), .. }) = &step.action
            && let Some(class) = &names.answer
        {
            writer.answer_model(class, &form.schema);
            has_answers = true;
        }
    }
    let typing = those(&[("Any", writer.uses_any), ("Literal", writer.uses_literal)]);
    [
        HEADING,
        &import("typing", &typing),
        if typing.is_empty() { "" } else { "\n" },
        &import("pydantic", &those(&[("BaseModel", has_answers), ("Field", writer.uses_field)])),
        "from typing_extensions import TypedDict\n\nfrom .runtime import Books, Variable\n\n",
        &writer.source,
    ]
    .concat()
}

fn variable(variable: &Variable) -> Py {
    let mut call = Group::call("Variable");
    call.arg(Py::object(&variable.schema)).optional("input", Py::flag(variable.input));
    if variable.merge != Merge::Replace {
        call.kwarg("merge", Py::setting(&variable.merge));
    }
    call.end()
}

/// Writes classes, and remembers what they need imported.
#[derive(Default)]
struct Writer {
    source: String,
    uses_any: bool,
    uses_literal: bool,
    uses_field: bool,
}

impl Writer {
    fn add(&mut self, pieces: &[&str]) {
        self.source.extend(pieces.iter().copied());
    }

    fn typed_dict(&mut self, class: &str, checked: &Checked, has: fn(&Variable) -> bool) {
        let (mut dict, mut body, mut is_a_class) = (Group::dict(), String::new(), true);
        for (name, variable) in checked.variables().iter().filter(|(_, variable)| has(variable)) {
            let annotation = self.annotation(&variable.schema);
            body.extend(["    ", name, ": ", &annotation, "\n"]);
            dict.entry(name, Py::Code(annotation));
            is_a_class &= suits_a_class(name);
        }
        self.source += "\n\n";
        if is_a_class {
            let body = if body.is_empty() { "    pass\n" } else { &body };
            return self.add(&["class ", class, "(TypedDict, total=False):\n", body]);
        }
        let mut call = Group::call("TypedDict");
        call.arg(Py::text(class)).arg(dict.end()).code("total", "False");
        call.write(&mut self.source, 0, &[class, " = "].concat());
    }

    fn answer_model(&mut self, class: &str, schema: &Object) {
        let mut scope = Scope::default();
        self.add(&["\n\nclass ", class, "(BaseModel):\n"]);
        for (name, schema) in types::properties(schema) {
            let field = scope.fresh(name, "field", suits_a_class);
            let declaration = [&field, ": ", &self.annotation(schema)].concat();
            if *field == *name {
                self.add(&["    ", &declaration, "\n"]);
            } else {
                self.uses_field = true;
                let lead = declaration + " = ";
                Group::call("Field").kwarg("alias", Py::text(name)).write(
                    &mut self.source,
                    4,
                    &lead,
                );
            }
        }
    }

    /// A type that every value of the schema has.
    fn annotation(&mut self, schema: &Object) -> String {
        let kinds = Kinds::of(schema);
        if let Some(choices) = types::choices(schema).filter(|_| kinds == Kinds::TEXT) {
            let literal = Group::new("Literal[", ']').values(choices).end().flat();
            if choices.iter().all(|choice| choice.is_string()) && literal.len() <= LONGEST_LITERAL {
                self.uses_literal = true;
                return literal;
            }
        }
        if kinds == Kinds::ALL || kinds == Kinds::NONE {
            self.uses_any = true;
            return "Any".into();
        }
        self.uses_any |= kinds.overlaps(Kinds::RECORD);
        let list = kinds
            .overlaps(Kinds::LIST)
            .then(|| format!("list[{}]", self.annotation(types::items(schema))));
        let union = [
            ("str", kinds.overlaps(Kinds::TEXT)),
            ("int", kinds & Kinds::NUMBER == Kinds::INTEGER),
            ("float", kinds.overlaps(Kinds::FRACTION)),
            ("bool", kinds.overlaps(Kinds::BOOLEAN)),
            (list.as_deref().unwrap_or_default(), list.is_some()),
            ("dict[str, Any]", kinds.overlaps(Kinds::RECORD)),
            ("None", kinds.overlaps(Kinds::NULL)),
        ];
        those(&union).join(" | ")
    }
}
