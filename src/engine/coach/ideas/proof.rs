//! Tests a claim against every defence, by an AND/OR search that counts nothing but its goal.
//!
//! The engine's line shows one defence, and not always the one that keeps most pieces.

use crate::engine::board::{Move, mix};
use crate::engine::search::exchange;
use crate::engine::sets::{Position, RuleSet, with_rules};

/// How long a gain must last, after the move that claims it. Captures are followed further.
const PLIES: u8 = 11;
/// A few hundredths of a second. A claim that takes more is not made.
const MOST_NODES: u32 = 60_000;
const TABLE_SIZE: usize = 1 << 16;
const HISTORY_SIZE: usize = 512;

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
                with_rules!(next, board => Prover::shows(|prover| !prover.nets(&board, to_refute, PLIES)))
            }
            Claim::Crowns(plies) => {
                position.crowns(first)
                    || with_rules!(next, board => Prover::shows(|prover| prover.cannot_stop_king(&board, plies)))
            }
        }
    }
}

struct Prover {
    /// A transposition table. Each entry is a question's key, with the answer in its low bit.
    answers: Vec<u64>,
    /// The history heuristic: how well each move has done so far.
    history: [u32; HISTORY_SIZE],
    nodes_left: u32,
}

impl Prover {
    /// Whether `claim` is true, and could be shown within `MOST_NODES`.
    fn shows(claim: impl FnOnce(&mut Prover) -> bool) -> bool {
        let (answers, history) = (vec![0; TABLE_SIZE], [0; HISTORY_SIZE]);
        let mut prover = Prover { answers, history, nodes_left: MOST_NODES };
        claim(&mut prover) && prover.nodes_left > 0
    }

    fn cached(&mut self, question: u64, work_out: impl FnOnce(&mut Prover) -> bool) -> bool {
        let slot = (question >> 1) as usize % TABLE_SIZE;
        if self.answers[slot] | 1 != question | 1 && self.nodes_left > 0 {
            self.nodes_left -= 1;
            self.answers[slot] = question & !1 | u64::from(work_out(self));
        }
        self.answers[slot] & 1 == 1
    }

    /// Whether the mover can net `pieces`.
    fn nets<P: RuleSet>(&mut self, board: &P, pieces: i32, plies: u8) -> bool {
        let gain = |legal| P::captures(legal) as i32 - exchange(&board.after(legal));
        if !board.can_move() {
            return pieces <= 0;
        } else if plies <= 1 {
            let mut is_found = false;
            board.each_move(|legal| is_found = is_found || gain(legal) >= pieces);
            return is_found;
        }
        self.cached(board.key() ^ mix((pieces as u64) << 8 | u64::from(plies)), |prover| {
            let slot = |legal| board.history_index(legal) % HISTORY_SIZE;
            let mut moves = Vec::with_capacity(16);
            board.each_move(|legal| moves.push((gain(legal), prover.history[slot(legal)], legal)));
            while let Some(best) = (0..moves.len()).max_by_key(|&at| (moves[at].0, moves[at].1)) {
                let (.., legal) = moves.swap_remove(best);
                let to_refute = P::captures(legal) as i32 - pieces + 1;
                if !prover.nets(&board.after(legal), to_refute, plies - 1) {
                    prover.history[slot(legal)] += u32::from(plies).pow(2);
                    return true;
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
