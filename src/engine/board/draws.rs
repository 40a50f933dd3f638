//! The draws that depend on a game's history. The referee and the search both ask here.

use super::outcome::Termination;

#[derive(Clone, Copy, Debug)]
pub struct DrawRules {
    /// Repetition: a position that comes up this often is drawn.
    pub occurrences: Option<u32>,
    /// The move-count rule: this many quiet plies (repeatable moves in a row) are a draw.
    pub quiet_plies: Option<u32>,
    pub by_agreement: bool,
}

impl DrawRules {
    /// The draw that is due after `quiet` repeatable moves, in a position that has come up
    /// `occurrences` times.
    #[inline(always)]
    pub fn due(self, quiet: u32, occurrences: u32) -> Option<Termination> {
        if self.occurrences.is_some_and(|limit| occurrences >= limit) {
            Some(Termination::Repetition)
        } else if self.quiet_plies.is_some_and(|limit| quiet >= limit) {
            Some(Termination::NoProgress)
        } else {
            None
        }
    }

    /// Whether a win `plies` away must come before the quiet plies run out.
    #[inline(always)]
    pub fn leaves_time_for(self, plies: u32, quiet: u32) -> bool {
        self.quiet_plies.is_none_or(|limit| quiet + plies <= limit)
    }
}
