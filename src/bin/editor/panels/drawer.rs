//! The bottom panel and its tabs.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{Side, budget, file, layout::splitter, problems};
use crate::{
    browser,
    commands::{self, labelled_button},
    rehearsal,
    state::{Editor, set_if_changed, use_editor},
    widgets::{icon, keyed, live, lucide, when, words::grouped},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Problems,
    Budget,
    Rehearsal,
    File,
}

struct Page {
    tab: Tab,
    label: &'static str,
    /// The height that it needs to be of use.
    room: i32,
    view: fn(Editor) -> AnyView,
}

static PAGES: &[Page] = &[
    Page { tab: Tab::Problems, label: "Problems", room: 0, view: problems::problems },
    Page { tab: Tab::Budget, label: "Budget", room: 190, view: budget::budget },
    Page { tab: Tab::Rehearsal, label: "Rehearsal", room: 290, view: rehearsal::rehearsal },
    Page { tab: Tab::File, label: "File", room: 190, view: file::file },
];

impl Tab {
    pub fn room(self) -> i32 {
        PAGES[self as usize].room
    }
}

impl Editor {
    pub fn show_tab(self, tab: Tab) {
        set_if_changed(self.tab, &tab);
        self.show_panel(Side::Bottom);
    }
}

pub fn drawer() -> AnyView {
    let editor = use_editor();
    let is_open = move || editor.layout.get().is_open(Side::Bottom);
    let tab = move |page: &'static Page| {
        let is_current = move || editor.tab.get() == page.tab;
        let count = move || match page.tab {
            Tab::Problems => editor.report.read().findings.len(),
            Tab::Rehearsal => editor.rehearsing.failing(),
            _ => 0,
        };
        let badge = move || {
            let (tone, words) =
                if page.tab == Tab::Rehearsal { (Some("error"), " failing") } else { (None, "") };
            (count() > 0).then(|| {
                view! {
                    <span class="count" data-tone=tone>
                        {grouped(&count())}
                        {words}
                    </span>
                }
            })
        };
        view! {
            <button
                type="button"
                role="tab"
                id=format!("tab-{}", page.label)
                aria-selected=move || is_current().to_string()
                tabindex=move || if is_current() { 0 } else { -1 }
                on:click=move |_| editor.show_tab(page.tab)
            >
                {page.label}
                {live(badge)}
            </button>
        }
    };
    let arrow = move |key: KeyboardEvent| {
        let step = match key.key().as_str() {
            "ArrowRight" => 1,
            "ArrowLeft" => PAGES.len() - 1,
            _ => return,
        };
        let page = &PAGES[(editor.tab.get_untracked() as usize + step) % PAGES.len()];
        editor.show_tab(page.tab);
        browser::find(&format!("#tab-{}", page.label)).map(|tab| tab.focus());
    };
    let page = move |tab: Option<Tab>| {
        let page = tab.map(|tab| &PAGES[tab as usize]);
        page.map(|page| {
            view! {
                <div class="drawer-page" role="tabpanel" tabindex="0" aria-label=page.label>
                    {(page.view)(editor)}
                </div>
            }
        })
        .into_any()
    };
    let can_fix =
        move || editor.tab.get() == Tab::Problems && (commands::FIX_ALL.is_enabled)(editor);
    view! {
        <section class="drawer" aria-label="Bottom panel">
            <div class="drawer-head">
                <div role="tablist" on:keydown=arrow>
                    {PAGES.iter().map(tab).collect_view()}
                </div>
                <span class="spacer"></span>
                <span
                    class="hint scope"
                    title=rehearsal::SCOPE
                    hidden=move || editor.tab.get() != Tab::Rehearsal
                >
                    {rehearsal::SCOPE}
                </span>
                {when(can_fix, || labelled_button(&commands::FIX_ALL))}
                <button
                    type="button"
                    class="icon-button"
                    aria-label="Toggle the bottom panel"
                    aria-expanded=move || is_open().to_string()
                    on:click=move |_| editor.toggle_panel(Side::Bottom)
                >
                    {live(move || icon(
                        if is_open() { lucide::LuChevronDown } else { lucide::LuChevronUp },
                    ))}
                </button>
            </div>
            {keyed(move || is_open().then(|| editor.tab.get()), page)}
            {splitter(Side::Bottom, "Bottom panel")}
        </section>
    }
    .into_any()
}
