//! Move generation for both forms of checkers.

use arrayvec::ArrayVec;

use super::Checkers;
use super::squares::{BOARD, far_row, square_of};
use crate::legacy::engine::rules::{Move, MoveList, Rules, Side, Square, bits, mix};

/// The left rotation of a diagonal step, for each side: two forwards, then two backwards.
const DIRECTIONS: [[u32; 4]; 2] = [[4, 5, 59, 60], [59, 60, 4, 5]];

/// `mask` moved one step.
#[inline(always)]
pub(super) fn stepped(mask: u64, turn: u32) -> u64 {
    mask.rotate_left(turn)
}

/// A step or a chain of jumps. `from` and `to` are bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    pub captured: u64,
    /// Each jump's index into `DIRECTIONS`, two bits apiece, with the last jump lowest.
    route: u32,
    pub from: u8,
    pub to: u8,
}

impl Leap {
    #[inline(always)]
    pub(super) fn step(from: u32, turn: u32) -> Leap {
        Leap { captured: 0, route: 0, from: from as u8, to: ((from + turn) % 64) as u8 }
    }
}

impl<const AMERICAN: bool> Checkers<AMERICAN> {
    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        BOARD & !(self.own | self.enemy)
    }

    #[inline(always)]
    fn own_kings(&self) -> u64 {
        if AMERICAN { self.own & self.kings } else { 0 }
    }

    #[inline(always)]
    pub(super) fn directions(&self) -> [u32; 4] {
        DIRECTIONS[self.side.index()]
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub fn jumpers(&self) -> u64 {
        let [left, right, back_left, back_right] = self.directions();
        let can_jump = |turn| (self.empty().rotate_right(turn) & self.enemy).rotate_right(turn);
        self.own & (can_jump(left) | can_jump(right))
            | self.own_kings() & (can_jump(back_left) | can_jump(back_right))
    }

    /// For each direction, the mover's pieces that can step that way.
    #[inline(always)]
    pub fn steppers(&self) -> [u64; 4] {
        let [left, right, back_left, back_right] = self.directions();
        let open = |turn| stepped(self.empty(), 64 - turn);
        let kings = self.own_kings();
        [
            self.own & open(left),
            self.own & open(right),
            kings & open(back_left),
            kings & open(back_right),
        ]
    }

    /// Whether `leap` moves a king without capturing: the only kind of move that can be taken back.
    #[inline(always)]
    pub fn is_reversible(&self, leap: Leap) -> bool {
        leap.captured == 0 && self.own_kings() >> leap.from & 1 == 1
    }

    /// Where pieces on `from` land by one jump with this `turn`.
    #[inline(always)]
    pub(super) fn landings(&self, from: u64, turn: u32) -> u64 {
        stepped(stepped(from, turn) & self.enemy, turn) & self.empty()
    }

    /// For each direction, where the mover's pieces land by one jump, and whether a chain might go
    /// on from there. Most jumps are single, and this finds them all at once.
    #[inline(always)]
    pub(super) fn first_jumps(&self) -> ([u64; 4], bool) {
        let [left, right, back_left, back_right] = self.directions();
        let forwards = |from| self.landings(from, left) | self.landings(from, right);
        let (own, kings) = (self.own, self.own_kings());
        let first = [
            self.landings(own, left),
            self.landings(own, right),
            self.landings(kings, back_left),
            self.landings(kings, back_right),
        ];
        let by_kings = forwards(kings) | first[2] | first[3];
        let onward = forwards(first[0] | first[1] | by_kings)
            | self.landings(by_kings, back_left)
            | self.landings(by_kings, back_right);
        (first, onward != 0)
    }

    #[inline(always)]
    pub(super) fn each_jump(&self, mut visit: impl FnMut(Leap)) {
        let (landings, false) = self.first_jumps() else {
            let mut chains = MoveList::new();
            self.list_chains(&mut chains);
            for &chain in &chains {
                visit(chain);
            }
            return;
        };
        for (direction, (landings, turn)) in landings.into_iter().zip(self.directions()).enumerate()
        {
            for to in bits(landings) {
                let (captured, from) =
                    ((1u64 << to).rotate_right(turn), (to + 128 - 2 * turn) % 64);
                visit(Leap { captured, route: direction as u32, from: from as u8, to: to as u8 });
            }
        }
    }

    fn list_chains(&self, chains: &mut MoveList<Leap>) {
        for from in bits(self.jumpers()) {
            let directions = if self.own_kings() >> from & 1 == 1 { 4 } else { 2 };
            let start = Leap { captured: 0, route: 0, from: from as u8, to: from as u8 };
            self.extend_chain(start, directions, chains);
        }
    }

    /// A man has no forward jump from the far row, so crowning ends the chain by itself.
    fn extend_chain(&self, chain: Leap, directions: usize, chains: &mut MoveList<Leap>) {
        let open = self.empty() | 1 << chain.from;
        let mut finished = true;
        for (direction, &turn) in DIRECTIONS[self.side.index()][..directions].iter().enumerate() {
            let over = (1u64 << chain.to).rotate_left(turn) & self.enemy & !chain.captured;
            let landing = over.rotate_left(turn) & open;
            if landing != 0 {
                finished = false;
                let longer = Leap {
                    captured: chain.captured | over,
                    route: chain.route << 2 | direction as u32,
                    from: chain.from,
                    to: landing.trailing_zeros() as u8,
                };
                if !AMERICAN {
                    chains.push(longer);
                }
                self.extend_chain(longer, directions, chains);
            }
        }
        if AMERICAN && finished {
            chains.push(chain);
        }
    }
}

impl<const AMERICAN: bool> Rules for Checkers<AMERICAN> {
    type Move = Leap;

    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn each_move(&self, mut visit: impl FnMut(Leap)) {
        if self.jumpers() != 0 {
            self.each_jump(&mut visit);
            if AMERICAN {
                return;
            }
        }
        let directions = if self.own_kings() == 0 { 2 } else { 4 };
        for (steppers, turn) in self.steppers().into_iter().zip(self.directions()).take(directions)
        {
            for from in bits(steppers) {
                visit(Leap::step(from, turn));
            }
        }
    }

    #[inline(always)]
    fn after(&self, leap: Leap) -> Self {
        let (from, to) = (1u64 << leap.from, 1u64 << leap.to);
        let mut kings = 0;
        if AMERICAN {
            let arrives_as_king = if self.kings & from != 0 { to } else { to & far_row(self.side) };
            kings = self.kings & !(from | leap.captured) | arrives_as_king;
        }
        Checkers {
            own: self.enemy ^ leap.captured,
            enemy: self.own ^ from ^ to,
            kings,
            side: !self.side,
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let header = (self.side as u64) << 40 | u64::from(AMERICAN) << 41;
        mix(mix(mix(self.own | header) ^ self.enemy) ^ self.kings)
    }

    fn path(&self, leap: Leap) -> Move {
        let mut bit = u32::from(leap.from);
        if leap.captured == 0 {
            return Move::new(&[square_of(bit), square_of(leap.to.into())], false);
        }
        let mut visited = ArrayVec::<Square, { Move::MAX_SQUARES }>::new();
        visited.push(square_of(bit));
        for jump in (0..leap.captured.count_ones()).rev() {
            bit = (bit + 2 * self.directions()[(leap.route >> (2 * jump) & 3) as usize]) % 64;
            visited.push(square_of(bit));
        }
        Move::new(&visited, true)
    }
}
