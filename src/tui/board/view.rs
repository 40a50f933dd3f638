//! A board as plain data, ready to draw.

use crate::engine::game::Turn;
use crate::engine::{Game, GameKind, Move, Piece, Position, Shape, Side, Square};

/// Each differs from the others in shape, and not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cursor,
    Picked,
    Target,
    MustJump,
    Hint,
    /// Where the last move started or touched down.
    Trail,
    /// Where the last move ended.
    Moved,
    Captured,
    Stranded,
}

/// A piece on its way between two squares.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Debug)]
pub struct BoardView {
    pub kind: GameKind,
    pub shape: Shape,
    pub squares: Vec<Option<Piece>>,
    pub flight: Option<Flight>,
    pub is_flipped: bool,
    /// Kept in sight, and followed by screen readers.
    pub focus: Square,
    marks: Vec<(Square, Mark)>,
}

/// Whether a board is turned, when it is shown for `near`. A checkerboard has that side at the
/// bottom, and the first side starts on the low numbers. A row always starts on the left.
pub fn is_flipped_for(shape: Shape, near: Side) -> bool {
    shape == Shape::Checkerboard && near == Side::First
}

impl BoardView {
    pub fn of_squares(kind: GameKind, shape: Shape, squares: Vec<Option<Piece>>) -> BoardView {
        BoardView {
            kind,
            shape,
            squares,
            flight: None,
            is_flipped: is_flipped_for(shape, Side::First),
            focus: Square::FIRST,
            marks: Vec::new(),
        }
    }

    pub fn of_position(position: &Position) -> BoardView {
        let mut view = BoardView::of_squares(position.kind(), position.shape(), position.squares());
        view.mark(position.stranded(), Mark::Stranded);
        view
    }

    /// The position at the cursor, with the last move marked.
    pub fn of_game(game: &Game) -> BoardView {
        let mut view = BoardView::of_position(game.position());
        if let Some(Turn { played, .. }) = game.last_turn() {
            let end = played.destination();
            view.mark(
                played.squares().iter().copied().filter(|&square| square != end),
                Mark::Trail,
            );
            view.mark(view.shape.jumped(played.squares()), Mark::Captured);
            view.mark([end], Mark::Moved);
            view.focus = end;
        }
        view
    }

    /// `position` with a piece carried along `path`, and the pieces that it has jumped gone.
    pub fn part_way(position: &Position, path: &[Square]) -> BoardView {
        let mut view = BoardView::of_position(position);
        if let [origin, .., at] = *path {
            view.squares[at.index()] = view.squares[origin.index()].take();
            view.mark(path[..path.len() - 1].iter().copied(), Mark::Trail);
            view.capture_along(path);
        }
        view
    }

    pub fn capture_along(&mut self, path: &[Square]) {
        for square in self.shape.jumped(path) {
            self.squares[square.index()] = None;
            self.mark([square], Mark::Captured);
        }
    }

    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        self.marks.extend(squares.into_iter().map(|square| (square, mark)));
    }

    pub fn suggest(&mut self, suggested: Move) {
        self.mark(suggested.squares().iter().copied(), Mark::Hint);
    }

    pub fn has(&self, square: Square, mark: Mark) -> bool {
        self.marks.contains(&(square, mark))
    }
}
