//! Tools for working on the engine: benchmarks, matches, training, and making the assets.

mod bench;
mod fit;
mod games;
mod matches;
mod openings;
mod puzzles;
mod tables;
mod train;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::legacy::engine::GameKind;

#[derive(clap::Subcommand)]
pub enum Lab {
    /// Measure speed and memory
    Bench(bench::Bench),
    /// Play two players against each other
    Match(matches::Match),
    /// Learn an evaluation from self-play
    Train(train::Training),
    /// Solve the endings of up to four pieces
    Tables { out: PathBuf },
    /// Find the playable three-move openings
    Openings { out: PathBuf },
    /// Mine puzzles from self-play
    Puzzles { out: PathBuf },
    /// Fit the curve from scores to winning chances
    FitChances {
        game: GameKind,
        #[arg(long, default_value_t = 400)]
        games: u64,
    },
    /// Fit Triangle's evaluation to the exact solutions
    FitTriangle,
}

impl Lab {
    pub fn run(self) -> Result<()> {
        match self {
            Lab::Bench(bench) => bench.run(),
            Lab::Match(contest) => contest.run(),
            Lab::Train(training) => training.run(),
            Lab::Tables { out } => Ok(fs::write(out, tables::generate())?),
            Lab::Openings { out } => Ok(fs::write(out, openings::generate())?),
            Lab::Puzzles { out } => Ok(fs::write(out, puzzles::generate()?)?),
            Lab::FitChances { game, games } => fit::chances(game, games),
            Lab::FitTriangle => fit::triangle(),
        }
    }
}
