//! The commands.

use leptos::prelude::*;
use loopwright::{
    canvas::{Camera, Selection, arrange, insert},
    edit::Edit,
    model::{Namespace, Workflow},
    rules,
};
use wasm_bindgen_futures::spawn_local;

use super::{Command, clipboard, files, saving};
use crate::{
    dialogs::Dialog,
    panels::{Side, Tab},
    rehearsal::Page,
    state::Editor,
    storage::{Shelf, name_of_copy},
    widgets::{Icon, lucide},
};

const ZOOM_STEP: f64 = 1.3;

/// In the order of the palette and the shortcut sheet.
pub static GROUPS: &[(&str, &[&Command])] = &[
    (
        "Edit",
        &[
            &ADD_NODE,
            &CONNECT,
            &ADD_NOTE,
            &ADD_VARIABLE,
            &ADD_TOOL,
            &ADD_MODEL,
            &UNDO,
            &REDO,
            &SELECT_ALL,
            &DUPLICATE,
            &DELETE,
            &FIX_ALL,
        ],
    ),
    (
        "View",
        &[
            &FIND,
            &FIT,
            &ACTUAL_SIZE,
            &ZOOM_IN,
            &ZOOM_OUT,
            &ARRANGE,
            &PROBLEMS,
            &BUDGET,
            &FILE,
            &TOGGLE_LEFT,
            &TOGGLE_RIGHT,
            &SHORTCUTS,
        ],
    ),
    (
        "Workflow",
        &[
            &START_BLANK,
            &GALLERY,
            &LIBRARY,
            &OPEN,
            &COPY,
            &VERSIONS,
            &COMPARE,
            &SAVE_DRAFT,
            &SAVE_TO_FILE,
            &IMPORT_TOOLS,
            &SHARE,
            &REHEARSE,
            &WHAT_IF,
            &STRESS,
            &EXPORT,
        ],
    ),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied())
}

const fn command(
    label: &'static str,
    icon: Icon,
    keys: &'static [&'static str],
    run: fn(Editor, Shelf),
) -> Command {
    Command { label, icon, keys, is_enabled: |_| true, run }
}

pub static ADD_NODE: Command = command("Add a node", lucide::LuPlus, &["a"], |editor, _| {
    editor.ask_to_add(editor.next_spot());
});
pub static CONNECT: Command = Command {
    is_enabled: |editor| editor.selection.read().only_node().is_some(),
    ..command("Connect to…", lucide::LuCable, &["c"], |editor, _| {
        editor.open_dialog(Dialog::Connect)
    })
};
pub static ADD_NOTE: Command = command("Add a note", lucide::LuStickyNote, &["n"], |editor, _| {
    editor.add_note(editor.camera.get_untracked().in_view().center());
});
pub static ADD_VARIABLE: Command =
    command("Add a variable", lucide::LuVariable, &[], |editor, _| {
        editor.add_definition(Namespace::Variable)
    });
pub static ADD_TOOL: Command = command("Add a tool", lucide::LuWrench, &[], |editor, _| {
    editor.add_definition(Namespace::Tool)
});
pub static ADD_MODEL: Command =
    command("Add a model", lucide::LuCpu, &[], |editor, _| editor.add_definition(Namespace::Model));
pub static UNDO: Command = Command {
    is_enabled: Editor::can_undo,
    ..command("Undo", lucide::LuUndo2, &["Mod+z"], |editor, _| editor.undo())
};
pub static REDO: Command = Command {
    is_enabled: Editor::can_redo,
    ..command("Redo", lucide::LuRedo2, &["Mod+Shift+z", "Mod+y"], |editor, _| editor.redo())
};
pub static SELECT_ALL: Command =
    command("Select all", lucide::LuSquareDashedMousePointer, &["Mod+a"], |editor, _| {
        editor.select(editor.workflow.with_untracked(Selection::everything));
    });
pub static DUPLICATE: Command = Command {
    is_enabled: |editor| editor.selection.read().count() > 0,
    ..command("Duplicate", lucide::LuCopy, &["Mod+d"], |editor, _| clipboard::duplicate(editor))
};
pub static DELETE: Command = Command {
    // The key must not reach a card while the inspector shows something else.
    is_enabled: |editor| {
        editor.definition.read().is_none() && *editor.selection.read() != Selection::default()
    },
    ..command("Delete", lucide::LuTrash2, &["Delete", "Backspace"], |editor, _| {
        editor.apply(editor.selection.get_untracked().deleted(&editor.workflow.get_untracked()));
        crate::surface::focus();
    })
};
pub static FIX_ALL: Command = Command {
    is_enabled: |editor| {
        editor.report.read().findings.iter().flat_map(|found| &found.fixes).any(|fix| fix.safe)
    },
    ..command("Fix all", lucide::LuWandSparkles, &[], |editor, _| {
        editor.with_progress("Fixing", |editor| {
            editor.apply(Edit::Replace(Box::new(editor.workflow.with_untracked(rules::fix_all))));
            if !editor.report.read_untracked().findings.is_empty() {
                editor.say("Every safe fix is made. The rest are yours to choose.");
            }
        });
    })
};

