//! The command line. Scripts rely on these names, so they are only ever added to.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use super::output::warn;
use crate::engine::ai::Level;
use crate::engine::pdn::{self, NoPosition};
use crate::engine::sets::Profile;
use crate::engine::sets::tablebase::MOST_PIECES;
use crate::engine::text::normalised;
use crate::engine::{GameKind, Position, Seat, TimeControl};
use crate::play::matches::USUAL_GAMES;
use crate::words;

pub fn game(text: &str) -> Result<GameKind, String> {
    text.parse().map_err(|error| words::unknown_game(&error))
}

pub fn level(text: &str) -> Result<Level, String> {
    text.trim().parse().map_err(|_| words::players::unknown_level())
}

fn seat(text: &str) -> Result<Seat, String> {
    text.parse().map_err(words::players::bad_seat)
}

fn typed_seat(text: &str) -> Result<(String, Seat), String> {
    Ok((text.to_owned(), seat(text)?))
}

fn clock(text: &str) -> Result<TimeControl, &'static str> {
    text.parse().map_err(|_| words::players::BAD_CLOCK)
}

fn widths() -> clap::builder::RangedI64ValueParser<u8> {
    let (_, widths) = GameKind::with_widths();
    value_parser!(u8).range(1..=widths.most as i64)
}

/// Triangle and checkers in the terminal, against a friend or the computer.
///
/// With no command, opens the menu.
#[derive(Parser)]
#[command(name = "overleap", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Args, Clone, Default)]
pub struct Display {
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// walnut, tournament, midnight, paper, contrast, or one of your own
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Play line by line, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
}

