//! The game loop. It asks whose turn it is, runs the clock, checks each move and reports what
//! happened. The screen, plain mode and matches only give it commands and show its events.

mod seating;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::document::{Document, SaveEvent};
use super::failure::{BoardMismatch, Failure};
use super::outside::Log;
use super::outside::Stopwatch;
use super::players::{Player, Reply};
use super::python::CutShort;
use super::services::Services;
use super::session::{Finish, Session};
use super::workers::{Job, catch_panic};
use crate::engine::ai::Budget;
use crate::engine::coach::assessment::Assessment;
use crate::engine::search::Value;
use crate::engine::{Game, Move, Outcome, Position, Refusal, Side, Termination};
use crate::store::results::RatedGame;
use seating::Seating;

const HAS_DOCUMENT: &str = "a controller is not used while its game is on the study board";
const HAS_SESSION: &str = "a controller's document is made from a session";

/// What the people at the keyboard can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameCommand {
    Play(Move),
    /// Against the computer, back to the person's own turn.
    Undo,
    Redo,
    Resign,
    OfferDraw,
    /// Ends the game, if an offer still stands.
    AgreeDraw,
    /// Asks the program whose turn it is for its best move so far, even in a pause.
    MoveNow,
    /// Starts the program on this side afresh after a failure, and goes on.
    Retry(Side),
    /// Ends the game as a loss for the program on this side.
    Forfeit(Side),
    Pause,
    Resume,
    /// Notes that a hint, a threat or an analysis was used.
    TakeHelp,
    /// Saves the game now, and from now on.
    Save,
}

/// What has happened, for the front end to show.
#[derive(Debug)]
pub enum GameEvent {
    Moved {
        before: Position,
        played: Move,
    },
    /// The program that has just moved has proved a win.
    Proved(Assessment),
    Ended(Outcome),
    /// The game that has just ended counts towards its player's rating.
    Rated(RatedGame),
    Undone,
    Redone,
    NothingToUndo,
    NothingToRedo,
    Refused(Refusal),
    NotYourTurn,
    NoAgreedDraws,
    NoDrawOnOffer,
    /// A person on this side has to answer.
    DrawOffered(Side),
    /// The program on this side is willing.
    DrawAccepted(Side),
    DrawDeclined(Side),
    /// The program on this side gave no legal move, and the game is paused.
    Failed(Side, Failure),
    /// The program on this side has a board of its own, and that is no longer the real one.
    BoardMismatch(Side, BoardMismatch),
    /// The Python file on this side plays, though its top level did not run to its end.
    CutShort(Side, CutShort),
    Save(SaveEvent),
}

/// A program's turn, on another thread. Dropping it stops the program and loses the reply.
struct Thinking {
    job: Job<Result<Reply, Failure>>,
    started: Instant,
    /// The pace never holds the reply back for longer than this.
    longest: Duration,
}

impl Thinking {
    /// The earliest that the reply may be played.
    fn due(&self, pace: Duration) -> Instant {
        self.started + pace.min(self.longest)
    }

    fn reply(&mut self, timeout: Duration) -> Option<Result<Reply, Failure>> {
        self.job.wait(timeout);
        self.job.latest().unwrap_or_else(|crash| Some(Err(Failure::Crashed(crash))))
    }
}

pub struct GameController {
    /// `None` between `take_document` and `return_document`.
    document: Option<Document>,
    seating: Seating,
    thinking: Option<Thinking>,
    /// A program's move is held back until this long after its turn began, so that it can be seen.
    pub pace: Duration,
    is_paused: bool,
    /// A draw has been offered and not declined, and the position is still the same.
    is_draw_on_offer: bool,
    events: Vec<GameEvent>,
    services: Rc<Services>,
}

