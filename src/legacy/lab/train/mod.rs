//! Learns an evaluation from self-play: play with the current weights, fit them, and repeat.

mod model;
mod selfplay;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use model::{Model, Sample};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::legacy::engine::GameKind;
use crate::legacy::engine::ai::eval::classic::Classic;
use crate::legacy::engine::ai::eval::net::{Learned, Net};

/// Each round fits the latest share of all positions so far, since older labels are poorer.
const KEPT_SHARE: f64 = 0.75;
const LEARNING_RATE: f32 = 0.003;

#[derive(clap::Args)]
pub struct Training {
    game: GameKind,
    /// Where to write the weights after each round
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 50)]
    rounds: usize,
    /// Positions played in each round
    #[arg(long, default_value_t = 500_000)]
    positions: usize,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 600)]
    nodes: u64,
    /// Keep the positions in this file, and go on from it and from the weights if both exist
    #[arg(long)]
    store: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Training {
    pub fn run(&self) -> Result<()> {
        match self.game {
            GameKind::American => self.train::<true>(),
            GameKind::Simple => self.train::<false>(),
            GameKind::Triangle => bail!("Triangle has no network; see `lab fit-triangle`"),
        }
    }

    fn train<const AMERICAN: bool>(&self) -> Result<()> {
        let started = Instant::now();
        let mut model = Model::random(&mut Pcg64Mcg::seed_from_u64(self.seed));
        let mut samples: Vec<Sample> = Vec::new();
        if let (Some(Ok(stored)), Ok(weights)) =
            (self.store.as_ref().map(fs::read), fs::read(&self.out))
        {
            samples = bytemuck::pod_collect_to_vec(&stored);
            model.load(&weights);
        }
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed + samples.len() as u64);
        for round in 1..=self.rounds {
            let fresh = if samples.is_empty() {
                selfplay::generate::<AMERICAN>(Classic, self.positions, self.nodes, rng)
            } else {
                let net = Net::from_bytes(&model.export())
                    .context("the model does not fit the network")?;
                selfplay::generate::<AMERICAN>(Learned::new(&net), self.positions, self.nodes, rng)
            };
            samples.extend(fresh);
            let played = started.elapsed().as_secs();
            let recent = &samples[(samples.len() as f64 * (1.0 - KEPT_SHARE)) as usize..];
            // The last round takes its time, since its weights are the ones kept.
            let draws = if round == self.rounds { 12 * recent.len() } else { 12 * self.positions };
            let error = model.fit(recent, draws, LEARNING_RATE, rng);
            fs::write(&self.out, model.export())
                .with_context(|| format!("cannot write {}", self.out.display()))?;
            if let Some(store) = &self.store {
                fs::write(store, bytemuck::cast_slice(&samples))?;
            }
            let (positions, fitted) = (samples.len(), started.elapsed().as_secs());
            eprintln!(
                "round {round}: {positions} positions at {played} s, squared error {error:.5} at {fitted} s"
            );
        }
        Ok(())
    }
}
