//! The NNUE's inputs and layers, and the parts of a forward pass that every processor shares.

use bytemuck::{Pod, Zeroable};

use crate::engine::board::bits;
use crate::engine::search::{MAX_ESTIMATE, Score};
use crate::engine::sets::checkers::bitboard::{
    BOARD, MoversView, advancement, count, pack, spread,
};

pub const INPUTS: usize = 256;
/// Each square turns on two inputs at most: a piece, or one step for each side.
const MAX_ACTIVE: usize = 64;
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
        let word = |[low, high]: [u32; 2]| u64::from(low) | (u64::from(high) << 32);
        Inputs([
            word([view.men, view.kings]),
            word([view.enemy_men, view.enemy_kings]),
            word(steps(own, enemy, UP_THE_BOARD)),
            word(steps(enemy, own, DOWN_THE_BOARD)),
        ])
    }

    #[inline(always)]
    pub fn without(mut self, others: Inputs) -> Inputs {
        for (word, on) in self.0.iter_mut().enumerate() {
            *on &= !others.0[word];
        }
        self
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

pub const L1_SIZE: usize = 512;
/// Pairwise multiplication: each unit in the first half of L1 is multiplied by one in the second.
pub const PAIRS: usize = L1_SIZE / 2;
pub const L2_SIZE: usize = 16;
const PHASES_OF_MEN: usize = 8;
const PHASES_WITH_KINGS: usize = 4;
pub const PHASES: usize = PHASES_OF_MEN + PHASES_WITH_KINGS;

/// The quantised 1.0 in L1, which is also where its activation is clipped.
pub const L1_SCALE: i16 = 256;
/// The quantised 1.0 in L2 and the output layer.
pub const L2_SCALE: i32 = 1024;
/// The score of a position whose odds are e to 1.
pub const SCORE_PER_LOGIT: i32 = 40;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub weights: [[i16; PAIRS]; L2_SIZE],
    pub biases: [i16; L2_SIZE],
    pub outputs: [i16; L2_SIZE],
}

/// The weights. The asset holds them as little-endian `i16`s, in the order of the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Nnue {
    pub inputs: [[i16; L1_SIZE]; INPUTS],
    pub biases: [i16; L1_SIZE],
    pub heads: [Head; PHASES],
}

impl Nnue {
    /// `None` if `bytes` has the wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Nnue>> {
        if bytes.len() != size_of::<Nnue>() {
            return None;
        }
        let mut net: Box<Nnue> = bytemuck::zeroed_box();
        let weights: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *net));
        for (weight, &pair) in weights.iter_mut().zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(pair);
        }
        Some(net)
    }
}

/// The output bucket, or head, for `view`. Men alone go by the rows that they have left to cross,
/// and a position with kings by its piece count.
#[inline(always)]
pub fn phase(view: MoversView) -> usize {
    const ROWS_TO_CROSS: Score = 7;
    const FEWEST_ROWS: Score = 20;
    const ROWS_PER_PHASE: Score = 16;
    if view.kings | view.enemy_kings == 0 {
        let rows =
            ROWS_TO_CROSS * count(view.men) - advancement(view.men) + advancement(view.enemy_men);
        return (((rows - FEWEST_ROWS).max(0) / ROWS_PER_PHASE) as usize).min(PHASES_OF_MEN - 1);
    }
    PHASES_OF_MEN
        + match view.piece_count() {
            0..=6 => 0,
            7..=8 => 1,
            9..=11 => 2,
            _ => 3,
        }
}

/// The material score that the network corrects. It keeps a sense of direction in positions so
/// one-sided that training says nothing about them.
#[inline(always)]
pub fn material(view: MoversView) -> Score {
    const MAN: Score = 60;
    const KING: Score = 75;
    MAN * (count(view.men) - count(view.enemy_men))
        + KING * (count(view.kings) - count(view.enemy_kings))
}

/// The L1 sums of the last position that was evaluated, which are updated incrementally.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Accumulator {
    pub(super) sums: [i16; L1_SIZE],
    inputs: Inputs,
}

/// The rows of the inputs that came on, and of those that went off.
pub(super) struct Changes {
    pub added: Rows,
    pub dropped: Rows,
}

/// A list of the rows of weights for some inputs.
pub(super) struct Rows {
    rows: [u8; MAX_ACTIVE],
    count: usize,
}

impl Rows {
    #[inline(always)]
    fn of(inputs: Inputs) -> Rows {
        let (mut rows, mut count) = ([0; MAX_ACTIVE], 0);
        inputs.each(|input| {
            rows[count] = input as u8;
            count += 1;
        });
        Rows { rows, count }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u8] {
        &self.rows[..self.count]
    }
}

const _: () = assert!(INPUTS - 1 <= u8::MAX as usize);

impl Accumulator {
    pub fn empty(net: &Nnue) -> Accumulator {
        Accumulator { sums: net.biases, inputs: Inputs::default() }
    }

    /// Switches to the inputs of `view`, and says how the sums must follow.
    #[inline(always)]
    pub(super) fn advance_to(&mut self, view: MoversView) -> Changes {
        let old = std::mem::replace(&mut self.inputs, Inputs::of(view));
        Changes {
            added: Rows::of(self.inputs.without(old)),
            dropped: Rows::of(old.without(self.inputs)),
        }
    }
}

/// The output layer: from the L2 sums to the score.
#[inline(always)]
pub(super) fn finish(head: &Head, l2_sums: [i32; L2_SIZE], view: MoversView) -> Score {
    /// Each product drops this many bits, so that their sum fits.
    const HEADROOM: u32 = 4;
    let mut total = 0i32;
    for ((sum, &bias), &output) in l2_sums.into_iter().zip(&head.biases).zip(&head.outputs) {
        let passed_on = ((sum >> L1_SCALE.ilog2()) + i32::from(bias)).max(0);
        total = total.wrapping_add(passed_on.wrapping_mul(output.into()) >> HEADROOM);
    }
    let correction = total / (((L2_SCALE * L2_SCALE) >> HEADROOM) / SCORE_PER_LOGIT);
    (material(view) + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}
