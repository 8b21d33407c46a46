//! The drawing: where everything is, what is under the pointer, and what a gesture means.
//!
//! Sizes and curves come from the model alone, so every view of a workflow shares one geometry.

mod arrange;
mod board;
mod camera;
pub mod card;
pub mod clipboard;
mod connect;
mod crowding;
mod detour;
pub mod face;
mod gesture;
mod hit;
pub mod insert;
mod outline;
mod path_data;
mod placement;
pub mod region;
mod scene;
mod selection;
mod snap;
pub mod wire;

pub use arrange::arrange;
pub use board::{Board, Outcome, Pointer};
pub use camera::Camera;
pub use card::{Card, Port};
pub use connect::{LooseWire, Verdict};
pub use crowding::make_room;
pub use gesture::Gesture;
pub use hit::Hit;
pub use outline::outline;
pub use path_data::{Tenths, path_data};
pub use placement::with_positions;
pub use scene::{MOST_ROUTED, Scene};
pub use selection::Selection;
pub use wire::{Shape, Wire};
