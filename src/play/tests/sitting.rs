//! A table in a home of its own, where the test makes the computer's moves too.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::engine::ai::{Budget, Level};
use crate::engine::{Game, Move, Side, Who};
use crate::play::players::{Player, Reply};
use crate::play::{Act, Failure, Room, Session, Table};
use crate::store::Folders;
use crate::words;

pub const HOT_SEAT: [Who; 2] = [Who::Human; 2];
pub const DUEL: [Who; 2] = [Who::Human, Who::Computer(Level::CASUAL)];

/// Makes the one move that it is given.
pub struct Puppet(pub Move);

impl Player for Puppet {
    fn accepts_draw(&self, _: &Game, _: Side) -> bool {
        true
    }

    fn choose(&self, _: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Ok(self.0.into())
    }
}

pub struct Home {
    pub room: Rc<Room>,
    pub folder: TempDir,
}

impl Home {
    pub fn new() -> Home {
        let folder = tempfile::tempdir().unwrap();
        Home { room: Room::without_waker(&Folders::under(folder.path())), folder }
    }

    pub fn table(&self, game: Game, players: [Who; 2]) -> Table {
        Table::new(Session::new(game, players), &self.room, Instant::now())
    }

    pub fn resume(&self, path: &Path) -> Table {
        Table::new(Session::load(path).unwrap(), &self.room, Instant::now())
    }

    /// The last played first.
    pub fn games(&self) -> Vec<PathBuf> {
        self.room.shelf.paths()
    }

    pub fn only_game(&self) -> String {
        let [path] = &self.games()[..] else { panic!("{:?}", self.games()) };
        std::fs::read_to_string(path).unwrap()
    }
}

/// What the table says, once its game is saved.
pub fn said(table: &mut Table) -> Vec<String> {
    table.await_saving(Duration::MAX);
    let cast = words::Cast::of_names(table.session());
    table.reports().iter().map(|report| words::table::report(&cast, report)).collect()
}

pub fn act(table: &mut Table, act: Act) -> Vec<String> {
    table.act(act, Instant::now());
    said(table)
}

pub fn play(table: &mut Table, moves: &str) {
    for text in moves.split_whitespace() {
        let legal = table.game().position().read_move(text).unwrap();
        let side = table.game().side();
        match table.session().player(side) {
            Who::Human => table.act(Act::Play(legal), Instant::now()),
            _ => {
                table.seat(side, Arc::new(Puppet(legal)));
                assert!(table.await_program());
            }
        }
    }
    said(table);
}
