//! Benchmarks of the search and the Triangle solver.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::measure::{median, memory_megabytes, timed};
use crate::engine::ai::{Budget, Choice, Engine, Level, Seed, Style, choose_move};
use crate::engine::sets::triangle::Solutions;
use crate::engine::{Game, GameKind, Position};
use crate::lab::matches::Arena;

/// One a line: the game, the position and the depth, with tabs between.
const POSITIONS: &str = include_str!("../../../assets/bench.tsv");

fn master(game: &Game, budget: Budget, engine: &Engine) -> Choice {
    let style =
        Style { varies_opening: false, ..Style::of(Level::MASTER, game.kind(), Seed::Free(0)) };
    choose_move(game, &style, budget, engine, &AtomicBool::new(false))
}

fn read_position(line: &str) -> Option<(Position, i32)> {
    let [kind, text, depth] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
    Some((Position::parse(kind.parse().ok()?, text).ok()?, depth.parse().ok()?))
}

/// Searches fixed positions to fixed depths, with a TT small enough that page faults don't hide the
/// speed. Any change to the search or the weights changes the node count.
pub fn search() -> Result<()> {
    const KILOBYTES: usize = 2048;
    let engine = Engine::default();
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for line in POSITIONS.lines() {
        let (position, depth) = read_position(line).context("the bench's positions are damaged")?;
        let game = Game::new(position);
        let budget = Budget::FirstOf { time: None, depth: Some(depth), nodes: None };
        let (choice, taken) = timed(|| master(&game, budget, &engine.with_empty_tt(KILOBYTES)));
        println!("{} {position}: {:?}, {} nodes", game.kind(), choice.value, choice.nodes);
        nodes += choice.nodes;
        time += taken;
    }
    println!(
        "checksum {nodes}; {:.1} million nodes a second",
        nodes as f64 / time.as_secs_f64() / 1e6
    );
    Ok(())
}

/// Runs the search bench of each build in turn, so that the machine's load falls on all alike.
pub fn search_beside(program: &str, peers: &[String]) -> Result<()> {
    const RUNS: usize = 31;
    let run = |build: &str| -> Result<(String, Duration)> {
        let (output, time) = timed(|| Command::new(build).args(["lab", "bench"]).output());
        let text = String::from_utf8(output?.stdout)?;
        let checksum = text.lines().last().and_then(|line| line.split(';').next());
        Ok((checksum.with_context(|| format!("{build} has no bench"))?.to_owned(), time))
    };
    for peer in peers {
        let mut own_times = Vec::new();
        let mut peer_times = Vec::new();
        for _ in 0..RUNS {
            let (own_checksum, own_time) = run(program)?;
            let (peer_checksum, peer_time) = run(peer)?;
            ensure!(
                own_checksum == peer_checksum,
                "ours has {own_checksum}, and {peer} {peer_checksum}"
            );
            own_times.push(own_time);
            peer_times.push(peer_time);
        }
        let speed = median(peer_times).div_duration_f64(median(own_times));
        println!("the same nodes, at {speed:.3} of the speed of {peer} (medians of {RUNS})");
    }
    Ok(())
}

pub fn solver() -> Result<()> {
    for width in [15, 20] {
        let solutions = Solutions::default();
        let (_, time) = timed(|| solutions.solve(width, &|| false));
        println!("width {width}: {time:.2?}, peak {}", memory_megabytes("self", "VmHWM"));
    }
    Ok(())
}

/// How far `master` overruns its time.
pub fn timing() -> Result<()> {
    const TIME: Duration = Duration::from_millis(50);
    const PLIES: usize = 60;
    let arena = Arena::new();
    let mut game = Game::new(Position::start(GameKind::American));
    let mut seed = 0;
    while game.ply() < PLIES {
        game = arena.self_play(*game.start(), "club", 4, seed)?;
        seed += 1;
    }
    let mut longest = Duration::ZERO;
    for ply in 0..PLIES {
        game.go_to(ply);
        longest = longest.max(timed(|| master(&game, Budget::Time(TIME), arena.engine())).1);
    }
    println!(
        "longest of {PLIES} moves at {TIME:?}: {longest:.1?}; peak {}",
        memory_megabytes("self", "VmHWM")
    );
    Ok(())
}
