//! The bars and panels around the canvas.

mod banners;
mod budget;
mod drawer;
mod file;
mod layout;
mod problems;
mod sidebar;
mod top_bar;

pub use banners::{announcement, banners, toast};
pub use drawer::{Tab, drawer};
pub use file::code;
pub use layout::{Layout, Side, frame};
pub use sidebar::sidebar;
pub use top_bar::top_bar;
