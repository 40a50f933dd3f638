//! One type for a game under any of the rules.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::best::engine;
use super::terms::{Error, Level, Move, Outcome, Piece, Rules, Side};
use crate::engine::ai::{Budget, Style, choose_move};
use crate::engine::game::GameResult;
use crate::engine::{self, Position, Refusal, Termination, pdn};
use crate::play::seed_from;
use crate::words;

/// A game of Triangle or of either checkers, with its moves so far. Squares are numbered from 1, as
/// in the notation. It displays as its position.
///
/// ```
/// use overleap::{Game, Level, Outcome, Rules, Side};
///
/// let mut game = Game::new(Rules::Triangle);
/// game.play(game.parse_move("@1")?)?;
/// assert_eq!((game.turn(), game.to_string().as_str()), (Side::Second, "S:T........"));
/// while let Some(best) = game.computer_move(Level::MASTER, None, Some(1)) {
///     game.play(best)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)));
/// # Ok::<(), overleap::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(super) engine::Game);

fn refused(refusal: Refusal) -> Error {
    Error(words::moves::refusal(&refusal))
}

impl Game {
    /// The usual start. Triangle's is nine squares wide.
    #[must_use]
    pub fn new(rules: Rules) -> Game {
        Game(engine::Game::new(Position::start(rules.kind())))
    }

    /// Starts from `T:TT..S....` in Triangle, or from FEN such as `B:W21-32:B1-12`.
    ///
    /// # Errors
    /// If `text` is not a position under these rules.
    pub fn from_position(rules: Rules, text: &str) -> Result<Game, Error> {
        let position = Position::parse(rules.kind(), text)
            .map_err(|error| Error(words::position_error(&error)))?;
        Ok(Game(engine::Game::new(position)))
    }

    /// The first game in `text`, at the end of its moves. If its result is that of a game which was
    /// resigned or agreed drawn, that is its outcome, and one [`undo`](Game::undo) takes that back.
    ///
    /// # Errors
    /// If `text` holds no game, or the game has an illegal move.
    ///
    /// ```
    /// let game = overleap::Game::from_pdn("1. 11-15 22-18 *")?;
    /// assert_eq!(game.legal_moves(), [game.parse_move("15x22")?]);
    /// assert!(game.to_pdn().ends_with("1. 11-15 22-18 *\n"));
    /// # Ok::<(), overleap::Error>(())
    /// ```
    pub fn from_pdn(text: &str) -> Result<Game, Error> {
        let text = engine::text::decode(text.as_bytes());
        let reading = pdn::read(&text)
            .next()
            .ok_or_else(|| Error(format!("the text {}", words::files::HOLDS_NO_GAME)))?;
        if let Some(problem) = &reading.error {
            return Err(Error(words::files::problem(problem)));
        }
        let mut game = reading.game;
        let result = game.result();
        game.tags.take(GameResult::TAG);
        game.go_to_end();
        game.referee();
        match result {
            GameResult::Won(winner) => {
                game.declare(engine::Outcome::win(winner, Termination::Resignation))
            }
            GameResult::Drawn => game.declare(engine::Outcome::draw(Termination::Agreement)),
            GameResult::Open => {}
        }
        Ok(Game(game))
    }

    /// The game as PDN, with any tags, comments and variations that it was read with.
    #[must_use]
    pub fn to_pdn(&self) -> String {
        pdn::write(&self.0)
    }

    /// Which game it is.
    #[must_use]
    pub fn rules(&self) -> Rules {
        Rules::of(self.0.kind())
    }

    /// The side to move.
    #[must_use]
    pub fn turn(&self) -> Side {
        Side::of(self.0.side())
    }

    /// What stands on each square, so that square 1 is at index 0.
    #[must_use]
    pub fn squares(&self) -> Vec<Option<Piece>> {
        let public =
            |piece: engine::Piece| Piece { side: Side::of(piece.side), is_king: piece.is_king };
        self.0.position().squares().into_iter().map(|square| square.map(public)).collect()
    }

    /// The moves so far.
    #[must_use]
    pub fn moves(&self) -> Vec<Move> {
        self.0.played().into_iter().map(Move).collect()
    }

    /// In the order of their squares. Empty only once the game is over.
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    /// The legal move that is written as `text`.
    ///
    /// # Errors
    /// If there is none. The error says why.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.0.position().read_move(text).map(Move).map_err(refused)
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If it is not legal. The game is then unchanged.
    pub fn play(&mut self, wanted: Move) -> Result<(), Error> {
        self.0.play(wanted.0).map_err(refused)
    }

    /// Takes back the last move, and forgets it and its variations, so that a search can play and undo at will. False
    /// at the start.
    pub fn undo(&mut self) -> bool {
        self.0.take_back()
    }

    /// `None` while the game goes on.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        Some(
            self.0.outcome()?.winner.map_or(Outcome::Draw, |winner| Outcome::Win(Side::of(winner))),
        )
    }

    /// The computer's move, or `None` once the game is over. It takes `time` at most; without one,
    /// [`Level::MASTER`] takes about a second. With a `seed` and no `time`, the move always repeats.
    #[must_use]
    pub fn computer_move(
        &self,
        level: Level,
        time: Option<Duration>,
        seed: Option<u64>,
    ) -> Option<Move> {
        let style = Style::of(level.0, self.0.kind(), seed_from(seed));
        let budget = time.map_or(Budget::Usual, Budget::Time);
        choose_move(&self.0, &style, budget, &engine(), &AtomicBool::new(false)).chosen.map(Move)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.position().fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules())
            .field("position", &self.to_string())
            .finish_non_exhaustive()
    }
}
