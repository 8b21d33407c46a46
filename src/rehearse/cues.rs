//! The cues of a scenario, whoever they are for.

use super::{Event, Moment, Topic};
use crate::model::{Name, NodeCue, PersonCue, Scenario, Table, ToolCue};

/// Someone whom a scenario can give cues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    Node(Name),
    Tool(Name),
    /// The person who is asked about this tool.
    Person(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Node(NodeCue),
    Tool(ToolCue),
    Person(PersonCue),
}

/// The cue for a turn, counted from 0.
pub(super) fn cue_at<'a, T>(table: &'a Table<Vec<T>>, name: &str, turn: u64) -> Option<&'a T> {
    let cues = table.get(name)?;
    cues.get(turn as usize).or(cues.last())
}

impl Actor {
    pub fn name(&self) -> &Name {
        match self {
            Self::Node(name) | Self::Tool(name) | Self::Person(name) => name,
        }
    }

    /// The cue that it follows when it has none.
    pub fn usual_cue(&self) -> Cue {
        match self {
            Self::Node(_) => Cue::Node(NodeCue::Works),
            Self::Tool(_) => Cue::Tool(ToolCue::Works),
            Self::Person(_) => Cue::Person(PersonCue::SaysYes),
        }
    }
}

impl Scenario {
    /// Everyone who has cues.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        let nodes = self.nodes.keys().cloned().map(Actor::Node);
        let tools = self.tools.keys().cloned().map(Actor::Tool);
        nodes.chain(tools).chain(self.people.keys().cloned().map(Actor::Person))
    }

    pub fn cues(&self, actor: &Actor) -> Vec<Cue> {
        fn wrapped<T: Clone>(cues: Option<&Vec<T>>, wrap: fn(T) -> Cue) -> Vec<Cue> {
            cues.into_iter().flatten().cloned().map(wrap).collect()
        }
        match actor {
            Actor::Node(id) => wrapped(self.nodes.get(id), Cue::Node),
            Actor::Tool(name) => wrapped(self.tools.get(name), Cue::Tool),
            Actor::Person(name) => wrapped(self.people.get(name), Cue::Person),
        }
    }

    /// Replaces an actor's cues. With none, it acts as usual.
    pub fn set_cues(&mut self, actor: &Actor, mut cues: Vec<Cue>) {
        fn set<T: Clone>(table: &mut Table<Vec<T>>, name: &Name, cues: Vec<T>) {
            if cues.is_empty() {
                table.rows_mut().shift_remove(name);
            } else {
                table.rows_mut().insert(name.clone(), cues);
            }
        }
        while let [.., before, last] = &cues[..]
            && before == last
        {
            cues.pop();
        }
        let (mut nodes, mut tools, mut people) = (Vec::new(), Vec::new(), Vec::new());
        for cue in cues {
            match cue {
                Cue::Node(cue) => nodes.push(cue),
                Cue::Tool(cue) => tools.push(cue),
                Cue::Person(cue) => people.push(cue),
            }
        }
        match actor {
            Actor::Node(id) => set(&mut self.nodes, id, nodes),
            Actor::Tool(name) => set(&mut self.tools, name, tools),
            Actor::Person(name) => set(&mut self.people, name, people),
        }
    }

    /// Changes one of an actor's turns, counted from 0, and leaves the others as they were.
    pub fn set_turn(&mut self, actor: &Actor, turn: usize, cue: Cue) {
        let mut cues = self.cues(actor);
        let repeating = cues.last().cloned().unwrap_or_else(|| actor.usual_cue());
        cues.resize(cues.len().max(turn + 2), repeating);
        cues[turn] = cue;
        self.set_cues(actor, cues);
    }
}

impl Moment {
    /// Who used up a cue to bring this moment about. A rules router does so on being entered.
    pub(super) fn actor(&self, is_rules_router: bool) -> Option<Actor> {
        match &self.event {
            Event::Model { .. } => Some(Actor::Node(self.node.clone())),
            Event::Entered { .. } if is_rules_router => Some(Actor::Node(self.node.clone())),
            Event::Attempt { attempt, .. } => Some(Actor::Tool(attempt.tool.clone())),
            Event::Asked { question } => Some(match &question.topic {
                Topic::Route => Actor::Node(self.node.clone()),
                Topic::Approval { tool } | Topic::ToolError { tool } => Actor::Person(tool.clone()),
            }),
            _ => None,
        }
    }
}