impl GameController {
    pub fn new(session: Session, services: &Rc<Services>, now: Instant) -> GameController {
        let mut controller = GameController {
            seating: Seating::new(&session, services, now),
            document: Some(Document::of_session(session)),
            thinking: None,
            pace: Duration::ZERO,
            is_paused: false,
            is_draw_on_offer: false,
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

    pub fn document(&self) -> &Document {
        self.document.as_ref().expect(HAS_DOCUMENT)
    }

    /// `None` while the study board has it.
    pub fn document_mut(&mut self) -> Option<&mut Document> {
        self.document.as_mut()
    }

    /// Gives up the game, to be studied or closed. The controller must be paused.
    pub fn take_document(&mut self) -> Option<Document> {
        self.document.take()
    }

    pub fn return_document(&mut self, mut document: Document) {
        document.end_study();
        self.document = Some(document);
    }

    pub fn session(&self) -> &Session {
        self.document().session().expect(HAS_SESSION)
    }

    pub fn game(&self) -> &Game {
        self.document().game()
    }

    /// What the outside program on `side` has printed.
    pub fn log(&self, side: Side) -> Option<&Log> {
        self.seating.player(side)?.log()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// When the program whose turn it is began to think.
    pub fn thinking_since(&self) -> Option<Instant> {
        let thinking = self.thinking.as_ref().map(|thinking| thinking.started);
        thinking.or(self.seating.starting_since(self.game().side()))
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.events)
    }

    /// If the mover's time has run out, that ends the game, and the command is too late.
    pub fn act(&mut self, command: GameCommand, now: Instant) {
        if !self.check_flag(now) || command == GameCommand::Pause {
            self.obey(command, now);
        }
        self.poll_document(now);
    }

    /// Lets time pass, and takes in what other threads have finished. It never blocks.
    pub fn update(&mut self, now: Instant) {
        self.check_flag(now);
        self.check_starting(Duration::ZERO, now);
        let is_due = |thinking: &&mut Thinking| now >= thinking.due(self.pace);
        if let Some(thinking) = self.thinking.as_mut().filter(is_due)
            && let Some(reply) = thinking.reply(Duration::ZERO)
        {
            self.take_reply(reply, now);
        }
        if !self.is_paused {
            self.start_thinking(now);
        }
        self.poll_document(now);
    }

    /// When `update` is next needed, if no job wakes the front end first.
    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        let reply = self.thinking.as_ref().map(|thinking| thinking.due(self.pace));
        let tick = self.session().clock().and_then(|clock| clock.next_tick(now));
        reply.filter(|&due| due > now).into_iter().chain(tick).min()
    }

    /// Stops the clock, and sends all that is unsaved to the disk.
    pub fn suspend(&mut self, now: Instant) {
        self.act(GameCommand::Pause, now);
        let services = self.services.clone();
        self.held().flush(&services, now);
    }

    // For front ends that may block.

    /// Waits for the outside programs to start, and says whether they did.
    pub fn await_starting(&mut self) -> bool {
        self.check_starting(Duration::MAX, Instant::now())
    }

    /// If it is a program's turn, waits for its move. False if it is not.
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
        self.poll_document(Instant::now());
        true
    }

    /// Has the program whose turn it is move, on this thread.
    pub fn ask_program(&mut self, stop: &AtomicBool) {
        if let Some((program, budget)) = self.program_to_ask(Instant::now()) {
            let stopwatch = Stopwatch::start();
            let reply = catch_panic(|| program.choose(self.game(), budget, stop));
            let reply = reply.unwrap_or_else(|crash| Err(Failure::Crashed(crash)));
            if !stopwatch.suspended().is_zero() {
                self.set_paused(true, stopwatch.started + stopwatch.elapsed());
                self.set_paused(false, Instant::now());
            }
            self.take_reply(reply, Instant::now());
        }
    }

    /// Sends all that is unsaved to the disk, and waits up to `timeout` to hear how that went.
    pub fn await_saving(&mut self, timeout: Duration) {
        let services = self.services.clone();
        self.held().flush(&services, Instant::now());
        let events = self.held().await_writes(timeout);
        self.events.extend(events.into_iter().map(GameEvent::Save));
    }

    fn held(&mut self) -> &mut Document {
        self.document.as_mut().expect(HAS_DOCUMENT)
    }

    fn session_mut(&mut self) -> &mut Session {
        self.held().session_mut().expect(HAS_SESSION)
    }

    fn game_mut(&mut self) -> &mut Game {
        self.held().game_to_play()
    }

    fn poll_document(&mut self, now: Instant) {
        let services = self.services.clone();
        let events = self.held().poll(&services, now);
        self.events.extend(events.into_iter().map(GameEvent::Save));
    }

