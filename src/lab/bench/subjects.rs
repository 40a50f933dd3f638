//! `overleap lab bench`.

use std::path::PathBuf;

use anyhow::Result;

use super::{engine, files, interface, keys, referee};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Search,
    Threads,
    Perft,
    Solver,
    Timing,
    Pdn,
    Length,
    Interface,
    Keys,
    Referee,
}

#[derive(clap::Args)]
pub struct Bench {
    #[arg(default_value = "search")]
    subject: Subject,
    /// Another program to measure in the same run: for search, another build with the lab feature
    #[arg(long)]
    peer: Vec<String>,
    /// For keys: PDN files whose moves are to be chosen
    #[arg(long, num_args = 1..)]
    games: Vec<PathBuf>,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let program = std::env::current_exe()?.display().to_string();
        match self.subject {
            Subject::Search if self.peer.is_empty() => engine::search(),
            Subject::Search => engine::search_beside(&program, &self.peer),
            Subject::Threads => engine::threads(),
            Subject::Perft => engine::perft(&self.peer),
            Subject::Solver => engine::solver(),
            Subject::Timing => engine::timing(),
            Subject::Pdn => files::check(&program),
            Subject::Length => files::length(&program),
            Subject::Keys => keys::run(&self.games),
            Subject::Referee => referee::run(),
            Subject::Interface => interface::run(&program, &self.peer),
        }
    }
}
