//! Making moves on a board with keys, the mouse or typing, and watching them be made.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::animation::{Animation, FRAME_TIME};
use super::view::{BoardView, Mark, Orientation};
use crate::engine::{Game, Move, Refusal, Square};
use crate::play::board_cursor::{BoardCursor, PressEffect};
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::words;

const LONGEST_TYPED_MOVE: usize = 32;

pub enum Response {
    NotForTheBoard,
    Handled,
    Move(Move),
}

/// The state of the mouse while its button is down on the held piece.
#[derive(Clone, Copy)]
enum MouseHold {
    /// This button press picked the piece up.
    JustPicked,
    /// The piece was already held, so a release on it is a second click.
    AlreadyHeld,
    Dragging(Position),
}

pub struct BoardControl {
    pub orientation: Orientation,
    cursor: BoardCursor,
    /// Empty unless a move is being typed.
    typed: String,
    mouse_hold: Option<MouseHold>,
    animation: Option<Animation>,
    /// Hops of the latest move that the player saw while making it, which the animation skips.
    hops_seen: usize,
}

impl BoardControl {
    pub fn new(game: &Game, orientation: Orientation) -> BoardControl {
        BoardControl {
            orientation,
            cursor: BoardCursor::new(game),
            typed: String::new(),
            mouse_hold: None,
            animation: None,
            hops_seen: 0,
        }
    }

    /// Starts a turn afresh.
    pub fn reset(&mut self, game: &Game) {
        *self = BoardControl::new(game, self.orientation);
    }

    /// Shows the move that has just been played in `game`, and starts the next turn.
    pub fn show_last_move(&mut self, game: &Game, cx: &Context) {
        let skipped = self.hops_seen;
        self.reset(game);
        if cx.settings().animation {
            self.animation = Animation::new(game, skipped, cx.now);
        }
    }

