//! From a move as people write it to the legal move that it means, or the reason there is none.

use super::board::{Move, Square};
use super::sets::{GameKind, IllegalMove, Position};
use super::text::excerpt;

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    GameOver,
    Unreadable {
        text: String,
        kind: GameKind,
    },
    NoSuchSquare {
        number: usize,
        last: Square,
    },
    Empty(Square),
    NotYours(Square),
    NoDestination(Square),
    /// The squares stop part of the way along a chain.
    Unfinished(Square),
    NoPlacing,
    /// Holds the square where the mover may place.
    WrongHome(Square),
    HomeTaken(Square),
    Ambiguous(Vec<Move>),
    IllegalMove(IllegalMove),
}

impl Position {
    /// Reads `11-15`, `9x18x27`, `9x27` or `@1`. Moves are matched by their squares alone.
    pub fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim();
        let unreadable = || Refusal::Unreadable { text: excerpt(text), kind: self.kind() };
        let placed = text.strip_prefix('@');
        let is_separator = |letter: char| letter.is_whitespace() || "-xX:×–—".contains(letter);
        let mut squares = Vec::new();
        for number in placed.unwrap_or(text).split(is_separator).filter(|part| !part.is_empty()) {
            squares.push(self.square_numbered(number.parse().map_err(|_| unreadable())?)?);
        }
        match (placed, &squares[..]) {
            (Some(_), &[square]) => self.placement(square),
            (None, [_, ..]) => self.resolve(&squares),
            _ => Err(unreadable()),
        }
    }

    /// `legal` as briefly as is unambiguous: a chain by its two ends, where no other has them.
    pub fn short_form(&self, legal: Move) -> String {
        let is_rival = |other: &Move| {
            *other != legal
                && other.origin() == legal.origin()
                && other.destination() == legal.destination()
        };
        if legal.captures() > 1 && !self.moves().iter().any(is_rival) {
            legal.ends()
        } else {
            legal.to_string()
        }
    }

    /// The square that notation calls `number`.
    #[inline]
    pub fn square_numbered(&self, number: usize) -> Result<Square, Refusal> {
        let shape = self.shape();
        match Square::numbered(number) {
            Some(square) if shape.contains(square) => Ok(square),
            _ => Err(Refusal::NoSuchSquare { number, last: shape.last() }),
        }
    }

    pub fn placement(&self, square: Square) -> Result<Move, Refusal> {
        let home = self.home(self.side()).ok_or(Refusal::NoPlacing)?;
        if square != home {
            Err(Refusal::WrongHome(home))
        } else if self.piece(home).is_some() {
            Err(Refusal::HomeTaken(home))
        } else {
            self.resolve(&[home])
        }
    }

    /// The move with exactly these squares, or else the only one that passes through them in
    /// order from the first to the last. The squares must be on the board.
    pub fn resolve(&self, squares: &[Square]) -> Result<Move, Refusal> {
        let mut exact = None;
        let mut loose = Vec::new();
        self.each_move(|legal| {
            if squares.first() != Some(&legal.origin())
                || squares.last() != Some(&legal.destination())
            {
                return;
            }
            if legal.squares().iter().eq(squares) {
                exact = Some(legal);
            } else if abbreviates(squares, legal) {
                loose.push(legal);
            }
        });
        loose.sort_unstable();
        match (exact, &loose[..]) {
            (Some(legal), _) | (None, &[legal]) => Ok(legal),
            (None, []) => Err(self.refusal(squares)),
            (None, _) => Err(Refusal::Ambiguous(loose)),
        }
    }

    /// Why no legal move has exactly these squares. There must be at least one.
    pub fn refusal(&self, squares: &[Square]) -> Refusal {
        let (from, landings) = (squares[0], &squares[1..]);
        let mut own_moves = self.moves();
        own_moves.retain(|legal| legal.origin() == from);
        if self.outcome().is_some() {
            Refusal::GameOver
        } else if let Err(off_the_board) = self.check_on_board(squares) {
            off_the_board
        } else if self.piece(from).is_none() {
            Refusal::Empty(from)
        } else if !self.is_movers(from) {
            Refusal::NotYours(from)
        } else if landings.is_empty() && !own_moves.is_empty() {
            Refusal::NoDestination(from)
        } else if let [to] = *landings
            && own_moves.iter().any(|legal| legal.squares()[1..].contains(&to))
        {
            Refusal::Unfinished(to)
        } else {
            Refusal::IllegalMove(self.illegal_move(from, landings))
        }
    }

    /// A move that was meant for another board may name squares that this one lacks.
    fn check_on_board(&self, squares: &[Square]) -> Result<(), Refusal> {
        for square in squares {
            self.square_numbered(square.index() + 1)?;
        }
        Ok(())
    }
}

fn abbreviates(squares: &[Square], legal: Move) -> bool {
    let [first, via @ .., last] = squares else { return false };
    let [origin, landings @ .., destination] = legal.squares() else { return false };
    let mut landings = landings.iter();
    first == origin
        && last == destination
        && via.iter().all(|square| landings.any(|landing| landing == square))
}
