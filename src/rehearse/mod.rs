//! Runs with scripted models and tools.

mod dice;

pub use dice::Dice;
