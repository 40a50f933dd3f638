//! Making moves on a board with keys, the mouse or typing, and watching them be made.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::animation::{Animation, FRAME_TIME};
use super::orientation::Orientation;
use super::view::{BoardView, Mark};
use crate::engine::{Game, Move, Refusal, Square};
use crate::play::board_cursor::{BoardCursor, Intent};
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

/// The mouse, while its button is down on the piece that is held.
#[derive(Clone, Copy)]
enum Grip {
    /// This very press took hold of the piece.
    New,
    /// The piece was held already, so letting go on it is a second touch.
    Again,
    Dragging(Position),
}

pub struct BoardControl {
    pub orientation: Orientation,
    cursor: BoardCursor,
    /// Empty unless a move is being typed.
    typed: String,
    grip: Option<Grip>,
    animation: Option<Animation>,
    /// The hops of the latest move that the player has seen in making it.
    hops_seen: usize,
}

impl BoardControl {
    pub fn new(game: &Game, orientation: Orientation) -> BoardControl {
        BoardControl {
            orientation,
            cursor: BoardCursor::new(game),
            typed: String::new(),
            grip: None,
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

    /// How long the move under way takes in all.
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
        let Some(intent) = self.cursor.intent(game) else { return Vec::new() };
        let shape = game.position().shape();
        let is_jump =
            matches!(&intent, Intent::Go(move_path) if !shape.jumped(move_path).is_empty());
        let has_choice = self.cursor.choices(game).len() > 1;
        commands![
            Sideways "choose" if has_choice && shape.is_row(),
            AllWays "choose" if has_choice && !shape.is_row(),
            Select "pick" if matches!(intent, Intent::PickUp(_)),
            Select "place" if matches!(intent, Intent::Place(_)),
            Select "stop" if matches!(intent, Intent::Stop(_)),
            Select "step" if matches!(intent, Intent::Go(_)) && !is_jump,
            Select "jump" if is_jump,
            Cancel "back" if self.cursor.has_picked(game),
        ]
    }

    /// For a board that is only looked at. Any input finishes an animation, and still counts.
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

    /// For a board whose mover is at the keys. A refusal becomes a warning.
    pub fn handle(&mut self, input: &Input, game: &Game, cx: &mut Context) -> Response {
        let hops = self.cursor.picked().len().saturating_sub(1);
        let is_dragged = matches!(self.grip, Some(Grip::Dragging(_)));
        let finished = match *input {
            Input::Drag(at) => {
                self.grip = self.grip.map(|_| Grip::Dragging(at));
                Ok(None)
            }
            Input::Release(square) => self.let_go(game, square),
            _ if matches!(self.watch(input), Response::Handled) => Ok(None),
            _ => match self.type_move(input, game).or_else(|| self.point(input, game)) {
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
    fn point(&mut self, input: &Input, game: &Game) -> Option<Result<Option<Move>, Refusal>> {
        let shape = game.position().shape();
        let is_flipped = self.orientation.is_flipped(shape);
        let mut finished = Ok(None);
        self.grip = None;
        match *input {
            Input::Action(Action::Select) => finished = self.cursor.press(game),
            Input::Square(square) if shape.contains(square) => {
                finished = self.take_hold(game, square)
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
    fn take_hold(&mut self, game: &Game, square: Square) -> Result<Option<Move>, Refusal> {
        if self.cursor.held(game) == Some(square) {
            self.grip = Some(Grip::Again);
            return Ok(None);
        }
        let finished = self.cursor.touch(game, square)?;
        self.grip = (self.cursor.held(game) == Some(square)).then_some(Grip::New);
        Ok(finished)
    }

    fn let_go(&mut self, game: &Game, square: Option<Square>) -> Result<Option<Move>, Refusal> {
        let (Some(grip), Some(square)) = (self.grip.take(), square) else { return Ok(None) };
        match grip {
            _ if self.cursor.held(game) != Some(square) => self.cursor.drop_on(game, square),
            Grip::Again => self.cursor.touch(game, square),
            Grip::New | Grip::Dragging(_) => Ok(None),
        }
    }

    /// What the rules ask of the mover, if anything, and then what Enter will do.
    pub fn prompt(&self, game: &Game) -> Vec<Message> {
        let Some(intent) = self.cursor.intent(game) else { return Vec::new() };
        let intent = words::moves::intent(game.position(), &intent, &Action::Select.key_name());
        let duty = self.cursor.duty(game).map(|duty| Ink::Strong.says(words::moves::duty(duty)));
        duty.into_iter().chain([Ink::Text.says(intent)]).collect()
    }

    /// The board as it looks at `now`, with the cursor and its marks if the mover is at the keys.
    pub fn view(&self, game: &Game, awaits_move: bool, now: Instant) -> BoardView {
        let in_motion = self.animation.as_ref().and_then(|animation| animation.view(now));
        let shows_cursor = awaits_move && in_motion.is_none() && game.outcome().is_none();
        let picked = self.cursor.picked();
        let mut view = match in_motion {
            Some(view) => view,
            None if shows_cursor && picked.len() > 1 => {
                BoardView::part_way(game.position(), picked)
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
        match self.cursor.intent(game) {
            Some(Intent::Go(move_path)) => view.foresee(game.side(), move_path),
            Some(Intent::Place(home)) => view.foresee(game.side(), vec![home]),
            _ => {}
        }
        if let Some(Grip::Dragging(at)) = self.grip {
            view.carried = self.cursor.held(game).map(|square| (square, at));
        }
    }
}
