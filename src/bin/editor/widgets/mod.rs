//! Small pieces that many views share.

mod delay;
mod deletion;
mod findings;
mod lists;
mod menu;
mod reactive;
mod suggestions;
mod waiting;
pub mod words;

pub use delay::{Delay, settled};
pub use deletion::delete_button;
pub use findings::{finding_note, fix_buttons, severity_icon, why_button};
pub use icondata_core::Icon;
pub use icondata_lu as lucide;
use leptos::prelude::*;
pub use lists::{paged, rows};
use loopwright::{
    canvas::{face, outline},
    model::{Kind, Namespace},
};
pub use menu::menu;
pub use reactive::{effect, keyed, live, memo, steady, when};
pub use suggestions::{Suggestion, Suggestions};
pub use waiting::{progress, waiting};

/// Built each time: to find an `InertElement` in its cache, Leptos clones every entry before it.
pub fn icon(icon: Icon) -> AnyView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=outline(icon) />
        </svg>
    }
    .into_any()
}

/// A kind's icon on its colour.
pub fn kind_chip(kind: Kind) -> AnyView {
    view! {
        <span class="chip" data-kind=kind.key()>
            {icon(face::icon(kind))}
        </span>
    }
    .into_any()
}

/// `style` is `""`, `"primary"`, `"quiet"`, `"small"`, or several of them.
pub fn button(
    style: &str,
    symbol: impl Into<Option<Icon>>,
    label: impl Into<String>,
    action: impl Fn() + 'static,
) -> AnyView {
    fn build(class: String, symbol: Option<Icon>, label: String, action: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class=class on:click=move |_| action()>
                {symbol.map(icon)}
                <span>{label}</span>
            </button>
        }
        .into_any()
    }
    build(format!("button {style}"), symbol.into(), label.into(), Box::new(action))
}

pub fn icon_button(symbol: Icon, label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    fn build(symbol: Icon, label: String, action: Box<dyn Fn()>) -> AnyView {
        view! {
            <button
                type="button"
                class="icon-button"
                title=label.clone()
                aria-label=label
                on:click=move |_| action()
            >
                {icon(symbol)}
            </button>
        }
        .into_any()
    }
    build(symbol, label.into(), Box::new(action))
}

pub fn empty_state(symbol: Icon, title: &'static str, text: impl Into<String>) -> AnyView {
    view! { <div class="empty">{icon(symbol)}<strong>{title}</strong><p>{text.into()}</p></div> }
        .into_any()
}

/// Text with `code` in backticks.
pub fn prose(text: &str) -> AnyView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect::<Vec<_>>().into_any()
}

pub fn namespace_icon(namespace: Namespace) -> Icon {
    match namespace {
        Namespace::Variable => lucide::LuVariable,
        Namespace::Tool => lucide::LuWrench,
        Namespace::Model => lucide::LuCpu,
    }
}
