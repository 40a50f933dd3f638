//! Builds a move square by square, by narrowing the legal moves. It knows no rules of its own.

use crate::engine::{Game, Move, Refusal, Square};

/// The squares picked so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveBuilder(Vec<Square>);

impl MoveBuilder {
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Undoes the last pick, and returns the square that the piece is then on.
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
        if game.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let mut finished = None;
        if self.choices(game).contains(&square) {
            self.0.push(square);
            finished = self.forced_completion(game);
        } else if self.0.last() == Some(&square) {
            finished = Some(self.complete(game).ok_or(Refusal::Unfinished(square))?);
        } else if self.0.len() == 1 && game.position().is_movers(square) {
            let mut another_piece = MoveBuilder::default();
            another_piece.pick(game, square)?;
            *self = another_piece;
        } else {
            finished = Some(self.chain_to(game, square)?);
        }
        if finished.is_some() {
            self.0.clear();
        }
        Ok(finished)
    }

    /// The whole move, if the piece has moved and only one legal move continues the picks.
    fn forced_completion(&self, game: &Game) -> Option<Move> {
        let mut moves = game.legal_moves();
        moves.retain(|legal| legal.squares().starts_with(&self.0));
        match moves[..] {
            [only] if self.0.len() > 1 || only.is_placement() => Some(only),
            _ => None,
        }
    }

    /// The chain of jumps that continues the picks to `end`, if there is exactly one.
    fn chain_to(&self, game: &Game, end: Square) -> Result<Move, Refusal> {
        let path = [&self.0[..], &[end]].concat();
        let legal = game.position().resolve(&path)?;
        if legal.squares().starts_with(&self.0) {
            Ok(legal)
        } else {
            Err(game.position().refusal(&path))
        }
    }
}
