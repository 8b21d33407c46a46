//! Cues and moments in a designer's words.

use super::{Actor, Cue, Event, ModelReply, Moment, Outcome, Speech, Stage};
use crate::{
    model::{Name, NodeCue, PersonCue, Scenario, Status, Table, ToolCue},
    rules::counted,
    types::brief,
};

impl Stage {
    pub fn actor_in_words(&self, actor: &Actor) -> String {
        match actor {
            Actor::Node(id) => self.checked.workflow().title(id).into(),
            Actor::Tool(name) => name.to_string(),
            Actor::Person(name) => format!("The person asked about {name}"),
        }
    }

    /// What follows the actor's name: "returns an HTML 502".
    pub fn cue_in_words(&self, cue: &Cue) -> String {
        let title = |id| self.checked.workflow().title(id);
        let words = match cue {
            Cue::Node(NodeCue::Works) | Cue::Tool(ToolCue::Works) => "works",
            Cue::Node(NodeCue::NeverStops) => "never stops asking for tools",
            Cue::Node(NodeCue::NeverAnswers) => "asks for tools even when told to answer",
            Cue::Node(NodeCue::BigBatch) => "asks for a big batch of calls",
            Cue::Node(NodeCue::UnknownTool) => "asks for an unknown tool",
            Cue::Node(NodeCue::BadArguments) => "sends broken arguments",
            Cue::Node(NodeCue::InvalidAnswer) => "gives an invalid answer",
            Cue::Node(NodeCue::Refuses) => "refuses",
            Cue::Node(NodeCue::CutOff) => "is cut off in mid-answer",
            Cue::Node(NodeCue::Down) => "is down",
            Cue::Node(NodeCue::Hangs) | Cue::Tool(ToolCue::Hangs) => "hangs",
            Cue::Node(NodeCue::InventsRoute) => "invents a route",
            Cue::Node(NodeCue::GoesBack) => "goes back",
            Cue::Node(NodeCue::Route(name)) => &format!("chooses {}", title(name)),
            Cue::Node(NodeCue::Writes(values)) => {
                &format!("writes {}", brief(&values.clone().into()))
            }
            Cue::Node(NodeCue::Says(text)) => &format!("says {}", brief(&text.as_str().into())),
            Cue::Node(NodeCue::Calls(name)) => &format!("calls {name}"),
            Cue::Node(NodeCue::Status(status)) | Cue::Tool(ToolCue::Status(status)) => {
                &format!("answers with status {}", status.0)
            }
            Cue::Tool(ToolCue::Html502) => "returns an HTML 502",
            Cue::Tool(ToolCue::CutOffJson) => "returns cut-off JSON",
            Cue::Tool(ToolCue::ErrorUnder200) => "returns an error under status 200",
            Cue::Tool(ToolCue::RateLimited) => "returns a 429",
            Cue::Tool(ToolCue::Declines) => "declines",
            Cue::Tool(ToolCue::Raises) => "raises an error",
            Cue::Tool(ToolCue::Returns(value)) => &format!("returns {}", brief(value)),
            Cue::Person(PersonCue::SaysYes) => "says yes",
            Cue::Person(PersonCue::SaysNo) => "says no",
            Cue::Person(PersonCue::PassesError) => "passes the error on",
            Cue::Person(PersonCue::Waits) => "does not answer",
            Cue::Person(PersonCue::Supplies(value)) => &format!("supplies {}", brief(value)),
        };
        words.into()
    }

    /// "search returns an HTML 502 (2×), then works".
    pub fn part_in_words(&self, scenario: &Scenario, actor: &Actor) -> String {
        let cues = scenario.cues(actor);
        let stretches = cues.chunk_by(PartialEq::eq).map(|same| match same.len() {
            1 => self.cue_in_words(&same[0]),
            times => format!("{} ({times}×)", self.cue_in_words(&same[0])),
        });
        format!("{} {}", self.actor_in_words(actor), stretches.collect::<Vec<_>>().join(", then "))
    }

