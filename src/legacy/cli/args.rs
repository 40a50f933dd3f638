//! The command line. Scripts rely on these names, so they are only ever added to.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use crate::legacy::engine::ai::Level;
use crate::legacy::engine::triangle::{DEFAULT_WIDTH, MAX_WIDTH};
use crate::legacy::engine::{GameKind, Position, Seat, TimeControl};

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
    Play(Play),
    /// Continue the latest unfinished game
    Resume(Display),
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
    Review(Review),
    /// Play American checkers over the Hub protocol
    Hub,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
    /// Benchmarks, matches, training, and making the assets
    #[cfg(feature = "lab")]
    #[command(subcommand)]
    Lab(crate::legacy::lab::Lab),
}

#[derive(Args)]
pub struct Start {
    /// triangle, simple-checkers or american-checkers
    pub game: GameKind,
    /// Start here: T:TT..S.... for Triangle, or FEN such as B:W21-32:B1-12
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// The number of squares in Triangle [default: 9]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_WIDTH as i64))]
    width: Option<u8>,
}

pub fn usage_error(message: impl std::fmt::Display) -> anyhow::Error {
    Cli::command().error(ErrorKind::ArgumentConflict, message).into()
}

impl Start {
    pub fn of(game: GameKind) -> Start {
        Start { game, position: None, width: None }
    }

    pub fn position(&self) -> Result<Position> {
        if self.width.is_some() && self.game != GameKind::Triangle {
            return Err(usage_error("--width is only for triangle; checkers is always 8 by 8"));
        }
        let Some(text) = &self.position else {
            return Ok(Position::start_at_width(
                self.game,
                self.width.map_or(DEFAULT_WIDTH, usize::from),
            )?);
        };
        let position = Position::parse(self.game, text)
            .with_context(|| format!("bad position for {}", self.game))?;
        let squares = position.shape().squares();
        if let Some(width) = self.width.filter(|&width| width != squares) {
            return Err(usage_error(format!(
                "--width is {width} but the position has {squares} squares; leave --width out"
            )));
        }
        if let Some(oddity) = position.oddity() {
            super::complain("warning", &format!("{oddity}; he is kept as written"));
        }
        Ok(position)
    }
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub start: Start,
    /// Who plays ▲ or Dark: human, beginner, novice, casual, club, expert or master
    #[arg(long, value_name = "WHO", default_value = "human")]
    pub first: Seat,
    /// Who plays ■ or Light
    #[arg(long, value_name = "WHO", default_value = "casual")]
    pub second: Seat,
    /// Make the computer's play repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Minutes each, plus seconds a move, as in 5+3
    #[arg(long, value_name = "MIN+SEC")]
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
pub struct Best {
    #[command(flatten)]
    pub start: Start,
    /// beginner, novice, casual, club, expert or master
    #[arg(long, default_value = "master")]
    pub level: Level,
    /// The most time to take, in milliseconds [default: about a second]
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// Threads for master [default: one a core, at most four]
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
pub struct Review {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// Which game, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub game: u32,
    /// Milliseconds for each position [default: 120]
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// One JSON object a move
    #[arg(long)]
    pub json: bool,
}
