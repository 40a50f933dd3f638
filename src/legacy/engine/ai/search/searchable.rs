//! What the search needs to know of a game, beyond its rules.

use crate::legacy::engine::ai::tables;
use crate::legacy::engine::ai::value::Value;
use crate::legacy::engine::checkers::{Checkers, Leap};
use crate::legacy::engine::game::QUIET_LIMIT;
use crate::legacy::engine::rules::Rules;
use crate::legacy::engine::triangle::{Hop, Triangle};

/// `Searchable::slot` is below this.
pub const SLOTS: usize = 288;

pub trait Searchable: Rules {
    const CAPTURES_ARE_FORCED: bool;
    /// This many repeatable moves in a row are a draw.
    const QUIET_LIMIT: Option<u16>;

    fn captures(legal: Self::Move) -> u32;

    fn can_move(&self) -> bool {
        self.count_moves() > 0
    }

    fn can_capture(&self) -> bool;

    /// Whether the opponent could capture if it were his turn.
    fn is_threatened(&self) -> bool;

    /// Whether a position from before `legal` could come up again after it.
    fn is_repeatable(&self, legal: Self::Move) -> bool;

    /// Where to keep statistics on moves like `legal`.
    fn slot(&self, legal: Self::Move) -> usize;

    /// The exact value, if a table has it.
    fn probe(&self) -> Option<Value> {
        None
    }
}

impl<const AMERICAN: bool> Searchable for Checkers<AMERICAN> {
    const CAPTURES_ARE_FORCED: bool = AMERICAN;
    const QUIET_LIMIT: Option<u16> = Some(QUIET_LIMIT);

    #[inline(always)]
    fn captures(leap: Leap) -> u32 {
        if leap.captured == 0 { 0 } else { leap.captured.count_ones() }
    }

    #[inline(always)]
    fn can_move(&self) -> bool {
        self.steppers() != [0; 4] || self.can_capture()
    }

    #[inline(always)]
    fn can_capture(&self) -> bool {
        self.jumpers() != 0
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.with_side(!self.side()).can_capture()
    }

    #[inline(always)]
    fn is_repeatable(&self, leap: Leap) -> bool {
        self.is_reversible(leap)
    }

    /// The sum of its two squares identifies a step but for its direction.
    #[inline(always)]
    fn slot(&self, leap: Leap) -> usize {
        usize::from(leap.from + leap.to) * 4
            + usize::from(leap.to > leap.from) * 2
            + self.side().index()
    }

    #[inline(always)]
    fn probe(&self) -> Option<Value> {
        self.as_american().and_then(|position| tables::probe(&position))
    }
}

impl Searchable for Triangle {
    const CAPTURES_ARE_FORCED: bool = false;
    const QUIET_LIMIT: Option<u16> = None;

    fn captures(hop: Hop) -> u32 {
        hop.is_jump().into()
    }

    fn can_capture(&self) -> bool {
        let mut found = false;
        self.each_move(|hop| found |= hop.is_jump());
        found
    }

    fn is_threatened(&self) -> bool {
        self.with_side(!self.side()).can_capture()
    }

    /// Captured pieces can be placed again.
    fn is_repeatable(&self, _: Hop) -> bool {
        true
    }

    fn slot(&self, hop: Hop) -> usize {
        usize::from(hop.from + hop.to) * 2 + self.side().index()
    }
}
