//! The people who share the keyboard, and what each last chose.
//!
//! Games, results and progress carry the name that a person had at the time, and are never
//! rewritten. So a person answers to earlier names too, and no two people share one.

pub mod file;
mod migration;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::forms::Stored;
use crate::engine::{GameKind, Name};

pub use migration::Traces;
pub use terms::Terms;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// `None` for a newcomer, who is asked nothing.
    #[serde(with = "Stored")]
    pub name: Option<Name>,
    /// Oldest first. None is ever dropped, since there may be records under it.
    #[serde(with = "Stored")]
    earlier_names: Vec<Option<Name>>,
    /// A removed person is kept, so that adding the name again brings everything back.
    #[serde(rename = "removed")]
    is_removed: bool,
    /// The game that was last started.
    #[serde(with = "Stored")]
    pub game: GameKind,
    /// The last friend to take the other side. `None` is a guest.
    #[serde(with = "Stored")]
    pub friend: Option<Name>,
    /// Whether the bar is shown in play. It counts as help, so it must never be someone else's choice.
    pub evaluation_bar: bool,
    /// By the name of the game.
    terms: BTreeMap<String, Terms>,
}

fn is_same(one: Option<&Name>, other: Option<&Name>) -> bool {
    one.map(Name::identity) == other.map(Name::identity)
}

impl Person {
    pub fn named(name: Option<&Name>) -> Person {
        Person { name: name.cloned(), ..Person::default() }
    }

    /// The first of them never changes.
    fn names(&self) -> impl Iterator<Item = Option<&Name>> {
        self.earlier_names.iter().chain([&self.name]).map(Option::as_ref)
    }

    pub fn answers_to(&self, name: Option<&Name>) -> bool {
        self.names().any(|own| is_same(own, name))
    }

    fn rename(&mut self, new: Option<Name>) {
        let old = std::mem::replace(&mut self.name, new);
        let is_known = |name: &Option<Name>| is_same(name.as_ref(), old.as_ref());
        if !is_known(&self.name) && !self.earlier_names.iter().any(is_known) {
            self.earlier_names.push(old);
        }
    }

    /// Takes on only what has changed from `old` to `new`.
    fn merge(&mut self, old: &Person, new: &Person) {
        fn take<T: Clone + PartialEq>(field: &mut T, old: &T, new: &T) {
            if old != new {
                field.clone_from(new);
            }
        }
        if (&old.name, &old.earlier_names) != (&new.name, &new.earlier_names) {
            new.names().for_each(|name| self.rename(name.cloned()));
        }
        take(&mut self.is_removed, &old.is_removed, &new.is_removed);
        take(&mut self.evaluation_bar, &old.evaluation_bar, &new.evaluation_bar);
        take(&mut self.game, &old.game, &new.game);
        take(&mut self.friend, &old.friend, &new.friend);
        for &kind in GameKind::ALL.iter().filter(|&&kind| old.terms(kind) != new.terms(kind)) {
            *self.terms_mut(kind) = new.terms(kind);
        }
    }

    pub fn terms(&self, kind: GameKind) -> Terms {
        self.terms.get(&kind.to_string()).cloned().unwrap_or_default()
    }

    pub fn terms_mut(&mut self, kind: GameKind) -> &mut Terms {
        self.terms.entry(kind.to_string()).or_default()
    }
}

/// Another person answers to the name that was wanted, and is now called this.
#[derive(Debug, PartialEq)]
pub struct NameTaken(pub Option<Name>);

#[derive(Clone, Debug, PartialEq)]
pub struct People {
    /// Never empty.
    all: Vec<Person>,
    playing: usize,
    /// Whose the progress is that was recorded before each person had their own.
    pub heir: Option<Name>,
}

impl Default for People {
    fn default() -> People {
        People { all: vec![Person::default()], playing: 0, heir: None }
    }
}

impl People {
    pub fn playing(&self) -> &Person {
        &self.all[self.playing]
    }

    pub fn playing_mut(&mut self) -> &mut Person {
        &mut self.all[self.playing]
    }

    /// All but the removed, in the order in which they were added.
    pub fn listed(&self) -> Vec<&Person> {
        self.all.iter().filter(|person| !person.is_removed).collect()
    }

    fn place_of(&self, name: Option<&Name>) -> Option<usize> {
        self.all.iter().position(|person| person.answers_to(name))
    }

    pub fn find(&self, name: Option<&Name>) -> Option<&Person> {
        Some(&self.all[self.place_of(name)?])
    }

    pub fn find_listed(&self, name: Option<&Name>) -> Option<&Person> {
        self.find(name).filter(|person| !person.is_removed)
    }

    /// Like `find`, but a stranger is a person with that one name.
    pub fn person(&self, name: Option<&Name>) -> Person {
        self.find(name).cloned().unwrap_or_else(|| Person::named(name))
    }

    /// Lists whoever answers to `name`, or else a new person. Returns their place.
    fn enlist(&mut self, name: Option<&Name>) -> usize {
        let place = self.place_of(name).unwrap_or_else(|| {
            self.all.push(Person::named(name));
            self.all.len() - 1
        });
        self.all[place].is_removed = false;
        place
    }

    /// Adds a person, or brings back a removed one.
    pub fn add(&mut self, name: &Name) -> Result<(), NameTaken> {
        if let Some(other) = self.find_listed(Some(name)) {
            return Err(NameTaken(other.name.clone()));
        }
        let place = self.enlist(Some(name));
        self.all[place].rename(Some(name.clone()));
        Ok(())
    }

    /// Whoever answers to `name` plays from now on, and is added if need be.
    pub fn switch_to(&mut self, name: Option<&Name>) {
        self.playing = self.enlist(name);
    }

    pub fn rename(&mut self, old: Option<&Name>, new: &Name) -> Result<(), NameTaken> {
        let place = self.enlist(old);
        match self.place_of(Some(new)) {
            Some(other) if other != place => return Err(NameTaken(self.all[other].name.clone())),
            _ => self.all[place].rename(Some(new.clone())),
        }
        Ok(())
    }

    /// Does nothing if nobody would be left.
    pub fn remove(&mut self, name: Option<&Name>) {
        let is_other = |person: &Person| !person.is_removed && !person.answers_to(name);
        if let Some((place, other)) = self.place_of(name).zip(self.all.iter().position(is_other)) {
            self.all[place].is_removed = true;
            if self.playing == place {
                self.playing = other;
            }
        }
    }

    /// The name of the playing person's friend, unless that is a guest.
    pub fn friend(&self) -> Option<&Name> {
        let friend = self.find_listed(Some(self.playing().friend.as_ref()?))?;
        friend.name.as_ref().filter(|_| friend != self.playing())
    }
}
