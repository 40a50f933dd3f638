//! A game being played.

mod cards;
mod coaching;
mod draw;
mod finale;
mod keys;
mod programs;

use std::time::{Duration, Instant};

use crate::engine::ai::final_value;
use crate::engine::coach::assessment::for_first;
use crate::engine::openings::OpeningNames;
use crate::engine::search::Value;
use crate::engine::{Game, Name, Seat, Side};
use crate::play::people;
use crate::play::rating::{self, Rating};
use crate::play::{GameCommand, GameController, GameEvent, SaveEvent, Session};
use crate::store::progress::Attempt;
use crate::tui::board::{BoardControl, Orientation};
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::Action;
use crate::tui::screen::Flow;
use crate::words::programs::Explanation;
use crate::words::{self, PlayerNames};
use coaching::Coaching;
use finale::Finale;
use programs::{FailurePane, LogPane};

/// An instant reply is hard to see, and a watched game would be a blur.
const REPLY_PACE: Duration = Duration::from_millis(350);
const WATCHING_PACE: Duration = Duration::from_millis(600);
const SPINNER_STEP: Duration = Duration::from_millis(250);

pub struct Play {
    controller: GameController,
    board: BoardControl,
    coaching: Coaching,
    names: OpeningNames,
    primer: Option<Primer>,
    log: Option<LogPane>,
    failure_pane: Option<FailurePane>,
    /// `None` until the game is over and its last move has been shown.
    finale: Option<Finale>,
    /// The side that the board was last turned to, so that a flip by hand lasts the turn.
    turned_to: Option<Side>,
    /// The first player's latest value, kept so that the bar doesn't blink between moves.
    evaluation: Option<Value>,
    /// The computer's announcement that it has proved the result.
    announcement: Option<String>,
    /// The notice on show only says to wait, so the computer's move ends it.
    is_told_to_wait: bool,
    /// The game was paused only because the screen was hidden.
    resumes_when_shown: bool,
    /// For the card at the end: the new rating, or why there is none.
    rating_note: Option<Message>,
    /// The ply at which help was first taken, while that is news.
    first_helped_at: Option<usize>,
    /// Whether the game was known to be unrated for help.
    was_helped: bool,
}

impl Play {
    pub fn new(session: Session, orientation: Orientation, cx: &mut Context) -> Play {
        people::welcome(&session, &mut cx.people);
        let has_program = Side::BOTH.iter().any(|&side| session.seat(side).program().is_some());
        Play {
            board: BoardControl::new(session.game(), orientation),
            primer: Primer::new(&session, cx),
            log: (cx.is_log_open && has_program).then(LogPane::default),
            failure_pane: None,
            finale: None,
            turned_to: None,
            first_helped_at: None,
            was_helped: rating::is_unrated_for_help(&session),
            controller: GameController::new(session, &cx.services, cx.now),
            coaching: Coaching::default(),
            names: OpeningNames::default(),
            evaluation: None,
            announcement: None,
            is_told_to_wait: false,
            resumes_when_shown: false,
            rating_note: None,
        }
    }

    fn session(&self) -> &Session {
        self.controller.session()
    }

    fn game(&self) -> &Game {
        self.controller.game()
    }

    fn player_names(&self) -> PlayerNames {
        PlayerNames::of_cards(self.session())
    }

    /// The rating of the person who is playing the computer, if one is.
    fn rating(&self, cx: &Context) -> Option<Rating> {
        let (side, _) = self.session().person_vs_computer()?;
        let person = cx.people.person(self.session().seat(side).name());
        Some(Rating::of(&cx.rated_games, &person, self.game().kind()))
    }

    fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    fn awaits_move(&self) -> bool {
        self.session().is_persons_turn() && !self.controller.is_paused()
    }

    fn act(&mut self, command: GameCommand, cx: &mut Context) -> Flow {
        self.controller.act(command, cx.now);
        self.follow_events(cx)
    }

