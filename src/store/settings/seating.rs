//! Who the settings seat at the next game.

use super::Settings;
use crate::engine::ai::Level;
use crate::engine::{Name, Program, Seat, Side};

const MOST_PROGRAMS: usize = 6;

impl Settings {
    pub fn has_two_people(&self) -> bool {
        self.first.is_human() && self.second.is_human()
    }

    /// The level that is seated against a person, if one is.
    fn seated_level(&self) -> Option<Level> {
        match (&self.first, &self.second) {
            (Seat::Human(_), other) | (other, Seat::Human(_)) => other.level(),
            _ => None,
        }
    }

    /// The level at which a person plays the computer, if `suited` is the one that suits that person.
    pub fn opponent(&self, suited: Level) -> Level {
        if self.suits_you { suited } else { self.seated_level().unwrap_or(self.level) }
    }

    /// "Suits you" has the place of `suited` on the ladder.
    pub fn step_opponent(&mut self, is_stronger: bool, suited: Level) {
        let level = self.opponent(suited);
        let next = if is_stronger { level.stronger() } else { level.gentler() }.unwrap_or(level);
        self.set_opponent(next);
        self.suits_you = next == suited;
    }

    pub fn has_person_vs_computer(&self) -> bool {
        self.seated_level().is_some()
    }

    pub fn set_opponent(&mut self, level: Level) {
        self.level = level;
        if self.seated_level().is_some() {
            let seat = if self.first.is_human() { &mut self.second } else { &mut self.first };
            *seat = Seat::Computer(level);
        }
    }

    /// A person who was playing the computer already keeps that side.
    pub fn seat_computer(&mut self) {
        if self.seated_level().is_none() {
            (self.first, self.second) = (Seat::HUMAN, Seat::Computer(self.level));
        }
    }

    pub fn seat_friends(&mut self) {
        self.level = self.seated_level().unwrap_or(self.level);
        (self.first, self.second) = (Seat::HUMAN, Seat::HUMAN);
    }

    /// See `opponent` for `suited`.
    pub fn seats(&self, suited: Level) -> [Seat; 2] {
        [(&self.first, Side::First), (&self.second, Side::Second)].map(|(seat, side)| match seat {
            Seat::Human(seated) => {
                let name =
                    if self.has_two_people() { self.name(side) } else { self.own_name.as_ref() };
                Seat::Human(name.or(seated.as_ref()).cloned())
            }
            Seat::Computer(_) if self.has_person_vs_computer() => {
                Seat::Computer(self.opponent(suited))
            }
            _ => seat.clone(),
        })
    }

    /// Opposite whoever plays first, unless that would leave a person without a seat.
    pub fn seat_program(&mut self, program: Program) {
        let is_person_second = !self.first.is_human() && self.second.is_human();
        *(if is_person_second { &mut self.first } else { &mut self.second }) =
            Seat::Program(program);
    }

    pub fn remember_program(&mut self, program: &Program) {
        self.programs.retain(|known| known != program);
        self.programs.insert(0, program.clone());
        self.programs.truncate(MOST_PROGRAMS);
    }

    pub fn name(&self, side: Side) -> Option<&Name> {
        [&self.first_name, &self.second_name][side.index()].as_ref()
    }

    pub fn set_name(&mut self, side: Side, name: Option<Name>) {
        *[&mut self.first_name, &mut self.second_name][side.index()] = name;
    }

    pub fn remember(&mut self, name: &Name) {
        self.forget(name);
        self.names.insert(0, name.clone());
    }

    pub fn forget(&mut self, name: &Name) {
        self.names.retain(|known| known.identity() != name.identity());
    }
}
