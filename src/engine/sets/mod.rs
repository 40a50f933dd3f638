//! The rule sets, and the enums that delegate to them.

pub mod american;
pub mod checkers;
mod position;
pub mod profile;
mod rule_set;
pub mod simple;
pub mod triangle;

pub use american::tablebase;
pub(super) use position::with_rules;
pub use position::{EvalData, GameKind, IllegalMove, Position, PositionError, UnknownGame};
pub use profile::{
    BestPlay, Evaluation, HANDICAPPED_STEPS, Handicap, IdeaFamily, Manner, Profile, Tokens,
};
pub use rule_set::RuleSet;
