//! A model's settings.

use leptos::prelude::*;
use loopwright::model::Model;

use crate::forms::{Lens, field, section, side_by_side};

pub fn sections(model: Lens<Model>) -> AnyView {
    let provider = field!(model, provider, "Provider").placeholder("openai, anthropic, ollama…");
    let name = field!(model, name, "Model name")
        .hint("Left empty, the exported project reads `MODEL` from its environment.");
    let note = view! { <p class="hint">"With both prices and the longest reply, the budget shows a cost."</p> };
    vec![
        section(
            "",
            [
                provider.text(),
                name.text(),
                field!(model, temperature, "Temperature")
                    .placeholder("The provider’s own")
                    .number(),
            ],
        ),
        section(
            "Limits",
            [
                side_by_side(
                    field!(model, timeout_seconds, "Timeout (s)").number(),
                    field!(model, retries, "Retries").number(),
                ),
                side_by_side(
                    field!(model, context_tokens, "Context (tokens)").number(),
                    field!(model, max_output_tokens, "Longest reply (tokens)")
                        .placeholder("No limit")
                        .number(),
                ),
            ],
        ),
        section(
            "Price of a million tokens",
            [
                side_by_side(
                    field!(model, input_price, "Input price").number(),
                    field!(model, output_price, "Output price").number(),
                ),
                note.into_any(),
            ],
        ),
    ]
    .into_any()
}
