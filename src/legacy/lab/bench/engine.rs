//! Benchmarks of the search, the move generator, the solver and the review.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{memory_megabytes, timed};
use crate::legacy::engine::ai::solver::Solution;
use crate::legacy::engine::ai::{Level, Memory, Request, choose_move};
use crate::legacy::engine::coach::review::{TIME_A_POSITION, review};
use crate::legacy::engine::coach::{Analyst, Effort};
use crate::legacy::engine::{Game, GameKind, Position, openings};
use crate::legacy::lab::games::self_play;

/// One a line: the game, the position and the depth, with tabs between.
const POSITIONS: &str = include_str!("../../../../assets/bench.tsv");

fn master(kind: GameKind) -> Request {
    Request { varies_opening: false, ..Request::new(kind, Level::Master, 0) }
}

/// Fixed positions to fixed depths, with a table small enough that page faults don't hide the speed.
/// Any change to the search or the weights changes the node count.
pub fn search() -> Result<()> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let (kind, text, depth) = (fields[0].parse()?, fields[1], fields[2].parse()?);
        let (game, request) = (
            Game::new(Position::parse(kind, text)?),
            Request { depth: Some(depth), ..master(kind) },
        );
        let (choice, taken) = timed(|| {
            choose_move(&game, &request, &Memory::with_kilobytes(2048), &AtomicBool::new(false))
        });
        println!("{kind} {text}: {:?}, {} nodes", choice.value, choice.nodes);
        (nodes, time) = (nodes + choice.nodes, time + taken);
    }
    println!(
        "checksum {nodes}; {:.1} million nodes a second",
        nodes as f64 / time.as_secs_f64() / 1e6
    );
    Ok(())
}

/// The time to reach one depth from each of some openings, on one thread and on two.
pub fn threads() -> Result<()> {
    const DEPTH: i32 = 30;
    let (mut times, stop) = ([Duration::ZERO; 2], &AtomicBool::new(false));
    for game in openings::playable().iter().step_by(8) {
        for (time, threads) in times.iter_mut().zip(1..) {
            let request = Request {
                depth: Some(DEPTH),
                threads: Some(threads),
                ..master(GameKind::American)
            };
            *time += timed(|| choose_move(game, &request, &Memory::default(), stop)).1;
        }
    }
    let [one, two] = times;
    println!(
        "depth {DEPTH}: {one:.1?} on one thread, {two:.1?} on two, {:.2} times as fast",
        one.div_duration_f64(two)
    );
    Ok(())
}

/// Each peer is a command that takes a depth and prints the count from the start.
pub fn perft(peers: &[String]) -> Result<()> {
    const DEPTH: u32 = 11;
    const RUNS: usize = 3;
    let best_of = |run: &dyn Fn() -> Result<u64>| {
        (0..RUNS).map(|_| timed(run)).min_by_key(|&(_, time)| time).expect("there is a run")
    };
    let (count, own) = best_of(&|| Ok(Position::start(GameKind::American).perft(DEPTH)));
    let count = count?;
    println!("overleap: {:.0} million a second", count as f64 / own.as_secs_f64() / 1e6);
    for peer in peers {
        let (found, time) = best_of(&|| {
            Ok(String::from_utf8(Command::new(peer).arg(DEPTH.to_string()).output()?.stdout)?
                .trim()
                .parse()?)
        });
        ensure!(found? == count, "{peer} gives another count");
        println!(
            "{peer}: {:.0} million a second; overleap is {:.1} times as fast",
            count as f64 / time.as_secs_f64() / 1e6,
            time.div_duration_f64(own)
        );
    }
    Ok(())
}

pub fn solver() -> Result<()> {
    for width in [15, 20] {
        let (_, time) = timed(|| Solution::solve(width));
        println!("width {width}: {time:.2?}, peak {}", memory_megabytes("self", "VmHWM"));
    }
    Ok(())
}

/// How far `master` overruns its time, and how long a review takes.
pub fn timing() -> Result<()> {
    const TIME: Duration = Duration::from_millis(50);
    let start = Position::start(GameKind::American);
    let game = (0..)
        .map(|seed| self_play(start, "club", 4, seed))
        .find(|game| game.as_ref().is_ok_and(|game| game.ply() >= 60));
    let (game, memory, stop) = (
        game.expect("the search never ends otherwise")?.until(60),
        &Memory::default(),
        &AtomicBool::new(false),
    );
    let request = Request { time: Some(TIME), ..master(GameKind::American) };
    let longest = (0..game.ply())
        .map(|ply| timed(|| choose_move(&game.until(ply), &request, memory, stop)).1)
        .max();
    println!(
        "longest of 60 moves at {TIME:?}: {:.1?}; peak {}",
        longest.unwrap_or_default(),
        memory_megabytes("self", "VmHWM")
    );
    let (_, time) = timed(|| {
        review(
            &game,
            &Analyst { effort: Effort::Time(TIME_A_POSITION), memory, stop },
            &mut |_, _| {},
        )
    });
    println!("review of 60 plies: {time:.1?}");
    Ok(())
}
