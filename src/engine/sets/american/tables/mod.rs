//! Exact results for the endings, the 80-ply rule aside.
//!
//! Up to four pieces, `distances` has the length of each win. With five and six, `fates` has only
//! who wins, and a `Stage` is solved on demand to find the way.

pub mod distances;
mod fates;
mod material;
pub mod packed;
mod placings;
mod solver;
mod stage;
mod stages;

pub use fates::{EMBEDDED_PIECES, Fates, Flaw, MOST_PIECES, Source};
pub use material::Material;
pub use packed::Damage;
pub use solver::Solver;
pub use stages::Stages;
