//! What every table shares.

use std::rc::Rc;

use super::outside::Allowance;
use super::tablebase;
use super::workers::{Waker, Workers};
use crate::engine::ai::Engine;
use crate::store::Folders;
use crate::store::games::Shelf;

pub struct Room {
    pub engine: Engine,
    pub folders: Folders,
    pub shelf: Shelf,
    pub workers: Workers,
    /// For outside programs.
    pub allowance: Allowance,
}

impl Room {
    pub fn new(folders: &Folders, wake: Waker) -> Rc<Room> {
        Room::with(folders, wake, Allowance::AT_A_SCREEN)
    }

    /// For a front end that blocks on `Table::await_program`, and so needs no waking.
    pub fn without_waker(folders: &Folders) -> Rc<Room> {
        Room::with(folders, std::sync::Arc::new(|| {}), Allowance::LINE_BY_LINE)
    }

    fn with(folders: &Folders, wake: Waker, allowance: Allowance) -> Rc<Room> {
        Rc::new(Room {
            engine: tablebase::engine(folders),
            folders: folders.clone(),
            shelf: Shelf::new(folders),
            workers: Workers::new(wake),
            allowance,
        })
    }
}
