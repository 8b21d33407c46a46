//! The canvas without a browser: geometry, layout and gestures.

mod forks;
mod geometry;
mod gestures;
mod outline;
mod pasting;
