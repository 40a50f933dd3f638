//! The rule sets, and the enums that delegate to them.

pub mod american;
pub mod checkers;
pub mod curve;
mod handicap;
mod position;
mod profile;
mod rule_set;
pub mod simple;
pub mod triangle;

pub use american::tablebase;
pub use handicap::{Evaluation, HANDICAPPED_STEPS, Handicap, Manner};
pub(super) use position::with_rules;
pub use position::{EvalData, GameKind, IllegalMove, Position, PositionError, UnknownGame};
pub use profile::{BestPlay, Profile, Tokens};
pub use rule_set::RuleSet;
