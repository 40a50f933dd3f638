//! Games in a temporary data folder, where the test makes the computer's moves too.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::engine::ai::{Budget, Level};
use crate::engine::{Game, Move, Seat, Side};
use crate::play::players::{Player, Reply};
use crate::play::{Failure, GameCommand, GameController, Services, Session};
use crate::store::Folders;
use crate::words;

pub const HOT_SEAT: [Seat; 2] = [Seat::HUMAN; 2];
pub const VS_COMPUTER: [Seat; 2] = [Seat::HUMAN, Seat::Computer(Level::CASUAL)];

/// Makes the one move that it is given.
pub struct ScriptedPlayer(pub Move);

impl Player for ScriptedPlayer {
    fn accepts_draw(&self, _: &Game, _: Side) -> bool {
        true
    }

    fn choose(&self, _: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Ok(self.0.into())
    }
}

pub struct Home {
    pub services: Rc<Services>,
    pub folder: TempDir,
}

impl Home {
    pub fn new() -> Home {
        let folder = tempfile::tempdir().unwrap();
        Home { services: Services::without_waker(&Folders::under(folder.path())), folder }
    }

    pub fn controller(&self, game: Game, players: [Seat; 2]) -> GameController {
        GameController::new(Session::new(game, players), &self.services, Instant::now())
    }

    pub fn resume(&self, path: &Path) -> GameController {
        GameController::new(Session::load(path).unwrap(), &self.services, Instant::now())
    }

    /// The last played first.
    pub fn games(&self) -> Vec<PathBuf> {
        self.services.game_store.paths()
    }

    pub fn only_game(&self) -> String {
        let [path] = &self.games()[..] else { panic!("{:?}", self.games()) };
        std::fs::read_to_string(path).unwrap()
    }
}

/// The controller's events in words, once its game is saved.
pub fn said(controller: &mut GameController) -> Vec<String> {
    controller.await_saving(Duration::MAX);
    let names = words::PlayerNames::of_names(controller.session());
    controller.events().iter().map(|event| words::play::event(&names, event)).collect()
}

pub fn act(controller: &mut GameController, command: GameCommand) -> Vec<String> {
    controller.act(command, Instant::now());
    said(controller)
}

pub fn play(controller: &mut GameController, moves: &str) {
    for text in moves.split_whitespace() {
        let legal = controller.game().position().read_move(text).unwrap();
        let side = controller.game().side();
        match controller.session().seat(side) {
            Seat::Human(_) => controller.act(GameCommand::Play(legal), Instant::now()),
            _ => {
                controller.seat(side, Arc::new(ScriptedPlayer(legal)));
                assert!(controller.await_program());
            }
        }
    }
    said(controller);
}
