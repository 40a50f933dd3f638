//! Taking turns.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::own_game::OwnGame;
use super::saving::Saving;
use super::seating::Seating;
use super::thinking::Thinking;
use crate::engine::ai::Budget;
use crate::engine::coach::assessment::Assessment;
use crate::engine::search::Value;
use crate::engine::{Game, Move, Outcome, Refusal, Side, Termination};
use crate::play::failure::Failure;
use crate::play::outside::Log;
use crate::play::players::{Player, Reply};
use crate::play::rating;
use crate::play::report::{GameCommand, GameEvent};
use crate::play::services::Services;
use crate::play::session::{Finish, Session};
use crate::play::workers::{Job, catch_panic};

pub struct GameController {
    session: Session,
    seating: Seating,
    thinking: Option<Thinking>,
    /// A program's move is held back until this long after its turn began, so that it can be seen.
    pub pace: Duration,
    is_paused: bool,
    /// A draw has been offered and not declined, and the position is still the same.
    is_draw_on_offer: bool,
    saving: Saving,
    /// The session, each time that whoever has borrowed it changes it.
    returns: Option<Receiver<Session>>,
    events: Vec<GameEvent>,
    services: Rc<Services>,
}

impl GameController {
    pub fn new(session: Session, services: &Rc<Services>, now: Instant) -> GameController {
        let mut controller = GameController {
            saving: Saving::new(&session),
            seating: Seating::new(&session, services, now),
            session,
            thinking: None,
            pace: Duration::ZERO,
            is_paused: false,
            is_draw_on_offer: false,
            returns: None,
            events: Vec::new(),
            services: services.clone(),
        };
        controller.run_clock(now);
        controller
    }

    #[cfg(test)]
    pub fn seat(&mut self, side: Side, player: Arc<dyn Player>) {
        self.seating.seat(side, player);
    }

