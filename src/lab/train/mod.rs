//! NNUE training: `overleap lab self-play` labels positions, and `overleap lab learn` fits to them.

mod model;
mod pass;
mod samples;
mod selfplay;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::eval_data::{EvalConfig, read_network};
use crate::cli::args;
use crate::engine::GameKind;
use crate::engine::sets::RuleSet;
use crate::engine::sets::american::AmericanRules;
use crate::engine::sets::checkers::{Checkers, Variant};
use crate::engine::sets::simple::SimpleRules;
use model::Model;
use samples::Sample;
use selfplay::SelfPlayBatch;

/// The file is written to after each so many positions, so an interruption loses little.
const POSITIONS_PER_WRITE: usize = 100_000;
/// The last positions of the last file are a validation set of this size.
const HELD_OUT: usize = 200_000;

#[derive(clap::Args)]
pub struct SelfPlay {
    #[arg(value_parser = args::game)]
    game: GameKind,
    /// The labelled positions are added to this file
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 5_000_000)]
    positions: usize,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 300)]
    nodes: u64,
    /// Play with these weights [default: the embedded ones]
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Play by the handcrafted evaluation, to start from nothing
    #[arg(long, conflicts_with = "weights")]
    classic: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl SelfPlay {
    pub fn run(&self) -> Result<()> {
        let eval_data =
            EvalConfig { weights: self.weights.clone(), ..EvalConfig::FULLEST }.eval_data()?;
        match self.game {
            GameKind::American => self.play::<AmericanRules>(&eval_data.american),
            GameKind::Simple => self.play::<SimpleRules>(&eval_data.simple),
            GameKind::Triangle => bail!("Triangle has no network; see `lab fit-triangle`"),
        }
    }

    fn play<V: Variant>(&self, eval_data: &V::EvalData) -> Result<()> {
        let file = File::options().create(true).append(true).open(&self.out);
        let mut file = file.with_context(|| cannot_write(&self.out))?;
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed);
        let mut left = self.positions;
        while left > 0 {
            let work =
                SelfPlayBatch { positions: left.min(POSITIONS_PER_WRITE), nodes: self.nodes };
            let samples = if self.classic {
                selfplay::generate(Checkers::<V>::handcrafted_eval(), eval_data, work, rng)
            } else {
                selfplay::generate(Checkers::<V>::nnue_eval(eval_data), eval_data, work, rng)
            };
            file.write_all(bytemuck::cast_slice(&samples))
                .with_context(|| cannot_write(&self.out))?;
            left = left.saturating_sub(samples.len());
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Learning {
    /// Files of labelled positions
    #[arg(required = true)]
    samples: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long)]
    out: PathBuf,
    /// Go on from these weights [default: random ones]
    #[arg(long)]
    from: Option<PathBuf>,
    /// Millions of positions to draw
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..))]
    millions: u16,
    /// The peak learning rate, which falls to nothing
    #[arg(long, default_value_t = 0.006)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Learning {
    pub fn run(&self) -> Result<()> {
        let started = Instant::now();
        let mut samples: Vec<Sample> = Vec::new();
        for path in &self.samples {
            samples.extend(samples::read(path)?);
        }
        ensure!(samples.len() > 2 * HELD_OUT, "{} positions are too few", samples.len());
        let (samples, held_out) = samples::hold_out(samples, HELD_OUT);
        ensure!(!samples.is_empty(), "the files only repeat their last positions");
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed);
        let mut model = Model::random(rng);
        if let Some(path) = &self.from {
            model.load(&*read_network(path)?);
            println!("squared error at first: {:.5}", model.squared_error(&held_out));
        }
        model.fit(&samples, usize::from(self.millions) * 1_000_000, self.rate, rng);
        fs::write(&self.out, model.export()).with_context(|| cannot_write(&self.out))?;
        let some_learned: Vec<Sample> =
            samples.iter().step_by(samples.len().div_ceil(HELD_OUT)).copied().collect();
        println!(
            "{} positions in {:.0?}; squared error {:.5}, and {:.5} on those held out",
            samples.len(),
            started.elapsed(),
            model.squared_error(&some_learned),
            model.squared_error(&held_out)
        );
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
