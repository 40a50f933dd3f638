//! A game: a start, its moves, a cursor for undo and redo, and how it ended.

use super::errors::Refusal;
use super::kind::GameKind;
use super::position::Position;
use super::rules::{Move, Side};

/// American checkers is drawn after this many plies without a capture or a man's move.
pub const QUIET_LIMIT: u16 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    FarEnd,
    NoPieces,
    NoMoves,
    Resignation,
    Time,
    Repetition,
    NoProgress,
    Agreement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub ending: Ending,
}

impl Outcome {
    /// "Dark wins" or "Draw".
    pub fn headline(self, kind: GameKind) -> String {
        self.winner.map_or("Draw".to_owned(), |side| format!("{} wins", kind.side_name(side)))
    }

    /// Why, as a clause: "Light has no move left".
    pub fn reason(self, kind: GameKind) -> String {
        let winner = self.winner.unwrap_or(Side::First);
        let loser = kind.side_name(!winner);
        match self.ending {
            Ending::FarEnd => format!("{} reached the far end", kind.side_name(winner)),
            Ending::NoPieces => format!("{loser} has no pieces left"),
            Ending::NoMoves => format!("{loser} has no move left"),
            Ending::Resignation => format!("{loser} resigned"),
            Ending::Time => format!("{loser} ran out of time"),
            Ending::Repetition => "the same position came up three times".to_owned(),
            Ending::NoProgress => "40 moves each passed with no capture or man's move".to_owned(),
            Ending::Agreement => "both sides agreed".to_owned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// One more than `moves`: the start, and the position after each.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// How many of `moves` are played. The rest can be redone.
    ply: usize,
    /// An ending that the board does not show, after the last of `moves`.
    declared: Option<Outcome>,
    /// Undo takes a declared ending back as a step of its own.
    declared_stands: bool,
    draws_need_claiming: bool,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game {
            positions: vec![start],
            moves: Vec::new(),
            ply: 0,
            declared: None,
            declared_stands: false,
            draws_need_claiming: false,
        }
    }

    /// A game played elsewhere, where nobody may have claimed a draw that was due.
    pub fn recorded(start: Position) -> Game {
        Game { draws_need_claiming: true, ..Game::new(start) }
    }

    /// This game followed by `moves`.
    pub fn with_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Result<Game, Refusal> {
        moves.into_iter().try_for_each(|next| self.play(next))?;
        Ok(self)
    }

    /// This game followed by the moves in `text`, which spaces separate.
    pub fn with_written_moves(mut self, text: &str) -> Result<Game, Refusal> {
        text.split_whitespace()
            .try_for_each(|written| self.play(self.position().read_move(written)?))?;
        Ok(self)
    }

    /// This game so far under the draw rules, to play on. If they would have ended it already, it
    /// starts afresh from its current position.
    pub fn refereed(&self) -> Game {
        let replayed = Game::new(*self.start()).with_moves(self.played().iter().copied());
        replayed
            .ok()
            .filter(|game| game.outcome().is_none())
            .unwrap_or_else(|| Game::new(*self.position()))
    }

    /// The same game up to `ply`, with nothing to redo and no declared ending.
    pub fn until(&self, ply: usize) -> Game {
        let (positions, moves) = (self.positions[..=ply].to_vec(), self.moves[..ply].to_vec());
        Game { positions, moves, ply, declared: None, declared_stands: false, ..*self }
    }

    pub fn kind(&self) -> GameKind {
        self.start().kind()
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.ply]
    }

    /// Every position so far, ending with the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions[..=self.ply]
    }

    pub fn side(&self) -> Side {
        self.position().side()
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn played(&self) -> &[Move] {
        &self.moves[..self.ply]
    }

    /// The moves played, and those that can be redone.
    pub fn all_moves(&self) -> &[Move] {
        &self.moves
    }

    /// The last move, and the position that it was played in.
    pub fn last_move(&self) -> Option<(&Position, Move)> {
        let before = self.ply.checked_sub(1)?;
        Some((&self.positions[before], self.moves[before]))
    }

    /// Empty once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.position().moves() }
    }

    /// Plays a move from any source. A refusal changes nothing.
    pub fn play(&mut self, wanted: Move) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let next = self
            .position()
            .after(wanted)
            .ok_or_else(|| self.position().refusal(wanted.squares()))?;
        self.forget_future();
        self.moves.push(wanted);
        self.positions.push(next);
        self.ply += 1;
        Ok(())
    }

    /// Ends the game by resignation, agreement or time, unless it is over already.
    pub fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.forget_future();
            self.declared = Some(outcome);
            self.declared_stands = true;
        }
    }

    fn forget_future(&mut self) {
        self.moves.truncate(self.ply);
        self.positions.truncate(self.ply + 1);
        self.declared = None;
    }

    pub fn undo(&mut self) -> bool {
        if self.declared_stands {
            self.declared_stands = false;
        } else if self.ply > 0 {
            self.ply -= 1;
        } else {
            return false;
        }
        true
    }

    pub fn redo(&mut self) -> bool {
        if self.ply < self.moves.len() {
            self.ply += 1;
        } else if self.declared.is_some() && !self.declared_stands {
            self.declared_stands = true;
        } else {
            return false;
        }
        true
    }

    /// Plies since the last capture or man's move. Only kings can run this up.
    pub fn quiet_plies(&self) -> u16 {
        let is_quiet = |&(played, before): &(&Move, &Position)| {
            played.captures() == 0 && before.piece(played.origin()).is_some_and(|piece| piece.king)
        };
        self.played()
            .iter()
            .zip(&self.positions)
            .rev()
            .take(QUIET_LIMIT.into())
            .take_while(is_quiet)
            .count() as u16
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let loss = |ending| Some(Outcome { winner: Some(!position.side()), ending });
        let draw = |ending| Some(Outcome { winner: None, ending });
        if let Position::Triangle(row) = position
            && let Some(side) = row.arrived()
        {
            Some(Outcome { winner: Some(side), ending: Ending::FarEnd })
        } else if !position.has_moves() {
            loss(if position.count(position.side()) == 0 {
                Ending::NoPieces
            } else {
                Ending::NoMoves
            })
        } else if self.declared_stands {
            self.declared
        } else if self.draws_need_claiming {
            None
        } else if self.positions().iter().filter(|&earlier| earlier == position).count() >= 3 {
            draw(Ending::Repetition)
        } else if self.quiet_plies() >= QUIET_LIMIT {
            draw(Ending::NoProgress)
        } else {
            None
        }
    }
}
