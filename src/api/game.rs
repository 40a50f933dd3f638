//! One type for a game under any of the rules, and the small types that go with it.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::engine::ai::{self, Budget, Engine, Seed, Style, choose_move};
use crate::engine::game::GameResult;
use crate::engine::sets::EvalData;
use crate::engine::{self, GameKind, Position, Refusal, Termination, pdn};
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
        let text = engine::text::normalised(text);
        let reading = pdn::read(&text)
            .next()
            .ok_or_else(|| Error(format!("the text {}", words::files::holds_no_game(&text))))?;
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

    /// Takes back the last move, and forgets it and its variations, so that a search can play and
    /// undo at will. False at the start.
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
        choose_move(&self.0, &style, budget, &fresh_engine(), &AtomicBool::new(false))
            .chosen
            .map(Move)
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

/// Why something could not be done. It displays the cause, in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

/// One of the games. It parses and displays as on the command line.
///
/// ```
/// assert_eq!("simple-checkers".parse(), Ok(overleap::Rules::SimpleCheckers));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// A one-row race of ▲ against ■.
    Triangle,
    /// No kings, and no forced jumps.
    SimpleCheckers,
    /// Kings, and forced jumps.
    AmericanCheckers,
}

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// ▲ or Dark.
    First,
    /// ■ or Light.
    Second,
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Only American checkers has kings.
    pub is_king: bool,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has won.
    Win(Side),
    /// By repetition, for lack of progress, or by agreement.
    Draw,
}

/// A move. It displays in the usual notation: `@1`, `11-15`, `9x18x27`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(super) engine::Move);

/// How well the computer plays: one of twenty steps, of which six have names. It parses and displays
/// as on the command line.
///
/// ```
/// use overleap::Level;
///
/// assert!("13".parse::<Level>()? > Level::CLUB);
/// # Ok::<(), overleap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(pub(super) ai::Level);

impl Rules {
    fn of(kind: GameKind) -> Rules {
        match kind {
            GameKind::Triangle => Rules::Triangle,
            GameKind::Simple => Rules::SimpleCheckers,
            GameKind::American => Rules::AmericanCheckers,
        }
    }

    fn kind(self) -> GameKind {
        match self {
            Rules::Triangle => GameKind::Triangle,
            Rules::SimpleCheckers => GameKind::Simple,
            Rules::AmericanCheckers => GameKind::American,
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        text.parse().map(Rules::of).map_err(|error| Error(words::unknown_game(&error)))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

impl Side {
    fn of(side: engine::Side) -> Side {
        match side {
            engine::Side::First => Side::First,
            engine::Side::Second => Side::Second,
        }
    }
}

impl std::ops::Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl Move {
    /// The numbers of its origin and of each landing square. A placement has only one.
    #[must_use]
    pub fn squares(&self) -> Vec<usize> {
        self.0.squares().iter().map(|square| square.index() + 1).collect()
    }

    /// How many pieces it takes.
    #[must_use]
    pub fn captures(&self) -> usize {
        self.0.captures()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Level {
    /// Step 3.
    pub const BEGINNER: Level = Level(ai::Level::BEGINNER);
    /// Step 6.
    pub const NOVICE: Level = Level(ai::Level::NOVICE);
    /// Step 9.
    pub const CASUAL: Level = Level(ai::Level::CASUAL);
    /// Step 12.
    pub const CLUB: Level = Level(ai::Level::CLUB);
    /// Step 16.
    pub const EXPERT: Level = Level(ai::Level::EXPERT);
    /// Step 20, the strongest.
    pub const MASTER: Level = Level(ai::Level::MASTER);
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        text.trim().parse().map(Level).map_err(|_| Error(words::players::unknown_level()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// About a fifth of a second. Counting nodes gives the same move on every machine.
const BUDGET: Budget = Budget::Nodes(1_000_000);
const TT_KILOBYTES: usize = 8 * 1024;

/// The library's functions take no handle, so they share this cache. Without it, every call would
/// solve its Triangle row again. It changes no answer.
static EVAL_DATA: LazyLock<Arc<EvalData>> = LazyLock::new(Arc::default);

/// An engine with an empty transposition table.
pub(super) fn fresh_engine() -> Engine {
    Engine::new(EVAL_DATA.clone(), TT_KILOBYTES)
}

/// The move of `master` on a bare board. `None` if the game is over.
pub(super) fn best_move(position: Position) -> Option<engine::Move> {
    let master = Style::of(ai::Level::MASTER, position.kind(), Seed::Free(0));
    let style = Style { varies_opening: false, ..master };
    choose_move(
        &engine::Game::new(position),
        &style,
        BUDGET,
        &fresh_engine(),
        &AtomicBool::new(false),
    )
    .chosen
}
