//! Making moves on a board with keys, the mouse or typing, and watching them be made.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::animation::{Animation, FRAME_TIME};
use super::demonstration::{Demonstration, Script};
use super::view::{BoardView, Mark, Orientation};
use crate::engine::{Game, Move, Refusal, Square, Termination};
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
    /// The draw in which the typed move would end the game.
    typed_draw: Option<Termination>,
    mouse_hold: Option<MouseHold>,
    animation: Option<Animation>,
    /// Hops of the latest move that the player saw while making it, which the animation skips.
    hops_seen: usize,
    demonstration: Option<Demonstration>,
    /// A demonstration that waits for the animation to end.
    next_script: Option<Script>,
}

fn draw_warning(draw: Termination) -> Message {
    Ink::Accent.says(format!("That {}.", words::moves::draws(draw)))
}

impl BoardControl {
    pub fn new(game: &Game, orientation: Orientation) -> BoardControl {
        BoardControl {
            orientation,
            cursor: BoardCursor::new(game),
            typed: String::new(),
            typed_draw: None,
            mouse_hold: None,
            animation: None,
            hops_seen: 0,
            demonstration: None,
            next_script: None,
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

    /// Takes the cursor off the board, until the player makes a choice.
    pub fn park(&mut self, game: &Game) {
        self.cursor = BoardCursor::parked(game);
    }

    /// Puts the cursor on the piece that makes `legal`.
    pub fn point_at(&mut self, game: &Game, legal: Move) {
        self.cursor = BoardCursor::beside(game, legal);
    }

    /// Sets the cursor so that Enter makes `legal`.
    pub fn aim(&mut self, game: &Game, legal: Move) {
        self.cursor = BoardCursor::aimed(game, legal);
    }

    pub fn is_aimed(&self) -> bool {
        self.cursor.is_aimed()
    }

    /// Plays a line out, and then puts the board back.
    pub fn demonstrate(&mut self, script: Option<Script>, cx: &Context) {
        self.demonstration = script.and_then(|script| Demonstration::start(script, cx));
    }

    /// Like `demonstrate`, once the move that is being shown has landed.
    pub fn demonstrate_next(&mut self, script: Option<Script>) {
        self.next_script = script;
    }

    /// While a line is being played out, these are the only commands.
    pub fn demonstration_commands(&self) -> Option<Vec<Command>> {
        self.demonstration.as_ref().map(|_| commands![Select "next", Left "back", Cancel "stop"])
    }

    /// Esc opens the screen's commands, unless it has something to put back or to stop.
    pub fn opens_commands(&self, game: &Game) -> Action {
        let is_busy = self.is_mid_move(game) || self.demonstration.is_some();
        if is_busy { Action::Commands } else { Action::Cancel }
    }

    /// What the board has to say by itself: a caption, or a warning about the typed move.
    pub fn own_message(&self) -> Option<Vec<Message>> {
        let warning = self.typed().zip(self.typed_draw).map(|(typed, draw)| {
            vec![Ink::Strong.says(format!("Move: {typed}")), draw_warning(draw)]
        });
        warning.or_else(|| self.demonstration.as_ref().map(Demonstration::caption))
    }

    pub fn update(&mut self, cx: &Context) {
        self.animation.take_if(|animation| animation.is_over(cx.now));
        self.demonstration = self.demonstration.take().and_then(|shown| shown.update(cx));
        if let Some(script) = self.next_script.take_if(|_| self.animation.is_none()) {
            self.demonstrate(Some(script), cx);
        }
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    /// The whole length of the current animation, or zero.
    pub fn animation_length(&self) -> Duration {
        self.animation.as_ref().map_or(Duration::ZERO, Animation::length)
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        let demonstration = self.demonstration.as_ref().map(|shown| shown.next_update(now));
        self.is_animating().then(|| now + FRAME_TIME).or(demonstration)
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
        let shape = game.position().shape();
        let Some(effect) = self.cursor.press_effect(game) else {
            return commands![Sideways "choose" if self.cursor.is_parked()];
        };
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

    /// Input while no move is awaited. Any input ends the animation, and is still passed on. A
    /// demonstration takes the input that steps through it or stops it.
    pub fn watch(&mut self, input: &Input, cx: &Context) -> Response {
        if input.is_end_of_click() {
            return Response::Handled;
        }
        (self.animation, self.next_script) = (None, None);
        if *input == Input::Action(Action::Flip) {
            self.orientation = self.orientation.turned();
            return Response::Handled;
        }
        let Some(shown) = self.demonstration.take() else { return Response::NotForTheBoard };
        self.demonstration = match input {
            Input::Action(Action::Left) => shown.step_back(cx),
            Input::Action(Action::Cancel) | Input::Square(_) => None,
            Input::Action(
                Action::Select
                | Action::Retry
                | Action::StartMove
                | Action::Right
                | Action::Watch
                | Action::Hint,
            ) => shown.step_on(cx),
            _ => return Response::NotForTheBoard,
        };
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
            _ if matches!(self.watch(input, cx), Response::Handled) => Ok(None),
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
                if !self.cursor.is_parked() {
                    self.cursor = BoardCursor::new(game);
                }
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
        let typed = game.position().read_move(&self.typed).ok().filter(|_| game.enforces_draws());
        self.typed_draw = typed.and_then(|legal| game.draw_after(&[legal]));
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
        let Some(effect) = self.cursor.press_effect(game) else {
            let is_parked = self.cursor.is_parked();
            return is_parked.then(|| Ink::Text.says(words::moves::CHOOSE)).into_iter().collect();
        };
        let effect =
            words::moves::press_effect(game.position(), &effect, &Action::Select.key_name());
        let jump_rule = self
            .cursor
            .jump_rule(game)
            .map(|jump_rule| Ink::Strong.says(words::moves::jump_rule(jump_rule)));
        let parts = jump_rule.into_iter().chain([Ink::Text.says(effect)]);
        parts.chain(self.draw_warning(game)).collect()
    }

    /// A warning, if Enter would draw the game.
    pub fn draw_warning(&self, game: &Game) -> Option<Message> {
        self.cursor.press_draws(game).map(draw_warning)
    }

    /// The board as it looks at `now`, with the cursor and its marks if a move is awaited.
    pub fn view(&self, game: &Game, awaits_move: bool, now: Instant) -> BoardView {
        let demonstrated = self.demonstration.as_ref().map(|shown| shown.view(now));
        let in_motion = demonstrated.or_else(|| self.animation.as_ref()?.view(now));
        let is_busy = in_motion.is_some() || self.cursor.picked().len() > 1;
        let shows_cursor = awaits_move && in_motion.is_none() && game.outcome().is_none();
        let picked = self.cursor.picked();
        let mut view = match in_motion {
            Some(view) => view,
            None if shows_cursor && picked.len() > 1 => {
                BoardView::mid_move(game.position(), picked)
            }
            None => BoardView::of_game(game),
        };
        (view.orientation, view.is_busy) = (self.orientation, is_busy);
        view.needs_numbers = self.typed().is_some();
        if shows_cursor && self.typed().is_none() {
            self.mark_cursor(game, &mut view);
        }
        view
    }

    fn mark_cursor(&self, game: &Game, view: &mut BoardView) {
        if self.cursor.is_parked() {
            return view.mark(game.position().compelled(), Mark::MustJump);
        }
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
