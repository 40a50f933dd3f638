//! The commands that answer a question about one position.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

use super::args::{Best, Start};
use crate::legacy::engine::Game;
use crate::legacy::engine::ai::{Memory, Request, Value, choose_move};
use crate::legacy::play::{fresh_seed, words};

pub fn moves(start: &Start) -> Result<()> {
    let moves = Game::new(start.position()?).legal_moves();
    Ok(moves.iter().try_for_each(|legal| writeln!(io::stdout(), "{legal}"))?)
}

pub fn perft(start: &Start, depth: u8) -> Result<()> {
    let (position, started) = (start.position()?, Instant::now());
    let count = position.perft(depth.into());
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{count}")?;
    Ok(writeln!(
        io::stderr(),
        "{seconds:.3} s, {:.1} million a second",
        count as f64 / seconds.max(1e-9) / 1e6
    )?)
}

#[derive(Serialize)]
struct Answer {
    r#move: Option<String>,
    outcome: Option<&'static str>,
    plies: Option<u16>,
    score: Option<i32>,
    depth: i32,
    nodes: u64,
}

pub fn best(args: &Best) -> Result<()> {
    let game = Game::new(args.start.position()?);
    let request = Request {
        time: args.time.map(|time| Duration::from_millis(time.into())),
        threads: args.threads.map(usize::from),
        repeatable: args.seed.is_some(),
        ..Request::new(game.kind(), args.level, args.seed.unwrap_or_else(fresh_seed))
    };
    // Touching fresh pages is slow, so a short search is better off with a small table.
    let memory = args
        .time
        .filter(|&time| time < 1000)
        .map_or_else(Memory::default, |time| Memory::with_kilobytes(32 * time as usize));
    let choice = choose_move(&game, &request, &memory, &AtomicBool::new(false));
    if args.json {
        let (outcome, score) = match choice.value {
            Value::Win(_) => (Some("win"), None),
            Value::Draw => (Some("draw"), None),
            Value::Loss(_) => (Some("loss"), None),
            Value::Estimate(score) => (None, Some(score)),
        };
        let r#move = choice.chosen.map(|chosen| chosen.to_string());
        let answer = Answer {
            r#move,
            outcome,
            plies: choice.value.plies(),
            score,
            depth: choice.depth,
            nodes: choice.nodes,
        };
        return super::print_json(&mut io::stdout(), &answer);
    }
    Ok(match choice.chosen {
        Some(chosen) => writeln!(io::stdout(), "{chosen}"),
        None => writeln!(io::stdout(), "no move. {}", words::ending(&game).unwrap_or_default()),
    }?)
}
