//! The clock of a fork, whose branches are played one after another.
//!
//! Branches overlap until each has finished or needs a person. Questions are then answered one at
//! a time, so what follows them adds up.

pub(super) struct Lanes {
    /// When each lane fell free, of those that have not had to ask.
    free: Vec<f64>,
    /// How many lanes have fallen free after an answer.
    answered: usize,
    /// When the last of the overlapping work is over.
    overlap_ends: f64,
    /// The time spent after answers, once there has been a question.
    in_turn: Option<f64>,
}

/// When a branch starts.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub seconds: f64,
    follows_an_answer: bool,
}

impl Lanes {
    pub fn new(count: usize, seconds: f64) -> Self {
        Self { free: vec![seconds; count], answered: 0, overlap_ends: seconds, in_turn: None }
    }

    /// `None` if the branch in every lane waits for good.
    pub fn take(&mut self) -> Option<Start> {
        let free = &mut self.free;
        if let Some(lane) = (0..free.len()).min_by(|&a, &b| free[a].total_cmp(&free[b])) {
            return Some(Start { seconds: free.swap_remove(lane), follows_an_answer: false });
        }
        self.answered = self.answered.checked_sub(1)?;
        Some(Start { seconds: self.finish(), follows_an_answer: true })
    }

    /// Books a branch's time. Its lane falls free only if it finished.
    pub fn leave(&mut self, start: Start, asked_at: Option<f64>, end: f64, has_finished: bool) {
        let turn_starts = if start.follows_an_answer { Some(start.seconds) } else { asked_at };
        if !start.follows_an_answer {
            self.overlap_ends = self.overlap_ends.max(asked_at.unwrap_or(end));
        }
        match turn_starts {
            Some(seconds) => {
                *self.in_turn.get_or_insert(0.0) += end - seconds;
                self.answered += usize::from(has_finished);
            }
            None if has_finished => self.free.push(end),
            None => {}
        }
    }

    /// When the first question is put, if there is one.
    pub fn asked_at(&self) -> Option<f64> {
        self.in_turn.map(|_| self.overlap_ends)
    }

    pub fn finish(&self) -> f64 {
        self.overlap_ends + self.in_turn.unwrap_or(0.0)
    }
}
