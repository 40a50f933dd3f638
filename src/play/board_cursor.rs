//! The keyboard and mouse cursor that makes a move. It rests only on squares where a press does
//! something.
//!
//! On a checkerboard one press picks a piece up and the next puts it down, but if only one piece
//! can move it is held from the start. On a row each piece has one move, so one press makes it.

use crate::engine::board::{Direction, offset};
use crate::engine::{Game, Move, Refusal, Shape, Square, Termination};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardCursor {
    at: Square,
    move_builder: MoveBuilder,
    stance: Stance,
    /// The latest run of one arrow, with the square that each left. The opposite arrow retraces it.
    trail: Vec<(Direction, Square)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stance {
    Free,
    /// Off the board, so that a press does nothing until the player has made a choice.
    Parked,
    /// One press makes the whole of this move.
    Aimed(Move),
}

/// What the rules require or allow of the mover, about jumping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JumpRule {
    MustJump,
    KeepJumping,
    MayStop,
}

/// What a press on the cursor's square would do.
#[derive(Clone, Debug, PartialEq)]
pub enum PressEffect {
    PickUp(Square),
    Place(Square),
    /// Move along these squares: where the piece is now, and then each landing.
    Travel(Vec<Square>),
    Stop(Square),
}

fn is_row(game: &Game) -> bool {
    game.position().shape().is_row()
}

/// The only piece that can move on a checkerboard, which is held from the start of the turn.
fn only_piece(game: &Game) -> Option<Square> {
    match MoveBuilder::default().choices(game)[..] {
        [piece] if !is_row(game) => Some(piece),
        _ => None,
    }
}

fn middle(shape: Shape) -> Square {
    match shape {
        Shape::Row(width) => Square::at(width / 2),
        // Square 15, one of the two in the centre.
        Shape::Checkerboard => Square::at(shape.square_count() / 2 - 2),
    }
}

fn nearest(shape: Shape, to: Square, squares: Vec<Square>) -> Option<Square> {
    squares.into_iter().min_by_key(|&square| {
        let (down, right) = offset(shape, to, square);
        down * down + right * right
    })
}

impl BoardCursor {
    /// The cursor for a new turn, near where the mover last played.
    pub fn new(game: &Game) -> BoardCursor {
        let shape = game.position().shape();
        let own_last_move = game.ply().checked_sub(1).and_then(|ply| game.node_at(ply).played());
        let last_square = own_last_move.map(|played| played.destination());
        let near = last_square.filter(|&square| shape.contains(square)).unwrap_or(middle(shape));
        let (move_builder, trail) = Default::default();
        let mut cursor = BoardCursor { at: near, move_builder, stance: Stance::Free, trail };
        cursor.at = nearest(shape, near, cursor.choices(game)).unwrap_or(near);
        if let Some(piece) = only_piece(game) {
            cursor.pick(game, piece).ok();
        }
        cursor
    }

    /// Like `new`, but on no square, unless there is only one move.
    pub fn parked(game: &Game) -> BoardCursor {
        let stance = if game.legal_moves().len() > 1 { Stance::Parked } else { Stance::Free };
        BoardCursor { stance, ..BoardCursor::new(game) }
    }

    /// Like `new`, on the piece that makes `legal`, or on its first landing if that is held already.
    pub fn beside(game: &Game, legal: Move) -> BoardCursor {
        let cursor = BoardCursor::new(game);
        BoardCursor { at: legal.squares()[cursor.picked().len()], ..cursor }
    }

    /// Like `beside`, and one press makes the whole move.
    pub fn aimed(game: &Game, legal: Move) -> BoardCursor {
        BoardCursor { stance: Stance::Aimed(legal), ..BoardCursor::beside(game, legal) }
    }

    pub fn is_parked(&self) -> bool {
        self.stance == Stance::Parked
    }

    pub fn is_aimed(&self) -> bool {
        matches!(self.stance, Stance::Aimed(_))
    }

    /// Frees the cursor to be put somewhere new, and says whether it was parked.
    fn free(&mut self) -> bool {
        self.trail.clear();
        std::mem::replace(&mut self.stance, Stance::Free) == Stance::Parked
    }

    pub fn at(&self) -> Square {
        self.at
    }

    /// The piece's square, and then each that it has jumped to so far.
    pub fn picked(&self) -> &[Square] {
        self.move_builder.squares()
    }

    /// Whether the mover has picked something that could be put back.
    pub fn has_picked(&self, game: &Game) -> bool {
        self.picked().len() > usize::from(only_piece(game).is_some())
    }

    /// The squares on which the cursor can rest. If a chain may stop, they include the jumping
    /// man's.
    pub fn choices(&self, game: &Game) -> Vec<Square> {
        let mut choices = self.move_builder.choices(game);
        choices.extend(self.move_builder.complete(game).map(|stop| stop.destination()));
        choices.sort_unstable();
        choices
    }

    /// A parked cursor comes in from the edge, at the first choice that it meets.
    pub fn steer(&mut self, game: &Game, direction: Direction) {
        let (shape, choices) = (game.position().shape(), self.choices(game));
        let mut trail = std::mem::take(&mut self.trail);
        if self.free() {
            while let Some(further_back) = (-direction).nearest(shape, self.at, &choices) {
                self.at = further_back;
            }
        } else if let Some((_, earlier)) = trail.pop_if(|(arrow, _)| *arrow == -direction) {
            self.at = earlier;
        } else if let Some(next) = direction.nearest(shape, self.at, &choices) {
            trail.retain(|&(arrow, _)| arrow == direction);
            trail.push((direction, std::mem::replace(&mut self.at, next)));
        }
        self.trail = trail;
    }

