//! `overleap lab train`: self-play and learning by turns, from nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::model::Model;
use super::samples::{Sample, merge_repeats};
use super::selfplay;
use crate::cli::args;
use crate::engine::GameKind;
use crate::engine::sets::RuleSet;
use crate::engine::sets::american::AmericanRules;
use crate::engine::sets::checkers::nnue::Nnue;
use crate::engine::sets::checkers::{Checkers, Variant};
use crate::engine::sets::simple::SimpleRules;
use crate::lab::networks;

/// Each round fits the latest share of all positions so far, since older labels are poorer.
const KEPT_SHARE: f64 = 0.75;
const LEARNING_RATE: f32 = 0.003;
const DRAWS_A_POSITION: usize = 12;

#[derive(clap::Args)]
pub struct Training {
    #[arg(value_parser = args::game)]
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
            GameKind::American => {
                self.train::<AmericanRules>(|eval_data, net| eval_data.net = net.into())
            }
            GameKind::Simple => {
                self.train::<SimpleRules>(|eval_data, net| eval_data.net = net.into())
            }
            GameKind::Triangle => bail!("Triangle has no network; see `lab fit-triangle`"),
        }
    }

    fn train<V: Variant>(&self, install: fn(&mut V::EvalData, Box<Nnue>)) -> Result<()> {
        let started = Instant::now();
        let mut model = Model::random(&mut Pcg64Mcg::seed_from_u64(self.seed));
        let mut samples: Vec<Sample> = Vec::new();
        if let Some(Ok(stored)) = self.store.as_ref().map(fs::read)
            && self.out.exists()
        {
            samples = bytemuck::pod_collect_to_vec(&stored);
            model.load(&*networks::read(&self.out)?);
        }
        let rng = &mut Pcg64Mcg::seed_from_u64(self.seed + samples.len() as u64);
        let mut eval_data = V::EvalData::default();
        for round in 1..=self.rounds {
            install(
                &mut eval_data,
                Nnue::from_bytes(&model.export()).context("the model does not fit the network")?,
            );
            let work = selfplay::Work { positions: self.positions, nodes: self.nodes };
            samples.extend(if samples.is_empty() {
                selfplay::generate(Checkers::<V>::handcrafted_eval(), &eval_data, work, rng)
            } else {
                selfplay::generate(Checkers::<V>::nnue_eval(&eval_data), &eval_data, work, rng)
            });
            let played = started.elapsed().as_secs();

            let recent = &samples[(samples.len() as f64 * (1.0 - KEPT_SHARE)) as usize..];
            // The last round takes its time, since its weights are the ones kept.
            let to_learn = if round == self.rounds { recent.len() } else { self.positions };
            model.fit(
                &merge_repeats(recent.to_vec()),
                DRAWS_A_POSITION * to_learn,
                LEARNING_RATE,
                rng,
            );
            let error = model.squared_error(&recent[recent.len().saturating_sub(self.positions)..]);
            fs::write(&self.out, model.export())
                .with_context(|| format!("cannot write {}", self.out.display()))?;
            if let Some(store) = &self.store {
                fs::write(store, bytemuck::cast_slice(&samples))?;
            }
            let positions = samples.len();
            let fitted = started.elapsed().as_secs();
            eprintln!(
                "round {round}: {positions} positions at {played} s, squared error {error:.5} at {fitted} s"
            );
        }
        Ok(())
    }
}