    /// Shows the controller's events, and returns any question that they raise.
    fn follow_events(&mut self, cx: &mut Context) -> Flow {
        let mut flow = Flow::Stay;
        for event in self.controller.events() {
            let text = words::play::event(&self.player_names(), &event);
            match event {
                GameEvent::Moved { before, .. } => {
                    self.rating_note = None;
                    self.remember_program(before.side(), cx);
                    self.forget_position(cx);
                    self.board.show_last_move(self.controller.game(), cx);
                }
                GameEvent::Undone | GameEvent::Redone => {
                    if self.failure_pane.take().is_some() && !self.session().is_watched() {
                        self.controller.act(GameCommand::Resume, cx.now);
                    }
                    self.forget_position(cx);
                    self.board.reset(self.controller.game());
                }
                GameEvent::Ended(_) if self.board.is_animating() => {}
                GameEvent::Ended(_) => {
                    self.forget_position(cx);
                    self.board.reset(self.controller.game());
                }
                GameEvent::Rated(rated) => {
                    cx.rated_games.push(rated);
                    let is_suited = self.session().is_suited;
                    let note = self
                        .rating(cx)
                        .map(|rating| words::history::new_rating(&rating, is_suited));
                    self.rating_note = note.map(|note| Ink::Text.says(note));
                }
                GameEvent::Proved(_) => self.announcement = Some(text),
                GameEvent::DrawOffered(asked) => {
                    flow = Flow::Ask(
                        words::play::draw_offer(&self.player_names(), asked),
                        Action::OfferDraw,
                    );
                }
                GameEvent::DrawAccepted(_) => {
                    flow = Flow::Ask(format!("{text} End the game?"), Action::OfferDraw);
                }
                GameEvent::Failed(side, failure) => {
                    let explanation = words::programs::failure(
                        self.player_names().name(side),
                        &failure,
                        self.game().position(),
                    );
                    self.add_failure(explanation, cx).failed = Some(side);
                }
                GameEvent::BoardMismatch(side, mismatch) => {
                    self.add_failure(
                        words::programs::mismatch(self.player_names().name(side), &mismatch),
                        cx,
                    );
                }
                GameEvent::Refused(_) | GameEvent::CutShort(..) => cx.warn(text),
                // The title says so for as long as it lasts.
                GameEvent::Save(SaveEvent::AutosaveFails(_)) => {}
                GameEvent::Save(event) => {
                    cx.show_save_event(&event);
                    // A notice would go at the next key, which may come before the card does.
                    if let SaveEvent::NotRated(_)
                    | SaveEvent::RatedBefore(_)
                    | SaveEvent::HelpedElsewhere(_)
                    | SaveEvent::BadResults(_) = event
                    {
                        self.rating_note = cx.notice.take();
                    }
                }
                _ => cx.tell(text),
            }
        }
        flow
    }

    /// A program that has made a move is offered for later games. Two that take turns keep their order.
    fn remember_program(&self, mover: Side, cx: &mut Context) {
        let settings = &mut cx.preferences.settings;
        if let Some(program) = self.session().seat(mover).program()
            && !settings.programs.iter().take(Side::BOTH.len()).any(|known| known == program)
        {
            settings.remember_program(program);
        }
    }

    /// Pauses the game until the explanation has been read.
    fn add_failure(&mut self, explanation: Explanation, cx: &Context) -> &mut FailurePane {
        self.controller.act(GameCommand::Pause, cx.now);
        let failure_pane = self.failure_pane.get_or_insert_default();
        failure_pane.explanations.push(explanation);
        failure_pane
    }

    /// Drops all that was being worked out for the position before.
    fn forget_position(&mut self, cx: &mut Context) {
        self.coaching = Coaching::default();
        self.announcement = None;
        self.finale = None;

        if std::mem::take(&mut self.is_told_to_wait) {
            cx.notice = None;
        }
    }