impl Display {
    /// The flags may stand before the command or after it.
    pub fn or(self, other: Display) -> Display {
        Display {
            ascii: self.ascii || other.ascii,
            theme: self.theme.or(other.theme),
            plain: self.plain || other.plain,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Go straight to the board
    Play(PlayArgs),
    /// Continue the latest unfinished game
    Resume {
        /// Start any programs that the saved game names, without asking
        #[arg(long)]
        run_programs: bool,
        #[command(flatten)]
        display: Display,
    },
    /// Browse and replay a PDN file
    Open {
        file: PathBuf,
        #[command(flatten)]
        display: Display,
    },
    /// List the legal moves, one a line
    Moves(Start),
    /// Count the move sequences of exactly DEPTH plies
    Perft {
        #[command(flatten)]
        start: Start,
        depth: u8,
    },
    /// Print the computer's move
    Best(Best),
    /// Replay every game in a PDN file and report each
    Check {
        /// The file, or - for standard input
        file: PathBuf,
        /// One JSON object a game
        #[arg(long)]
        json: bool,
    },
    /// Judge every move of one game and print annotated PDN
    Review(ReviewArgs),
    /// Play programs against each other, or find one's step on the computer's ladder
    Match(MatchArgs),
    /// Check the rules in Python files of Triangle or simple checkers: one, or a whole class
    Verify(VerifyArgs),
    /// Say which endgame tables American checkers has, or build those for six pieces
    Tables(TablesArgs),
    /// Play American checkers over the Hub protocol
    Hub,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct Start {
    /// triangle, simple-checkers or american-checkers
    #[arg(value_parser = game)]
    pub game: GameKind,
    /// Start here: T:TT..S.... for Triangle, FEN such as B:W21-32:B1-12, a FEN tag, or a game in PDN
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// The number of squares in Triangle [default: 9]
    #[arg(long, value_name = "N", value_parser = widths())]
    width: Option<u8>,
}

pub fn usage_error(message: impl std::fmt::Display) -> anyhow::Error {
    Cli::command().error(ErrorKind::ArgumentConflict, message).into()
}

/// Refuses `flag` unless the game `allows` it.
pub fn only_for(flag: &str, kind: GameKind, allows: fn(&Profile) -> bool) -> Result<()> {
    if allows(kind.profile()) {
        return Ok(());
    }
    let games: Vec<&GameKind> =
        GameKind::ALL.iter().filter(|other| allows(other.profile())).collect();
    Err(usage_error(format!("{flag} is only for {}", words::grammar::listed(&games))))
}

impl Start {
    pub fn position(&self) -> Result<Position> {
        let width = self.width.map(usize::from);
        if width.is_some() {
            only_for("--width", self.game, |profile| profile.widths.is_some())?;
        }
        let found = match (&self.position, width) {
            (Some(text), _) => pdn::given_position(&normalised(text), self.game),
            (None, Some(width)) => Position::start_at_width(self.game, width)
                .map(|position| (position, Vec::new()))
                .map_err(NoPosition::Bad),
            (None, None) => Ok((Position::start(self.game), Vec::new())),
        };
        let (position, warnings) = found.map_err(|error| {
            anyhow!("bad position for {}: {}", self.game, words::files::no_position(&error))
        })?;
        for problem in &warnings {
            warn(&words::files::problem(problem));
        }
        let squares = position.shape().square_count();
        if let Some(width) = width.filter(|&width| width != squares) {
            return Err(usage_error(format!(
                "--width is {width} but the position has {squares} squares; leave --width out"
            )));
        }
        if let Some(unreachable_reason) =
            position.unreachable_reason().filter(|_| warnings.is_empty())
        {
            warn(&words::kept_as_written(&unreachable_reason));
        }
        Ok(position)
    }
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub start: Start,
    /// Who plays ▲ or Dark: human, human:NAME, a level (1 to 20, beginner, novice, casual, club, expert or
    /// master), random, FILE.py, bot:COMMAND or hub:COMMAND
    #[arg(long, value_name = "WHO", default_value = "human", value_parser = seat)]
    pub first: Seat,
    /// Who plays ■ or Light [default: the menu's level; casual with --plain or --seed]
    #[arg(long, value_name = "WHO", value_parser = seat)]
    pub second: Option<Seat>,
    /// Make the computer's play repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Minutes each, plus seconds a move, as in 5+3
    #[arg(long, value_name = "MIN+SEC", value_parser = clock)]
    pub clock: Option<TimeControl>,
    /// Start American checkers from a random three-move opening
    #[arg(long, conflicts_with = "position")]
    pub random_opening: bool,
    /// Save the game even if it is watched or piped
    #[arg(long)]
    pub save: bool,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Args)]
pub struct MatchArgs {
    #[command(flatten)]
    pub start: Start,
    /// A level, random, FILE.py, bot:COMMAND or hub:COMMAND. One alone plays the computer's levels
    #[arg(value_name = "WHO", required = true, value_parser = typed_seat)]
    pub players: Vec<(String, Seat)>,
    /// Games for each pair of players
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = value_parser!(u32).range(1..))]
    pub games: u32,
    /// Milliseconds a move; a program that takes a second more loses [default: 1000]
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// Games to play at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub jobs: Option<u8>,
    /// Make the openings, and the computer's play, repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pub pdn: Option<PathBuf>,
    /// Write the standings to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// After each game, show what the programs printed, on standard error
    #[arg(long)]
    pub log: bool,
    /// One JSON object a game; the table goes to standard error
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A file, or a folder that is searched for game.py and checkers.py
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Write a row for each file to this one, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// One JSON object for each function of each file; the report goes to standard error
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Best {
    #[command(flatten)]
    pub start: Start,
    /// 1 to 20, beginner, novice, casual, club, expert or master
    #[arg(long, default_value = "master", value_parser = level)]
    pub level: Level,
    /// The most time to take, in milliseconds [default: about a second]
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// Threads for master [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub threads: Option<u8>,
    /// Make the choice repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print the move, its value and the search's size as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct TablesArgs {
    /// Build the tables for this many pieces. Up to 5 are built in, and 6 is the most
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(MOST_PIECES)))]
    pub pieces: Option<u32>,
    /// Threads to build with [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub threads: Option<u8>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// Which game, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub game: u32,
    /// Milliseconds for each position [default: a number of nodes, so that it repeats]
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// One JSON object a move
    #[arg(long)]
    pub json: bool,
}
