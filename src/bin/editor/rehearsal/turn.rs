//! Changing one reply by hand.

use leptos::prelude::*;
use loopwright::{
    model::{NodeCue, Owner, PersonCue, ToolCue},
    rehearse::{Cue, Event, Topic},
};
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::{Show, take::Take};
use crate::{browser, forms::Lens, widgets::button};

/// Controls for the reply at this moment, if there is one. The run goes on from the new reply.
pub fn change_of_turn(show: Show, take: &Take, position: usize) -> Option<AnyView> {
    let stage = take.stage.clone();
    let (actor, turn) = stage.turn_at(&take.rehearsal, position)?;
    let cues = [vec![actor.usual_cue()], stage.choices(&actor), stage.faults(&actor)].concat();
    let typed: Option<fn(String) -> Cue> = match &take.rehearsal.trace[position].event {
        Event::Model { .. } => Some(|text| Cue::Node(NodeCue::Says(text))),
        Event::Attempt { .. } => Some(|text| Cue::Tool(ToolCue::Returns(json_or_text(text)))),
        Event::Asked { question } if matches!(question.topic, Topic::ToolError { .. }) => {
            Some(|text| Cue::Person(PersonCue::Supplies(json_or_text(text))))
        }
        _ => None,
    };
    let actor = StoredValue::new(actor);
    let follow = move |cue: Cue| {
        show.rehearsing.go_to(position);
        show.try_out(|draft| draft.set_turn(&actor.get_value(), turn, cue));
    };
    let pick =
        Lens::new(Owner::Workflow.into(), || None, move |cue: Option<Cue>| _ = cue.map(follow));
    let options = pick.select(
        None,
        "Change this reply",
        move || cues.iter().cloned().map(Some).collect(),
        move |cue| cue.as_ref().map_or("Instead…".to_owned(), |cue| stage.cue_in_words(cue)),
    );
    let text = RwSignal::new(String::new());
    let typing = typed.map(|cue_of| {
        let send = move || follow(cue_of(text.get_untracked()));
        view! {
            <input
                type="text"
                aria-label="Type a reply"
                placeholder="Or type a reply"
                on:input=move |event| text.set(event_target_value(&event))
                on:keydown=move |key| _ = (key.key() == "Enter" && !key.is_composing()).then(send)
            />
            {button("small", None, "Use", send)}
        }
    });
    let pause = move |_| show.rehearsing.go_to(position);
    Some(
        view! {
            <div class="turn" on:focusin=pause on:keydown=open_on_arrow>
                {options}
                {typing}
            </div>
        }
        .into_any(),
    )
}

/// In a closed list an arrow would choose, and so change the run before any option is heard.
fn open_on_arrow(key: web_sys::KeyboardEvent) {
    if key.key().starts_with("Arrow") && browser::comes_from(&key, "select") {
        key.prevent_default();
        let list = event_target::<JsValue>(&key);
        _ = js_sys::Reflect::get(&list, &"showPicker".into())
            .and_then(|show| js_sys::Function::from(show).call0(&list));
    }
}

fn json_or_text(text: String) -> Value {
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}
