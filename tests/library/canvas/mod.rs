//! The canvas without a browser: geometry, layout and gestures.

mod geometry;
mod gestures;
mod pasting;
