mod exact;
mod play;
mod search;

use std::sync::atomic::AtomicBool;

use super::{Choice, Level, Memory, Request, choose_move};
use crate::legacy::engine::Game;

/// `master` counts nodes here, so that the tests are quick and the same everywhere.
fn choice(game: &Game, level: Level, seed: u64) -> Choice {
    let request = Request {
        nodes: (level == Level::Master).then_some(20_000),
        ..Request::new(game.kind(), level, seed)
    };
    choose_move(game, &request, &Memory::with_kilobytes(512), &AtomicBool::new(false))
}

fn played_out(mut game: Game, levels: [Level; 2], seed: u64) -> Game {
    while let Some(chosen) = choice(&game, levels[game.side().index()], seed).chosen {
        game.play(chosen).unwrap();
    }
    game
}
