//! A position in the making, which need not be possible.

use crate::engine::{GameKind, Piece, Position, PositionError, Shape, Side, Square};

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub kind: GameKind,
    pub side: Side,
    pub squares: Vec<Option<Piece>>,
}

impl Draft {
    pub fn of(position: &Position) -> Draft {
        Draft { kind: position.kind(), side: position.side(), squares: position.squares() }
    }

    pub fn usual(kind: GameKind) -> Draft {
        Draft::of(&Position::start(kind))
    }

    pub fn shape(&self) -> Shape {
        match Position::start(self.kind).shape() {
            Shape::Row(_) => Shape::Row(self.squares.len()),
            fixed => fixed,
        }
    }

    pub fn position(&self) -> Result<Position, PositionError> {
        let position = Position::from_squares(self.kind, self.side, &self.squares)?;
        match position.oddity() {
            Some(oddity) => Err(oddity),
            None => Ok(position),
        }
    }

    /// Empty, then each side's man, then each side's king.
    pub fn cycle(&mut self, square: Square) {
        let mut order = vec![None];
        order.extend(Side::BOTH.map(|side| Some(Piece::man(side))));
        if self.kind.profile().has_kings {
            order.extend(Side::BOTH.map(|side| Some(Piece::king(side))));
        }
        let slot = &mut self.squares[square.index()];
        let place = order.iter().position(|piece| piece == slot).unwrap_or(0);
        *slot = order[(place + 1) % order.len()];
    }

    /// The piece on `from`, if there is one, takes the place of whatever is on `to`.
    pub fn move_piece(&mut self, from: Square, to: Square) {
        if let Some(piece) = self.squares[from.index()].take() {
            self.squares[to.index()] = Some(piece);
        }
    }

    /// The pieces stay, if the next game has the same board.
    pub fn turn_to_next_game(&mut self) {
        let mut later = GameKind::ALL.iter().copied().filter(|&kind| kind > self.kind);
        let next = Draft::usual(later.next().unwrap_or(GameKind::ALL[0]));
        if next.shape() == self.shape() {
            self.kind = next.kind;
        } else {
            *self = next;
        }
    }

    pub fn has_widths(&self) -> bool {
        self.kind.profile().widths.is_some()
    }

    /// Does nothing to a board of one size, or beyond the widths allowed.
    pub fn set_width(&mut self, width: usize) {
        if self.kind.profile().widths.is_some_and(|widths| (1..=widths.most).contains(&width)) {
            self.squares.resize(width, None);
        }
    }
}
