//! Tools for working on the engine: benchmarks, matches, training, and making the assets.

mod bench;
mod eval_data;
mod fit;
mod matches;
mod pictures;
mod puzzles;
mod tablebase;
mod train;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::cli::args;
use crate::engine::GameKind;

/// Benchmarks, matches, training, and making the assets
#[derive(Parser)]
#[command(bin_name = "overleap lab")]
enum Lab {
    /// Measure speed and memory
    Bench(bench::Bench),
    /// Play two players against each other
    Match(matches::Match),
    /// Label positions by quick games
    SelfPlay(train::SelfPlay),
    /// Fit a network to labelled positions
    Learn(train::Learning),
    /// Build the DTM tablebase, of up to four pieces
    Dtm { out: PathBuf },
    /// Build the WDL tablebase of five pieces
    Wdl { out: PathBuf },
    /// Mine puzzles from self-play, keeping those in the file that still qualify
    Puzzles { out: PathBuf },
    /// Play the game, and take the README's film and stills of it
    Pictures { folder: PathBuf },
    /// Fit the curve from scores to winning chances
    FitChances {
        #[arg(value_parser = args::game)]
        game: GameKind,
        #[arg(long, default_value_t = 400)]
        games: u64,
    },
    /// Fit Triangle's evaluation to the exact solutions
    FitTriangle,
}

pub fn is_asked_for() -> bool {
    std::env::args_os().nth(1).is_some_and(|first| first == "lab")
}

pub fn run() -> Result<()> {
    match Lab::try_parse_from(std::env::args_os().skip(1))? {
        Lab::Bench(bench) => bench.run(),
        Lab::Match(contest) => contest.run(),
        Lab::SelfPlay(self_play) => self_play.run(),
        Lab::Learn(learning) => learning.run(),
        Lab::Dtm { out } => Ok(fs::write(out, tablebase::generate_dtm())?),
        Lab::Wdl { out } => Ok(fs::write(out, tablebase::generate_wdl()?)?),
        Lab::Puzzles { out } => {
            let known = fs::read_to_string(&out).unwrap_or_default();
            Ok(fs::write(out, puzzles::generate(&known)?)?)
        }
        Lab::Pictures { folder } => pictures::make(&folder),
        Lab::FitChances { game, games } => fit::chances(game, games),
        Lab::FitTriangle => fit::triangle(),
    }
}
