//! Builds a move square by square, by narrowing the legal moves. It knows no rules of its own.

use crate::legacy::engine::{Game, Move, Refusal, Square};

/// The squares picked so far.
#[derive(Clone, Debug, Default)]
pub struct Picks(Vec<Square>);

impl Picks {
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Puts back the last pick, and returns where the piece then is.
    pub fn put_back(&mut self) -> Option<Square> {
        let last = self.0.pop()?;
        Some(self.0.last().copied().unwrap_or(last))
    }

    /// What can be picked next: the pieces that can move, or the picked piece's targets.
    pub fn choices(&self, game: &Game) -> Vec<Square> {
        let next = |legal: &Move| legal.squares().strip_prefix(&self.0[..])?.first().copied();
        let mut choices: Vec<Square> = game.legal_moves().iter().filter_map(next).collect();
        choices.dedup();
        choices
    }

    /// The move that the picks make already, if the player may stop here.
    pub fn complete(&self, game: &Game) -> Option<Move> {
        game.legal_moves().into_iter().find(|legal| legal.squares() == self.0)
    }

    /// Picks `square`, and returns the move if that finishes one. A refusal changes nothing.
    pub fn pick(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        let position = game.position();
        let is_own = position.piece(square).is_some_and(|piece| piece.side == position.side());
        let finished = if game.outcome().is_some() {
            return Err(Refusal::GameOver);
        } else if self.choices(game).contains(&square) {
            self.0.push(square);
            self.complete(game).filter(|_| self.choices(game).is_empty())
        } else if self.0 == [square] {
            self.0.clear();
            None
        } else if self.0.last() == Some(&square) {
            Some(self.complete(game).ok_or(Refusal::MustContinue(square + 1))?)
        } else if self.0.len() == 1 && is_own {
            let mut another = Picks::default();
            another.pick(game, square)?;
            *self = another;
            None
        } else {
            // The far end of a chain will do, if only one route from here leads there.
            let path = [&self.0[..], &[square]].concat();
            Some(position.resolve(&path).and_then(|legal| {
                match legal.squares().starts_with(&self.0) {
                    true => Ok(legal),
                    false => Err(position.refusal(&path)),
                }
            })?)
        };
        if finished.is_some() {
            self.0.clear();
        }
        Ok(finished)
    }
}
