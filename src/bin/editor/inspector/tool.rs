//! A tool: how it is called, and its policy on failure.

use leptos::prelude::*;
use loopwright::model::{Effect, Flag, Http, Mcp, Method, Object, OnError, Tool};

use crate::{
    forms::{Field, Lens, Source, field, section, side_by_side},
    widgets::{icon, keyed, live, lucide},
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Transport {
    Http,
    Mcp,
    #[default]
    Python,
}

pub fn sections(tool: Lens<Tool>) -> AnyView {
    let effects =
        [(Effect::Read, "Reads"), (Effect::Write, "Writes"), (Effect::Destructive, "Destroys")];
    let approval = tool.field(
        "needs_approval",
        "A person approves each call",
        Tool::asks_approval,
        |tool, is_asked| {
            tool.needs_approval = None;
            tool.needs_approval = (tool.asks_approval() != is_asked).then_some(is_asked);
        },
    );
    vec![
        section(
            "",
            [
                field!(tool, description, "Description")
                    .placeholder("What the model is told it does")
                    .paragraph(),
                field!(tool, effect, "Effect").segments(&effects),
                approval.switch(),
            ],
        ),
        calling(tool),
        section(
            "Data",
            [
                field!(tool, parameters, "Parameters").members("parameter"),
                field!(tool, returns, "Reply")
                    .hint("A reply that does not fit counts as broken.")
                    .schema(),
                field!(tool, max_result_chars, "Most characters that a model sees").number(),
            ],
        ),
        policy(tool),
    ]
    .into_any()
}

fn calling(tool: Lens<Tool>) -> AnyView {
    let transport_of = |tool: &Tool| match tool {
        Tool { http: Some(_), .. } => Some(Transport::Http),
        Tool { mcp: Some(_), .. } => Some(Transport::Mcp),
        _ => tool.python.as_ref().map(|_| Transport::Python),
    };
    // The ways not chosen wait here, so that trying another loses nothing.
    let set_aside = StoredValue::new(Tool::default());
    let switch = move |tool: &mut Tool, to: Option<Transport>| {
        let aside = &mut *set_aside.write_value();
        choose(&mut tool.http, &mut aside.http, to == Some(Transport::Http));
        choose(&mut tool.mcp, &mut aside.mcp, to == Some(Transport::Mcp));
        choose(&mut tool.python, &mut aside.python, to == Some(Transport::Python));
    };
    let transport = Field::new(tool.map(transport_of, switch), "Tool", "http", "Called by");
    let chosen = transport.lens;
    let transports = [
        (Some(Transport::Http), "HTTP"),
        (Some(Transport::Mcp), "MCP"),
        (Some(Transport::Python), "Python"),
    ];
    let details = move |transport| match transport {
        Some(Transport::Http) => http(field!(tool, http, "").lens.or_default()),
        Some(Transport::Mcp) => {
            let Field { lens, frame } = field!(tool, mcp, "Server");
            frame.around(mcp(lens.or_default()))
        }
        Some(Transport::Python) => field!(tool, python, "Function")
            .placeholder("module:function")
            .hint("You write it, inside the exported project.")
            .via(|name| name.clone().unwrap_or_default(), |slot, name| *slot = Some(name))
            .text(),
        None => ().into_any(),
    };
    section("", [transport.segments(&transports), keyed(move || chosen.get(), details)])
}

fn choose<T: Default>(way: &mut Option<T>, aside: &mut Option<T>, is_chosen: bool) {
    *aside = way.take().or(aside.take());
    *way = is_chosen.then(|| aside.take().unwrap_or_default());
}

const ADDRESS_HINT: &str =
    "`${NAME}` is read from the environment. Keep secrets there, never here.";

fn http(http: Lens<Http>) -> AnyView {
    let methods = [
        (Method::Get, "GET"),
        (Method::Post, "POST"),
        (Method::Put, "PUT"),
        (Method::Patch, "PATCH"),
        (Method::Delete, "DELETE"),
    ];
    vec![
        field!(http, method, "Method").select(&methods),
        field!(http, url, "Address")
            .placeholder("${API_URL}/tickets/{id}")
            .hint(ADDRESS_HINT)
            .text(),
        field!(http, headers, "Headers").pairs("header", "Authorization"),
    ]
    .into_any()
}

fn mcp(mcp: Lens<Mcp>) -> AnyView {
    let fields = vec![
        field!(mcp, url, "Address").placeholder("${MCP_URL}").hint(ADDRESS_HINT).text(),
        field!(mcp, headers, "Headers").pairs("header", "Authorization"),
        field!(mcp, command, "Or a command that starts it").text(),
        field!(mcp, args, "Command arguments").lines("argument", "Argument"),
        field!(mcp, env, "Command environment").pairs("setting", "TOKEN"),
        field!(mcp, tool, "Name on the server").placeholder("The same as here").text(),
    ];
    view! { <div class="nested">{fields}</div> }.into_any()
}

fn policy(tool: Lens<Tool>) -> AnyView {
    let endings = [
        (OnError::ReturnError, "Tell the model"),
        (OnError::Raise, "Fail the node"),
        (OnError::ReturnNone, "Return nothing"),
        (OnError::AskPerson, "Ask a person"),
    ];
    let summary = view! {
        <p class="summary">
            {icon(lucide::LuShieldCheck)}<span>{live(move || tool.get().policy())}</span>
        </p>
    };
    let retries = field!(tool, retries, "Retries")
        .live_placeholder(move || tool.get().retry_limit().to_string());
    section(
        "When it breaks",
        [
            summary.into_any(),
            side_by_side(field!(tool, timeout_seconds, "Timeout (s)").number(), retries.number()),
            field!(tool, retry_delay_seconds, "Wait before a retry (s)").number(),
            field!(tool, backoff, "Double the wait each time")
                .via(|flag| flag.0, |flag, is_on| *flag = Flag(is_on))
                .switch(),
            field!(tool, retry_with, "Changed arguments, for each retry").rows(
                "change",
                |_| Object::new(),
                |change, _| change.json(None, "Changed arguments"),
            ),
            field!(tool, fallback, "Fallback tool")
                .placeholder("None")
                .into_list()
                .names(Source::TOOLS),
            field!(tool, on_error, "If it still fails").select(&endings),
        ],
    )
}
