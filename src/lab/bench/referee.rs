//! What refereeing costs for each move of an outside program.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::measure::{median, timed};
use crate::engine::ai::USUAL_TIME;
use crate::engine::{Game, GameKind, Position, Program};
use crate::play::matches::{Entrant, Match, Openings, Pairing};

const GAMES: usize = 200;
const RUNS: usize = 5;
/// It answers with the first legal move, and so takes almost no time of its own.
const BOT: &str = r#"stdbuf -oL cut -d '"' -f 12"#;

/// The whole match is timed, so the figure includes the programs' own time and their starting.
pub fn run() -> Result<()> {
    for &kind in GameKind::ALL {
        let entrant = (BOT.to_owned(), Entrant::Outside(Program::Bot(BOT.to_owned())));
        let contest = Match::new(Position::start(kind), vec![entrant; 2], USUAL_TIME);
        let openings = Openings::from(Game::new(Position::start(kind)), 1);
        let mut times = Vec::new();
        let mut moves = 0;
        for _ in 0..RUNS {
            moves = 0;
            let (outcome, time): (Result<()>, Duration) = timed(|| {
                contest.run(
                    Pairing::schedule(&[[0, 1]], GAMES, &openings, 1),
                    &AtomicBool::new(false),
                    |played| {
                        ensure!(played.forfeit.is_none(), "the benchmark needs GNU stdbuf and cut");
                        moves += played.game.ply() - played.given_plies;
                        Ok(())
                    },
                )
            });
            outcome?;
            times.push(time / moves as u32);
        }
        println!("{kind}: {:.1?} a move, over {moves} moves", median(times));
    }
    Ok(())
}
