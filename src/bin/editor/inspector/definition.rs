//! What the forms of variables, tools and models share: a name, and the nodes that use it.

use std::sync::Arc;

use leptos::prelude::*;
use loopwright::{
    analysis::{Uses, uses, with_items},
    edit::{Edit, put_tool, put_variable},
    model::{BUILT_IN_VARIABLES, Name, Namespace, Node, Owner, Table, Workflow, template},
};

use super::{header, model, tool, variable};
use crate::{
    forms::{Data, Field, Lens, name_input, renamed, section},
    state::{Editor, Highlight, Tone},
    widgets::{effect, icon, icon_button, keyed, lucide, memo, namespace_icon, paged, settled},
};

pub fn form(editor: Editor, namespace: Namespace, name: Name) -> AnyView {
    let name = RwSignal::new(name);
    let owner = Signal::derive(move || Owner::Named(namespace, name.get()));
    let (title, settings) = match namespace {
        Namespace::Variable => {
            ("Variable", variable::sections(row(editor, owner, name, |w| &w.state, put_variable)))
        }
        Namespace::Tool => {
            ("Tool", tool::sections(row(editor, owner, name, |w| &w.tools, put_tool)))
        }
        Namespace::Model => (
            "Model",
            model::sections(row(
                editor,
                owner,
                name,
                |w| &w.models,
                |_, name, it| Edit::PutModel(name, it),
            )),
        ),
    };
    let delete = move || editor.apply(Edit::Remove(namespace, name.get_untracked()));
    let actions = (
        icon_button(lucide::LuTrash2, format!("Delete {}", namespace.noun()), delete),
        icon_button(lucide::LuX, "Close", move || editor.close_definition()),
    );
    view! {
        {header::header(icon(namespace_icon(namespace)), title, actions.into_any())}
        {header::general_findings(owner)}
        {section("", [name_field(editor, namespace, name, owner)])}
        {settings}
        {users(editor, namespace, name)}
    }
    .into_any()
}

fn row<T: Data>(
    editor: Editor,
    owner: Signal<Owner>,
    name: RwSignal<Name>,
    table: fn(&Workflow) -> &Table<Arc<T>>,
    put: fn(&Workflow, Name, Arc<T>) -> Edit,
) -> Lens<T> {
    let get = move || table(&editor.workflow.read()).get(&name.get()).map(|row| T::clone(row));
    Lens::new(
        owner,
        move || get().unwrap_or_default(),
        move |row| {
            if get().is_some() {
                editor.type_in(put(&editor.workflow.get(), name.get(), Arc::new(row)));
            }
        },
    )
}

fn name_field(
    editor: Editor,
    namespace: Namespace,
    name: RwSignal<Name>,
    owner: Signal<Owner>,
) -> AnyView {
    let rename = move |to: String| {
        let (from, to) = (name.get(), Name::from(to));
        if from != to {
            name.set(to.clone());
            editor.definition.set(Some((namespace, to.clone())));
            let [old, new] = [&from, &to].map(|name| Owner::Named(namespace, name.clone()));
            editor.unread.update(|all| all.iter_mut().for_each(|it| it.follow_owner(&old, &new)));
            editor.apply(editor.workflow.with_untracked(|it| renamed(it, namespace, from, to)));
        }
    };
    let refusal = move |wanted: &str| {
        let is_taken = with_items(&editor.workflow.read_untracked()).defines(namespace, wanted);
        name_refusal(namespace, wanted, is_taken)
    };
    let text = Lens::new(owner, move || name.get().to_string(), rename);
    let frame = Field::new(text, "", "", "Name").hint("Renaming updates every use.").frame;
    let input = name_input(text, Some(frame.id.clone()), "Name", refusal);
    frame.around(input)
}

pub fn name_refusal(namespace: Namespace, wanted: &str, is_taken: bool) -> Option<String> {
    let is_reserved =
        BUILT_IN_VARIABLES.contains(&wanted) || Node::WARNING_PLACEHOLDERS.contains(&wanted);
    if !template::is_identifier(wanted) {
        Some("Use letters, digits and underscores, and start with a letter.".to_owned())
    } else if namespace == Namespace::Variable && is_reserved {
        Some(format!("{wanted} is built in."))
    } else {
        is_taken.then(|| format!("There is already a {} called {wanted}.", namespace.noun()))
    }
}

/// Lists the nodes that use it, and lights them up.
fn users(editor: Editor, namespace: Namespace, name: RwSignal<Name>) -> AnyView {
    let changed = settled();
    let found = memo(move || {
        changed.track();
        let Uses { readers, writers } =
            uses(&editor.workflow.read_untracked(), namespace, &name.read());
        let verb = if namespace == Namespace::Variable { "reads" } else { "uses" };
        let mut users: indexmap::IndexMap<Name, (Tone, &str)> =
            writers.into_iter().map(|id| (id, (Tone::Good, "writes"))).collect();
        for id in readers {
            users
                .entry(id)
                .and_modify(|user| user.1 = "reads and writes")
                .or_insert((Tone::Accent, verb));
        }
        users.into_iter().collect::<Vec<_>>()
    });
    effect(move || {
        editor.workflow.track();
        if editor.definition.read_untracked().is_some() {
            let nodes =
                found.get().into_iter().map(|(id, (tone, verb))| (id, (tone, verb.to_owned())));
            editor.light_up(Highlight { nodes: nodes.collect(), ..Highlight::default() });
        }
    });
    let users: Vec<Name> = found.read_untracked().iter().map(|(id, _)| id.clone()).collect();
    if let Some(bounds) = editor.scene.read_untracked().bounds_of(&users, &[]) {
        editor.fly(
            |camera| if camera.in_view().overlaps(bounds) { camera } else { camera.fitted(bounds) },
        );
    }
    let user = move |position: usize| {
        keyed(
            move || found.read().get(position).cloned(),
            move |user| {
                let Some((id, (_, verb))) = user else { return ().into_any() };
                let title = editor.workflow.read().title(&id).to_owned();
                view! {
                    <button type="button" class="row" on:click=move |_| editor.go_to(&id)>
                        <span class="name">{title}</span>
                        <span class="faint">{verb}</span>
                    </button>
                }
                .into_any()
            },
        )
    };
    let none = move || {
        found.read().is_empty().then(|| view! { <p class="hint">"No node uses it yet."</p> })
    };
    section("Used by", [paged(move || found.read().len(), user), none.into_any()])
}
