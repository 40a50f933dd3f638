//! What the network is told of a position.
//!
//! Besides the pieces, it is told where each side can step, and whether the piece could be taken
//! there. Both games turn on who runs out of safe steps, which is slow to learn from pieces alone.

use bytemuck::Zeroable;

use crate::engine::board::bits;
use crate::engine::sets::checkers::bitboard::{BOARD, pack, spread};
use crate::engine::sets::checkers::view::MoversView;

pub const INPUTS: usize = 256;
/// Each square turns on two inputs at most: a piece, or one step for each side.
pub const MAX_ACTIVE: usize = 64;
const INPUTS_PER_WORD: usize = 64;

/// The active inputs, as bits, in eight planes of 32 squares: the mover's men and kings, and the
/// opponent's; then the mover's safe and risky steps, and the opponent's.
///
/// Both games turn on who runs out of safe steps, which is slow to learn from the pieces alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Inputs([u64; INPUTS / INPUTS_PER_WORD]);

impl Inputs {
    #[inline(always)]
    pub fn of(view: MoversView) -> Inputs {
        let own = SidePieces { pieces: spread(view.own()), kings: spread(view.kings) };
        let enemy = SidePieces { pieces: spread(view.enemy()), kings: spread(view.enemy_kings) };
        let planes = [
            [view.men, view.kings],
            [view.enemy_men, view.enemy_kings],
            steps(own, enemy, UP_THE_BOARD),
            steps(enemy, own, DOWN_THE_BOARD),
        ];
        Inputs(planes.map(|[low, high]| u64::from(low) | (u64::from(high) << 32)))
    }

    #[inline(always)]
    pub fn without(self, others: Inputs) -> Inputs {
        Inputs(std::array::from_fn(|word| self.0[word] & !others.0[word]))
    }

    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (word, on) in self.0.into_iter().enumerate() {
            for bit in bits(on) {
                visit(INPUTS_PER_WORD * word + bit as usize % INPUTS_PER_WORD);
            }
        }
    }
}

/// One side's pieces, in the padded layout.
#[derive(Clone, Copy)]
struct SidePieces {
    pieces: u64,
    kings: u64,
}

/// The left rotations of the two forward steps.
const UP_THE_BOARD: [u32; 2] = [4, 5];
const DOWN_THE_BOARD: [u32; 2] = [60, 59];

/// The squares that `own` can step to and not be taken at once, and those that it can
/// step to only at that risk.
#[inline(always)]
fn steps(own: SidePieces, enemy: SidePieces, [left, right]: [u32; 2]) -> [u32; 2] {
    let empty = BOARD & !(own.pieces | enemy.pieces);
    let mut reached = 0;
    let mut safe = 0;
    for (along, across) in [(left, right), (right, left)] {
        let taken_across = (enemy.pieces.rotate_right(across) & empty.rotate_left(across))
            | (enemy.kings.rotate_left(across) & empty.rotate_right(across));
        let forwards = own.pieces.rotate_left(along) & empty;
        let backwards = own.kings.rotate_right(along) & empty;
        reached |= forwards | backwards;
        // An enemy in line with the step lands on the square that it has left.
        safe |= forwards & !taken_across & !enemy.pieces.rotate_right(along);
        safe |= backwards & !taken_across & !enemy.kings.rotate_left(along);
    }
    [pack(safe), pack(reached & !safe)]
}
