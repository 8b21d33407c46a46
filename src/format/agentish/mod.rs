//! Workflows from Agentish. Mistakes in them come along, for the checker to report.

mod edges;
mod file;
mod nodes;
mod positions;
pub(crate) mod python_type;
mod state;
pub(super) mod tools;

use self::file::Drawing;
pub(crate) use self::{file::KINDS, state::BUILT_IN};
use super::{
    Notes, Opened, Origin, ReadError, decode,
    tree::Document,
    unzip::{Member, unzip},
};
use crate::model::Workflow;

const MEANING_FILES: [&str; 3] = ["asl.json", "asl_graph.json", "asl_spec.json"];
const LAYOUT_FILES: [&str; 2] = ["layout.json", "asl_layout.json"];

/// `None` if the document is not one of Agentish's.
pub(super) fn open(document: &Document) -> Result<Option<Opened>, ReadError> {
    Ok(Drawing::read(document)?.map(|drawing| convert(&drawing, &drawing)))
}

/// Takes the meaning from `asl.json` and the positions from `layout.json`, in whatever folder.
pub(super) fn open_bundle(bytes: &[u8]) -> Result<Opened, ReadError> {
    let is_wanted = |path: &str| {
        MEANING_FILES.iter().chain(&LAYOUT_FILES).any(|name| path.rsplit('/').next() == Some(name))
    };
    let (mut meaning, mut layout) = (None, None);
    for member in unzip(bytes, is_wanted)? {
        let named = |error| ReadError::new(format!("{}: {error}", member.path));
        let Some(drawing) = read_member(&member).map_err(named)? else { continue };
        let slot = if drawing.is_layout { &mut layout } else { &mut meaning };
        if let Some((other, _)) = slot.replace((member.path.clone(), drawing)) {
            let both = format!("`{other}` and `{}`", member.path);
            return Err(ReadError::new(format!("the ZIP holds two workflows, {both}; keep one")));
        }
    }
    match (meaning.as_ref().or(layout.as_ref()), layout.as_ref().or(meaning.as_ref())) {
        (Some((_, meaning)), Some((_, layout))) => Ok(convert(meaning, layout)),
        _ => Err(ReadError::foreign(
            "the ZIP holds neither one exported `workflow.yaml`, nor an `asl.json` or `layout.json` from Agentish",
        )),
    }
}

fn read_member(member: &Member) -> Result<Option<Drawing>, ReadError> {
    Drawing::read(&Document::parse(&decode(&member.bytes)?)?)
}

fn convert(drawing: &Drawing, layout: &Drawing) -> Opened {
    let mut notes = Notes::default();
    let (state, tools) = (state::declared(drawing, &mut notes), tools::all(drawing, &mut notes));
    let mut workflow = Workflow { state, tools, ..Workflow::default() };
    let ids = nodes::add(drawing, &mut workflow, &mut notes);
    edges::add(drawing, &ids, &mut workflow, &mut notes);
    state::complete(drawing, &ids, &mut workflow, &mut notes);
    positions::add(layout, &ids, &mut workflow, &mut notes);
    notes.say("Agentish's files name no model, so every node uses the default one");
    Opened { workflow, notes: notes.into_sentences(), origin: Origin::Agentish }
}
