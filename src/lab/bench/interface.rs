//! Benchmarks of the real program in a pseudo-terminal.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::measure::{PtyProgram, Shows, median, median_of, memory_megabytes, processor_time};
use crate::engine::{Game, GameKind, Position, Seat, pdn};
use crate::play::Session;

const RUNS: usize = 51;
const USUAL: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (200, 56);
const IDLE_TIME: Duration = Duration::from_secs(3);

/// The median time to the first frame, for each program in its home. They take turns, so that all
/// meet the same load.
fn first_frames(starts: &[(&str, &Path, Shows)]) -> Result<Vec<Duration>> {
    let mut times = vec![Vec::new(); starts.len()];
    for _ in 0..RUNS {
        for (&(program, home, shows), times) in starts.iter().zip(&mut times) {
            let running = PtyProgram::start_in(shows, &[program], USUAL, home)?;
            times.push(running.frame()? - running.started);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

fn fill_with_games(program: &str, home: &Path) -> Result<()> {
    let session = Session::new(Game::new(Position::start(GameKind::American)), [Seat::HUMAN; 2]);
    let text = pdn::write(&session.record(Instant::now()));
    let games = home.join("overleap").join("games");
    std::fs::create_dir_all(&games)?;
    for number in 0..10_000 {
        std::fs::write(games.join(format!("{number}.pdn")), &text)?;
    }
    // Copied in, the games have no bookmark until the program has seen them once.
    let _unseen = PtyProgram::start(&[program], USUAL, home)?;
    thread::sleep(Duration::from_secs(1));
    Ok(())
}

fn starts(program: &str, peers: &[String], home: &Path) -> Result<()> {
    let full_home = tempfile::tempdir()?;
    fill_with_games(program, full_home.path())?;
    let mut starts = vec![
        (program, home, Shows::Blocks),
        (program, home, Shows::Images),
        (program, full_home.path(), Shows::Blocks),
    ];
    starts.extend(peers.iter().map(|peer| (peer.as_str(), home, Shows::Blocks)));
    let times = first_frames(&starts)?;
    let (own, asking, with_games) = (times[0], times[1], times[2]);
    println!("first frame: {own:.1?}");
    println!("first frame when it asks about images: {:.2} of that", asking.div_duration_f64(own));
    println!(
        "first frame with 10,000 saved games: {with_games:.1?}, {:.2} of that",
        with_games.div_duration_f64(own)
    );
    for (peer, &time) in peers.iter().zip(&times[3..]) {
        println!(
            "first frame of {peer}: {time:.1?}; ours takes {:.2} of that",
            own.div_duration_f64(time)
        );
    }
    Ok(())
}

fn settled(
    program: &str,
    arguments: &str,
    shows: Shows,
    size: (u16, u16),
) -> Result<(PtyProgram, TempDir)> {
    let home = tempfile::tempdir()?;
    let command: Vec<&str> = [program].into_iter().chain(arguments.split_whitespace()).collect();
    let mut running = PtyProgram::start_in(shows, &command, size, home.path())?;
    running.settle()?;
    Ok((running, home))
}

/// The frames between the first and the last, which also change the words beside the board.
fn motion(program: &str, shows: Shows) -> Result<()> {
    let cases = [
        ("a jump in checkers", "american --position B:W14,29,30:B9", "\r"),
        ("a jump in Triangle", "triangle --position T:TTT.TS..S", "\r"),
    ];
    for (size, (name, game, key)) in
        [USUAL, LARGE].into_iter().flat_map(|size| cases.map(|case| (size, case)))
    {
        let (mut running, _home) =
            settled(program, &format!("play {game} --second human"), shows, size)?;
        running.send(key)?;
        let written = running.written(Duration::from_millis(300));
        let frames: Vec<usize> = written.split_inclusive("\x1b[?25l").map(str::len).collect();
        ensure!(frames.len() > 10, "{name} was not played");
        let moving = &frames[1..frames.len() - 2];
        println!(
            "bytes a frame at {}x{}, for {name}: {} on average, and {} at most",
            size.0,
            size.1,
            moving.iter().sum::<usize>() / moving.len(),
            moving.iter().max().unwrap_or(&0)
        );
    }
    Ok(())
}

fn keys(program: &str, shows: Shows) -> Result<()> {
    // Flipping redraws every piece, and turning the menu moves its highlight.
    let cases = [
        ("a flip of checkers", "play american", "f"),
        ("a flip of checkers while master thinks", "play american --first master --clock 600", "f"),
        ("a flip of Triangle", "play triangle --position T:TTT.TS..S", "f"),
        ("an arrow at the menu", "", "\x1b[C"),
    ];
    for (name, arguments, key) in cases {
        let (mut running, _home) = settled(program, arguments, shows, LARGE)?;
        println!(
            "key to frame at 200x56, for {name}: {:.1?}",
            median_of(RUNS, || running.press(key))?
        );
    }
    Ok(())
}

fn idling(program: &str, shows: Shows) -> Result<()> {
    let cases = [
        ("the menu", "", ""),
        ("a game, once the computer has replied", "", "\r\r"),
        ("analysis that has settled", "play american", "a"),
    ];
    for (name, arguments, keys) in cases {
        let (mut running, _home) = settled(program, arguments, shows, USUAL)?;
        for key in keys.chars() {
            running.press(&key.to_string())?;
        }
        thread::sleep(IDLE_TIME);
        let before = processor_time(&running.id());
        thread::sleep(IDLE_TIME);
        let used = processor_time(&running.id())
            .zip(before)
            .map(|(after, before)| after.saturating_sub(before));
        let used = used.map_or("unknown".to_owned(), |used| format!("{used:.1?}"));
        let memory = memory_megabytes(&running.id(), "VmRSS");
        println!("idle for {IDLE_TIME:?} in {name}: processor time {used}, resident {memory}");
    }
    Ok(())
}

/// Each peer is a full-screen program, whose first frame is timed beside ours.
pub fn run(program: &str, peers: &[String]) -> Result<()> {
    let home = tempfile::tempdir()?;
    starts(program, peers, home.path())?;
    for shows in [Shows::Blocks, Shows::Images] {
        println!("{shows:?}:");
        keys(program, shows)?;
        motion(program, shows)?;
        idling(program, shows)?;
    }
    Ok(())
}