    /// A name that says what goes wrong in a scenario, and that none of the others has.
    pub fn name_for<T>(&self, scenario: &Scenario, others: &Table<T>) -> Name {
        let is_faulty = |actor: &Actor| {
            let faults = self.faults(actor);
            scenario.cues(actor).iter().any(|cue| faults.contains(cue))
        };
        let stem = match scenario.actors().max_by_key(is_faulty) {
            Some(actor) => self.part_in_words(scenario, &actor),
            None if scenario.worst_case => "The worst case".into(),
            None => "Nothing goes wrong".into(),
        };
        let numbered = (2..).map(|number| format!("{stem} ({number})"));
        let mut names = std::iter::once(stem.clone()).chain(numbered);
        names.find(|name| !others.contains_key(name.as_str())).unwrap_or_default().into()
    }

    /// One line about a moment.
    pub fn moment_in_words(&self, moment: &Moment) -> String {
        let (title, used) = (self.checked.workflow().title(&moment.node), moment.counters);
        match &moment.event {
            Event::Entered { .. } => title.into(),
            Event::Branched { .. } => {
                let is_item = self.checked.steps()[&moment.node].node.for_each.is_some();
                let number = moment.branch.last().map_or(0, |number| number + 1);
                format!("{} {number}", if is_item { "Item" } else { "Branch" })
            }
            Event::Arrived { .. } => format!("Waits at {title}"),
            Event::Joined { .. } => "Every branch has stopped".into(),
            Event::Delegated { .. } => format!("{title} gets a task"),
            Event::Model { reply: None, .. } => "The model times out".into(),
            Event::Model { reply: Some(ModelReply::Failed { status, .. }), .. } => {
                format!("The model fails with status {status}")
            }
            Event::Model { reply: Some(ModelReply::Said(Speech { calls, .. })), request } => {
                let asked = match &calls[..] {
                    [] => return "The model answers".into(),
                    [call] => call.name.to_string(),
                    calls => counted(calls.len(), "call"),
                };
                match request.tools.is_empty() {
                    true => format!("The model asks for {asked}, with no tools on offer"),
                    false => format!("Round {}: the model asks for {asked}", used.rounds + 1),
                }
            }
            Event::Rejected { problem } => format!("The answer is sent back: {problem}"),
            Event::Attempt { attempt, problem, .. } => {
                let verdict = problem.as_deref().unwrap_or("it works");
                format!("{}, try {}: {verdict}", attempt.tool, attempt.number)
            }
            Event::Waited { seconds } => format!("Waits {seconds} s"),
            Event::Result { tool, .. } => format!("Result of {tool}"),
            Event::Warned { .. } => {
                let limit = self.checked.steps()[&moment.node].node.round_limit();
                format!("The warning goes out after round {} of {limit}", used.rounds)
            }
            Event::Asked { .. } => "A person is asked".into(),
            Event::Decided { decision } => format!("The person chooses {}", decision.choice),
            Event::Wrote { values } => {
                format!("Sets {}", values.keys().map(String::as_str).collect::<Vec<_>>().join(", "))
            }
            Event::Appended { variable, items } => {
                format!("Adds {} to {variable}", counted(items.len() as u64, "item"))
            }
            Event::Noticed { message, .. } | Event::Failed { message, .. } => message.clone(),
        }
    }

    /// "Incomplete at Research (tool limit)".
    pub fn ending_in_words(&self, status: Status, reason: Option<&str>, node: &str) -> String {
        let reason = reason.map(|reason| format!(" ({})", reason.replace('_', " ")));
        let (first, rest) = status.key().split_at(1);
        let title = self.checked.workflow().title(node);
        format!("{}{rest} at {title}{}", first.to_ascii_uppercase(), reason.unwrap_or_default())
    }

    pub fn outcome_in_words(&self, outcome: &Outcome) -> String {
        self.ending_in_words(outcome.status, outcome.reason, &outcome.node)
    }
}
