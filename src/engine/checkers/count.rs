//! Counts moves without listing them, which is most of perft's work.

use super::moves::stepped;
use super::{Checkers, Leap};
use crate::engine::rules::{Rules, Side, bits};

#[inline(always)]
fn count(mask: u64) -> u64 {
    mask.count_ones().into()
}

impl<const AMERICAN: bool> Checkers<AMERICAN> {
    #[inline(always)]
    pub(super) fn count_here(&self) -> u64 {
        let ((jumps, may_chain), steps) = (self.first_jumps(), self.steppers());
        if may_chain {
            return self.moves().len() as u64;
        }
        let jumps = count(jumps[0]) + count(jumps[1]) + count(jumps[2]) + count(jumps[3]);
        let steps = count(steps[0]) + count(steps[1]) + count(steps[2]) + count(steps[3]);
        if AMERICAN && jumps > 0 { jumps } else { jumps + steps }
    }

    #[inline(always)]
    pub(super) fn count_with_replies(&self) -> u64 {
        if !AMERICAN || self.kings != 0 {
            let mut total = 0;
            self.each_move(
                #[inline(always)]
                |leap| total += self.after(leap).count_here(),
            );
            return total;
        }
        // Naming the side and the lack of kings lets the compiler fold them into the shifts.
        match self.side {
            Side::First => {
                Checkers::<AMERICAN> { side: Side::First, kings: 0, ..*self }.count_mens_replies()
            }
            Side::Second => {
                Checkers::<AMERICAN> { side: Side::Second, kings: 0, ..*self }.count_mens_replies()
            }
        }
    }

    /// For American checkers without kings. A man's earlier jumps never affect his later ones, so
    /// all the routes can be followed at once.
    #[inline(always)]
    fn count_mens_moves(&self) -> u64 {
        let [left, right, ..] = self.directions();
        let fork = |from| [self.landings(from, left), self.landings(from, right)];
        let [first, second] = fork(self.own);
        let ([a, b], [c, d]) = (fork(first), fork(second));
        if fork(a | b | c | d) != [0; 2] {
            return self.moves().len() as u64;
        }
        let stopping = |landed: u64, [on_left, on_right]: [u64; 2]| {
            count(landed & !(on_left.rotate_right(2 * left) | on_right.rotate_right(2 * right)))
        };
        let jumps = stopping(first, [a, b])
            + stopping(second, [c, d])
            + count(a)
            + count(b)
            + count(c)
            + count(d);
        let steps = count(self.steppers()[0]) + count(self.steppers()[1]);
        if jumps > 0 { jumps } else { steps }
    }

    /// A man crowned by `leap` makes no difference to the replies.
    #[inline(always)]
    fn count_replies_to(&self, leap: Leap) -> u64 {
        Checkers::<AMERICAN> { kings: 0, ..self.after(leap) }.count_mens_moves()
    }

    /// For American checkers without kings. A step that allows no jump only frees one square for
    /// the enemy's steps and fills another, so all such steps are counted together.
    #[inline(always)]
    fn count_mens_replies(&self) -> u64 {
        let [left, right, back_left, back_right] = self.directions();

        let mut total = 0;
        if self.jumpers() != 0 {
            self.each_jump(
                #[inline(always)]
                |leap| total += self.count_replies_to(leap),
            );
            return total;
        }
        let (empty, reach) =
            (self.empty(), [stepped(self.enemy, back_left), stepped(self.enemy, back_right)]);
        let reached = |squares: u64| count(squares & reach[0]) + count(squares & reach[1]);
        let landings =
            stepped(reach[0] & self.own, back_left) | stepped(reach[1] & self.own, back_right);
        let exposed =
            reach[0] & stepped(empty, 64 - back_left) | reach[1] & stepped(empty, 64 - back_right);
        let may_be_calm = if landings & empty == 0 { !landings } else { 0 };
        for (way, turn) in [left, right].into_iter().enumerate() {
            let facing = stepped(self.enemy, 64 - turn);
            let calm = self.steppers()[way] & may_be_calm & !stepped(exposed | facing, 64 - turn);
            total += count(calm) * reached(empty) + reached(calm) - reached(stepped(calm, turn));
            for from in bits(self.steppers()[way] ^ calm) {
                total += self.count_replies_to(Leap::step(from, turn));
            }
        }
        total
    }
}
