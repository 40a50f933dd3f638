//! `overleap lab bench`. Speed and memory are shown here, never asserted in tests.

mod coach;
mod collection;
mod engine;
mod files;
mod growth;
mod habits;
mod interface;
mod levels;
mod material;
pub mod measure;
mod truth;

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::args;
use crate::engine::GameKind;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Search,
    Solver,
    Timing,
    Pdn,
    Collection,
    Length,
    Growth,
    Interface,
    Levels,
    Habits,
    Fairness,
    Reasons,
    Gifts,
    Claims,
    Coach,
}

#[derive(clap::Args)]
pub struct Bench {
    #[arg(default_value = "search")]
    subject: Subject,
    /// Another program to measure in the same run, for search, interface, growth and coach. For search, it
    /// must be a build with the lab feature
    #[arg(long)]
    peer: Vec<String>,
    /// For fairness: PDN files of recorded games
    #[arg(long, num_args = 1..)]
    games: Vec<PathBuf>,
    /// For habits: the players to meet, as for `lab match` [default: levels 1 to 12]
    #[arg(long, num_args = 1..)]
    against: Vec<String>,
    /// For habits, reasons, gifts, claims and coach: the games to measure
    #[arg(long, num_args = 1.., value_parser = args::game, default_values_t = GameKind::ALL.to_vec())]
    only: Vec<GameKind>,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let program = std::env::current_exe()?.display().to_string();
        match self.subject {
            Subject::Search if self.peer.is_empty() => engine::search(),
            Subject::Search => engine::search_beside(&program, &self.peer),
            Subject::Solver => engine::solver(),
            Subject::Timing => engine::timing(),
            Subject::Pdn => files::check(&program),
            Subject::Collection => collection::run(&program),
            Subject::Length => files::length(&program),
            Subject::Growth => growth::run(&program, &self.peer),
            Subject::Levels => levels::run(),
            Subject::Habits => habits::run(&self.only, &self.against),
            Subject::Fairness => coach::fairness(&self.games),
            Subject::Reasons => coach::reasons(&self.only),
            Subject::Gifts => truth::gifts(&self.only),
            Subject::Claims => truth::claims(&self.only),
            Subject::Coach => coach::speed(&program, &self.peer, &self.only),
            Subject::Interface => interface::run(&program, &self.peer),
        }
    }
}
