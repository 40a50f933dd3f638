//! Tests a claim against every defence, by an AND/OR search that counts nothing but its goal.
//!
//! The engine's line shows one defence, and not always the one that keeps most pieces.

use crate::engine::board::{Move, mix};
use crate::engine::search::exchange;
use crate::engine::sets::{Position, RuleSet, with_rules};

/// How long a gain must last, after the move that claims it. Captures are followed further.
const PLIES: u8 = 11;
const TABLE_SIZE: usize = 1 << 15;

/// What a reason asserts of its first move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// Nothing but what stands on the board, or what the engine has proved.
    Evident,
    /// The mover takes at least this many pieces more than he loses.
    Nets(i32),
    /// The mover makes a king within this many more plies.
    Crowns(u8),
}

impl Claim {
    /// Whether the claim is true of `first`, however the opponent answers.
    pub fn holds(self, position: &Position, first: Move) -> bool {
        let Some(next) = position.after(first) else { return false };
        match self {
            Claim::Evident => true,
            Claim::Nets(pieces) => {
                let to_refute = first.captures() as i32 - pieces + 1;
                with_rules!(next, board => !Prover::new().nets(&board, to_refute, PLIES))
            }
            Claim::Crowns(plies) => {
                position.crowns(first)
                    || with_rules!(next, board => Prover::new().cannot_stop_king(&board, plies))
            }
        }
    }
}

/// A transposition table of answers. Each entry is a question's key, with the answer in its low bit.
struct Prover(Vec<u64>);

impl Prover {
    fn new() -> Prover {
        Prover(vec![0; TABLE_SIZE])
    }

    fn cached(&mut self, question: u64, work_out: impl FnOnce(&mut Prover) -> bool) -> bool {
        let slot = (question >> 1) as usize % TABLE_SIZE;
        if self.0[slot] | 1 != question | 1 {
            self.0[slot] = question & !1 | u64::from(work_out(self));
        }
        self.0[slot] & 1 == 1
    }

    /// Whether the mover can net `pieces`.
    fn nets<P: RuleSet>(&mut self, board: &P, pieces: i32, plies: u8) -> bool {
        if !board.can_move() {
            return pieces <= 0;
        }
        self.cached(board.key() ^ mix((pieces as u64) << 8 | u64::from(plies)), |prover| {
            // The moves that do it at a glance come first.
            for wanted in [true, false] {
                let mut is_found = false;
                board.each_move(|legal| {
                    if is_found {
                        return;
                    }
                    let next = board.after(legal);
                    let to_refute = P::captures(legal) as i32 - pieces + 1;
                    is_found = (exchange(&next) < to_refute) == wanted
                        && if plies > 1 {
                            !prover.nets(&next, to_refute, plies - 1)
                        } else {
                            wanted
                        };
                });
                if is_found || plies <= 1 {
                    return is_found;
                }
            }
            false
        })
    }

    /// Whether the mover's opponent crowns within `plies`, or wins, whatever the mover does. A jump
    /// is not counted, since a piece thrown in the way only puts the king off.
    fn cannot_stop_king<P: RuleSet>(&mut self, board: &P, plies: u8) -> bool {
        let is_king = |board: &P, square| board.piece(square).is_some_and(|piece| piece.is_king);
        if !board.can_move() {
            return true;
        }
        plies >= 2
            && self.cached(board.key() ^ mix(plies.into()), |prover| {
                board.moves().into_iter().map(|defence| board.after(defence)).all(|attacker| {
                    attacker.moves().into_iter().any(|legal| {
                        let (path, next) = (attacker.path(legal), attacker.after(legal));
                        (is_king(&next, path.destination()) && !is_king(&attacker, path.origin()))
                            || prover.cannot_stop_king(
                                &next,
                                if path.captures() > 0 { plies } else { plies - 2 },
                            )
                    })
                })
            })
    }
}
