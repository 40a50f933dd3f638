//! `overleap lab pictures`: the README's film and stills, taken of the real program as it is
//! played.

mod camera;
mod film;
mod script;

pub use script::make;
