//! Playing a line out on the board with ghost pieces, a move and a caption at a time.

use std::time::{Duration, Instant};

use super::animation::{Animation, FRAME_TIME};
use super::view::{BoardView, Mark, Tone};
use crate::engine::{Game, Move, Position, Side, Square};
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::words::{self, PlayerNames};

/// How long a move stays on show once it has landed, for each sentence of its caption.
const READING_TIME: Duration = Duration::from_millis(1500);

/// A line that can be played out.
#[derive(Clone)]
pub struct Script {
    pub start: Position,
    pub moves: Vec<Move>,
    /// The side whose moves get the good colour.
    pub own: Side,
    pub names: PlayerNames,
    /// The pieces that were taken by the move that led to `start`.
    pub owed: usize,
}

impl Script {
    /// A line that starts with a move of the side that it is shown to.
    pub fn new(start: Position, moves: Vec<Move>, names: &PlayerNames) -> Script {
        Script { start, moves, own: start.side(), names: names.clone(), owed: 0 }
    }
}

pub struct Demonstration {
    script: Script,
    /// The line so far.
    game: Game,
    animation: Option<Animation>,
    next_due: Instant,
}

impl Demonstration {
    /// `None` if the script has no move.
    pub fn start(script: Script, cx: &Context) -> Option<Demonstration> {
        let game = Game::recorded(script.start);
        Demonstration { script, game, animation: None, next_due: cx.now }.step_on(cx)
    }

    /// `None` after the last move.
    pub fn step_on(mut self, cx: &Context) -> Option<Demonstration> {
        self.game.play(*self.script.moves.get(self.game.ply())?).ok()?;
        self.animation = Animation::new(&self.game, 0, cx.now).filter(|_| cx.settings().animation);
        let moving = self.animation.as_ref().map_or(Duration::ZERO, Animation::length);
        self.next_due = cx.now + moving + READING_TIME * self.sentences().len() as u32;
        Some(self)
    }

    /// Shows the move before, or the first move again.
    pub fn step_back(mut self, cx: &Context) -> Option<Demonstration> {
        self.game.go_to(self.game.ply().saturating_sub(2));
        self.step_on(cx)
    }

    pub fn update(mut self, cx: &Context) -> Option<Demonstration> {
        self.animation.take_if(|animation| animation.is_over(cx.now));
        if cx.now < self.next_due { Some(self) } else { self.step_on(cx) }
    }

    pub fn next_update(&self, now: Instant) -> Instant {
        if self.animation.is_some() { now + FRAME_TIME } else { self.next_due }
    }

    fn sentences(&self) -> Vec<String> {
        let Script { names, moves, owed, .. } = &self.script;
        let caption = self.game.last_turn().map(|turn| words::pointing::caption(names, turn));
        let upshot = words::pointing::upshot(names, &self.game, *owed);
        caption.into_iter().chain(upshot.filter(|_| self.game.ply() == moves.len())).collect()
    }

    pub fn caption(&self) -> Vec<Message> {
        let place = words::pointing::place_in_line(self.game.ply(), self.script.moves.len());
        let counts = words::assessment::safe_moves(&self.script.names, self.game.position());
        let sentences = self.sentences().into_iter().map(|sentence| Ink::Strong.says(sentence));
        let notes = counts.map(|counts| Ink::Muted.says(format!("✓ {counts}")));
        [Ink::Accent.says(place)].into_iter().chain(sentences).chain(notes).collect()
    }

    /// Where the pieces are that the first so many moves have moved.
    fn ghosts(&self, plies: usize) -> Vec<Square> {
        self.script.moves[..plies].iter().map(Move::destination).collect()
    }

    pub fn view(&self, now: Instant) -> BoardView {
        let in_motion = self.animation.as_ref().and_then(|animation| animation.view(now));
        let landed = self.game.ply() - usize::from(in_motion.is_some());
        let mut view = in_motion.unwrap_or_else(|| BoardView::of_game(&self.game));
        let mut ghosts = self.ghosts(landed);
        ghosts.retain(|&square| view.piece(square).is_some());
        view.mark(ghosts, Mark::Ghost);
        if landed == self.game.ply() {
            view.tick_safe_moves(self.game.position());
        }
        if let Some(turn) = self.game.last_turn() {
            let is_own = turn.before.side() == self.script.own;
            view.point(turn.played, if is_own { Tone::Good } else { Tone::Bad });
        }
        view
    }
}
