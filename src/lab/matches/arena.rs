//! Where programs play each other, at the same table as people do.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::entrant::Entrant;
use super::random::Random;
use crate::engine::ai::Brain;
use crate::engine::{Game, Position, Side, Who};
use crate::play::players::Player;
use crate::play::{Room, Session, Table};
use crate::store::Folders;

pub struct Arena {
    room: Rc<Room>,
}

impl Arena {
    pub fn new() -> Arena {
        Arena { room: Room::without_waker(&Folders::default()) }
    }

    pub fn brain(&self) -> &Brain {
        &self.room.brain
    }

    pub(super) fn table(&self, opening: Game, players: [Arc<dyn Player>; 2]) -> Table {
        let mut table =
            Table::new(Session::new(opening, [Who::Guest; 2]), &self.room, Instant::now());
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            table.seat(side, player);
        }
        table
    }

    /// `player`, as a match would describe it, against itself from a random opening. This is the raw
    /// material for fitting, puzzles and benchmarks.
    pub fn self_play(
        &self,
        start: Position,
        player: &str,
        random_plies: usize,
        seed: u64,
    ) -> Result<Game> {
        const LONGEST: usize = 600;
        const TIME: Duration = Duration::from_millis(10);
        let player = Entrant::new(player, start.kind(), TIME, self.brain())?.for_new_game(seed)?;
        let opening = Random { seed }.open(Game::new(start), random_plies);
        let mut table = self.table(opening, [player.clone(), player]);
        while table.game().ply() < LONGEST && table.await_program() {}
        Ok(table.game().clone())
    }
}
