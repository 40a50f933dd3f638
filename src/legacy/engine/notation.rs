//! From a move as people write it to the legal move that it means, or the reason there is none.

use super::errors::Refusal;
use super::position::Position;
use super::rules::{Move, Square};
use super::text::excerpt;

impl Position {
    /// Reads `11-15`, `9x18x27`, `9x27` or `@1`. Moves are matched by their squares alone.
    pub fn read_move(&self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim();
        let unreadable =
            || Refusal::Unreadable { text: excerpt(text), example: self.kind().example_move() };
        let placement = text.strip_prefix('@');
        let separator = |letter: char| letter.is_whitespace() || "-xX:×–—".contains(letter);
        let numbers =
            placement.unwrap_or(text).split(separator).filter(|number| !number.is_empty());
        let squares = numbers
            .map(|number| self.square_numbered(number.parse().map_err(|_| unreadable())?))
            .collect::<Result<Vec<Square>, Refusal>>()?;
        match (placement, &squares[..]) {
            (Some(_), &[square]) => self.placement(square),
            (None, [_, ..]) => self.resolve(&squares),
            _ => Err(unreadable()),
        }
    }

    /// `legal` as briefly as is unambiguous: a chain by its two ends, where no other has them.
    pub fn short_form(&self, legal: Move) -> String {
        let ends = [legal.origin(), legal.destination()];
        let is_unique = || {
            self.moves()
                .iter()
                .filter(|other| [other.origin(), other.destination()] == ends)
                .count()
                == 1
        };
        if legal.captures() > 1 && is_unique() {
            format!("{}x{}", ends[0] + 1, ends[1] + 1)
        } else {
            legal.to_string()
        }
    }

    /// The square that notation calls `number`.
    pub fn square_numbered(&self, number: usize) -> Result<Square, Refusal> {
        let last = self.shape().squares();
        if (1..=usize::from(last)).contains(&number) {
            Ok(number as Square - 1)
        } else {
            Err(Refusal::NoSuchSquare { square: number, last })
        }
    }

    pub fn placement(&self, square: Square) -> Result<Move, Refusal> {
        let Position::Triangle(row) = self else { return Err(Refusal::NoPlacing) };
        let home = row.home(self.side());
        if square != home {
            Err(Refusal::WrongEnd(home + 1))
        } else if self.piece(home).is_some() {
            Err(Refusal::Taken(home + 1))
        } else {
            self.resolve(&[home])
        }
    }

    /// The move with exactly these squares, or else the only one that passes through them in
    /// order from the first to the last. The squares must be on the board.
    pub fn resolve(&self, squares: &[Square]) -> Result<Move, Refusal> {
        let (mut exact, mut loose) = (None, Vec::new());
        self.each_move(|legal| {
            if legal.squares() == squares {
                exact = Some(legal);
            } else if abbreviates(squares, legal) {
                loose.push(legal);
            }
        });
        match (exact, &loose[..]) {
            (Some(legal), _) | (None, &[legal]) => Ok(legal),
            (None, []) => Err(self.refusal(squares)),
            (None, _) => {
                loose.sort_unstable();
                Err(Refusal::Ambiguous(loose))
            }
        }
    }

    /// Why no legal move has exactly these squares.
    pub fn refusal(&self, squares: &[Square]) -> Refusal {
        let moves = self.moves();
        let Some((&from, landings)) = squares.split_first().filter(|_| !moves.is_empty()) else {
            return Refusal::GameOver;
        };
        match self.piece(from) {
            None => return Refusal::Empty(from + 1),
            Some(piece) if piece.side != self.side() => return Refusal::NotYours(from + 1),
            Some(_) => {}
        }
        if landings.is_empty() && moves.iter().any(|legal| legal.origin() == from) {
            return Refusal::NoDestination(from + 1);
        }
        // A short form that stops part of the way along a chain.
        if let [to] = *landings
            && moves
                .iter()
                .any(|legal| legal.origin() == from && legal.squares()[1..].contains(&to))
        {
            return Refusal::MustContinue(to + 1);
        }
        match self {
            Position::Triangle(row) => row.refusal(from, landings),
            Position::Simple(board) => board.refusal(from, landings),
            Position::American(board) => board.refusal(from, landings),
        }
    }
}

fn abbreviates(squares: &[Square], legal: Move) -> bool {
    let ([first, via @ .., last], [origin, landings @ .., destination]) =
        (squares, legal.squares())
    else {
        return false;
    };
    let mut landings = landings.iter();
    first == origin
        && last == destination
        && via.iter().all(|square| landings.any(|landing| landing == square))
}
