//! Making moves on a board with keys, the mouse or typing, and watching them be made.

use std::time::{Duration, Instant};

use super::geometry::neighbour;
use super::view::{BoardView, Flight, Mark};
use crate::legacy::engine::errors::alternatives;
use crate::legacy::engine::{Game, Move, Position, Refusal, Shape, Side, Square};
use crate::legacy::play::picks::Picks;
use crate::legacy::play::words::numbers;
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};

const HOP_TIME: Duration = Duration::from_millis(200);
const FRAME_TIME: Duration = Duration::from_millis(20);
const LONGEST_TYPED_MOVE: usize = 32;

pub enum Response {
    NotForTheBoard,
    Handled,
    Move(Move),
}

struct Animation {
    before: Position,
    played: Move,
    /// Hops that the player has seen already.
    skipped: usize,
    started: Instant,
}

pub struct BoardControl {
    cursor: Square,
    picks: Picks,
    typed: Option<String>,
    is_flipped: bool,
    animation: Option<Animation>,
    /// The hops of the latest move that were picked before it was finished.
    hops_seen: usize,
}

impl BoardControl {
    /// A checkerboard has `near` at the bottom. A row always starts with ▲ on the left.
    pub fn new(game: &Game, near: Side) -> BoardControl {
        let shape = game.position().shape();
        let is_flipped = shape == Shape::Checkerboard && near == Side::First;
        let mut control = BoardControl {
            cursor: shape.squares() / 2 - u8::from(shape == Shape::Checkerboard),
            picks: Picks::default(),
            typed: None,
            is_flipped,
            animation: None,
            hops_seen: 0,
        };
        control.reset(game);
        control
    }

    /// Starts a turn afresh, with the cursor on the nearest piece that can move.
    pub fn reset(&mut self, game: &Game) {
        self.picks.clear();
        (self.typed, self.animation) = (None, None);
        self.cursor = self.cursor.min(game.position().shape().squares() - 1);
        self.aim(game);
    }

    fn aim(&mut self, game: &Game) {
        let nearest =
            self.picks.choices(game).into_iter().min_by_key(|square| square.abs_diff(self.cursor));
        self.cursor = nearest.unwrap_or(self.cursor);
    }

    /// Shows the move that has just been played in `game`, and starts the next turn.
    pub fn show_last_move(&mut self, game: &Game, cx: &Context) {
        self.reset(game);
        let skipped = std::mem::take(&mut self.hops_seen);
        self.animation = game
            .last_move()
            .filter(|&(_, played)| cx.settings.animation && skipped + 1 < played.squares().len())
            .map(|(&before, played)| Animation { before, played, skipped, started: cx.now });
    }

    pub fn update(&mut self, now: Instant) {
        self.animation.take_if(|animation| animation.hop_at(now).is_none());
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.is_animating().then(|| now + FRAME_TIME)
    }

    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    pub fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    pub fn is_mid_move(&self) -> bool {
        self.typed.is_some() || !self.picks.squares().is_empty()
    }

    pub fn takes(&self, letter: char) -> bool {
        letter.is_ascii_digit() || letter == '@' || self.typed.is_some() && "-xX: ".contains(letter)
    }

    pub fn commands(&self) -> Vec<Command> {
        if self.typed.is_some() {
            return commands![Select "play", Cancel "cancel"];
        }
        let is_picked = self.is_mid_move();
        commands![Down "cursor", Select "pick" if !is_picked, Select "move" if is_picked, Cancel "put back" if is_picked, Next "next"]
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
        let outcome = match (input, &mut self.typed) {
            (&Input::Letter(letter), typed) => {
                self.picks.clear();
                let typed = typed.get_or_insert_default();
                typed.extend((typed.len() < LONGEST_TYPED_MOVE).then_some(letter));
                Ok(None)
            }
            (Input::Action(Action::Select), Some(typed)) => {
                game.position().read_move(typed).map(Some)
            }
            (Input::Action(Action::Erase), Some(typed)) if typed.len() > 1 => {
                typed.pop();
                return Response::Handled;
            }
            (Input::Action(Action::Erase | Action::Cancel), Some(_)) => Ok(None),
            (Input::Action(Action::Select), None) => self.pick(game, self.cursor),
            (&Input::Square(square), _) if square < game.position().shape().squares() => {
                self.pick(game, square)
            }
            (Input::Action(Action::Cancel | Action::Erase), None)
                if !self.picks.squares().is_empty() =>
            {
                self.cursor = self.picks.put_back().unwrap_or(self.cursor);
                Ok(None)
            }
            (&Input::Action(action @ (Action::Next | Action::Previous)), _) => {
                self.cycle(game, action == Action::Next);
                Ok(None)
            }
            (&Input::Action(arrow), _) if arrow.is_arrow() => {
                self.cursor =
                    neighbour(game.position().shape(), self.is_flipped, self.cursor, arrow);
                Ok(None)
            }
            _ => return Response::NotForTheBoard,
        };
        if !matches!(input, Input::Letter(_)) {
            self.typed = None;
        }
        outcome
            .map_err(|refusal| cx.warn(format!("{refusal}.")))
            .ok()
            .flatten()
            .map_or(Response::Handled, Response::Move)
    }

