//! What every table shares.

use std::rc::Rc;

use super::workers::{Waker, Workers};
use crate::engine::ai::Brain;
use crate::store::Folders;
use crate::store::games::Shelf;

pub struct Room {
    pub brain: Brain,
    pub shelf: Shelf,
    pub workers: Workers,
}

impl Room {
    pub fn new(folders: &Folders, wake: Waker) -> Rc<Room> {
        Rc::new(Room {
            brain: Brain::default(),
            shelf: Shelf::new(folders),
            workers: Workers::new(wake),
        })
    }

    /// For a front end that blocks on `Table::await_program`, and so needs no waking.
    pub fn without_waker(folders: &Folders) -> Rc<Room> {
        Room::new(folders, std::sync::Arc::new(|| {}))
    }
}
