//! Who the settings seat at the next game.

use super::settings::Settings;
use crate::engine::ai::Level;
use crate::engine::{Name, Seat, Side, Who};

impl Settings {
    pub fn has_two_people(&self) -> bool {
        [self.first, self.second] == [Who::Human; 2]
    }

    /// The level that is seated against a person, if one is.
    fn seated_level(&self) -> Option<Level> {
        match (self.first, self.second) {
            (Who::Human, other) | (other, Who::Human) => other.level(),
            _ => None,
        }
    }

    /// The level at which a person plays the computer.
    pub fn opponent(&self) -> Level {
        self.seated_level().unwrap_or(self.level)
    }

    pub fn set_opponent(&mut self, level: Level) {
        self.level = level;
        if self.seated_level().is_some() {
            let seat = if self.first == Who::Human { &mut self.second } else { &mut self.first };
            *seat = Who::Computer(level);
        }
    }

    /// A person who was playing the computer already keeps that side.
    pub fn seat_computer(&mut self) {
        if self.seated_level().is_none() {
            (self.first, self.second) = (Who::Human, Who::Computer(self.level));
        }
    }

    pub fn seat_friends(&mut self) {
        self.level = self.opponent();
        (self.first, self.second) = (Who::Human, Who::Human);
    }

    /// Names are for telling two people apart, so someone who plays alone has none.
    pub fn seats(&self) -> [Seat; 2] {
        [(self.first, Side::First), (self.second, Side::Second)].map(|(who, side)| Seat {
            who,
            name: self.name(side).filter(|_| self.has_two_people()).cloned(),
        })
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
