//! The worst case of a run, and where it comes from.

use leptos::prelude::*;
use loopwright::{
    analysis::{Breakdown, Budget, Graph, Measure},
    model::{Name, Owner, Place},
    rules::loop_name,
};

use crate::{
    state::{Editor, Highlight, Tone},
    widgets::{
        effect, empty_state, keyed, lucide, memo, paged, prose, when,
        words::{duration, grouped, money},
    },
};

pub fn budget(editor: Editor) -> AnyView {
    let has_budget = move || editor.report.read().budget.is_some();
    let none = || {
        empty_state(
            lucide::LuGauge,
            "No budget yet",
            "The worst case is known once the workflow has no errors.",
        )
    };
    (when(has_budget, move || figures(editor)), when(move || !has_budget(), none)).into_any()
}

fn label(measure: Measure) -> &'static str {
    match measure {
        Measure::ModelCalls => "Model calls",
        Measure::ToolCalls => "Tool calls",
        Measure::Seconds => "Time",
        Measure::Cost => "Cost",
    }
}

fn amount(measure: Measure, amount: f64) -> String {
    match measure {
        Measure::ModelCalls | Measure::ToolCalls => grouped(&(amount as u64)),
        Measure::Seconds => duration(amount),
        Measure::Cost => money(amount),
    }
}

fn total(budget: &Budget, measure: Measure) -> String {
    match measure {
        Measure::ModelCalls => grouped(&budget.model_calls),
        Measure::ToolCalls => grouped(&budget.tool_calls),
        Measure::Seconds => duration(budget.seconds),
        Measure::Cost => budget.cost.map_or("Unknown".to_owned(), |cost| amount(measure, cost)),
    }
}

/// A node's or a loop's part in the total.
#[derive(Clone, PartialEq)]
struct Line {
    name: String,
    working: String,
    amount: String,
    share: f64,
    /// The limit to lower.
    place: Place,
}

fn figures(editor: Editor) -> AnyView {
    let chosen = RwSignal::new(Measure::ModelCalls);
    let account = memo(move || {
        let measure = chosen.get();
        let is_known = |budget: &Budget| measure != Measure::Cost || budget.cost.is_some();
        if editor.report.read().budget.as_ref().is_some_and(is_known) {
            account(editor, measure)
        } else {
            Default::default()
        }
    });
    effect(move || {
        editor.report.track();
        editor.light_up(account.read().1.clone());
    });
    on_cleanup(move || editor.clear_highlight());

    let tile = move |measure: Measure| {
        let figure =
            move || editor.report.read().budget.as_ref().map(|budget| total(budget, measure));
        view! {
            <button
                type="button"
                aria-pressed=move || (chosen.get() == measure).to_string()
                on:click=move |_| chosen.set(measure)
            >
                <span>{label(measure)}</span>
                " "
                <strong>{figure}</strong>
            </button>
        }
    };
    let caveat = move || match &editor.report.read().budget {
        Some(budget) if budget.saturated => {
            "At least this much: the true figure is too large to count."
        }
        Some(budget) if !budget.exact => {
            "No run can exceed these, and the true worst case may be lower."
        }
        _ => "No run can exceed these.",
    };
    let line = move |index: usize| {
        keyed(
            move || account.read().0.get(index).cloned(),
            move |line| line.map(|line| row(editor, line)).into_any(),
        )
    };
    let none = move || {
        let workflow = (chosen.get() == Measure::Cost).then(|| editor.workflow.get())?;
        let mut callers = workflow.nodes.values().filter(|node| node.calls_a_model());
        let name = &callers.find(|node| workflow.model_of(node).dearest_call().is_none())?.model.0;
        let text =
            format!("Give the model `{name}` both prices and its longest reply to see a cost.");
        Some(view! { <p class="hint">{prose(&text)}</p> })
    };
    view! {
        <div class="budget">
            <div>
                <div class="tiles" role="group" aria-label="Worst case">
                    {Measure::ALL.map(tile)}
                </div>
                <p class="hint">{caveat}</p>
            </div>
            <div class="shares">{none}{paged(move || account.read().0.len(), line)}</div>
        </div>
    }
    .into_any()
}

/// The lines that add up to a total, and its dearest path.
fn account(editor: Editor, measure: Measure) -> (Vec<Line>, Highlight) {
    let workflow = editor.workflow.get_untracked();
    let breakdown = Breakdown::of(&workflow, measure);
    let whole = breakdown
        .shares
        .iter()
        .map(|share| share.per_visit * share.visits as f64)
        .sum::<f64>()
        .max(f64::MIN_POSITIVE);
    let line = |name, working, part: f64, place| Line {
        name,
        working,
        amount: amount(measure, part),
        share: part / whole,
        place,
    };

    let ends = breakdown
        .edges
        .iter()
        .flat_map(|&edge| [&workflow.edges[edge].from, &workflow.edges[edge].to]);
    let mut path =
        Highlight::of(Tone::Accent, &ends.cloned().collect::<Vec<Name>>(), &breakdown.edges);
    let (graph, mut lines) = (Graph::new(&workflow), Vec::new());
    for share in breakdown.shares.iter().filter(|share| share.per_visit > 0.0) {
        let part = share.per_visit * share.visits as f64;
        let working = format!("{} × {}", grouped(&share.visits), amount(measure, share.per_visit));
        let place = Owner::Node(share.node.clone()).at("max_tool_iterations");
        lines.push(line(workflow.title(&share.node).to_owned(), working, part, place));
        path.nodes.insert(share.node.clone(), (Tone::Accent, amount(measure, part)));
        // Each of its calls may go to a worker, whose limit then counts many times over.
        let Some(agent) = graph.index_of(&share.node) else { continue };
        for binding in graph.bindings_of(agent) {
            let (id, visit) = (graph.id(binding.to), Budget::of_visit(&graph, binding.to));
            let place = Owner::Node(id.clone()).at("max_tool_iterations");
            let working = format!("{} a task", total(&visit, measure));
            let worker = line(format!("↳ {}", workflow.title(id)), working, 0.0, place);
            lines.push(Line { amount: String::new(), ..worker });
            path.nodes.insert(id.clone(), (Tone::Accent, String::new()));
            path.edges.insert(binding.edge, (Tone::Accent, String::new()));
        }
    }
    for circuit in breakdown.loops.iter().filter(|circuit| circuit.total > 0.0) {
        let place = circuit
            .edge
            .map_or(Owner::Limits.at("max_visits"), |edge| Owner::Edge(edge).at("max_times"));
        let working = format!("{} passes", grouped(&circuit.passes));
        lines.push(line(
            format!("Of the total, the loop {}", loop_name(&workflow, &circuit.nodes)),
            working,
            circuit.total,
            place,
        ));
    }
    (lines, path)
}

fn row(editor: Editor, Line { name, working, amount, share, place }: Line) -> AnyView {
    let is_aside = amount.is_empty();
    view! {
        <button type="button" class="share" on:click=move |_| editor.edit_place(&place)>
            <span class="name">{name}</span>
            <span class="faint">{working}</span>
            <span class="bar" class:unused=is_aside>
                <i style:width=format!("{:.1}%", share * 100.0)></i>
            </span>
            <strong>{amount}</strong>
        </button>
    }
    .into_any()
}
