//! Rules on what models, people and conditions are given to decide with.

pub mod empty_prompt;
pub mod no_otherwise_route;
pub mod route_never_taken;
pub mod route_not_described;
