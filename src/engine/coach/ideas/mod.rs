//! Reasons that can be seen on the board. The engine's line suggests one, and it is given only if it
//! holds against every defence.

mod fault;
mod finder;
mod idea;
mod proof;
mod row;

pub use fault::Fault;
pub use finder::{find, find_answer, jump, motif, sample};
pub use idea::{Idea, Motif, Reason};
pub use proof::Claim;
