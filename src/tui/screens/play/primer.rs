//! The few lines on how to play, for someone's first time at a game.

use crate::engine::Side;
use crate::play::Session;
use crate::store::progress::Attempt;
use crate::tui::context::{Context, DISK_GRACE};

/// It stays for this many plies, and has then been read.
const PLIES_SHOWN: usize = 8;

pub struct Primer {
    first_ply: usize,
}

/// The progress's id for each person here who has not played this game before.
fn newcomers(session: &Session, cx: &Context) -> Vec<String> {
    let kind = session.game().kind();
    let people =
        Side::BOTH.map(|side| session.seat(side)).into_iter().filter(|seat| seat.is_human());
    let mut ids: Vec<String> = people
        .map(|seat| match seat.name() {
            Some(name) => format!("played/{kind}/{}", name.identity()),
            None => format!("played/{kind}"),
        })
        .collect();
    ids.dedup();
    ids.retain(|id| !cx.progress.is_solved(id));
    ids
}

impl Primer {
    /// `None` if everyone here has played before.
    pub fn new(session: &Session, cx: &mut Context) -> Option<Primer> {
        cx.await_progress(DISK_GRACE);
        (!newcomers(session, cx).is_empty()).then_some(Primer { first_ply: session.game().ply() })
    }

    /// Once it has been shown long enough, notes that in the progress, and returns true.
    pub fn retire(&self, session: &Session, cx: &mut Context) -> bool {
        let game = session.game();
        let is_done = game.ply() >= self.first_ply + PLIES_SHOWN || game.outcome().is_some();
        if is_done && session.has_begun() {
            for id in newcomers(session, cx) {
                cx.record_quietly(Attempt { id, grade: 0, is_solved: true });
            }
        }
        is_done
    }
}