pub static FIND: Command =
    command("Search and commands", lucide::LuSearch, &["Mod+k"], |editor, _| {
        editor.open_dialog(Dialog::Palette);
    });
pub static FIT: Command = command("Fit to view", lucide::LuScan, &["1"], |editor, _| editor.fit());
pub static ACTUAL_SIZE: Command =
    command("Zoom to 100%", lucide::LuMaximize, &["0"], |editor, _| {
        editor.look(|camera| Camera { zoom: 1.0, ..camera }.centred_on(camera.in_view().center()));
    });
pub static ZOOM_IN: Command = command("Zoom in", lucide::LuPlus, &["+", "="], |editor, _| {
    editor.look(|camera| camera.zoomed(ZOOM_STEP, camera.centre()));
});
pub static ZOOM_OUT: Command = command("Zoom out", lucide::LuMinus, &["-"], |editor, _| {
    editor.look(|camera| camera.zoomed(ZOOM_STEP.recip(), camera.centre()));
});
pub static ARRANGE: Command = command("Arrange", lucide::LuNetwork, &["l"], |editor, _| {
    editor.with_progress("Arranging", |editor| {
        editor.apply(Edit::Move(editor.workflow.with_untracked(arrange)));
        editor.fit();
    });
});
pub static PROBLEMS: Command =
    command("Show problems", lucide::LuCircleAlert, &["p"], |editor, _| {
        editor.show_tab(Tab::Problems);
        crate::browser::after_render(|| {
            _ = crate::browser::find(".problem-text").map(|it| it.focus())
        });
    });
pub static BUDGET: Command = command("Show the budget", lucide::LuGauge, &["b"], |editor, _| {
    editor.show_tab(Tab::Budget);
});
pub static FILE: Command =
    command("Show the file", lucide::LuFileCode, &[], |editor, _| editor.show_tab(Tab::File));
pub static TOGGLE_LEFT: Command =
    command("Toggle the palette", lucide::LuPanelLeft, &["["], |editor, _| {
        editor.toggle_panel(Side::Left);
    });
pub static TOGGLE_RIGHT: Command =
    command("Toggle the inspector", lucide::LuPanelRight, &["]"], |editor, _| {
        editor.toggle_panel(Side::Right);
    });
pub static SHORTCUTS: Command =
    command("Keyboard shortcuts", lucide::LuKeyboard, &["?"], |editor, _| {
        editor.open_dialog(Dialog::Shortcuts);
    });

pub static START_BLANK: Command =
    command("Start blank", lucide::LuFilePlus, &[], |editor, shelf| {
        editor.close_dialog();
        shelf.add(insert::blank());
        crate::browser::after_render(crate::surface::focus);
    });
pub static GALLERY: Command = command("Gallery", lucide::LuLayoutGrid, &["g"], |editor, _| {
    editor.open_dialog(Dialog::Gallery);
});
pub static LIBRARY: Command =
    command("Library", lucide::LuLibrary, &[], |editor, _| editor.open_dialog(Dialog::Library));
pub static OPEN: Command =
    command("Open a file", lucide::LuFolderOpen, &["Mod+o"], |_, _| files::choose());
pub static VERSIONS: Command = command("Restore points", lucide::LuHistory, &[], |editor, _| {
    editor.open_dialog(Dialog::Versions);
});
pub static COMPARE: Command = command("Compare", lucide::LuGitCompare, &[], |editor, _| {
    editor.open_dialog(Dialog::Versions);
});
pub static COPY: Command = command("Make a copy", lucide::LuCopy, &[], |editor, shelf| {
    let workflow = editor.workflow.get_untracked();
    shelf.add(Workflow { name: name_of_copy(&workflow), ..workflow });
    editor.close_dialog();
});
pub static SAVE_DRAFT: Command = command("Save draft", lucide::LuDownload, &[], |editor, shelf| {
    saving::save_draft(editor, shelf, editor.workflow.get_untracked());
});
pub static SAVE_TO_FILE: Command =
    command("Save to a file", lucide::LuSave, &["Mod+s"], |editor, shelf| {
        spawn_local(saving::save_to_disk(editor, shelf));
    });
pub static IMPORT_TOOLS: Command = command("Import tools", lucide::LuImport, &[], |editor, _| {
    editor.open_dialog(Dialog::Catalogue(None))
});
pub static SHARE: Command =
    command("Share a link", lucide::LuLink, &[], |editor, _| editor.open_dialog(Dialog::Share));
pub static REHEARSE: Command = command("Rehearse", lucide::LuPlay, &["r"], |editor, _| {
    editor.rehearsing.open(editor, Page::Steps);
});
pub static WHAT_IF: Command = command("What if…", lucide::LuZap, &["w"], |editor, _| {
    editor.rehearsing.open(editor, Page::WhatIf);
});
pub static STRESS: Command = command("Stress test", lucide::LuDices, &[], |editor, _| {
    editor.rehearsing.open(editor, Page::Stress);
});
pub static EXPORT: Command = command("Export", lucide::LuPackage, &["Mod+e"], |editor, _| {
    editor.open_dialog(Dialog::Export)
});
