//! Making moves on a board with keys, the mouse or typing, and watching them be made.

use std::time::{Duration, Instant};

use super::animation::{Animation, FRAME_TIME};
use super::geometry::neighbour;
use super::view::{BoardView, Mark, is_flipped_for};
use crate::engine::{Game, Move, Refusal, Shape, Side, Square};
use crate::play::picks::Picks;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands, picking_keys};
use crate::words;

const LONGEST_TYPED_MOVE: usize = 32;

pub enum Response {
    NotForTheBoard,
    Handled,
    Move(Move),
}

pub struct BoardControl {
    cursor: Square,
    picks: Picks,
    /// Empty unless a move is being typed.
    typed: String,
    is_flipped: bool,
    animation: Option<Animation>,
    /// The hops of the latest move that were picked before it was finished.
    hops_seen: usize,
}

impl BoardControl {
    pub fn new(game: &Game, near: Side) -> BoardControl {
        let shape = game.position().shape();
        let middle = match shape {
            Shape::Row(width) => Square::at(width / 2),
            Shape::Checkerboard => Square::FIRST.midpoint(shape.last()),
        };
        let mut control = BoardControl {
            cursor: middle,
            picks: Picks::default(),
            typed: String::new(),
            is_flipped: is_flipped_for(shape, near),
            animation: None,
            hops_seen: 0,
        };
        control.reset(game);
        control
    }

    /// Starts a turn afresh, with the cursor on the nearest piece that can move.
    pub fn reset(&mut self, game: &Game) {
        self.picks.clear();
        self.typed.clear();
        self.animation = None;
        self.cursor = self.cursor.min(game.position().shape().last());
        self.aim(game);
    }

    fn aim(&mut self, game: &Game) {
        let nearest =
            self.picks.choices(game).into_iter().min_by_key(|square| square.distance(self.cursor));
        self.cursor = nearest.unwrap_or(self.cursor);
    }

    /// Shows the move that has just been played in `game`, and starts the next turn.
    pub fn show_last_move(&mut self, game: &Game, cx: &Context) {
        self.reset(game);
        let skipped = std::mem::take(&mut self.hops_seen);
        if let Some(turn) = game.last_turn()
            && cx.settings().animation
        {
            self.animation = Animation::new(turn, skipped, cx.now);
        }
    }

