//! A board as plain data, ready to draw, and which way round it is shown.

use ratatui::layout::Position as Cell;

use crate::engine::game::Turn;
use crate::engine::sets::IdeaFamily;
use crate::engine::{Game, GameKind, Move, Piece, Position, Shape, Side, Square};
use crate::play::Session;

/// The side that is at the bottom of a checkerboard, or starts on the left of a row. It stays with
/// a game from screen to screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(Side);

impl Orientation {
    pub const USUAL: Orientation = Orientation(Side::First);

    /// `player` at the bottom of a checkerboard. A row reads from the left for both sides.
    fn for_player(game: &Game, player: Side) -> Orientation {
        match game.position().shape() {
            Shape::Checkerboard => Orientation(player),
            Shape::Row(_) => Orientation::USUAL,
        }
    }

    pub fn for_mover(game: &Game) -> Orientation {
        Orientation::for_player(game, game.side())
    }

    /// For the only human player, or else for Player 1, who stays at the bottom when a rematch
    /// swaps the sides.
    pub fn for_session(session: &Session) -> Orientation {
        Orientation::for_player(
            session.game(),
            session.lone_person().unwrap_or(session.player_one()),
        )
    }

    pub fn near(self) -> Side {
        self.0
    }

    pub fn turned(self) -> Orientation {
        Orientation(!self.0)
    }

    /// Whether square 1 is away from the top left. The first side starts on the low numbers.
    pub fn is_flipped(self, shape: Shape) -> bool {
        (shape == Shape::Checkerboard) == (self.0 == Side::First)
    }
}

/// A highlight on a square. Each has its own shape, so none depends on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cursor,
    Picked,
    Target,
    /// A piece that the previewed move would capture, or that an idea attacks.
    Threatened,
    MustJump,
    Hint,
    /// The engine's best move. It is always on show, so it is quieter than a hint.
    Best,
    /// Where the last move started or touched down.
    Trail,
    /// Where the last move ended.
    Moved,
    Captured,
    Stranded,
    /// A piece that has moved only in a line that is being played out.
    Ghost,
}

/// Whether an arrow is a move to make, or one to beware of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Bad,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    pub played: Move,
    pub tone: Tone,
}

/// The animation under way. `fraction` runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// A piece between two squares. One that it jumps stays on the board, and fades.
    Hop { piece: Piece, from: Square, to: Square, fraction: f32 },
    /// A new piece drops on to its square.
    Arrival { piece: Piece, at: Square, fraction: f32 },
    /// The crown comes down on the king.
    Crowning { at: Square, fraction: f32 },
    /// The winner's pieces jump for joy.
    Cheer { side: Side, fraction: f32 },
}

/// The squares that a piece of this side would go through. One alone is a placement.
#[derive(Clone, Debug)]
pub struct MovePath {
    pub side: Side,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug)]
pub struct BoardView {
    pub kind: GameKind,
    pub shape: Shape,
    pub squares: Vec<Option<Piece>>,
    pub orientation: Orientation,
    /// The square that scrolling keeps in sight, and that screen readers follow.
    pub focus: Square,
    pub motion: Option<Motion>,
    /// The move that a press would make.
    pub move_path: Option<MovePath>,
    pub arrows: Vec<Arrow>,
    /// Each gets a tick.
    pub safe_moves: Vec<Move>,
    /// It is not the game's position at rest, so nothing that is said of that applies.
    pub is_busy: bool,
    /// The square of a piece that is being dragged, and the cell under the mouse.
    pub dragged: Option<(Square, Cell)>,
    /// A verdict's sign, on the square where its move ended.
    pub badge: Option<(Square, &'static str)>,
    pub winner: Option<Side>,
    /// On a row, the pieces that an enemy could jump.
    pub exposed: Vec<Square>,
    /// Show square numbers whatever the settings say, because text on screen refers to them.
    pub needs_numbers: bool,
    marks: Vec<(Square, Mark)>,
}

impl BoardView {
    pub fn of_squares(kind: GameKind, shape: Shape, squares: Vec<Option<Piece>>) -> BoardView {
        BoardView {
            kind,
            shape,
            squares,
            orientation: Orientation::USUAL,
            focus: Square::FIRST,
            motion: None,
            move_path: None,
            arrows: Vec::new(),
            safe_moves: Vec::new(),
            is_busy: false,
            dragged: None,
            badge: None,
            winner: None,
            exposed: Vec::new(),
            needs_numbers: false,
            marks: Vec::new(),
        }
    }

