//! A move being shown, hop by hop.

use std::time::{Duration, Instant};

use super::view::{BoardView, Flight, Mark};
use crate::engine::game::Turn;
use crate::engine::{Move, Position};

const HOP_TIME: Duration = Duration::from_millis(200);
pub const FRAME_TIME: Duration = Duration::from_millis(20);

pub struct Animation {
    before: Position,
    played: Move,
    /// Hops that the player has seen already.
    skipped: usize,
    started: Instant,
}

impl Animation {
    /// `None` if no hop is left to show.
    pub fn new(Turn { before, played }: Turn, skipped: usize, now: Instant) -> Option<Animation> {
        let animation = Animation { before: *before, played, skipped, started: now };
        (!animation.length().is_zero()).then_some(animation)
    }

    pub fn length(&self) -> Duration {
        let hops = self.played.squares().len() - 1;
        HOP_TIME * hops.saturating_sub(self.skipped) as u32
    }

    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.started + self.length()
    }

    /// `None` once it is over.
    pub fn view(&self, now: Instant) -> Option<BoardView> {
        let hops_shown = now.saturating_duration_since(self.started).div_duration_f32(HOP_TIME);
        let hop = self.skipped + hops_shown as usize;
        let progress = hops_shown.fract();
        let path = self.played.squares();
        let (from, to) = (*path.get(hop)?, *path.get(hop + 1)?);

        let mut view = BoardView::part_way(&self.before, &path[..=hop]);
        let piece = view.squares[from.index()].take()?;
        view.flight = Some(Flight { piece, from, to, progress });
        view.focus = to;
        view.mark([from], Mark::Trail);
        if progress >= 0.5 {
            view.capture_along(&[from, to]);
        }
        Some(view)
    }
}
