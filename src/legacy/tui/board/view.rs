//! A board as plain data, ready to draw.

use crate::legacy::engine::{Game, GameKind, Move, Piece, Position, Shape, Square};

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

impl BoardView {
    pub fn of_squares(kind: GameKind, shape: Shape, squares: Vec<Option<Piece>>) -> BoardView {
        // Dark starts on the low numbers, and a player's own side belongs at the bottom.
        let is_flipped = shape == Shape::Checkerboard;
        BoardView { kind, shape, squares, flight: None, is_flipped, focus: 0, marks: Vec::new() }
    }

    pub fn of_position(position: &Position) -> BoardView {
        let mut view = BoardView::of_squares(position.kind(), position.shape(), position.squares());
        view.mark(position.stranded(), Mark::Stranded);
        view
    }

    /// The current position, with the last move marked.
    pub fn of_game(game: &Game) -> BoardView {
        let mut view = BoardView::of_position(game.position());
        if let Some((before, last)) = game.last_move() {
            view.mark(
                last.squares().iter().copied().filter(|&square| square != last.destination()),
                Mark::Trail,
            );
            view.mark(before.jumped(last.squares()), Mark::Captured);
            view.mark([last.destination()], Mark::Moved);
            view.focus = last.destination();
        }
        view
    }

    /// `position` with a piece carried along `path`, and the pieces that it has jumped gone.
    pub fn part_way(position: &Position, path: &[Square]) -> BoardView {
        let mut view = BoardView::of_position(position);
        if let [origin, .., at] = *path {
            let piece = view.squares[usize::from(origin)].take();
            view.squares[usize::from(at)] = piece;
            view.mark(path[..path.len() - 1].iter().copied(), Mark::Trail);
            position.jumped(path).into_iter().for_each(|square| view.capture(square));
        }
        view
    }

    pub fn capture(&mut self, square: Square) {
        self.squares[usize::from(square)] = None;
        self.mark([square], Mark::Captured);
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
