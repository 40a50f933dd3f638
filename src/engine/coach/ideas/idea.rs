//! What a move can be for, and the replay of a line in which that is looked for.

use strum::EnumDiscriminants;

use super::proof::Claim;
use crate::engine::board::{Move, Side, Square};
use crate::engine::sets::{IdeaFamily, Position};

/// What a move achieves. A `Motif` is an idea without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(name(Motif), derive(PartialOrd, Ord))]
pub enum Idea {
    /// A win within a few moves.
    Wins {
        plies: u16,
    },
    /// This very move wins so many pieces for nothing.
    Takes(usize),
    /// A capture, with no word on what comes of it.
    Jumps,
    Shot {
        given: usize,
        taken: usize,
    },
    Fork,
    Trap,
    /// Zugzwang: the opponent has to move, and every move loses something.
    Squeeze,
    /// The opposition: in a level ending, the opponent is the one who has to give way.
    TheMove,
    /// So many pieces are won a few moves on, in some other way.
    Gains(usize),
    /// A man gets through to be crowned.
    Breakthrough,
    /// An even exchange by the side that is ahead.
    Trade,
    Rescue,
    /// A man gets past all who could stop him.
    Runner,
    Block,
    SpareSteps {
        own: usize,
        enemy: usize,
    },
    /// On a row, one square parts the front pieces, and the opponent runs out of spare moves first.
    MustStep,
    /// On a row, a piece behind the front one blocks a jump or answers it.
    Support,
    /// On a row, the front pieces are locked, and the opponent runs out of spare moves first.
    Blockade,
    /// On a row, the front piece runs to the far end.
    Race,
    /// On a row, the front piece advances, which makes room for spare moves.
    Ground,
    /// On a row, a move towards a front piece that has no support yet.
    Reinforces,
    /// On a row, a move far behind a front piece that has support.
    SpareMove,
}

/// An idea in a position, with what to draw there.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub idea: Idea,
    /// The position whose mover has the idea.
    pub position: Position,
    /// As much of the line as it takes to show the idea. Never empty.
    pub moves: Vec<Move>,
    /// The pieces that the idea is aimed at, where they stand in `position`.
    pub targets: Vec<Square>,
    /// The square that the idea is about, if that is not a target's.
    pub spot: Option<Square>,
    pub claim: Claim,
}

impl Reason {
    pub fn motif(&self) -> Motif {
        match self.idea {
            Idea::Jumps => Motif::Takes,
            Idea::Reinforces => Motif::Support,
            other => other.into(),
        }
    }

    /// Whether it is true against every defence. This takes a search of a few milliseconds.
    pub fn holds(&self) -> bool {
        self.claim.holds(&self.position, self.moves[0])
    }

    pub fn netting(self, pieces: i32) -> Reason {
        Reason { claim: Claim::Nets(pieces), ..self }
    }
}

/// A line, played out on the board. "Own" is the side that makes its first move.
pub struct Replay {
    pub side: Side,
    /// The position before each move, and then the last position.
    pub positions: Vec<Position>,
    pub moves: Vec<Move>,
}

impl Replay {
    /// A line that stops in the middle of an exchange is played to the end of it.
    pub fn new(start: &Position, line: &[Move]) -> Replay {
        let mut replay = Replay { side: start.side(), positions: vec![*start], moves: Vec::new() };
        let mut position = *start;
        while let Some(legal) =
            line.get(replay.moves.len()).copied().or_else(|| due_capture(&position))
            && let Some(next) = position.after(legal)
        {
            replay.moves.push(legal);
            replay.positions.push(next);
            position = next;
        }
        replay
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn ideas(&self) -> IdeaFamily {
        self.start().kind().profile().ideas
    }

    pub fn is_capture(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|legal| legal.captures() > 0)
    }

    /// Whether no capture is made at `ply`, and none would gain.
    fn is_quiet(&self, ply: usize) -> bool {
        !self.is_capture(ply) && self.positions[ply].exchange() <= 0
    }

    /// The first quiet ply from `ply` on: the end of any exchange.
    pub fn settled(&self, ply: usize) -> usize {
        (ply..self.moves.len()).find(|&ply| self.is_quiet(ply)).unwrap_or(self.moves.len())
    }