    /// What the outside program on `side` has printed.
    pub fn log(&self, side: Side) -> Option<&Log> {
        self.seating.player(side)?.log()
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn game(&self) -> &Game {
        &self.session.game
    }

    fn game_mut(&mut self) -> &mut Game {
        Arc::make_mut(&mut self.session.game)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// When the program whose turn it is began to think.
    pub fn thinking_since(&self) -> Option<Instant> {
        let thinking = self.thinking.as_ref().map(|thinking| thinking.started);
        thinking.or(self.seating.starting_since(self.game().side()))
    }

    /// Why the last save failed.
    pub fn save_problem(&self) -> Option<&str> {
        self.saving.problem.as_deref()
    }

    /// Whether all that is to be saved has been, or has failed.
    pub fn is_saving_done(&self) -> bool {
        !self.saving.is_writing()
    }

    pub fn would_lose_moves(&self) -> bool {
        let is_under_way_unsaved = !self.saving.is_wanted && self.session.finish.is_none();
        self.session.has_begun && (is_under_way_unsaved || self.saving.problem.is_some())
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.events)
    }

    /// A flag that has fallen comes first, and the act is then too late.
    pub fn act(&mut self, act: GameCommand, now: Instant) {
        if self.check_flag(now) && act != GameCommand::Pause {
            self.keep_file_up_to_date(now);
            return;
        }
        match act {
            GameCommand::Play(_) if self.is_programs_turn() => {
                self.events.push(GameEvent::NotYourTurn)
            }
            GameCommand::Play(wanted) => {
                if let Err(refusal) = self.play(wanted, now) {
                    self.events.push(GameEvent::Refused(refusal));
                }
            }
            GameCommand::Undo => self.undo(now),
            GameCommand::Redo => self.redo(now),
            GameCommand::Resign => {
                self.declare(
                    Outcome::win(!self.session.acting_side(), Termination::Resignation),
                    now,
                );
            }
            GameCommand::OfferDraw => self.offer_draw(),
            GameCommand::AgreeDraw if self.is_draw_on_offer => {
                self.declare(Outcome::draw(Termination::Agreement), now)
            }
            GameCommand::AgreeDraw => self.events.push(GameEvent::NoDrawOnOffer),
            GameCommand::MoveNow => {
                self.seating.request_stop(self.game().side());
                self.start_thinking(now);
                if let Some(thinking) = &mut self.thinking {
                    thinking.request_stop();
                }
            }
            GameCommand::Retry(side) => {
                self.seating.start(side, &self.services, now);
                self.set_paused(false, now);
            }
            GameCommand::Forfeit(side) => {
                self.declare(Outcome::win(!side, Termination::Forfeit), now);
                self.set_paused(false, now);
            }
            GameCommand::Pause => self.set_paused(true, now),
            GameCommand::Resume => self.set_paused(false, now),
            GameCommand::TakeHelp => self.note_help(),
            GameCommand::Save => self.events.extend(self.saving.request(&self.session)),
        }
        self.keep_file_up_to_date(now);
    }

    /// The game, to study while the table waits. `reclaim` takes in what is written in it.
    pub fn lend(&mut self, now: Instant) -> OwnGame {
        let mut session = self.session.clone();
        if let Some(clock) = &mut session.clock {
            clock.run(None, now);
        }
        let (lender, returns) = mpsc::channel();
        self.returns = Some(returns);
        let saving = self.saving.share(&session);
        OwnGame::lent(session, saving, lender)
    }

    pub fn reclaim(&mut self) {
        let Some(studied) = self.returns.iter().flat_map(Receiver::try_iter).last() else { return };
        self.session.game = studied.game;
        self.session.is_assisted = studied.is_assisted;
        self.session.has_begun = studied.has_begun;
        self.saving.is_wanted |= studied.is_saved == Some(true);
        // The borrower's save may have failed.
        self.saving.is_due = true;
    }

    /// Lets time pass, and takes in what other threads have finished. It never blocks.
    pub fn update(&mut self, now: Instant) {
        self.check_flag(now);
        self.hear_of_starting(Duration::ZERO, now);
        let is_due = |thinking: &&mut Thinking| now >= thinking.due(self.pace);
        if let Some(thinking) = self.thinking.as_mut().filter(is_due)
            && let Some(reply) = thinking.reply(Duration::ZERO)
        {
            self.take_reply(reply, now);
        }
        if !self.is_paused {
            self.start_thinking(now);
        }
        self.keep_file_up_to_date(now);
    }

    /// When `update` is next needed, if no job wakes the front end first.
    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        let reply = self.thinking.as_ref().map(|thinking| thinking.due(self.pace));
        let tick = self.session.clock().and_then(|clock| clock.next_tick(now));
        reply.filter(|&due| due > now).into_iter().chain(tick).min()
    }

    /// For a front end that may block: waits for the outside programs to start, and says whether they did.
    pub fn await_starting(&mut self) -> bool {
        self.hear_of_starting(Duration::MAX, Instant::now())
    }

    /// For a front end that may block: if it is a program's turn, waits for its move. False if not.
    pub fn await_program(&mut self) -> bool {
        if !self.await_starting() {
            return true;
        }
        if !self.is_paused {
            self.start_thinking(Instant::now());
        }
        let Some(thinking) = &mut self.thinking else { return false };
        if let Some(reply) = thinking.reply(Duration::MAX) {
            self.take_reply(reply, Instant::now());
        }
        self.keep_file_up_to_date(Instant::now());
        true
    }

    /// For a match: has the program whose turn it is move, on this thread.
    pub fn ask_program(&mut self, stop: &AtomicBool) {
        if let Some((program, budget)) = self.program_to_ask(Instant::now()) {
            let reply = catch_panic(|| program.choose(self.game(), budget, stop));
            self.take_reply(
                reply.unwrap_or_else(|crash| Err(Failure::Crashed(crash))),
                Instant::now(),
            );
        }
    }

    /// For a front end that may block: sends all that is unsaved to the disk, and waits a while to
    /// hear how that went.
    pub fn await_saving(&mut self, timeout: Duration) {
        self.saving.flush(&self.session, &self.services, Instant::now());
        self.events.extend(self.saving.collect(timeout));
    }

