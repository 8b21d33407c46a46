//! Many seeded runs with random faults, played one at a time so that a caller can pause between.

use foldhash::HashSet;

use super::{Actor, Books, Cue, Dice, Fault, Stage, Tracing, Usage};
use crate::{
    model::{Name, Scenario, Status, Whole},
    order::Order,
};

/// Each trial is a whole run, so a large workflow cannot have them all.
const MOST_TRIALS: usize = 2000;

/// The random runs come first. Then each fault is tried by itself, in a run that was sound.
#[derive(Clone, Debug)]
pub struct Stress {
    /// The commonest first, once the random runs are over.
    pub endings: Vec<Ending>,
    pub weaknesses: Vec<Weakness>,
    /// The most that any random run used, in each measure.
    pub most: Usage,
    /// How many single faults are left out, past the most that are tried.
    pub untried: usize,
    runs: usize,
    played: usize,
    /// Everyone who can fail, and how.
    suspects: Vec<(Actor, Vec<Cue>)>,
    /// For each suspect, a seed whose run meets it and is answered when nothing goes wrong.
    sound_seeds: Vec<Option<u64>>,
    /// A suspect and a fault, by index.
    trials: Vec<(usize, usize)>,
    visited: HashSet<Name>,
    /// By edge.
    is_taken: Vec<bool>,
}

/// One way in which runs ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub status: Status,
    pub reason: Option<&'static str>,
    pub node: Name,
    /// Their numbers, for [`Stress::scenario`].
    pub runs: Vec<u64>,
}

/// A single fault that keeps an otherwise sound run from being answered.
#[derive(Clone, Debug, PartialEq)]
pub struct Weakness {
    pub fault: Fault,
    pub status: Status,
    pub scenario: Scenario,
}

impl Stress {
    pub fn new(stage: &Stage, runs: usize) -> Self {
        let suspects =
            stage.actors().into_iter().map(|actor| (actor.clone(), stage.faults(&actor)));
        let suspects: Vec<_> = suspects.filter(|(_, faults)| !faults.is_empty()).collect();
        let each = suspects.iter().enumerate();
        let trials =
            each.flat_map(|(suspect, (_, faults))| (0..faults.len()).map(move |n| (suspect, n)));
        Self {
            endings: Vec::new(),
            weaknesses: Vec::new(),
            most: Usage::default(),
            runs,
            played: 0,
            untried: trials.clone().count().saturating_sub(MOST_TRIALS),
            trials: trials.take(MOST_TRIALS).collect(),
            sound_seeds: vec![None; suspects.len()],
            suspects,
            visited: HashSet::default(),
            is_taken: vec![false; stage.checked.workflow().edges.len()],
        }
    }

    /// How many runs have been played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.played, self.runs + self.trials.len())
    }

    /// The random run with this number: up to three faults, which may come late or pass.
    pub fn scenario(&self, number: u64) -> Scenario {
        let mut scenario = seeded(number);
        let dice = &mut Dice(!number);
        for _ in 0..dice.roll(4).min(self.suspects.len() as u64) {
            let (actor, faults) = dice.pick(&self.suspects);
            let mut cues = vec![actor.usual_cue(); dice.index(4) / 3];
            cues.extend(vec![dice.pick(faults).clone(); 1 + dice.index(3)]);
            cues.extend(dice.one_in(2).then(|| actor.usual_cue()));
            scenario.set_cues(actor, cues);
        }
        scenario
    }

    /// Plays the next run, and says whether there was one.
    pub fn step(&mut self, stage: &Stage) -> bool {
        match self.played.checked_sub(self.runs) {
            None => self.play_random(stage, self.played as u64 + 1),
            Some(trial) if trial < self.trials.len() => self.play_trial(stage, self.trials[trial]),
            Some(_) => return false,
        }
        self.played += 1;
        if self.played == self.runs {
            self.endings.order_by_key(|ending| std::cmp::Reverse(ending.runs.len()));
        }
        true
    }

    pub fn unreached_nodes<'a>(&self, stage: &'a Stage) -> Vec<&'a Name> {
        stage.checked.steps().keys().filter(|&id| !self.visited.contains(id)).collect()
    }

    /// The routes and failure edges that no run took, by their index in the workflow.
    pub fn untaken_edges(&self, stage: &Stage) -> Vec<usize> {
        let workflow = stage.checked.workflow();
        let is_a_choice = |&index: &usize| {
            let step = &stage.checked.steps()[&workflow.edges[index].from];
            step.node.kind == crate::model::Kind::Router || step.failure_edge == Some(index)
        };
        (0..workflow.edges.len()).filter(is_a_choice).filter(|&edge| !self.is_taken[edge]).collect()
    }

    fn play_random(&mut self, stage: &Stage, number: u64) {
        let scenario = self.scenario(number);
        let books = self.play(stage, &scenario);
        let super::Outcome { status, reason, usage, .. } = books.outcome;
        if status == Status::Answered && !scenario.actors().any(|actor| books.has_met(&actor)) {
            for ((actor, _), seed) in self.suspects.iter().zip(&mut self.sound_seeds) {
                if seed.is_none() && books.has_met(actor) {
                    *seed = Some(number);
                }
            }
        }
        self.most = Usage {
            model_calls: self.most.model_calls.max(usage.model_calls),
            tool_calls: self.most.tool_calls.max(usage.tool_calls),
            seconds: self.most.seconds.max(usage.seconds),
        };
        let node = books.outcome.node;
        let is_alike =
            |it: &&mut Ending| (it.status, it.reason, &it.node) == (status, reason, &node);
        match self.endings.iter_mut().find(is_alike) {
            Some(ending) => ending.runs.push(number),
            None => self.endings.push(Ending { status, reason, node, runs: vec![number] }),
        }
    }

    fn play_trial(&mut self, stage: &Stage, (suspect, fault): (usize, usize)) {
        let Some(seed) = self.sound_seeds[suspect] else { return };
        let (actor, faults) = &self.suspects[suspect];
        let fault = Fault { actor: actor.clone(), cue: faults[fault].clone() };
        let mut scenario = seeded(seed);
        scenario.set_cues(actor, vec![fault.cue.clone()]);
        let status = self.play(stage, &scenario).outcome.status;
        if status != Status::Answered {
            self.weaknesses.push(Weakness { fault, status, scenario });
        }
    }

    fn play(&mut self, stage: &Stage, scenario: &Scenario) -> Books {
        let books = stage.play(scenario, Tracing::Off).books;
        self.visited.extend(books.visits.keys().cloned());
        books.takes.keys().for_each(|&edge| self.is_taken[edge] = true);
        books
    }
}

fn seeded(seed: u64) -> Scenario {
    Scenario { seed: Some(Whole(seed as i64)), ..Scenario::default() }
}
