//! Plays one game of a match.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::pairings::Pairing;
use crate::engine::{Game, Name, Outcome, Seat, Side, Termination};
use crate::play::controller::GameController;
use crate::play::controller::{GameCommand, GameEvent};
use crate::play::failure::{BoardMismatch, Failure};
use crate::play::outside::{Log, Stopwatch};
use crate::play::players::Player;
use crate::play::python::CutShort;
use crate::play::services::Services;
use crate::play::session::Session;

pub const EVENT: &str = "Overleap match";
/// Only Triangle on a wide board can go on longer than this; it is then called a draw.
const LONGEST_GAME: usize = 2000;

pub struct PlayedGame {
    pub pair: usize,
    /// The entrants' places in the match's list, by side.
    pub entrants: [usize; 2],
    /// The cursor is at its end.
    pub game: Game,
    /// The plies of the opening, which neither player chose.
    pub given_plies: usize,
    pub forfeit: Option<Forfeit>,
    pub mismatches: Vec<(Side, BoardMismatch)>,
    pub cut_short: [Option<CutShort>; 2],
    /// The last lines that each side's program printed.
    pub printed: [Vec<String>; 2],
    pub thinking_time: [ThinkingTime; 2],
}

/// A loss by a fault, which happened in the game's last position.
pub struct Forfeit {
    pub loser: Side,
    pub failure: Failure,
}

/// The time that a player took over the moves where it had a choice.
#[derive(Clone, Copy, Default)]
pub struct ThinkingTime {
    total: Duration,
    pub longest: Duration,
    moves: u32,
}

impl ThinkingTime {
    pub fn of(entrant: usize, games: &[PlayedGame]) -> ThinkingTime {
        let mut thinking_time = ThinkingTime::default();
        for played in games {
            if let Some(side) = played.side_of(entrant) {
                thinking_time.add(played.thinking_time[side.index()]);
            }
        }
        thinking_time
    }

    fn add(&mut self, other: ThinkingTime) {
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
        self.moves += other.moves;
    }

    pub fn mean(self) -> Duration {
        self.total / self.moves.max(1)
    }
}

impl PlayedGame {
    pub fn winner(&self) -> Option<Side> {
        self.game.outcome()?.winner
    }

    /// The entrant that lost by a fault.
    pub fn forfeiter(&self) -> Option<usize> {
        Some(self.entrants[self.forfeit.as_ref()?.loser.index()])
    }

    pub fn side_of(&self, entrant: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.entrants[side.index()] == entrant)
    }
}

pub struct Referee<'a> {
    pub services: Rc<Services>,
    pub is_adjudicated_draw: &'a dyn Fn(&Game) -> bool,
    pub stop: &'a AtomicBool,
}

impl Referee<'_> {
    /// `seated` has each side's name and player. `None` if the match was stopped.
    pub fn play(
        &self,
        pairing: Pairing,
        seated: [(&str, Arc<dyn Player>); 2],
    ) -> Option<PlayedGame> {
        let Pairing { pair, entrants, mut opening, seed } = pairing;
        opening.tags.fill("Event", EVENT);
        let given_plies = opening.ply();
        let seats = seated.each_ref().map(|(name, _)| Seat::Guest(Name::new(name)));
        let players = seated.map(|(_, player)| player);
        let mut forfeit = Side::BOTH.into_iter().find_map(|side| {
            Some(Forfeit {
                loser: side,
                failure: players[side.index()].prepare(opening.start(), seed, self.stop).err()?,
            })
        });
        let cut_short = players.each_ref().map(|player| player.take_cut_short());
        let logs = players.each_ref().map(|player| player.log().cloned());
        let session = Session::new(opening, seats).with_guests(players.map(Some));
        let mut controller = GameController::new(session, &self.services, Instant::now());

        let mut thinking_time = [ThinkingTime::default(); 2];
        let mut mismatches = Vec::new();
        while forfeit.is_none() && !self.is_done(controller.game()) {
            let mover = controller.game().side();
            let has_choice = controller.game().legal_moves().len() > 1;
            let started = Stopwatch::start();
            controller.ask_program(self.stop);
            let time = started.elapsed();
            if has_choice {
                thinking_time[mover.index()].add(ThinkingTime {
                    total: time,
                    longest: time,
                    moves: 1,
                });
            }
            for report in controller.events() {
                match report {
                    GameEvent::Failed(loser, failure) => forfeit = Some(Forfeit { loser, failure }),
                    GameEvent::BoardMismatch(side, mismatch) => mismatches.push((side, mismatch)),
                    _ => {}
                }
            }
        }
        if self.stop.load(Relaxed) {
            return None;
        }
        if let Some(Forfeit { loser, .. }) = forfeit {
            controller.act(GameCommand::Forfeit(loser), Instant::now());
        }
        let mut game = controller.game().clone();
        game.declare(Outcome::draw(Termination::Agreement));
        let printed = logs.map(|log| log.as_ref().map(Log::take).unwrap_or_default());
        Some(PlayedGame {
            pair,
            entrants,
            game,
            given_plies,
            forfeit,
            mismatches,
            cut_short,
            printed,
            thinking_time,
        })
    }

    fn is_done(&self, game: &Game) -> bool {
        game.outcome().is_some()
            || game.ply() >= LONGEST_GAME
            || (self.is_adjudicated_draw)(game)
            || self.stop.load(Relaxed)
    }
}