    /// Stops the clock and sends all that is unsaved to the disk, trying again after a failure.
    pub fn suspend(&mut self, now: Instant) {
        self.act(GameCommand::Pause, now);
        self.saving.is_due |= self.saving.problem.is_some();
        self.saving.flush(&self.session, &self.services, now);
    }

    /// The save that is still under way, for someone who outlasts the table to hear of.
    pub fn hand_over_saving(&mut self) -> Option<Job<Result<PathBuf>>> {
        self.saving.hand_over()
    }

    fn keep_file_up_to_date(&mut self, now: Instant) {
        self.events.extend(self.saving.collect(Duration::ZERO));
        self.saving.poll(&self.session, &self.services, now);
    }

    fn is_programs_turn(&self) -> bool {
        !self.session.is_persons_turn() && self.game().outcome().is_none()
    }

    /// False if one has failed.
    fn hear_of_starting(&mut self, timeout: Duration, now: Instant) -> bool {
        let Some((side, failure)) = self.seating.failure(timeout) else { return true };
        self.fail(side, failure, now);
        false
    }

    /// The one whose turn it is, once it is ready.
    fn program_to_ask(&self, now: Instant) -> Option<(Arc<dyn Player>, Budget)> {
        let side = self.game().side();
        let is_ready =
            self.game().outcome().is_none() && self.seating.starting_since(side).is_none();
        let program = self.seating.player(side).filter(|_| is_ready)?;
        let clock = self.session.clock();
        Some((
            program.clone(),
            clock.map_or(Budget::Usual, |clock| Budget::Time(clock.allowance(side, now))),
        ))
    }

    fn start_thinking(&mut self, now: Instant) {
        if self.thinking.is_none()
            && let Some((program, budget)) = self.program_to_ask(now)
        {
            let game = self.session.game.clone();
            self.thinking =
                Some(Thinking::start(program, game, budget, &self.services.workers, now));
        }
    }

    fn fail(&mut self, side: Side, failure: Failure, now: Instant) {
        self.set_paused(true, now);
        self.events.push(GameEvent::Failed(side, failure));
    }

    fn take_reply(&mut self, reply: Result<Reply, Failure>, now: Instant) {
        self.thinking = None;
        if self.check_flag(now) {
            return;
        }
        let side = self.game().side();
        let mismatch = self.seating.player(side).and_then(|program| program.take_mismatch());
        self.events.extend(mismatch.map(|mismatch| GameEvent::BoardMismatch(side, mismatch)));
        let played = reply.and_then(|reply| match self.play(reply.chosen, now) {
            Ok(()) => Ok(reply.wins_in),
            Err(refusal) => Err(Failure::Illegal(reply.chosen, refusal)),
        });
        match played {
            Ok(Some(plies @ 2..)) if self.game().outcome().is_none() => {
                let assessment = Assessment::of(self.game().kind(), side, Value::Win(plies - 1));
                self.events.push(GameEvent::Proved(assessment));
            }
            Ok(_) => {}
            Err(failure) => self.fail(side, failure, now),
        }
    }

    fn play(&mut self, wanted: Move, now: Instant) -> Result<(), Refusal> {
        let before = *self.game().position();
        let ply = self.game().ply();
        self.game_mut().play(wanted)?;
        self.session.reopen();
        self.session.has_begun = true;
        self.session.given_plies = self.session.given_plies.min(ply);
        if let Some(clock) = &mut self.session.clock
            && clock.running().is_some()
        {
            clock.add_increment(before.side());
        }
        self.events.push(GameEvent::Moved { before, played: wanted });
        self.position_changed(now);
        Ok(())
    }

    fn declare(&mut self, outcome: Outcome, now: Instant) {
        if self.game().outcome().is_none() {
            self.game_mut().declare(outcome);
            self.session.reopen();
            self.position_changed(now);
        }
    }

