//! Playing a run to its end without holding up the page.

use gloo::timers::future::TimeoutFuture;
use loopwright::{
    model::Scenario,
    rehearse::{Rehearsal, Stage, Tracing},
};

use super::state::{SLICE_MS, Shared};
use crate::browser;

/// A run that has been played to its end.
pub struct Take {
    pub stage: Shared<Stage>,
    pub scenario: Scenario,
    pub rehearsal: Rehearsal,
    pub failures: Vec<String>,
}

impl Take {
    /// Its scenario, expecting this run.
    pub fn accepted(&self) -> Scenario {
        self.rehearsal.books.accept(&self.scenario, self.stage.checked.workflow())
    }

    /// Nearly every run is over in its first slice. Any other calls `is_slow` between slices.
    pub async fn play(stage: Shared<Stage>, scenario: Scenario, is_slow: &mut dyn FnMut()) -> Self {
        let mut deadline = browser::now() + SLICE_MS;
        let mut performance = stage.begin(&scenario, Tracing::On);
        // Reading the clock costs more than a step.
        while (0..64).all(|_| performance.step()) {
            if browser::now() > deadline {
                is_slow();
                TimeoutFuture::new(0).await;
                deadline = browser::now() + SLICE_MS;
            }
        }
        let rehearsal = performance.finish();
        Self { failures: stage.failures(&scenario, &rehearsal), stage, scenario, rehearsal }
    }
}
