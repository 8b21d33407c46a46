//! The checker: one file per rule.

mod checklist;
mod evidence;
mod finding;
mod fix_all;
mod parallel;
mod reference;
mod repair;
mod repeats;
mod routes;
mod spelling;
mod state;
mod tools;
mod topology;
mod wording;

pub use checklist::{Safeguard, Standing, checklist};
pub use evidence::Evidence;
pub use finding::{Finding, Fix, Rule, Severity};
pub use fix_all::fix_all;
pub use reference::reference;
pub(crate) use repeats::drop_repeats;
pub use tools::credentials::{credential_in, may_hold_credential};
pub(crate) use tools::redaction::masked;
pub use wording::{counted, grouped, loop_name};

use crate::{
    analysis::{Budget, Facts, with_items},
    model::Workflow,
};

/// Every rule, in the order in which findings of one severity are listed.
pub static RULES: &[&Rule] = &[
    &topology::entry_count::RULE,
    &topology::entry_not_connected::RULE,
    &topology::invalid_edge::RULE,
    &topology::no_end::RULE,
    &topology::unreachable_node::RULE,
    &topology::worker_not_attached::RULE,
    &topology::several_next_steps::RULE,
    &topology::router_needs_two_routes::RULE,
    &topology::loop_without_router::RULE,
    &topology::loop_without_exit::RULE,
    &topology::loop_mode_missing::RULE,
    &topology::uncapped_loop::RULE,
    &topology::continue_without_feedback::RULE,
    &topology::invalid_limit::RULE,
    &parallel::unmatched_fork::RULE,
    &state::unknown_variable::RULE,
    &state::read_before_write::RULE,
    &parallel::write_conflict::RULE,
    &state::type_mismatch::RULE,
    &state::stray_keyword::RULE,
    &state::unlisted_field::RULE,
    &state::unclosed_placeholder::RULE,
    &state::unused_variable::RULE,
    &state::value_overwritten::RULE,
    &routes::no_otherwise_route::RULE,
    &routes::route_never_taken::RULE,
    &routes::route_not_described::RULE,
    &routes::empty_prompt::RULE,
    &tools::unknown_tool::RULE,
    &tools::unknown_model::RULE,
    &tools::invalid_tool::RULE,
    &tools::secret_in_file::RULE,
    &tools::destructive_without_approval::RULE,
    &tools::unsafe_retry::RULE,
    &tools::swallowed_error::RULE,
    &tools::high_iteration_limit::RULE,
    &tools::over_budget::RULE,
];

/// What a check found: errors first, in an order that does not depend on the file's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// The most that a run can use. `None` while there are errors.
    pub budget: Option<Budget>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.rule.severity == severity).count()
    }
}

impl Finding {
    /// Whether a link or picture made from the workflow could give a credential away.
    pub fn blocks_sharing(&self) -> bool {
        *self.rule == tools::secret_in_file::RULE
    }
}

pub fn check(workflow: &Workflow) -> Report {
    let workflow = with_items(workflow);
    let mut facts = Facts::new(&workflow);
    let mut findings = Vec::new();
    run(Severity::Error, &facts, &mut findings);
    facts.budget = findings.is_empty().then(|| Budget::of(&facts.graph));
    run(Severity::Warning, &facts, &mut findings);
    Report { findings, budget: facts.budget }
}

fn run(severity: Severity, facts: &Facts, findings: &mut Vec<Finding>) {
    for rule in RULES.iter().filter(|rule| rule.severity == severity) {
        (rule.check)(facts, findings);
    }
}
