//! One person's choices for one game: who sits where, the level, the clock and the board.

use serde::{Deserialize, Serialize};

use crate::engine::ai::Level;
use crate::engine::{GameKind, Position, Program, Seat, Side, TimeControl};
use crate::store::forms::Stored;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// The seats as last chosen. People in them have no names, and a lone level is only a stand-in
    /// for `level`.
    #[serde(with = "Stored")]
    first: Seat,
    #[serde(with = "Stored")]
    second: Seat,
    /// The person's side against the computer, which outlasts a game with a friend.
    moves_first: bool,
    /// The computer's level follows the person's rating, and not `level`.
    pub suits_you: bool,
    #[serde(with = "Stored")]
    pub(super) level: Level,
    #[serde(with = "Stored")]
    clock: Option<TimeControl>,
    /// The clock between two people.
    #[serde(with = "Stored")]
    friends_clock: Option<TimeControl>,
    pub width: usize,
    pub random_opening: bool,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            first: Seat::HUMAN,
            second: Seat::Computer(Level::USUAL),
            moves_first: true,
            suits_you: true,
            level: Level::USUAL,
            clock: None,
            friends_clock: None,
            width: GameKind::with_widths().1.usual,
            random_opening: false,
        }
    }
}

impl Terms {
    pub fn start(&self, kind: GameKind) -> Position {
        Position::start_at_width(kind, self.width).expect("a width is checked when it is read")
    }

    pub fn has_two_people(&self) -> bool {
        self.first.is_human() && self.second.is_human()
    }

    /// The person's side, if the seats are one person and one level.
    pub fn side_against_computer(&self) -> Option<Side> {
        match (&self.first, &self.second) {
            (Seat::Human(_), Seat::Computer(_)) => Some(Side::First),
            (Seat::Computer(_), Seat::Human(_)) => Some(Side::Second),
            _ => None,
        }
    }

    /// The level at which the person plays the computer. `suited` is the level of their rating.
    pub fn level(&self, suited: Level) -> Level {
        if self.suits_you { suited } else { self.level }
    }

    /// Moves one level up or down. Arriving at `suited` makes the level follow the rating again.
    pub fn step_level(&mut self, is_stronger: bool, suited: Level) {
        let level = self.level(suited);
        self.level = if is_stronger { level.stronger() } else { level.gentler() }.unwrap_or(level);
        self.suits_you = self.level == suited;
    }

    /// Switches between the level that suits, and a fixed one that starts there.
    pub fn toggle_suiting(&mut self, suited: Level) {
        (self.level, self.suits_you) = (self.level(suited), !self.suits_you);
    }

    pub fn clock(&self) -> Option<TimeControl> {
        if self.has_two_people() { self.friends_clock } else { self.clock }
    }

    pub fn set_clock(&mut self, clock: Option<TimeControl>) {
        *(if self.has_two_people() { &mut self.friends_clock } else { &mut self.clock }) = clock;
    }

    /// The seats, without people's names.
    pub fn seats(&self, suited: Level) -> [Seat; 2] {
        let mut seats = [self.first.clone(), self.second.clone()];
        if let Some(side) = self.side_against_computer() {
            seats[(!side).index()] = Seat::Computer(self.level(suited));
        }
        seats
    }

    pub(super) fn set_seats(&mut self, seats: [Seat; 2]) {
        [self.first, self.second] = seats;
    }

    pub fn seat(&mut self, side: Side, seat: Seat) {
        *[&mut self.first, &mut self.second][side.index()] = seat;
    }

    /// Makes the person's side against the computer, if that is who is seated, their usual one.
    pub fn keep_side(&mut self) {
        if let Some(side) = self.side_against_computer() {
            self.moves_first = side == Side::First;
        }
    }

    pub fn swap_seats(&mut self) {
        std::mem::swap(&mut self.first, &mut self.second);
        self.keep_side();
    }

    pub fn seat_computer(&mut self) {
        let mut seats = [Seat::HUMAN, Seat::Computer(self.level)];
        seats.rotate_left(usize::from(!self.moves_first));
        self.set_seats(seats);
    }

    pub fn seat_friends(&mut self) {
        self.set_seats([Seat::HUMAN; 2]);
    }

    /// The program takes the second seat, unless the only person sits there.
    pub fn seat_program(&mut self, program: Program) {
        let is_person_second = !self.first.is_human() && self.second.is_human();
        self.seat(
            if is_person_second { Side::First } else { Side::Second },
            Seat::Program(program),
        );
    }
}