    pub fn update(&mut self, now: Instant) {
        self.animation.take_if(|animation| animation.is_over(now));
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    /// The whole length of the current animation, or zero.
    pub fn animation_length(&self) -> Duration {
        self.animation.as_ref().map_or(Duration::ZERO, Animation::length)
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.is_animating().then(|| now + FRAME_TIME)
    }

    pub fn typed(&self) -> Option<&str> {
        (!self.typed.is_empty()).then_some(&self.typed)
    }

    pub fn is_mid_move(&self, game: &Game) -> bool {
        self.typed().is_some() || self.cursor.has_picked(game)
    }

    pub fn typing(&self) -> Typing {
        if self.typed().is_some() { Typing::RestOfMove } else { Typing::StartOfMove }
    }

    pub fn commands(&self, game: &Game) -> Vec<Command> {
        if self.typed().is_some() {
            return commands![Select "play", Cancel "cancel"];
        }
        let Some(effect) = self.cursor.press_effect(game) else { return Vec::new() };
        let shape = game.position().shape();
        let is_jump = matches!(&effect, PressEffect::Travel(move_path) if !shape.jumped(move_path).is_empty());
        let has_choice = self.cursor.choices(game).len() > 1;
        commands![
            Sideways "choose" if has_choice && shape.is_row(),
            AllWays "choose" if has_choice && !shape.is_row(),
            Select "pick" if matches!(effect, PressEffect::PickUp(_)),
            Select "place" if matches!(effect, PressEffect::Place(_)),
            Select "stop" if matches!(effect, PressEffect::Stop(_)),
            Select "step" if matches!(effect, PressEffect::Travel(_)) && !is_jump,
            Select "jump" if is_jump,
            Cancel "back" if self.cursor.has_picked(game),
        ]
    }

    /// Input while no move is awaited. Any input ends the animation, and is still passed on.
    pub fn watch(&mut self, input: &Input) -> Response {
        if input.is_end_of_click() {
            return Response::Handled;
        }
        self.animation = None;
        if *input != Input::Action(Action::Flip) {
            return Response::NotForTheBoard;
        }
        self.orientation = self.orientation.turned();
        Response::Handled
    }

    /// Input while the player is to move. An illegal move becomes a warning.
    pub fn handle(&mut self, input: &Input, game: &Game, cx: &mut Context) -> Response {
        let hops = self.cursor.picked().len().saturating_sub(1);
        let is_dragged = matches!(self.mouse_hold, Some(MouseHold::Dragging(_)));
        let finished = match *input {
            Input::Drag(at) => {
                self.mouse_hold = self.mouse_hold.map(|_| MouseHold::Dragging(at));
                Ok(None)
            }
            Input::Release(square) => self.mouse_up(game, square),
            _ if matches!(self.watch(input), Response::Handled) => Ok(None),
            _ => match self.type_move(input, game).or_else(|| self.move_cursor(input, game)) {
                Some(finished) => finished,
                None => return Response::NotForTheBoard,
            },
        };
        match finished {
            Ok(Some(legal)) => {
                self.hops_seen =
                    hops + usize::from(is_dragged && legal.squares().len() == hops + 2);
                return Response::Move(legal);
            }
            Ok(None) => {}
            Err(refusal) => cx.warn(format!("{}.", words::moves::refusal(&refusal))),
        }
        Response::Handled
    }

    /// `None` unless `input` is part of typing a move.
    fn type_move(&mut self, input: &Input, game: &Game) -> Option<Result<Option<Move>, Refusal>> {
        match *input {
            Input::Letter(letter) => {
                self.cursor = BoardCursor::new(game);
                if self.typed.len() < LONGEST_TYPED_MOVE {
                    self.typed.push(letter);
                }
            }
            _ if self.typed.is_empty() => return None,
            Input::Action(Action::Select) => {
                return Some(game.position().read_move(&std::mem::take(&mut self.typed)).map(Some));
            }
            Input::Action(Action::Erase) => drop(self.typed.pop()),
            Input::Action(Action::Cancel | Action::ClearText) => self.typed.clear(),
            _ => return None,
        }
        Some(Ok(None))
    }

    /// `None` unless `input` is for the cursor.
    fn move_cursor(&mut self, input: &Input, game: &Game) -> Option<Result<Option<Move>, Refusal>> {
        let shape = game.position().shape();
        let is_flipped = self.orientation.is_flipped(shape);
        let mut finished = Ok(None);
        self.mouse_hold = None;
        match *input {
            Input::Action(Action::Select) => finished = self.cursor.press(game),
            Input::Square(square) if shape.contains(square) => {
                finished = self.mouse_down(game, square)
            }
            Input::Action(Action::Cancel | Action::Erase) if self.cursor.has_picked(game) => {
                self.cursor.put_back(game);
            }
            Input::Action(Action::Next) => self.cursor.cycle(game, !is_flipped),
            Input::Action(Action::Previous) => self.cursor.cycle(game, is_flipped),
            Input::Action(action) => self.cursor.steer(game, action.direction(is_flipped)?),
            _ => return None,
        }
        self.typed.clear();
        Some(finished)
    }

    /// A press on the piece that is held may be the start of a drag, so it waits for the release.
    fn mouse_down(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        if self.cursor.held(game) == Some(square) {
            self.mouse_hold = Some(MouseHold::AlreadyHeld);
            return Ok(None);
        }
        let finished = self.cursor.click(game, square)?;
        self.mouse_hold = (self.cursor.held(game) == Some(square)).then_some(MouseHold::JustPicked);
        Ok(finished)
    }

    fn mouse_up(&mut self, game: &Game, square: Option<Square>) -> Result<Option<Move>, Refusal> {
        let (Some(mouse_hold), Some(square)) = (self.mouse_hold.take(), square) else {
            return Ok(None);
        };
        match mouse_hold {
            _ if self.cursor.held(game) != Some(square) => self.cursor.drop_on(game, square),
            MouseHold::AlreadyHeld => self.cursor.click(game, square),
            MouseHold::JustPicked | MouseHold::Dragging(_) => Ok(None),
        }
    }

    /// The jump rule in force, if any, and then what Enter will do, with a warning if that draws.
    pub fn prompt(&self, game: &Game) -> Vec<Message> {
        let Some(effect) = self.cursor.press_effect(game) else { return Vec::new() };
        let effect =
            words::moves::press_effect(game.position(), &effect, &Action::Select.key_name());
        let jump_rule = self
            .cursor
            .jump_rule(game)
            .map(|jump_rule| Ink::Strong.says(words::moves::jump_rule(jump_rule)));
        let effect = match self.cursor.press_draws(game) {
            Some(draw) => Ink::Accent.says(format!("{effect} That {}.", words::moves::draws(draw))),
            None => Ink::Text.says(effect),
        };
        jump_rule.into_iter().chain([effect]).collect()
    }

    /// The board as it looks at `now`, with the cursor and its marks if a move is awaited.
    pub fn view(&self, game: &Game, awaits_move: bool, now: Instant) -> BoardView {
        let in_motion = self.animation.as_ref().and_then(|animation| animation.view(now));
        let shows_cursor = awaits_move && in_motion.is_none() && game.outcome().is_none();
        let picked = self.cursor.picked();
        let mut view = match in_motion {
            Some(view) => view,
            None if shows_cursor && picked.len() > 1 => {
                BoardView::mid_move(game.position(), picked)
            }
            None => BoardView::of_game(game),
        };
        view.orientation = self.orientation;
        view.needs_numbers = self.typed().is_some();
        if shows_cursor && self.typed().is_none() {
            self.mark_cursor(game, &mut view);
        }
        view
    }

    fn mark_cursor(&self, game: &Game, view: &mut BoardView) {
        view.focus = self.cursor.at();
        view.mark([self.cursor.at()], Mark::Cursor);
        match self.cursor.picked().last() {
            Some(&piece) => {
                view.mark([piece], Mark::Picked);
                view.mark(self.cursor.choices(game), Mark::Target);
            }
            None => view.mark(game.position().compelled(), Mark::MustJump),
        }
        match self.cursor.press_effect(game) {
            Some(PressEffect::Travel(move_path)) => view.preview_move(game.side(), move_path),
            Some(PressEffect::Place(home)) => view.preview_move(game.side(), vec![home]),
            _ => {}
        }
        if let Some(MouseHold::Dragging(at)) = self.mouse_hold {
            view.dragged = self.cursor.held(game).map(|square| (square, at));
        }
    }
}
