//! A game being played.

mod coaching;
mod opponent;
mod panel;

use std::time::Instant;

use coaching::Coaching;
use opponent::Thinking;

use super::review::Review;
use crate::legacy::engine::ai::{Choice, Level, Value};
use crate::legacy::engine::coach::chances;
use crate::legacy::engine::{Game, GameKind, Move, Side};
use crate::legacy::play::job::Job;
use crate::legacy::play::{Session, history};
use crate::legacy::store::files::cause_first;
use crate::legacy::tui::board::{BoardControl, Response};
use crate::legacy::tui::canvas::Canvas;
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};

const NOT_YOUR_TURN: &str = "It is the computer's turn.";

pub struct Play {
    session: Session,
    board: BoardControl,
    thinking: Option<Thinking>,
    coaching: Coaching,
    /// The first player's latest value, kept so that the bar doesn't blink between moves.
    evaluation: Option<Value>,
    /// The master's word that it has proved a win.
    announcement: Option<String>,
    is_paused: bool,
    save_problem: Option<String>,
    /// Something has changed since saving was last tried.
    needs_saving: bool,
    adviser: Option<Job<Option<Level>>>,
    suggested: Option<Level>,
}

impl Play {
    pub fn new(session: Session) -> Play {
        let near = session.duel().map_or(Side::First, |(side, _)| side);
        Play {
            board: BoardControl::new(session.game(), near),
            session,
            thinking: None,
            coaching: Coaching::default(),
            evaluation: None,
            announcement: None,
            is_paused: false,
            save_problem: None,
            needs_saving: false,
            adviser: None,
            suggested: None,
        }
    }

