//! Exact results for the endings, the 80-ply rule aside.
//!
//! Up to four pieces, `dtm` has the length of each win. With five and six, `tablebase` has only
//! who wins, and a `Slice` is solved on demand to find the way.

pub mod dtm;
mod material;
pub mod packed;
mod placings;
mod slice;
mod slice_cache;
mod solver;
mod wdl;

pub use material::Material;
pub use packed::Damage;
pub use slice_cache::SliceCache;
pub use solver::Solver;
pub use wdl::{EMBEDDED_PIECES, Flaw, MOST_PIECES, Source, Tablebase};
