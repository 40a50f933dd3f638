//! What every open game shares: the engine, the disk and the threads.

use std::rc::Rc;

use super::outside::Timeouts;
use super::tablebase;
use super::workers::{Waker, Workers};
use crate::engine::ai::Engine;
use crate::store::Folders;
use crate::store::games::GameStore;

pub struct Services {
    pub engine: Engine,
    pub folders: Folders,
    pub game_store: GameStore,
    pub workers: Workers,
    /// How long outside programs are given.
    pub timeouts: Timeouts,
}

impl Services {
    pub fn new(folders: &Folders, wake: Waker) -> Rc<Services> {
        Services::with(folders, wake, Timeouts::AT_A_SCREEN)
    }

    /// For a front end that blocks on `GameController::await_program`, and so needs no waking.
    pub fn without_waker(folders: &Folders) -> Rc<Services> {
        Services::with(folders, std::sync::Arc::new(|| {}), Timeouts::IN_PLAIN_MODE)
    }

    /// Removes, in the background, what killed saves have left in our folders.
    pub fn sweep(&self) {
        let game_store = self.game_store.clone();
        self.workers.io_job(move || game_store.sweep());
    }

    fn with(folders: &Folders, wake: Waker, timeouts: Timeouts) -> Rc<Services> {
        Rc::new(Services {
            engine: tablebase::engine(folders),
            folders: folders.clone(),
            game_store: GameStore::new(folders),
            workers: Workers::new(wake),
            timeouts,
        })
    }
}