    /// With the players and the clock last chosen.
    pub fn with_settings(game: Game, cx: &Context) -> Play {
        Play::new(Session::new(
            game,
            [cx.settings.first, cx.settings.second],
            None,
            cx.settings.clock,
        ))
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    fn is_at_the_keys(&self) -> bool {
        self.session.is_humans_turn() && !self.is_paused
    }

    /// Forgets all that was being worked out for the position before.
    fn position_changed(&mut self) {
        self.board.reset(self.session.game());
        (self.thinking, self.announcement, self.adviser, self.suggested) = (None, None, None, None);
        (self.coaching, self.needs_saving) = (Coaching::default(), true);
    }

    fn make(&mut self, legal: Move, cx: &mut Context) {
        let played = self.session.play(legal, cx.now);
        self.position_changed();
        match played {
            Ok(()) => self.board.show_last_move(self.session.game(), cx),
            Err(refusal) => cx.warn(refusal),
        }
    }

    fn take_reply(&mut self, choice: &Choice, cx: &mut Context) {
        let (kind, mover) = (self.game().kind(), self.game().side());
        let is_master = self.session.seat(mover).level() == Some(Level::Master);
        cx.notice.take_if(|(text, _)| text == NOT_YOUR_TURN);
        choice.chosen.into_iter().for_each(|chosen| self.make(chosen, cx));
        if let Value::Win(plies @ 2..) = choice.value
            && is_master
        {
            self.announcement = Some(format!(
                "Proved: {}.",
                chances::assessment(kind, mover, Value::Win(plies - 1))
            ));
        }
    }

    fn set_paused(&mut self, is_paused: bool, cx: &Context) {
        (self.is_paused, self.needs_saving) = (is_paused, true);
        self.session.set_paused(is_paused, cx.now);
        self.thinking.take_if(|_| is_paused);
    }

    fn step(&mut self, forwards: bool, cx: &mut Context) {
        let has_moved =
            if forwards { self.session.redo(cx.now) } else { self.session.undo(cx.now) };
        if !has_moved {
            return cx.tell(if forwards {
                "There is nothing to redo."
            } else {
                "There is nothing to undo."
            });
        }
        self.position_changed();
        if self.session.is_watched() {
            self.set_paused(true, cx);
        }
    }

    fn offer_draw(&mut self, cx: &mut Context) -> Flow {
        let (kind, other) = (self.game().kind(), !self.session.acting_side());
        if !kind.allows_agreed_draws() {
            cx.tell(format!("{} has no agreed draws.", kind.title()));
        } else if self.session.duel().is_none() {
            return Flow::Ask(
                format!("{}, do you accept a draw?", kind.side_name(other)),
                Action::OfferDraw,
            );
        } else if self.session.computer_accepts_draw() {
            return Flow::Ask(
                "The computer accepts. End the game in a draw?".to_owned(),
                Action::OfferDraw,
            );
        } else {
            cx.tell("The computer declines the draw.");
        }
        Flow::Stay
    }

    fn rematch(&self, action: Action, is_confirmed: bool) -> Flow {
        let is_under_way = self.session.has_begun() && !self.is_over();
        match self.suggested {
            None if action == Action::Suggested => Flow::Stay,
            _ if self.has_unsaved_work() && !is_confirmed => {
                Flow::Ask("This game is not saved. Start another?".to_owned(), action)
            }
            _ if is_under_way && !is_confirmed => {
                Flow::Ask("Start a new game, with sides swapped?".to_owned(), action)
            }
            Some(level) if action == Action::Suggested => {
                Flow::replace(Play::new(self.session.rematch().against(level)))
            }
            _ => Flow::replace(Play::new(self.session.rematch())),
        }
    }

    /// The keys that only make sense while the game goes on.
    fn act_in_play(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let has_person = !self.session.is_watched();
        match *input {
            Input::Action(Action::Pause) => self.set_paused(!self.is_paused, cx),
            Input::Action(Action::MoveNow) => {
                self.thinking = self.thinking.take().or_else(|| Thinking::start(&self.session, cx));
                self.thinking.iter_mut().for_each(Thinking::hurry);
            }
            Input::Action(action @ (Action::Hint | Action::Threat)) if self.is_at_the_keys() => {
                if action == Action::Hint {
                    self.coaching.hint()
                } else {
                    self.coaching.toggle_threat()
                }
                self.session.note_assistance();
                self.needs_saving = true;
            }
            Input::Action(Action::Resign) if has_person => {
                let side = self.game().kind().side_name(self.session.acting_side());
                return Flow::Ask(format!("Resign for {side}?"), Action::Resign);
            }
            Input::Action(Action::OfferDraw) if has_person => return self.offer_draw(cx),
            Input::Confirmed(action @ (Action::Resign | Action::OfferDraw)) => {
                if action == Action::Resign {
                    self.session.resign(cx.now)
                } else {
                    self.session.agree_draw(cx.now)
                }
                self.position_changed();
            }
            Input::Action(Action::Select | Action::Hint | Action::Threat)
            | Input::Square(_)
            | Input::Letter(_) => {
                cx.tell(if self.is_paused {
                    "The game is paused. Press p to go on."
                } else {
                    NOT_YOUR_TURN
                });
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn act(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match *input {
            Input::Action(action @ (Action::Undo | Action::Redo)) => {
                self.step(action == Action::Redo, cx)
            }
            Input::Action(action @ (Action::New | Action::Suggested)) => {
                return self.rematch(action, false);
            }
            Input::Confirmed(action @ (Action::New | Action::Suggested)) => {
                return self.rematch(action, true);
            }
            Input::Action(Action::Evaluation) => cx.settings.evaluation_bar ^= true,
            Input::Action(Action::Save) => {
                self.session.set_saved(true);
                self.needs_saving = true;
                self.save(cx);
                let path = self.session.path().filter(|_| self.save_problem.is_none());
                path.into_iter().for_each(|path| cx.tell(format!("Saved as {}", path.display())));
            }
            // A game is only left on purpose.
            Input::Action(Action::Cancel) => {}
            Input::Action(action) => {
                let (game, now) = (self.game().until(self.game().ply()), cx.now);
                let flow = match action {
                    Action::Review => Review::open(game, self.session.acting_side(), cx),
                    _ => super::study(input, &game, || self.session.record(now), cx),
                };
                if matches!(action, Action::Review | Action::Analyse)
                    && matches!(flow, Flow::Push(_))
                {
                    self.session.note_assistance();
                }
                return flow;
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }
}

impl Screen for Play {
    fn commands(&self) -> Vec<Command> {
        if self.is_over() {
            return commands![New "rematch", Review "review", Suggested "new level" if self.suggested.is_some(), Undo "undo", Analyse "analyse", Flip "flip"];
        }
        let (is_watched, is_paused, is_active) =
            (self.session.is_watched(), self.is_paused, self.is_at_the_keys());
        let is_free = !self.board.is_mid_move();
        let own = commands![
            Pause "resume" if is_paused,
            Pause "pause" if is_watched && !is_paused,
            MoveNow "move now" if !self.session.is_humans_turn(),
            Undo "undo" if is_free,
            Redo "redo" if is_free && self.game().ply() < self.game().all_moves().len(),
            Hint "hint" if is_active && is_free,
            Pause "pause" if !is_watched && !is_paused && self.session.clock().is_some(),
            Save "save" if is_watched,
            Threat "threat" if is_active && is_free,
            Evaluation "evaluation" if is_free,
            Flip "flip",
            Resign "resign" if !is_watched && is_free,
        ];
        if is_active { [self.board.commands(), own].concat() } else { own }
    }

    fn all_commands(&self) -> Vec<Command> {
        let own = commands![
            Down "cursor", Select "pick or play", Cancel "put back", Next "next choice", Previous "previous",
            Undo "undo", Redo "redo", Hint "hint", Threat "threat", Evaluation "evaluation bar",
            MoveNow "move now", Pause "pause", New "rematch", Review "review", Resign "resign",
            OfferDraw "offer a draw" if self.game().kind().allows_agreed_draws(), Save "save now",
        ];
        [own, super::study_commands()].concat()
    }

    fn takes(&self, letter: char) -> bool {
        self.board.takes(letter)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let response = if self.is_at_the_keys() {
            self.board.handle(&input, self.session.game(), cx)
        } else {
            self.board.watch(&input)
        };
        match response {
            Response::Handled => {}
            Response::Move(legal) => self.make(legal, cx),
            Response::NotForTheBoard => {
                return match if self.is_over() {
                    Flow::Unhandled
                } else {
                    self.act_in_play(&input, cx)
                } {
                    Flow::Unhandled => self.act(&input, cx),
                    flow => flow,
                };
            }
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        if self.session.check_flag(cx.now) {
            self.position_changed();
        }
        if !self.board.is_animating() {
            match self.thinking.as_mut().map(|thinking| thinking.reply(cx.now)) {
                Some(Ok(Some(choice))) => self.take_reply(&choice, cx),
                Some(Err(cause)) => {
                    cx.warn(format!("{cause}. Press p to try again."));
                    self.set_paused(true, cx);
                }
                _ => {}
            }
        }
        if self.thinking.is_none() && !self.is_paused {
            self.thinking = Thinking::start(&self.session, cx);
        }
        self.coaching.update(self.session.game(), cx.settings.evaluation_bar, cx);
        let value = crate::legacy::engine::ai::final_value(self.game()).or(self.coaching.value());
        self.evaluation =
            value.map(|value| chances::for_first(self.game().side(), value)).or(self.evaluation);
        self.suggested =
            self.suggested.or_else(|| cx.reports(self.adviser.as_mut()?.collect()).pop()?);
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let thinking = self.thinking.as_ref().map(|thinking| thinking.next_update(cx.now));
        let clock = self.session.clock().and_then(|clock| clock.next_tick(cx.now));
        [self.board.next_update(cx.now), thinking, clock].into_iter().flatten().min()
    }

    fn set_visible(&mut self, is_visible: bool, cx: &mut Context) {
        self.session.set_paused(self.is_paused || !is_visible, cx.now);
        self.needs_saving = true;
    }

    fn save(&mut self, cx: &mut Context) -> bool {
        if !std::mem::take(&mut self.needs_saving) {
            return false;
        }
        let problem = self
            .session
            .save(&cx.shelf, cx.now)
            .err()
            .map(|error| format!("Not saved: {}", cause_first(&error)));
        if let Some((_, level)) =
            self.session.duel().filter(|_| self.is_over() && self.adviser.is_none())
        {
            let (shelf, kind) = (cx.shelf.clone(), self.game().kind());
            self.adviser = Some(Job::spawn(&cx.wake, move |_, report| {
                report(history::suggestion(&shelf, kind, level))
            }));
        }
        std::mem::replace(&mut self.save_problem, problem) != self.save_problem
    }

    fn has_unsaved_work(&self) -> bool {
        self.session.has_unsaved_moves() && (self.save_problem.is_some() || !self.is_over())
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        panel::draw(self, canvas, cx);
    }
}
