//! Animating a move, hop by hop and then any crowning, and the easing curves for it. Each curve
//! takes a `fraction` of the time, from 0 to 1.

use std::f32::consts::PI;
use std::time::{Duration, Instant};

use super::view::{BoardView, Mark, Motion};
use crate::engine::game::Turn;
use crate::engine::{Game, Move, Piece, Position, Square};

pub const FRAME_TIME: Duration = Duration::from_millis(20);
const SLIDE_TIME: Duration = Duration::from_millis(200);
const JUMP_TIME: Duration = Duration::from_millis(340);
/// On a row even a step is a leap, and has further to go.
const ROW_SLOWNESS: f32 = 1.5;
const ARRIVAL_TIME: Duration = Duration::from_millis(320);
const CROWNING_TIME: Duration = Duration::from_millis(380);

#[derive(Clone, Copy)]
enum Segment {
    /// The hop that starts at this index of the move's squares.
    Hop(usize),
    Arrival,
    Crowning,
}

pub struct Animation {
    before: Position,
    after: Position,
    played: Move,
    segments: Vec<(Segment, Duration)>,
    started: Instant,
}

impl Animation {
    /// Animates the last move in `game`, less its first `skipped` hops. `None` if nothing is left
    /// to show.
    pub fn new(game: &Game, skipped: usize, now: Instant) -> Option<Animation> {
        let Turn { before, played } = game.last_turn()?;
        let mut hop_time = if played.captures() > 0 { JUMP_TIME } else { SLIDE_TIME };
        if before.shape().is_row() {
            hop_time = hop_time.mul_f32(ROW_SLOWNESS);
        }
        let hops = skipped..played.squares().len() - 1;
        let mut segments: Vec<_> = hops.map(|hop| (Segment::Hop(hop), hop_time)).collect();
        if played.is_placement() {
            segments.push((Segment::Arrival, ARRIVAL_TIME));
        } else if before.crowns(played) {
            segments.push((Segment::Crowning, CROWNING_TIME));
        }
        let after = *game.position();
        (!segments.is_empty()).then_some(Animation {
            before: *before,
            after,
            played,
            segments,
            started: now,
        })
    }

    pub fn length(&self) -> Duration {
        self.segments.iter().map(|&(_, time)| time).sum()
    }

    pub fn is_over(&self, now: Instant) -> bool {
        now >= self.started + self.length()
    }

    /// `None` once the animation is over.
    pub fn view(&self, now: Instant) -> Option<BoardView> {
        let mut elapsed = now.saturating_duration_since(self.started);
        for &(segment, time) in &self.segments {
            if elapsed < time {
                return self.view_in(segment, elapsed.div_duration_f32(time));
            }
            elapsed -= time;
        }
        None
    }

    fn view_in(&self, segment: Segment, fraction: f32) -> Option<BoardView> {
        let path = self.played.squares();
        let end = self.played.destination();
        let mut view;
        match segment {
            Segment::Hop(hop) => {
                let (from, to) = (path[hop], path[hop + 1]);
                view = BoardView::mid_move(&self.before, &path[..=hop]);
                let piece = view.squares[from.index()].take()?;
                view.motion = Some(Motion::Hop { piece, from, to, fraction });
                view.mark([from], Mark::Trail);
            }
            Segment::Arrival => {
                view = BoardView::of_position(&self.before);
                let piece = Piece::man(self.before.side());
                view.motion = Some(Motion::Arrival { piece, at: end, fraction });
            }
            Segment::Crowning => {
                view = BoardView::of_position(&self.after);
                view.motion = Some(Motion::Crowning { at: end, fraction });
                view.mark([end], Mark::Moved);
            }
        }
        view.focus = end;
        Some(view)
    }
}

/// Ease in and out: slow at both ends.
pub fn smoothstep(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The height of something thrown: 0 at both ends, and 1 in the middle.
pub fn parabola(fraction: f32) -> f32 {
    4.0 * fraction * (1.0 - fraction)
}

/// The height of something dropped from 1, which bounces once.
pub fn bounce(fraction: f32) -> f32 {
    const LANDING: f32 = 0.65;
    const BOUNCE: f32 = 0.1;
    if fraction < LANDING {
        1.0 - (fraction / LANDING).powi(2)
    } else {
        BOUNCE * parabola((fraction - LANDING) / (1.0 - LANDING))
    }
}

/// The height of a piece that is jumping for joy. Neighbours take turns, and all come to rest.
pub fn cheer(square: Square, fraction: f32) -> f32 {
    const JUMPS: f32 = 4.0;
    let delay = (square.index() % 3) as f32 / 3.0;
    let jumps_made = (fraction * (JUMPS + 1.0) - delay).clamp(0.0, JUMPS);
    (jumps_made * PI).sin().abs()
}