    fn obey(&mut self, command: GameCommand, now: Instant) {
        match command {
            GameCommand::Play(_) if self.is_programs_turn() => {
                self.events.push(GameEvent::NotYourTurn);
            }
            GameCommand::Play(wanted) => {
                if let Err(refusal) = self.play(wanted, now) {
                    self.events.push(GameEvent::Refused(refusal));
                }
            }
            GameCommand::Undo => self.undo(now),
            GameCommand::Redo => self.redo(now),
            GameCommand::Resign => {
                let winner = !self.session().acting_side();
                self.declare(Outcome::win(winner, Termination::Resignation), now);
            }
            GameCommand::OfferDraw => self.offer_draw(),
            GameCommand::AgreeDraw if self.is_draw_on_offer => {
                self.declare(Outcome::draw(Termination::Agreement), now);
            }
            GameCommand::AgreeDraw => self.events.push(GameEvent::NoDrawOnOffer),
            GameCommand::MoveNow => {
                self.seating.request_stop(self.game().side());
                self.start_thinking(now);
                if let Some(thinking) = &mut self.thinking {
                    thinking.job.request_stop();
                    thinking.longest = Duration::ZERO;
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
            GameCommand::TakeHelp => self.held().note_help(),
            GameCommand::Save => {
                let services = self.services.clone();
                // One's own game needs neither a name nor consent.
                self.held().save(&services, now).ok();
            }
        }
    }

    fn is_programs_turn(&self) -> bool {
        !self.session().is_persons_turn() && self.game().outcome().is_none()
    }

    /// False if a program has failed to start.
    fn check_starting(&mut self, timeout: Duration, now: Instant) -> bool {
        let Some((side, failure)) = self.seating.failure(timeout) else { return true };
        self.fail(side, failure, now);
        false
    }

    /// The program whose turn it is, once it has started.
    fn program_to_ask(&self, now: Instant) -> Option<(Arc<dyn Player>, Budget)> {
        let side = self.game().side();
        let is_ready =
            self.game().outcome().is_none() && self.seating.starting_since(side).is_none();
        let program = self.seating.player(side).filter(|_| is_ready)?;
        let clock = self.session().clock();
        let budget = clock.map_or(Budget::Usual, |clock| Budget::Time(clock.allowance(side, now)));
        Some((program.clone(), budget))
    }

    fn start_thinking(&mut self, now: Instant) {
        if self.thinking.is_none()
            && let Some((program, budget)) = self.program_to_ask(now)
        {
            let game = self.session().game.clone();
            let job = self.services.workers.spawn(move |stop| program.choose(&game, budget, stop));
            let longest = budget.time().unwrap_or(Duration::MAX);
            self.thinking = Some(Thinking { job, started: now, longest });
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
        let cut_short = self.seating.player(side).and_then(|program| program.take_cut_short());
        self.events.extend(cut_short.map(|cut| GameEvent::CutShort(side, cut)));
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
        let (before, ply) = (*self.game().position(), self.game().ply());
        self.game_mut().play(wanted)?;
        let session = self.session_mut();
        session.reopen();
        session.has_begun = true;
        session.given_plies = session.given_plies.min(ply);
        if let Some(clock) = &mut session.clock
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
            self.session_mut().reopen();
            self.position_changed(now);
        }
    }

    /// Against a program, undo and redo go on to the person's turn.
    fn may_stop_here(&self) -> bool {
        self.session().is_watched() || self.session().is_persons_turn()
    }

    fn undo(&mut self, now: Instant) {
        let mut steps = 0;
        while self.game_mut().undo() {
            steps += 1;
            if self.may_stop_here() {
                self.held().note_help();
                self.events.push(GameEvent::Undone);
                self.stepped(now);
                if let Some(clock) = &mut self.session_mut().clock {
                    clock.restore_time();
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
        while !self.may_stop_here() && self.game_mut().redo() {}
        // A game that is played on from a file can redo moves that were never the person's.
        self.held().note_help();
        self.events.push(GameEvent::Redone);
        self.stepped(now);
    }

    /// Programs would only play the same moves again, so a watched game stops where it is put.
    fn stepped(&mut self, now: Instant) {
        self.is_paused |= self.session().is_watched();
        self.position_changed(now);
    }

    fn offer_draw(&mut self) {
        let asked = !self.session().acting_side();
        let answer = match self.seating.player(asked) {
            _ if !self.game().kind().profile().draws.by_agreement => GameEvent::NoAgreedDraws,
            None => GameEvent::DrawOffered(asked),
            Some(program) if program.accepts_draw(self.game(), asked) => {
                GameEvent::DrawAccepted(asked)
            }
            Some(_) => GameEvent::DrawDeclined(asked),
        };
        self.is_draw_on_offer =
            matches!(answer, GameEvent::DrawOffered(_) | GameEvent::DrawAccepted(_));
        self.events.push(answer);
    }

    fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.is_paused = is_paused;
        if is_paused {
            self.thinking = None;
            if self.session().clock().is_some_and(|clock| clock.running().is_some()) {
                self.held().mark_dirty();
            }
        }
        self.run_clock(now);
    }

    /// Ends the game if the mover's time is up, and says whether it did.
    fn check_flag(&mut self, now: Instant) -> bool {
        let flagged = self.session().clock().and_then(|clock| clock.flagged(now));
        if let Some(side) = flagged {
            self.declare(Outcome::win(!side, Termination::Time), now);
        }
        flagged.is_some()
    }

    fn position_changed(&mut self, now: Instant) {
        self.thinking = None;
        self.is_draw_on_offer = false;
        let finish = Finish::of(self.game());
        // Stepping through a game that has finished changes nothing in it.
        if self.session().finish.is_none() {
            self.held().mark_dirty();
            if finish.is_some() {
                self.game_mut().end_line_here();
                self.session_mut().finish = finish;
                let services = self.services.clone();
                let rated = self.held().rate(&services);
                self.events.extend(rated.map(GameEvent::Rated));
            }
        }
        self.events.extend(finish.map(|finish| GameEvent::Ended(finish.outcome)));
        self.run_clock(now);
    }

    /// The clocks start with the first move, and stay stopped in a game that has finished.
    fn run_clock(&mut self, now: Instant) {
        let is_paused = self.is_paused;
        let session = self.session_mut();
        let is_running =
            !is_paused && session.game.ply() > session.given_plies && session.finish.is_none();
        if let Some(clock) = &mut session.clock {
            clock.run(is_running.then(|| session.game.side()), now);
        }
    }
}