    fn pick(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        let hops = self.picks.squares().len().saturating_sub(1);
        let finished = self.picks.pick(game, square)?;
        self.cursor = square;
        if finished.is_some() {
            self.hops_seen = hops;
        } else if self.is_mid_move() {
            self.aim(game);
        }
        Ok(finished)
    }

    /// In the order of the screen. Where a chain may stop, the jumping man is one of the choices.
    fn cycle(&mut self, game: &Game, forwards: bool) {
        let mut choices = self.picks.choices(game);
        choices.extend(self.picks.complete(game).map(|stop| stop.destination()));
        let distance = |&square: &Square| {
            if forwards != self.is_flipped {
                square.wrapping_sub(self.cursor)
            } else {
                self.cursor.wrapping_sub(square)
            }
        };
        self.cursor = choices
            .into_iter()
            .filter(|&square| square != self.cursor)
            .min_by_key(distance)
            .unwrap_or(self.cursor);
    }

    /// What the mover should do next, if it needs saying.
    pub fn prompt(&self, game: &Game) -> Option<String> {
        let choices = alternatives(&numbers(&self.picks.choices(game)));
        match *self.picks.squares() {
            [] if !compulsory(game).is_empty() => Some(format!("You must jump with {choices}.")),
            [] => None,
            [at] => Some(format!("Move {} to {choices}.", at + 1)),
            [.., at] if self.picks.complete(game).is_some() => {
                Some(format!("Jump on to {choices}, or stop: Tab to {} and Enter.", at + 1))
            }
            [..] => Some(format!("Keep jumping, to {choices}.")),
        }
    }

    /// The board as it looks at `now`, with the cursor and its marks if the mover is at the keys.
    pub fn view(&self, game: &Game, is_active: bool, now: Instant) -> BoardView {
        let (picked, flying) = (
            self.picks.squares(),
            self.animation.as_ref().and_then(|animation| animation.view(now)),
        );
        let is_active = is_active && flying.is_none() && game.outcome().is_none();
        let mut view = flying.unwrap_or_else(|| {
            if picked.len() > 1 {
                BoardView::part_way(game.position(), picked)
            } else {
                BoardView::of_game(game)
            }
        });
        view.is_flipped = self.is_flipped;
        if is_active {
            view.focus = self.cursor;
            view.mark([self.cursor], Mark::Cursor);
            view.mark(picked.last().copied(), Mark::Picked);
            if picked.is_empty() {
                view.mark(compulsory(game), Mark::MustJump)
            } else {
                view.mark(self.picks.choices(game), Mark::Target)
            }
        }
        view
    }
}

/// The pieces that have to jump.
fn compulsory(game: &Game) -> Vec<Square> {
    let is_forced = |legal: &&Move| game.kind().jumps_are_compulsory() && legal.captures() > 0;
    game.legal_moves().iter().filter(is_forced).map(Move::origin).collect()
}

impl Animation {
    /// The hop under way and how far it has got. `None` once it is over.
    fn hop_at(&self, now: Instant) -> Option<(usize, f32)> {
        let hops = self.skipped as f32
            + now.saturating_duration_since(self.started).div_duration_f32(HOP_TIME);
        (hops as usize + 1 < self.played.squares().len()).then(|| (hops as usize, hops.fract()))
    }

    fn view(&self, now: Instant) -> Option<BoardView> {
        let ((hop, progress), path) = (self.hop_at(now)?, self.played.squares());
        let mut view = BoardView::part_way(&self.before, &path[..=hop]);
        let (from, to) = (path[hop], path[hop + 1]);
        view.flight =
            Some(Flight { piece: view.squares[usize::from(from)].take()?, from, to, progress });
        view.focus = to;
        view.mark([from], Mark::Trail);
        if progress >= 0.5 {
            self.before.jumped(&[from, to]).into_iter().for_each(|square| view.capture(square));
        }
        Some(view)
    }
}
