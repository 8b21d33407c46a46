//! `state.py`: the variables, their types, and a Pydantic model for each JSON answer.

use serde_json::json;

use super::{
    names::{Names, suits_a_class},
    python::{Py, import, those},
};
use crate::{
    compile::{Action, Agent, Answer, Checked, Scope},
    model::{Merge, Name, Object, Variable},
    types::{self, Kinds},
};

const GRAPH_TYPES: &str = "class Start(TypedDict):\n    inputs: Inputs\n\n\n\
    class Run(Start):\n    state: State\n    books: Books\n";

/// Longer enums are annotated as `str`. The schema still holds them to their values.
const LONGEST_LITERAL: usize = 72;

pub(super) fn module(checked: &Checked, names: &Names) -> String {
    let variables = checked.variables();
    let mut writer = Writer::default();
    let inputs = variables.iter().filter(|(_, variable)| variable.input);
    let mut classes = vec![
        writer.typed_dict("Inputs", inputs.map(|(name, it)| (name, &**it)).collect()),
        writer.typed_dict("State", variables.iter().map(|(name, it)| (name, &**it)).collect()),
        GRAPH_TYPES.into(),
    ];
    let mut has_answers = false;
    for (id, step) in checked.steps().iter() {
        if let Action::Agent(Agent { answer: Answer::Json { schema, .. }, .. }) = &step.action
            && let Some(class) = &names.nodes[id].answer
        {
            classes.push(writer.answer_model(class, schema));
            has_answers = true;
        }
    }
    let table = Py::dict(variables.iter().map(|(name, it)| (&**name, variable(it))));
    let imports = [
        import("typing", those(&[("Any", writer.uses_any), ("Literal", writer.uses_literal)])),
        import("pydantic", those(&[("BaseModel", has_answers), ("Field", writer.uses_field)]))
            + &import("typing_extensions", ["TypedDict"]),
        import(".runtime", ["Books", "Variable"]),
    ];
    let imports: Vec<String> = imports.into_iter().filter(|block| !block.is_empty()).collect();
    format!(
        "\"\"\"The variables. Every write is checked against its schema here.\"\"\"\n\n{}\n{}\n\n{}",
        imports.join("\n"),
        table.statement(0, "VARIABLES = "),
        classes.join("\n\n")
    )
}

fn variable(variable: &Variable) -> Py {
    let merge = (variable.merge != Merge::Replace).then(|| Py::json(&json!(variable.merge)));
    Py::call("Variable")
        .arg(Py::object(&variable.schema))
        .optional("input", Py::flag(variable.input))
        .optional("merge", merge)
}

/// Writes classes, and remembers what they need imported.
#[derive(Default)]
struct Writer {
    uses_any: bool,
    uses_literal: bool,
    uses_field: bool,
}

impl Writer {
    fn typed_dict(&mut self, class: &str, fields: Vec<(&Name, &Variable)>) -> String {
        let fields: Vec<(&str, String)> =
            fields.into_iter().map(|(name, it)| (&**name, self.annotation(&it.schema))).collect();
        if !fields.iter().all(|(name, _)| suits_a_class(name)) {
            let fields = Py::dict(fields.into_iter().map(|(name, it)| (name, Py::Code(it))));
            let call = Py::call("TypedDict")
                .arg(Py::text(class))
                .arg(fields)
                .kwarg("total", Py::flag(false));
            return call.statement(0, &format!("{class} = "));
        }
        let lines: String = fields.iter().map(|(name, it)| format!("    {name}: {it}\n")).collect();
        let body = if lines.is_empty() { "    pass\n" } else { &lines };
        format!("class {class}(TypedDict, total=False):\n{body}")
    }

    fn answer_model(&mut self, class: &str, schema: &Object) -> String {
        let mut scope = Scope::default();
        let mut source = format!("class {class}(BaseModel):\n");
        for (name, schema) in types::properties(schema) {
            let field = scope.fresh(name, "field", suits_a_class);
            let declaration = format!("{field}: {}", self.annotation(schema));
            source += &if *field == *name {
                format!("    {declaration}\n")
            } else {
                self.uses_field = true;
                Py::call("Field")
                    .kwarg("alias", Py::text(name))
                    .statement(4, &(declaration + " = "))
            };
        }
        source
    }

    /// A type that every value of the schema has.
    fn annotation(&mut self, schema: &Object) -> String {
        let kinds = Kinds::of(schema);
        if let Some(choices) = types::choices(schema).filter(|_| kinds == Kinds::TEXT) {
            let literal =
                choices.iter().map(Py::json).fold(Py::group("Literal[", ']'), Py::arg).flat();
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
        those(&union).collect::<Vec<_>>().join(" | ")
    }
}
