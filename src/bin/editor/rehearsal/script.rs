//! A scenario as a form: its inputs, its cues and what it expects.

use leptos::prelude::*;
use loopwright::{
    edit::Edit,
    model::{Name, Object, Status, Table, Whole, Workflow},
    rehearse::{Actor, Books, Notice, Rehearsal},
};
use serde_json::Value;

use super::{
    Page, Show,
    player::failures,
    what_if::{cue_list, heading},
};
use crate::{
    forms::{Field, Lens, ShownRecord, field, name_input, section, side_by_side, value_control},
    widgets::{button, lucide, when},
};

/// The names that a row may have.
type Names = fn(&Workflow) -> Vec<Name>;

pub fn script(show: Show) -> AnyView {
    let scenario = show.scenario;
    provide_context(ShownRecord(show.name));
    let cues = move |is_listed| {
        cue_list(show, is_listed, move |actor| scenario.update(|it| it.set_cues(actor, Vec::new())))
    };
    let inputs: Names =
        |it| it.state.iter().filter(|(_, it)| it.input).map(|it| it.0.clone()).collect();
    let given = [
        when(move || show.name.read().is_some(), move || name(show)),
        field!(scenario, description, "Description").paragraph(),
        values(
            show,
            field!(scenario, inputs, "Inputs").hint("Those left out are made up."),
            "input",
            inputs,
            |run, name| run.inputs.get(name).cloned().unwrap_or_default(),
        ),
        field!(scenario, nodes, "Cues for nodes")
            .frame
            .around(cues(|it| matches!(it, Actor::Node(_)))),
        field!(scenario, tools, "Cues for tools")
            .frame
            .around(cues(|it| matches!(it, Actor::Tool(_)))),
        field!(scenario, people, "Cues for people")
            .frame
            .around(cues(|it| matches!(it, Actor::Person(_)))),
        field!(scenario, seed, "Seed").hint("With one, values and routes are random.").number(),
        field!(scenario, worst_case, "Head for the worst case").switch(),
        when(move || show.name.read().is_some(), move || removal(show)),
    ];
    view! {
        <div class="player">
            {heading(show, "Script", ().into_any())}
            {failures(show)}
            <div class="script">
                {section("Given", given)}{section("Expect", expectations(show))}
            </div>
        </div>
    }
    .into_any()
}

fn name(show: Show) -> AnyView {
    let rename = move |to: String| {
        let (Some(from), to) = (show.name.get(), Name::from(to)) else { return };
        show.editor.unread.update(|all| all.iter_mut().for_each(|it| it.follow(&from, &to)));
        show.editor.apply(Edit::RenameScenario { from, to });
    };
    let current = move || show.name.get().unwrap_or_default().to_string();
    let Field { lens, frame } =
        Field::new(Lens::new(show.scenario.owner, current, rename), "", "", "Name");
    let refusal = move |name: &str| match name {
        "" => Some("A scenario needs a name.".to_owned()),
        _ if show.editor.workflow.read_untracked().scenarios.contains_key(name) => {
            Some("Another scenario has this name.".to_owned())
        }
        _ => None,
    };
    let input = name_input(lens, Some(frame.id.clone()), "Name", refusal);
    frame.around(input)
}

fn removal(show: Show) -> AnyView {
    button("small danger", lucide::LuTrash2, "Delete scenario", move || {
        show.rehearsing.page.set(Page::Steps);
        show.name.get().into_iter().for_each(|name| show.editor.apply(Edit::RemoveScenario(name)));
    })
}