    fn poll(&mut self, cx: &mut Context) {
        self.board.update(cx);
        self.set_pace(cx);
        self.controller.update(cx.now);
        self.follow_events(cx);
        self.set_pace(cx);

        if let Some(failure_pane) = &mut self.failure_pane {
            failure_pane.fit(cx.window);
        }

        if cx.people.playing().evaluation_bar && !self.session().is_watched() {
            self.controller.act(GameCommand::TakeHelp, cx.now);
        }
        self.follow_help();
        if let Some(best) =
            self.coaching.update(self.controller.session().game(), self.player_names(), cx)
        {
            self.board.aim(self.controller.game(), best);
        }
        if let Some(value) = final_value(self.game()).or(self.coaching.value()) {
            self.evaluation = Some(for_first(self.game().side(), value));
        }

        self.primer.take_if(|primer| primer.retire(self.controller.session(), cx));
        if !self.board.is_animating() {
            self.turn_board(cx);
            self.go_on_with_finale(cx);
        }
    }

    /// That help leaves the game unrated is news until the person has moved.
    fn follow_help(&mut self) {
        let ply = self.game().ply();
        if !self.was_helped && self.awaits_move() && rating::is_unrated_for_help(self.session()) {
            (self.was_helped, self.first_helped_at) = (true, Some(ply));
        }
        self.first_helped_at.take_if(|first| *first < ply);
    }

    fn turn_board(&mut self, cx: &Context) {
        let is_wanted =
            cx.settings().turn_board && self.session().seats().iter().all(Seat::is_human);
        let mover = self.game().side();
        let has_sides = !self.game().position().shape().is_row();
        if is_wanted && has_sides && !self.is_over() && self.turned_to.replace(mover) != Some(mover)
        {
            self.board.orientation = Orientation::for_mover(self.game());
        }
    }

    /// There is no cheering at a person's loss to the computer.
    fn go_on_with_finale(&mut self, cx: &Context) {
        let Some(outcome) = self.game().outcome() else { return };
        let is_cheered =
            outcome.winner.is_some_and(|winner| self.session().lone_person() != Some(!winner));
        let start = if is_cheered && cx.settings().animation {
            Finale::Moment { started: cx.now }
        } else {
            Finale::card(cx.now)
        };
        self.finale.get_or_insert(start).update(cx.now);
    }

    fn set_pace(&mut self, cx: &Context) {
        let pace = if self.session().is_watched() {
            WATCHING_PACE
        } else if cx.settings().animation {
            REPLY_PACE
        } else {
            Duration::ZERO
        };
        self.controller.pace = pace.max(self.board.animation_length());
    }

    /// How far the spinner has got, and when it next moves. `None` unless a program is thinking.
    fn spinner(&self, now: Instant) -> Option<(u32, Instant)> {
        let started = self.controller.thinking_since()?;
        let steps = now.saturating_duration_since(started).div_duration_f32(SPINNER_STEP) as u32;
        Some((steps, started + SPINNER_STEP * (steps + 1)))
    }
}

const PRIMER_PLIES: usize = 8;

/// The game's goal and moves, shown for a newcomer's first `PRIMER_PLIES` plies.
pub struct Primer {
    first_ply: usize,
}

/// The name of each seated person who has not played this game before.
fn newcomers<'a>(session: &'a Session, cx: &Context) -> Vec<Option<&'a Name>> {
    let played = Attempt::of_playing(session.game().kind());
    let names = people::seated_people(session.seats(), session.player_one()).map(|(_, name)| name);
    names.filter(|&name| !cx.progress_of(name).is_solved(&played.id)).collect()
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
        let is_done = game.ply() >= self.first_ply + PRIMER_PLIES || game.outcome().is_some();
        if is_done && session.has_begun() {
            for name in newcomers(session, cx) {
                cx.record_quietly(name, Attempt::of_playing(game.kind()));
            }
        }
        is_done
    }
}