    pub fn update(&mut self, now: Instant) {
        self.animation.take_if(|animation| animation.is_over(now));
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    /// How long the move under way takes in all.
    pub fn animation_length(&self) -> Duration {
        self.animation.as_ref().map_or(Duration::ZERO, Animation::length)
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.is_animating().then(|| now + FRAME_TIME)
    }

    /// The side at the foot of a checkerboard.
    pub fn near(&self) -> Side {
        if self.is_flipped { Side::First } else { Side::Second }
    }

    pub fn typed(&self) -> Option<&str> {
        (!self.typed.is_empty()).then_some(&self.typed)
    }

    pub fn is_mid_move(&self) -> bool {
        self.typed().is_some() || !self.picks.squares().is_empty()
    }

    pub fn typing(&self) -> Typing {
        if self.typed().is_some() { Typing::RestOfMove } else { Typing::StartOfMove }
    }

    pub fn commands(&self) -> Vec<Command> {
        if self.typed().is_some() {
            commands![Select "play", Cancel "cancel"]
        } else if self.is_mid_move() {
            commands![AllWays "cursor", Select "move", Cancel "put back", Next "next"]
        } else {
            commands![AllWays "cursor", Select "pick", Next "next"]
        }
    }

    /// For a board that is only looked at. Any input finishes an animation, and still counts.
    pub fn watch(&mut self, input: &Input) -> Response {
        self.animation = None;
        if *input != Input::Action(Action::Flip) {
            return Response::NotForTheBoard;
        }
        self.is_flipped = !self.is_flipped;
        Response::Handled
    }

    /// For a board whose mover is at the keys. A refusal becomes a warning.
    pub fn handle(&mut self, input: &Input, game: &Game, cx: &mut Context) -> Response {
        if let Response::Handled = self.watch(input) {
            return Response::Handled;
        }
        let response = self.type_move(input, game).unwrap_or_else(|| self.point(input, game));
        response.unwrap_or_else(|refusal| {
            cx.warn(format!("{}.", words::moves::refusal(&refusal)));
            Response::Handled
        })
    }

    /// `None` unless `input` is part of typing a move.
    fn type_move(&mut self, input: &Input, game: &Game) -> Option<Result<Response, Refusal>> {
        match *input {
            Input::Letter(letter) => {
                self.picks.clear();
                if self.typed.len() < LONGEST_TYPED_MOVE {
                    self.typed.push(letter);
                }
            }
            _ if self.typed.is_empty() => return None,
            Input::Action(Action::Select) => {
                let typed = std::mem::take(&mut self.typed);
                return Some(game.position().read_move(&typed).map(Response::Move));
            }
            Input::Action(Action::Erase) => drop(self.typed.pop()),
            Input::Action(Action::Cancel) => self.typed.clear(),
            _ => return None,
        }
        Some(Ok(Response::Handled))
    }

    fn point(&mut self, input: &Input, game: &Game) -> Result<Response, Refusal> {
        let shape = game.position().shape();
        match *input {
            Input::Action(Action::Select) => return self.pick(game, self.cursor),
            Input::Square(square) if shape.contains(square) => return self.pick(game, square),
            Input::Action(Action::Cancel | Action::Erase) if self.is_mid_move() => {
                self.cursor = self.picks.put_back().unwrap_or(self.cursor);
            }
            Input::Action(Action::Next) => self.cycle(game, true),
            Input::Action(Action::Previous) => self.cycle(game, false),
            Input::Action(arrow) if arrow.is_arrow() => {
                self.cursor = neighbour(shape, self.is_flipped, self.cursor, arrow);
            }
            _ => return Ok(Response::NotForTheBoard),
        }
        self.typed.clear();
        Ok(Response::Handled)
    }

    fn pick(&mut self, game: &Game, square: Square) -> Result<Response, Refusal> {
        self.typed.clear();
        let hops = self.picks.squares().len().saturating_sub(1);
        let finished = self.picks.pick(game, square)?;
        self.cursor = square;
        if let Some(legal) = finished {
            self.hops_seen = hops;
            return Ok(Response::Move(legal));
        }
        if self.is_mid_move() {
            self.aim(game);
        }
        Ok(Response::Handled)
    }

    /// In the order of the screen. Where a chain may stop, the jumping man is one of the choices.
    fn cycle(&mut self, game: &Game, is_forwards: bool) {
        let mut choices = self.picks.choices(game);
        choices.extend(self.picks.complete(game).map(|stop| stop.destination()));
        choices.sort_unstable();
        let next = if is_forwards == self.is_flipped {
            choices.iter().rfind(|&&square| square < self.cursor).or(choices.last())
        } else {
            choices.iter().find(|&&square| square > self.cursor).or(choices.first())
        };
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    /// What the mover should do next, if it needs saying.
    pub fn prompt(&self, game: &Game) -> Option<String> {
        Some(words::moves::prompt(&self.picks.prompt(game)?, &picking_keys()))
    }

    /// The board as it looks at `now`, with the cursor and its marks if the mover is at the keys.
    pub fn view(&self, game: &Game, is_at_the_keys: bool, now: Instant) -> BoardView {
        let picked = self.picks.squares();
        let mut view = match self.animation.as_ref().and_then(|animation| animation.view(now)) {
            Some(in_flight) => in_flight,
            None if picked.len() > 1 => BoardView::part_way(game.position(), picked),
            None => BoardView::of_game(game),
        };
        view.is_flipped = self.is_flipped;
        if is_at_the_keys && view.flight.is_none() && game.outcome().is_none() {
            view.focus = self.cursor;
            view.mark([self.cursor], Mark::Cursor);
            match picked.last() {
                Some(&at) => {
                    view.mark([at], Mark::Picked);
                    view.mark(self.picks.choices(game), Mark::Target);
                }
                None => view.mark(game.position().compelled(), Mark::MustJump),
            }
        }
        view
    }
}
