//! The one place that tells the rule sets apart, for everything above them.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::american::tablebase::Tablebase;
use super::american::{self, American};
use super::checkers;
use super::profile::ProgrammingExercise;
use super::profile::{Profile, Widths};
use super::rule_set::RuleSet;
use super::simple::{self, Simple};
use super::triangle::{self, Triangle};
use crate::engine::board::{Move, Outcome, Piece, Rules, Shape, Side, Square, Termination, perft};
use crate::engine::search::exchange;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray)]
pub enum GameKind {
    #[default]
    Triangle,
    Simple,
    American,
}

/// A position of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Triangle(Triangle),
    Simple(Simple),
    American(American),
}

/// The tablebases, weights and solved rows of every game.
#[derive(Default)]
pub struct EvalData {
    pub triangle: triangle::Solutions,
    pub simple: simple::EvalData,
    pub american: american::EvalData,
}

impl EvalData {
    pub fn with_tablebase(tablebase: Tablebase) -> EvalData {
        let mut eval_data = EvalData::default();
        eval_data.american.tablebase = tablebase;
        eval_data
    }

    pub fn tablebase(&self) -> &Tablebase {
        &self.american.tablebase
    }
}

/// Why a text is not a position, or a position is impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    Triangle(triangle::PositionError),
    Checkers(checkers::PositionError),
}

/// Why a piece of the mover's cannot go where it was sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    Triangle(triangle::IllegalMove),
    Checkers(checkers::IllegalMove),
}

/// Runs `$body` with the rule set's own position and, if asked, its own part of an `EvalData`.
macro_rules! with_rules {
    ($position:expr, $board:ident $(, $eval_data:ident)? => $body:expr) => {
        match $position {
            Position::Triangle($board) => {
                $(let $eval_data = &$eval_data.triangle;)?
                $body
            }
            Position::Simple($board) => {
                $(let $eval_data = &$eval_data.simple;)?
                $body
            }
            Position::American($board) => {
                $(let $eval_data = &$eval_data.american;)?
                $body
            }
        }
    };
}
pub(in crate::engine) use with_rules;

/// Runs `$body` with `$set` as the name of the rule set's type.
macro_rules! with_type {
    ($kind:expr, $set:ident => $body:expr) => {
        match $kind {
            GameKind::Triangle => {
                type $set = Triangle;
                $body
            }
            GameKind::Simple => {
                type $set = Simple;
                $body
            }
            GameKind::American => {
                type $set = American;
                $body
            }
        }
    };
}

impl ProgrammingExercise {
    /// The rule set that says it is this exercise.
    pub fn game(self) -> GameKind {
        let is_it = |kind: &GameKind| kind.profile().programming_exercise == Some(self);
        GameKind::ALL.iter().copied().find(is_it).expect("each exercise is some rule set")
    }
}

impl GameKind {
    pub const ALL: &[GameKind] = GameKind::VARIANTS;
    /// The game of a PDN file that names none.
    pub const STANDARD: GameKind = GameKind::American;

    pub fn profile(self) -> &'static Profile {
        with_type!(self, Set => &Set::PROFILE)
    }

    /// The game whose width can be chosen, and its widths.
    pub fn with_widths() -> (GameKind, Widths) {
        (GameKind::Triangle, triangle::WIDTHS)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum UnknownGame {
    /// The name fits all of these.
    Ambiguous(Vec<GameKind>),
    Other,
}

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<GameKind, UnknownGame> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let mut family = Vec::new();
        for &kind in GameKind::ALL {
            let profile = kind.profile();
            if name == profile.name || name == profile.short_name {
                return Ok(kind);
            } else if profile.family_names.contains(&name.as_str()) {
                family.push(kind);
            }
        }
        Err(if family.is_empty() { UnknownGame::Other } else { UnknownGame::Ambiguous(family) })
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.profile().name)
    }
}