fn expectations(show: Show) -> [AnyView; 7] {
    let expect = field!(show.scenario, expect, "").lens;
    let statuses = [
        (None, "Any"),
        (Some(Status::Answered), "Answered"),
        (Some(Status::Incomplete), "Incomplete"),
        (Some(Status::Failed), "Failed"),
        (Some(Status::Paused), "Paused"),
    ];
    let reason = field!(expect, reason, "Reason").placeholder("Any").via(
        |reason| reason.clone().unwrap_or_default(),
        |reason, text: String| *reason = Some(text).filter(|text| !text.is_empty()),
    );
    let path = field!(expect, path, "The same path").via(
        |path| !path.is_empty(),
        move |path, is_expected: bool| {
            let take = is_expected.then(|| show.current_take()).flatten();
            *path = take.map_or_default(|take| take.rehearsal.books.path.clone());
        },
    );
    let calls = |field: Field<Option<Whole>>| field.placeholder("Any").number();
    [
        side_by_side(field!(expect, status, "Status").select(&statuses), reason.text()),
        side_by_side(
            calls(field!(expect, model_calls, "Model calls")),
            calls(field!(expect, tool_calls, "Tool calls")),
        ),
        path.live_hint(move || expect.get().path.join(" → ")).switch(),
        counts(show, field!(expect, visits, "Visits"), "node", Books::visits_to, |it| {
            it.nodes.keys().cloned().collect()
        }),
        counts(show, field!(expect, attempts, "Attempts"), "tool", Books::attempts_of, |it| {
            it.tools.keys().cloned().collect()
        }),
        counts(show, field!(expect, notices, "Notices"), "notice", Books::notices_of, |_| {
            Notice::KINDS.into_iter().chain([Notice::ANY]).map(Name::from).collect()
        }),
        values(
            show,
            field!(expect, state, "Final values"),
            "value",
            |it| it.state.keys().cloned().collect(),
            |run, name| run.books.outcome.state.get(name).cloned().unwrap_or_default(),
        ),
    ]
}

fn counts(
    show: Show,
    field: Field<Table<Whole>>,
    noun: &'static str,
    count: fn(&Books, &str) -> u64,
    names: Names,
) -> AnyView {
    let rows = field.via(
        |table| table.iter().map(|(name, count)| (name.clone(), count.0.into())).collect(),
        |table, rows: Vec<(Name, Value)>| {
            let count = |value: Value| Whole(value.as_i64().unwrap_or_default());
            *table = rows.into_iter().map(|(name, value)| (name, count(value))).collect();
        },
    );
    named_rows(
        show,
        rows,
        noun,
        names,
        move |run, name| count(&run.books, name).into(),
        |_, _| Object::from_iter([("type".into(), "integer".into())]),
    )
}

fn values(
    show: Show,
    field: Field<Object>,
    noun: &'static str,
    names: Names,
    first_value: fn(&Rehearsal, &str) -> Value,
) -> AnyView {
    let rows = field.via(
        |values| values.iter().map(|(name, value)| (name.as_str().into(), value.clone())).collect(),
        |values, rows: Vec<(Name, Value)>| {
            *values = rows.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        },
    );
    named_rows(show, rows, noun, names, first_value, |workflow, name| {
        workflow.state.get(name).map_or_default(|variable| variable.schema.clone())
    })
}

/// Rows of a name and its value. No two have one name, and a new one starts from the run on show.
fn named_rows(
    Show { editor, take, .. }: Show,
    field: Field<Vec<(Name, Value)>>,
    noun: &'static str,
    names: Names,
    first_value: impl Fn(&Rehearsal, &str) -> Value + 'static,
    schema_of: fn(&Workflow, &str) -> Object,
) -> AnyView {
    let all = field.lens;
    let unused = move || {
        let (mut names, rows) = (names(&editor.workflow.read()), all.get());
        names.retain(|name| rows.iter().all(|(used, _)| used != name));
        names
    };
    let row = move |row: Lens<(Name, Value)>, _| {
        let name = row.map(|row| row.0.clone(), |row, name| row.0 = name);
        let value = row.map(|row| row.1.clone(), |row, value| row.1 = value);
        let schema = move || schema_of(&editor.workflow.read(), &name.get());
        side_by_side(
            name.select(None, noun, unused, Name::to_string),
            value_control(value, schema, None, "Value"),
        )
    };
    // With no name left, the last row is added again, which changes nothing.
    let fresh = move |rows: &[(Name, Value)]| {
        let unused = unused().into_iter().next().map(|name| {
            let value = first_value(&take.get().rehearsal, &name);
            (name, value)
        });
        unused.or_else(|| rows.last().cloned()).unwrap_or_default()
    };
    let has_any = !names(&editor.workflow.read_untracked()).is_empty() || !all.peek().is_empty();
    has_any.then(|| field.rows(noun, fresh, row)).into_any()
}
