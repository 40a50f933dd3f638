//! The endgame tablebases of American checkers, which ignore the 80-ply rule.
//!
//! Up to four pieces they hold the distance to mate (DTM). With five and six they hold only win,
//! draw or loss (WDL), and a `Slice` is solved on demand for the distance to conversion (DTC).

pub mod dtm;
mod material;
pub mod packed;
mod slice;
mod solver;
mod wdl;

pub use material::Material;
pub use packed::Damage;
pub use slice::SliceCache;
pub use solver::Solver;
pub use wdl::{EMBEDDED_PIECES, Flaw, MOST_PIECES, Source, Tablebase};