impl Position {
    pub fn start(kind: GameKind) -> Position {
        with_type!(kind, Set => Set::start(None).expect("the usual start is valid").into())
    }

    /// A game with one size of board takes no notice of `width`.
    pub fn start_at_width(kind: GameKind, width: usize) -> Result<Position, PositionError> {
        with_type!(kind, Set => Ok(Set::start(Some(width))?.into()))
    }

    /// Whether this is not the game's usual start, at any width.
    pub fn is_set_up(&self) -> bool {
        Position::start_at_width(self.kind(), self.shape().square_count()) != Ok(*self)
    }

    pub fn parse(kind: GameKind, text: &str) -> Result<Position, PositionError> {
        with_type!(kind, Set => Ok(Set::parse(text)?.into()))
    }

    /// Builds a position from what stands on each square.
    pub fn from_squares(
        kind: GameKind,
        side: Side,
        squares: &[Option<Piece>],
    ) -> Result<Position, PositionError> {
        with_type!(kind, Set => Ok(Set::from_squares(side, squares)?.into()))
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Position::Triangle(_) => GameKind::Triangle,
            Position::Simple(_) => GameKind::Simple,
            Position::American(_) => GameKind::American,
        }
    }

    /// Why this playable position cannot arise from the start, if it cannot.
    pub fn unreachable_reason(&self) -> Option<PositionError> {
        with_rules!(self, board => board.unreachable_reason().map(PositionError::from))
    }

    pub fn side(&self) -> Side {
        with_rules!(self, board => board.side())
    }

    pub fn with_side(&self, side: Side) -> Position {
        with_rules!(self, board => board.with_side(side).into())
    }

    /// The legal moves, in the order of their squares.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_move(|legal| moves.push(legal));
        moves.sort_unstable();
        moves
    }

    /// The moves that the board allows, even if the game has been won on it.
    pub fn bare_moves(&self) -> Vec<Move> {
        with_rules!(self, board => board.bare_moves())
    }

    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        with_rules!(self, board => board.each_move(|legal| visit(board.path(legal))));
    }

    /// `None` if `wanted` is illegal here.
    pub fn after(&self, wanted: Move) -> Option<Position> {
        self.successor(wanted).map(|(position, _)| position)
    }

    /// Like `after`, and whether a position from before the move could come up again.
    pub fn successor(&self, wanted: Move) -> Option<(Position, bool)> {
        with_rules!(self, board => {
            let legal = board.find(wanted)?;
            Some((board.after(legal).into(), board.is_repeatable(legal)))
        })
    }

    /// The outcome by the position alone, without the history of the game.
    pub fn outcome(&self) -> Option<Outcome> {
        with_rules!(self, board => board.outcome())
    }

    /// The draw that is due after `quiet` repeatable moves, at this many occurrences.
    pub fn draw(&self, quiet: u32, occurrences: u32) -> Option<Termination> {
        with_rules!(self, board => board.draw(quiet, occurrences))
    }

    pub fn perft(&self, depth: u32) -> u64 {
        with_rules!(self, board => perft(board, depth))
    }

    pub fn shape(&self) -> Shape {
        with_rules!(self, board => board.shape())
    }

    /// `square` must be on the board.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        with_rules!(self, board => board.piece(square))
    }

    pub fn is_movers(&self, square: Square) -> bool {
        self.piece(square).is_some_and(|piece| piece.side == self.side())
    }

    /// What stands on each square.
    pub fn squares(&self) -> Vec<Option<Piece>> {
        self.shape().squares().map(|square| self.piece(square)).collect()
    }

    /// The squares of the pieces of `side`.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = Square> {
        let is_own = move |&square: &Square| self.piece(square).is_some_and(|own| own.side == side);
        self.shape().squares().filter(is_own)
    }

    pub fn count(&self, side: Side) -> usize {
        with_rules!(self, board => board.count(side))
    }

    /// Where `side` places new pieces, in a game that has placing.
    pub fn home(&self, side: Side) -> Option<Square> {
        with_rules!(self, board => board.home(side))
    }

    /// Pieces that can never move again.
    pub fn stranded(&self) -> Vec<Square> {
        with_rules!(self, board => board.stranded())
    }

    /// The most moves that `side` could still make, in a game where they run out.
    pub fn steps_left(&self, side: Side) -> Option<usize> {
        with_rules!(self, board => board.steps_left(side))
    }

    /// Why the mover's piece on `from` cannot go on through `landings`.
    pub fn illegal_move(&self, from: Square, landings: &[Square]) -> IllegalMove {
        with_rules!(self, board => board.illegal_move(from, landings).into())
    }

    /// Whether the whole board can be solved on demand.
    pub fn is_solvable(&self) -> bool {
        with_rules!(self, board => board.is_solvable())
    }

    /// The pieces that have to jump.
    pub fn compelled(&self) -> Vec<Square> {
        if !self.kind().profile().jumps_are_compulsory {
            return Vec::new();
        }
        let jumps = self.moves().into_iter().filter(|legal| legal.captures() > 0);
        let mut origins: Vec<Square> = jumps.map(|jump| jump.origin()).collect();
        origins.dedup();
        origins
    }

    /// What the mover nets, in pieces, by `legal` and the captures that follow it.
    pub fn net_gain(&self, legal: Move) -> i32 {
        let lost = self.after(legal).map_or(0, |next| next.exchange());
        legal.captures() as i32 - lost
    }

    /// What the mover nets, in pieces, by the captures that are on the board.
    pub fn exchange(&self) -> i32 {
        with_rules!(self, board => exchange(board))
    }

    /// Whether `legal` loses pieces to the captures that follow it.
    pub fn gives_away(&self, legal: Move) -> bool {
        self.net_gain(legal) < 0
    }

    /// The moves that give no piece away.
    pub fn safe_moves(&self) -> Vec<Move> {
        self.moves().into_iter().filter(|&legal| !self.gives_away(legal)).collect()
    }

    /// The jump that nets most.
    pub fn best_jump(&self) -> Option<Move> {
        let jumps = self.moves().into_iter().filter(|legal| legal.captures() > 0);
        jumps.max_by_key(|&jump| self.net_gain(jump))
    }

    /// Whether the opponent could take the piece that `legal` has moved, at once.
    pub fn exposes(&self, legal: Move) -> bool {
        let takes_it =
            |reply: &Move| self.shape().jumped(reply.squares()).contains(&legal.destination());
        self.after(legal).is_some_and(|next| next.moves().iter().any(takes_it))
    }

    /// Whether `legal` makes a king.
    pub fn crowns(&self, legal: Move) -> bool {
        let has_king =
            |position: &Position, square| position.piece(square).is_some_and(|piece| piece.is_king);
        !has_king(self, legal.origin())
            && self.after(legal).is_some_and(|next| has_king(&next, legal.destination()))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_rules!(self, board => board.fmt(f))
    }
}

impl PositionError {
    /// Whether the text is not even in the game's notation.
    pub fn is_other_notation(&self) -> bool {
        matches!(
            self,
            PositionError::Triangle(triangle::PositionError::Notation)
                | PositionError::Checkers(checkers::PositionError::Notation)
        )
    }
}

/// Lets a rule set's own type become a variant of the enum for all of them.
macro_rules! wrap {
    ($inner:ty => $outer:ident::$variant:ident) => {
        impl From<$inner> for $outer {
            fn from(inner: $inner) -> $outer {
                $outer::$variant(inner)
            }
        }
    };
}

wrap!(Triangle => Position::Triangle);
wrap!(Simple => Position::Simple);
wrap!(American => Position::American);
wrap!(triangle::PositionError => PositionError::Triangle);
wrap!(checkers::PositionError => PositionError::Checkers);
wrap!(triangle::IllegalMove => IllegalMove::Triangle);
wrap!(checkers::IllegalMove => IllegalMove::Checkers);
