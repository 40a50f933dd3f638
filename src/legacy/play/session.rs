//! One game with its players and clock. The full screen and plain mode both play through this.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::saving::Saving;
use crate::legacy::engine::ai::{Level, Request, Value};
use crate::legacy::engine::rules::mix;
use crate::legacy::engine::{
    Ending, Game, GameKind, Move, Outcome, Position, Refusal, Seat, Side, TimeControl, coach,
    openings,
};

#[derive(Clone, Debug)]
pub struct Session {
    pub(super) game: Game,
    pub(super) seats: [Seat; 2],
    /// Given by the user, who wants the game to repeat.
    pub(super) seed: Option<u64>,
    pub(super) clock: Option<Clock>,
    /// Hints or undo were used.
    pub(super) is_assisted: bool,
    /// Plies that were on the board before the players began.
    pub(super) given_plies: usize,
    pub(super) saving: Saving,
    own_seed: u64,
    is_paused: bool,
}

impl Session {
    /// The players take over `game` where it stands.
    pub fn new(
        game: Game,
        seats: [Seat; 2],
        seed: Option<u64>,
        clock: Option<TimeControl>,
    ) -> Session {
        Session {
            given_plies: game.ply(),
            saving: Saving::new(&game, seats),
            game,
            seats,
            seed,
            clock: clock.map(Clock::new),
            is_assisted: false,
            own_seed: super::fresh_seed(),
            is_paused: false,
        }
    }

    /// A game at `start`. With `random_opening`, American checkers begins three plies in.
    pub fn opening(start: Position, random_opening: bool, seed: Option<u64>) -> Game {
        if random_opening && start == Position::start(GameKind::American) {
            let mut openings = openings::playable();
            openings.swap_remove(
                (mix(seed.unwrap_or_else(super::fresh_seed) ^ 1) % openings.len() as u64) as usize,
            )
        } else {
            Game::new(start)
        }
    }

    /// The same start with the sides swapped.
    pub fn rematch(&self) -> Session {
        let game = self.game.until(self.given_plies.min(self.game.all_moves().len()));
        let clock = self.clock.as_ref().map(|clock| clock.control);
        Session::new(
            game,
            [self.seats[1], self.seats[0]],
            self.seed.map(|seed| seed.wrapping_add(1)),
            clock,
        )
    }

    /// Gives a lone computer another level, before the game begins.
    pub fn against(mut self, level: Level) -> Session {
        self.seats =
            self.seats.map(|seat| if seat == Seat::Human { seat } else { Seat::Computer(level) });
        self
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.seats[side.index()]
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    pub fn is_watched(&self) -> bool {
        !self.seats.contains(&Seat::Human)
    }

    /// The person's side and the computer's level, when there is one of each.
    pub fn duel(&self) -> Option<(Side, Level)> {
        Side::BOTH.into_iter().find_map(|side| {
            Some((side, self.seat(!side).level().filter(|_| self.seat(side) == Seat::Human)?))
        })
    }

    pub fn is_humans_turn(&self) -> bool {
        self.seat(self.game.side()) == Seat::Human && self.game.outcome().is_none()
    }

    /// Whether the players have done anything yet.
    pub fn has_begun(&self) -> bool {
        self.game.all_moves().len() > self.given_plies
    }

    /// What to ask of the computer, if it is its turn.
    pub fn request(&self, now: Instant) -> Option<Request> {
        let side = self.game.side();
        let level = self.seat(side).level().filter(|_| self.game.outcome().is_none())?;
        // Even on a long clock, nobody wants to wait for more.
        const LONGEST: Duration = Duration::from_secs(3);
        let budget = |clock: &Clock| {
            TimeControl::budget(clock.left(side, now), clock.control.increment, None).min(LONGEST)
        };
        Some(Request {
            time: self.clock.as_ref().map(budget),
            repeatable: self.seed.is_some(),
            ..Request::new(self.game.kind(), level, self.seed.unwrap_or(self.own_seed))
        })
    }

    pub fn play(&mut self, wanted: Move, now: Instant) -> Result<(), Refusal> {
        self.check_flag(now);
        let mover = self.game.side();
        self.game.play(wanted)?;
        self.given_plies = self.given_plies.min(self.game.ply() - 1);
        if let Some(clock) = &mut self.clock
            && clock.running().is_some()
        {
            clock.add_increment(mover);
        }
        self.changed(now);
        Ok(())
    }

    /// Against the computer, back to the person's own turn. False if there is nothing to undo.
    pub fn undo(&mut self, now: Instant) -> bool {
        let mut earlier = self.game.clone();
        while earlier.undo() {
            if self.is_watched() || self.seat(earlier.side()) == Seat::Human {
                self.game = earlier;
                self.is_assisted = true;
                self.changed(now);
                self.clock.iter_mut().for_each(Clock::revive);
                return true;
            }
        }
        false
    }

    pub fn redo(&mut self, now: Instant) -> bool {
        if !self.game.redo() {
            return false;
        }
        while !self.is_watched() && !self.is_humans_turn() && self.game.redo() {}
        self.changed(now);
        true
    }

    /// The lone person's side, or else the side to move.
    pub fn acting_side(&self) -> Side {
        self.duel().map_or(self.game.side(), |(side, _)| side)
    }

    pub fn resign(&mut self, now: Instant) {
        self.end(Some(!self.acting_side()), Ending::Resignation, now);
    }

    pub fn agree_draw(&mut self, now: Instant) {
        self.end(None, Ending::Agreement, now);
    }

    /// Whether the computer would take a draw: when it is worse, or a long game is level.
    pub fn computer_accepts_draw(&self) -> bool {
        const LONG_GAME: usize = 40;
        let analysis = coach::study_afresh(&self.game, 20_000);
        let value = analysis.best().map_or(Value::Draw, |best| best.value);
        let own = if self.is_humans_turn() { -value } else { value };
        own == Value::Draw || own.score() < if self.game.ply() >= LONG_GAME { 15 } else { -30 }
    }

    pub fn note_assistance(&mut self) {
        if self.game.outcome().is_none() && !std::mem::replace(&mut self.is_assisted, true) {
            self.saving.is_due = true;
        }
    }

    pub fn set_paused(&mut self, is_paused: bool, now: Instant) {
        self.check_flag(now);
        self.is_paused = is_paused;
        self.saving.is_due |=
            is_paused && self.clock.as_ref().is_some_and(|clock| clock.running().is_some());
        self.run_clock(now);
    }

    /// Ends the game if the mover's time is up, and says whether it did.
    pub fn check_flag(&mut self, now: Instant) -> bool {
        let fallen = self
            .clock
            .as_ref()
            .and_then(|clock| clock.running().filter(|&side| clock.left(side, now).is_zero()));
        fallen.map(|side| self.end(Some(!side), Ending::Time, now)).is_some()
    }

    fn end(&mut self, winner: Option<Side>, ending: Ending, now: Instant) {
        self.game.declare(Outcome { winner, ending });
        self.changed(now);
    }

    fn changed(&mut self, now: Instant) {
        self.saving.is_due = true;
        self.run_clock(now);
    }

    /// The clocks start with the first move.
    fn run_clock(&mut self, now: Instant) {
        let is_running =
            !self.is_paused && self.game.ply() > self.given_plies && self.game.outcome().is_none();
        if let Some(clock) = &mut self.clock {
            clock.run(is_running.then(|| self.game.side()), now);
        }
    }
}