    /// The first ply from `ply` on whose move is a capture.
    pub fn next_capture(&self, ply: usize) -> Option<usize> {
        (ply..self.moves.len()).find(|&ply| self.is_capture(ply))
    }

    /// The pieces that `side` has taken before `ply`.
    pub fn taken_by(&self, side: Side, ply: usize) -> usize {
        let own_plies =
            (0..ply.min(self.moves.len())).filter(|&ply| self.positions[ply].side() == side);
        own_plies.map(|ply| self.moves[ply].captures()).sum()
    }

    /// Own captures less the opponent's, before `ply`.
    pub fn gain(&self, ply: usize) -> i32 {
        self.taken_by(self.side, ply) as i32 - self.taken_by(!self.side, ply) as i32
    }

    /// Where the piece that is on `square` at `ply` stood at the start. `None` if it was placed
    /// since.
    pub fn traced_back(&self, square: Square, ply: usize) -> Option<Square> {
        self.moves[..ply].iter().rev().try_fold(square, |square, played| {
            if played.destination() != square {
                Some(square)
            } else {
                (!played.is_placement()).then_some(played.origin())
            }
        })
    }

    /// The enemy pieces that are taken before `ply`, where they stood at the start.
    pub fn victims(&self, ply: usize) -> Vec<Square> {
        let shape = self.start().shape();
        let taken_at = |ply: usize| {
            shape
                .jumped(self.moves[ply].squares())
                .into_iter()
                .filter_map(move |square| self.traced_back(square, ply))
        };
        (0..ply.min(self.moves.len())).step_by(2).flat_map(taken_at).collect()
    }

    /// The first ply at which `side` makes a king, if that is before `horizon`.
    pub fn crowning(&self, side: Side, horizon: usize) -> Option<usize> {
        (0..horizon.min(self.moves.len())).find(|&ply| {
            self.positions[ply].side() == side && self.positions[ply].crowns(self.moves[ply])
        })
    }

    /// `idea`, as the first `plies` show it, aimed at the pieces that are taken in those.
    pub fn reason(&self, idea: Idea, plies: usize) -> Reason {
        let moves = self.moves[..plies.clamp(1, self.moves.len())].to_vec();
        let (position, targets) = (*self.start(), self.victims(plies));
        Reason { idea, position, moves, targets, spot: None, claim: Claim::Evident }
    }

    /// An idea that the first move shows by itself, with a sample of what may follow.
    pub fn plan(&self, idea: Idea) -> Reason {
        Reason { targets: Vec::new(), ..self.reason(idea, self.sample_plies()) }
    }

    /// The plies up to where the first piece is lost for good, if that is soon enough to watch.
    pub fn plies_to_loss(&self) -> Option<usize> {
        const LATEST_LOSS: usize = 14;
        let is_loss = |&ply: &usize| self.settled(ply) == ply && self.gain(ply) < 0;
        (1..=LATEST_LOSS.min(self.moves.len())).find(is_loss)
    }

    /// Enough plies to see how play goes on: to the end of the first exchange, if one comes soon.
    pub fn sample_plies(&self) -> usize {
        const LATEST_EXCHANGE: usize = 5;
        const QUIET_PLIES: usize = 4;
        let exchange = self.next_capture(0).filter(|&ply| ply <= LATEST_EXCHANGE);
        self.settled(exchange.map_or(QUIET_PLIES, |ply| ply + 1))
    }
}

/// The jumps that the opponent would gain by if it were his turn, each with its first victim.
pub fn threatened(position: &Position) -> Vec<(Move, Square)> {
    let passed = position.with_side(!position.side());
    let jumps = passed
        .moves()
        .into_iter()
        .filter(|&legal| legal.captures() > 0 && passed.net_gain(legal) > 0);
    jumps.map(|jump| (jump, passed.shape().jumped(jump.squares())[0])).collect()
}

/// The capture that its mover has to make, or gains most by.
fn due_capture(position: &Position) -> Option<Move> {
    let best = position.best_jump()?;
    (position.net_gain(best) > 0 || !position.compelled().is_empty()).then_some(best)
}