    pub fn of_position(position: &Position) -> BoardView {
        let mut view = BoardView::of_squares(position.kind(), position.shape(), position.squares());
        view.mark(position.stranded(), Mark::Stranded);
        if view.shape.is_row() {
            let moves = Side::BOTH.into_iter().flat_map(|side| position.with_side(side).moves());
            view.exposed = moves.flat_map(|next| view.shape.jumped(next.squares())).collect();
        }
        view
    }

    /// Oriented for the side to move.
    pub fn of_problem(position: &Position) -> BoardView {
        BoardView::of_position(position).oriented(Orientation::for_mover(&Game::new(*position)))
    }

    /// The position at the cursor, with the last move marked.
    pub fn of_game(game: &Game) -> BoardView {
        let mut view = BoardView::of_position(game.position());
        view.winner = game.outcome().and_then(|outcome| outcome.winner);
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

    /// `position` part-way through a move: the piece is at the end of `path`, and those that it has
    /// jumped are gone.
    pub fn mid_move(position: &Position, path: &[Square]) -> BoardView {
        let mut view = BoardView::of_position(position);
        if let [origin, .., at] = *path {
            view.squares[at.index()] = view.squares[origin.index()].take();
            view.mark(path[..path.len() - 1].iter().copied(), Mark::Trail);
            for square in view.shape.jumped(path) {
                view.squares[square.index()] = None;
                view.mark([square], Mark::Captured);
            }
        }
        view
    }

    pub fn oriented(self, orientation: Orientation) -> BoardView {
        BoardView { orientation, ..self }
    }

    pub fn is_flipped(&self) -> bool {
        self.orientation.is_flipped(self.shape)
    }

    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Whether an arrow starts on `square`, or touches down there.
    pub fn has_arrow(&self, square: Square) -> bool {
        self.arrows.iter().any(|arrow| arrow.played.squares().contains(&square))
    }

    /// From 1 to 0: a piece fades out as it is jumped.
    pub fn opacity(&self, square: Square) -> f32 {
        match self.motion {
            Some(Motion::Hop { from, to, fraction, .. })
                if self.shape.between(from, to) == Some(square) =>
            {
                (2.0 - 2.0 * fraction).min(1.0)
            }
            _ => 1.0,
        }
    }

    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        self.marks.extend(squares.into_iter().map(|square| (square, mark)));
    }

    /// Marks the landings and captures of a move that has not been made yet.
    pub fn preview_move(&mut self, side: Side, squares: Vec<Square>) {
        self.mark(self.shape.jumped(&squares), Mark::Threatened);
        self.mark(squares.iter().copied().skip(usize::from(squares.len() > 1)), Mark::Target);
        self.move_path = Some(MovePath { side, squares });
    }

    /// Ticks the mover's safe moves, in a game that is lost by running out of them.
    pub fn tick_safe_moves(&mut self, position: &Position) {
        if position.kind().profile().ideas == IdeaFamily::SpareSteps {
            self.safe_moves = position.safe_moves();
        }
    }

    /// Takes away the preview of the cursor's move.
    pub fn hide_preview(&mut self) {
        self.move_path = None;
        self.marks.retain(|(_, mark)| !matches!(mark, Mark::Target | Mark::Threatened));
    }

    /// Draws an arrow, and marks the pieces that it jumps.
    pub fn point(&mut self, played: Move, tone: Tone) {
        let mut jumped = self.shape.jumped(played.squares());
        jumped.retain(|&square| self.piece(square).is_some() && self.motion.is_none());
        self.mark(jumped, Mark::Threatened);
        self.arrows.push(Arrow { played, tone });
        if self.motion.is_none() {
            self.focus = played.origin();
        }
    }

    pub fn has(&self, square: Square, mark: Mark) -> bool {
        self.marks.contains(&(square, mark))
    }
}
