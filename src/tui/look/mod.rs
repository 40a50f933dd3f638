//! How things are drawn, given the settings and what the terminal can do.

mod capabilities;
mod charset;
mod colour;
mod style;
mod theme;
mod themes;

pub use capabilities::{Capabilities, Depth};
pub use charset::Charset;
pub use colour::{Legibility, Rgb};
pub use style::Look;
pub use theme::Theme;
pub use themes::Themes;