    /// Moves to the choice with the next higher or lower number, wrapping at the ends.
    pub fn cycle(&mut self, game: &Game, is_upwards: bool) {
        let choices = self.choices(game);
        let was_parked = self.free();
        let next = if is_upwards {
            choices.iter().find(|&&square| square > self.at || was_parked).or(choices.first())
        } else {
            choices.iter().rfind(|&&square| square < self.at || was_parked).or(choices.last())
        };
        self.at = next.copied().unwrap_or(self.at);
    }

    /// Returns the move, if this finishes one.
    pub fn press(&mut self, game: &Game) -> Result<Option<Move>, Refusal> {
        match self.stance {
            Stance::Parked => return Ok(None),
            Stance::Aimed(legal) => return Ok(Some(legal)),
            Stance::Free => {}
        }
        let mut moves = game.legal_moves().into_iter();
        match moves.find(|legal| is_row(game) && legal.origin() == self.at) {
            Some(legal) => Ok(Some(legal)),
            None => self.pick(game, self.at),
        }
    }

    /// The square of the held piece. A click there puts it back, ends its chain, or makes its move.
    pub fn held(&self, game: &Game) -> Option<Square> {
        if is_row(game) {
            (game.position().is_movers(self.at) && !self.is_parked()).then_some(self.at)
        } else {
            self.picked().last().copied()
        }
    }

    /// Like `press`, on any square. A refusal changes nothing.
    pub fn click(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        if !is_row(game) {
            if self.picked() == [square] {
                self.put_back(game);
                return Ok(None);
            }
            return self.pick(game, square);
        }
        if self.held(game) == Some(square) {
            return self.press(game);
        }
        if let Some(legal) =
            game.legal_moves().into_iter().find(|legal| legal.destination() == square)
        {
            return Ok(Some(legal));
        }
        MoveBuilder::default().pick(game, square)?;
        self.free();
        self.at = square;
        Ok(None)
    }

    /// Drops the held piece on `square`. Nothing happens if the mover has another piece there.
    pub fn drop_on(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        let Some(from) = self.held(game) else { return Ok(None) };
        if is_row(game) {
            game.position().resolve(&[from, square]).map(Some)
        } else if game.position().is_movers(square) && !self.choices(game).contains(&square) {
            Ok(None)
        } else {
            self.pick(game, square)
        }
    }

    pub fn put_back(&mut self, game: &Game) {
        if self.has_picked(game) {
            self.trail.clear();
            self.at = self.move_builder.put_back().unwrap_or(self.at);
        }
    }

    fn pick(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        let finished = self.move_builder.pick(game, square)?;
        self.free();
        let shape = game.position().shape();
        let targets = self.move_builder.choices(game);
        let is_jump = |&target: &Square| shape.between(square, target).is_some();
        let jump = targets.iter().copied().find(is_jump);
        if finished.is_none() {
            self.at = jump.or(nearest(shape, middle(shape), targets)).unwrap_or(square);
        }
        Ok(finished)
    }

    pub fn jump_rule(&self, game: &Game) -> Option<JumpRule> {
        if self.picked().len() < 2 {
            (!game.position().compelled().is_empty()).then_some(JumpRule::MustJump)
        } else if self.move_builder.complete(game).is_some() {
            Some(JumpRule::MayStop)
        } else {
            Some(JumpRule::KeepJumping)
        }
    }

    /// The draw in which a press would end the game.
    pub fn press_draws(&self, game: &Game) -> Option<Termination> {
        let legal = self.clone().press(game).ok()??;
        game.draw_after(&[legal]).filter(|_| game.enforces_draws())
    }

    /// `None` once the game is over, and while the cursor is parked.
    pub fn press_effect(&self, game: &Game) -> Option<PressEffect> {
        let mut after = Some(self.clone()).filter(|cursor| !cursor.is_parked())?;
        let path = match after.press(game).ok()? {
            Some(legal) if legal.is_placement() => return Some(PressEffect::Place(self.at)),
            Some(legal) => legal.squares().to_vec(),
            None => after.picked().to_vec(),
        };
        Some(match &path[self.picked().len().saturating_sub(1)..] {
            &[piece] if self.picked().is_empty() => PressEffect::PickUp(piece),
            &[stop] => PressEffect::Stop(stop),
            route => PressEffect::Travel(route.to_vec()),
        })
    }
}

/// Builds a move square by square, by narrowing the legal moves. It holds the squares picked so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct MoveBuilder(Vec<Square>);

impl MoveBuilder {
    fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Undoes the last pick, and returns the square that the piece is then on.
    fn put_back(&mut self) -> Option<Square> {
        let last = self.0.pop()?;
        Some(self.0.last().copied().unwrap_or(last))
    }

    /// What can be picked next: the pieces that can move, or the picked piece's targets.
    fn choices(&self, game: &Game) -> Vec<Square> {
        let next = |legal: &Move| legal.squares().strip_prefix(&self.0[..])?.first().copied();
        let mut choices: Vec<Square> = game.legal_moves().iter().filter_map(next).collect();
        choices.dedup();
        choices
    }

    /// The move that the picks make already, if the player may stop here.
    fn complete(&self, game: &Game) -> Option<Move> {
        game.legal_moves().into_iter().find(|legal| legal.squares() == self.0)
    }

    /// Picks `square`, and returns the move if that finishes one. A refusal changes nothing.
    pub(super) fn pick(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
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