    /// Whether undo and redo may stop here.
    fn is_resting_place(&self) -> bool {
        self.session.is_watched() || self.session.is_persons_turn()
    }

    fn undo(&mut self, now: Instant) {
        let mut steps = 0;
        while self.game_mut().undo() {
            steps += 1;
            if self.is_resting_place() {
                self.note_help();
                self.events.push(GameEvent::Undone);
                self.stepped(now);
                if let Some(clock) = &mut self.session.clock {
                    clock.revive();
                }
                return;
            }
        }
        for _ in 0..steps {
            self.game_mut().redo();
        }
        self.events.push(GameEvent::NothingToUndo);
    }

    fn redo(&mut self, now: Instant) {
        if !self.game_mut().redo() {
            self.events.push(GameEvent::NothingToRedo);
            return;
        }
        while !self.is_resting_place() && self.game_mut().redo() {}
        self.events.push(GameEvent::Redone);
        self.stepped(now);
    }

    /// Programs would only play the same moves again, so a watched game stops where it is put.
    fn stepped(&mut self, now: Instant) {
        self.is_paused |= self.session.is_watched();
        self.position_changed(now);
    }

    fn offer_draw(&mut self) {
        let answer = self.answer_to_draw_offer();
        self.is_draw_on_offer =
            matches!(answer, GameEvent::DrawOffered(_) | GameEvent::DrawAccepted(_));
        self.events.push(answer);
    }

    fn answer_to_draw_offer(&self) -> GameEvent {
        let asked = !self.session.acting_side();
        if !self.game().kind().profile().draws.by_agreement {
            return GameEvent::NoAgreedDraws;
        }
        match self.seating.player(asked) {
            None => GameEvent::DrawOffered(asked),
            Some(program) if program.accepts_draw(self.game(), asked) => {
                GameEvent::DrawAccepted(asked)
            }
            Some(_) => GameEvent::DrawDeclined(asked),
        }
    }

    /// Looking back at a finished game is no help in it.
    fn note_help(&mut self) {
        if self.session.finish.is_none() && !self.session.is_assisted {
            self.session.is_assisted = true;
            self.saving.is_due = true;
        }
    }

    fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.is_paused = is_paused;
        if is_paused {
            self.thinking = None;
            self.saving.is_due |=
                self.session.clock().is_some_and(|clock| clock.running().is_some());
        }
        self.run_clock(now);
    }

    /// Ends the game if the mover's time is up, and says whether it did.
    fn check_flag(&mut self, now: Instant) -> bool {
        let fallen = self.session.clock().and_then(|clock| clock.fallen(now));
        if let Some(side) = fallen {
            self.declare(Outcome::win(!side, Termination::Time), now);
        }
        fallen.is_some()
    }

    fn position_changed(&mut self, now: Instant) {
        self.thinking = None;
        self.is_draw_on_offer = false;
        let is_looking_back = self.session.finish.is_some();
        self.saving.is_due |= !is_looking_back;
        if let Some(finish) = Finish::of(self.game()) {
            if !is_looking_back {
                self.game_mut().end_line_here();
                self.session.finish = Some(finish);
                self.rate();
            }
            self.events.push(GameEvent::Ended(finish.outcome));
        }
        self.run_clock(now);
    }

    /// A failure to write is not told, since the game's own save will meet the same, and
    /// a damaged file of results is named when the program starts.
    fn rate(&mut self) {
        if let Some(rated) = self.session.rated_game().filter(|_| self.saving.is_wanted) {
            let folders = self.services.folders.clone();
            self.events.push(GameEvent::Rated(rated.clone()));
            self.services.workers.io_job(move || rating::record(&rated, &folders));
        }
    }

    /// The clocks start with the first move, and stay stopped for a look back at a finished game.
    fn run_clock(&mut self, now: Instant) {
        let session = &mut self.session;
        let is_running =
            !self.is_paused && session.game.ply() > session.given_plies && session.finish.is_none();
        if let Some(clock) = &mut session.clock {
            clock.run(is_running.then(|| session.game.side()), now);
        }
    }
}
