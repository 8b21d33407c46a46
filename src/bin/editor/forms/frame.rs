//! A labelled control, with its hint and its findings.

use std::{
    borrow::Cow,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use leptos::prelude::*;
use loopwright::{
    model::{Owner, Place},
    rules::Finding,
};
use wasm_bindgen::JsCast;

use super::{Lens, lens::Data};
use crate::{
    browser,
    state::use_editor,
    widgets::{finding_note, keyed, prose},
};

/// The rest are in the Problems panel.
const MOST_FINDINGS: usize = 6;

pub type Words = Arc<dyn Fn() -> String + Send + Sync>;

pub struct Field<T> {
    pub lens: Lens<T>,
    pub frame: Frame,
}

/// What surrounds a control.
pub struct Frame {
    /// The control's element id.
    pub id: String,
    pub label: Cow<'static, str>,
    pub placeholder: Words,
    record: &'static str,
    key: &'static str,
    hint: Option<Words>,
    owner: Signal<Owner>,
}

impl<T: Data> Field<T> {
    pub fn new(
        lens: Lens<T>,
        record: &'static str,
        key: &'static str,
        label: impl Into<Cow<'static, str>>,
    ) -> Self {
        let (id, label, placeholder) = (unique_id(), label.into(), Arc::new(String::new));
        Self {
            lens,
            frame: Frame { id, label, placeholder, record, key, hint: None, owner: lens.owner },
        }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        self.live_hint(move || hint.to_owned())
    }

    pub fn live_hint(mut self, hint: impl Fn() -> String + Send + Sync + 'static) -> Self {
        self.frame.hint = Some(Arc::new(hint));
        self
    }

    pub fn placeholder(self, placeholder: &'static str) -> Self {
        self.live_placeholder(move || placeholder.to_owned())
    }

    pub fn live_placeholder(
        mut self,
        placeholder: impl Fn() -> String + Send + Sync + 'static,
    ) -> Self {
        self.frame.placeholder = Arc::new(placeholder);
        self
    }

    /// The same field, for a control that works on another type.
    pub fn via<U: Data>(
        self,
        get: impl Fn(&T) -> U + Send + Sync + 'static,
        set: impl Fn(&mut T, U) + Send + Sync + 'static,
    ) -> Field<U> {
        Field { lens: self.lens.map(get, set), frame: self.frame }
    }
}

impl Frame {
    pub fn around(self, control: AnyView) -> AnyView {
        self.styled("field", control)
    }

    pub fn styled(self, class: &'static str, control: AnyView) -> AnyView {
        let Self { id, label, record, key, hint, owner, .. } = self;
        let hint = hint.map(|hint| {
            let line = |hint: String| view! { <p class="hint">{prose(&hint)}</p> };
            keyed(move || hint(), move |hint| (!hint.is_empty()).then(|| line(hint)).into_any())
        });
        // A finding on `http.url` belongs beside the field for `url`.
        let is_here =
            move |place: &Place| place.key.and_then(|key| key.rsplit('.').next()) == Some(key);
        view! {
            <div class=class data-record=record data-key=key>
                <label for=id>{label}</label>
                {control}
                {hint}
                {findings_on(move |finding| {
                    let owner = owner.get();
                    finding.places.iter().any(|place| place.owner == owner && is_here(place))
                })}
            </div>
        }
        .into_any()
    }
}

pub fn findings_on(is_wanted: impl Fn(&Finding) -> bool + Send + Sync + 'static) -> AnyView {
    let report = use_editor().report;
    let found = move || {
        let report = report.get();
        report
            .findings
            .iter()
            .filter(|finding| is_wanted(finding))
            .take(MOST_FINDINGS)
            .cloned()
            .collect()
    };
    keyed(found, |found: Vec<Finding>| {
        found.iter().map(finding_note).collect::<Vec<_>>().into_any()
    })
}

pub fn section(title: &'static str, fields: impl IntoIterator<Item = AnyView>) -> AnyView {
    fn build(title: &'static str, fields: Vec<AnyView>) -> AnyView {
        view! {
            <section class="form-section">
                {(!title.is_empty()).then(|| view! { <h3>{title}</h3> })}{fields}
            </section>
        }
        .into_any()
    }
    build(title, fields.into_iter().collect())
}

pub fn side_by_side(left: AnyView, right: AnyView) -> AnyView {
    view! { <div class="side-by-side">{left}{right}</div> }.into_any()
}

pub fn unique_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("control-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Puts the caret in the inspector's field for a key, or in its first, once that is on screen.
pub fn focus_setting(key: Option<&'static str>) {
    browser::after_render(move || {
        let key = key.and_then(|key| key.rsplit('.').next());
        let field = key.map_or(".field".to_owned(), |key| format!("[data-key={key}]"));
        let Some(control) =
            browser::find(&format!(".inspector {field} :is(input, textarea, select)"))
        else {
            return;
        };
        _ = control.focus();
        control.dyn_ref().map(web_sys::HtmlInputElement::select);
    });
}
