//! A game's tags, and the result that one of them gives.

use crate::engine::board::{Outcome, Side};
use crate::engine::text::DASHES;

/// Name and value are as they were written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub value: String,
}

impl Tag {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// The tags in the order in which they were written. A name may come twice, and then the first counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<Tag>);

impl Tags {
    /// PDN calls the first mover Black, in every game.
    pub fn name_of(side: Side) -> &'static str {
        match side {
            Side::First => "Black",
            Side::Second => "White",
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tag> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.is_named(name)).map(|tag| tag.value.as_str())
    }

    /// Like `get`, but `None` where the value says that it is unknown.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !Tags::is_unknown(value))
    }

    pub fn is_unknown(value: &str) -> bool {
        matches!(value.trim(), "" | "?")
    }

    pub fn player(&self, side: Side) -> Option<&str> {
        let on_some_sites = match side {
            Side::First => "P1",
            Side::Second => "P2",
        };
        // Red moves first against White, and second against Black.
        let red = || match (side, self.known("Red")?, self.known(Tags::name_of(Side::First))) {
            (Side::First, red, _) => Some(red),
            (Side::Second, red, black) => black.is_some_and(|black| black != red).then_some(red),
        };
        self.known(Tags::name_of(side)).or_else(|| self.known(on_some_sites)).or_else(red)
    }

    /// Renames `Black`, `WhiteElo` and their like, for a record in which White moves first.
    pub fn swap_colours(&mut self) {
        for tag in &mut self.0 {
            let swapped = Side::BOTH.into_iter().find_map(|side| {
                let (colour, rest) = tag.name.split_at_checked(Tags::name_of(side).len())?;
                let is_this_side = colour.eq_ignore_ascii_case(Tags::name_of(side));
                is_this_side.then(|| format!("{}{rest}", Tags::name_of(!side)))
            });
            if let Some(name) = swapped {
                tag.name = name;
            }
        }
    }

    /// Changes the tag that counts, or adds one.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|tag| tag.is_named(name)) {
            Some(tag) => tag.value = value.into(),
            None => self.add(name, value),
        }
    }

    pub fn add(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.push(Tag { name: name.into(), value: value.into() });
    }

    /// Like `add`, but this is the one that counts.
    pub fn add_first(&mut self, name: &str, value: impl Into<String>) {
        let place = self.iter().take_while(|tag| !tag.is_named(name)).count();
        self.0.insert(place, Tag { name: name.to_owned(), value: value.into() });
    }

    /// Adds the tag unless there is one of that name.
    pub fn fill(&mut self, name: &str, value: impl Into<String>) {
        if self.get(name).is_none() {
            self.add(name, value);
        }
    }

    /// Removes the first tag of that name, and returns its value.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.take_if(name, |_| true)
    }

    /// Like `take`, but it passes over the values that are not wanted.
    pub fn take_if(&mut self, name: &str, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let place = self.iter().position(|tag| tag.is_named(name) && is_wanted(&tag.value))?;
        Some(self.0.remove(place).value)
    }
}

/// A result as PDN gives it, without the cause that an `Outcome` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won(Side),
    Drawn,
    Open,
}

impl GameResult {
    pub const TAG: &str = "Result";

    pub fn of(outcome: Option<Outcome>) -> GameResult {
        match outcome {
            None => GameResult::Open,
            Some(Outcome { winner: None, .. }) => GameResult::Drawn,
            Some(Outcome { winner: Some(side), .. }) => GameResult::Won(side),
        }
    }

    /// Some files give two points for a win.
    pub fn read(text: &str) -> Option<GameResult> {
        match text.trim().replace(DASHES, "-").as_str() {
            "1-0" | "2-0" => Some(GameResult::Won(Side::First)),
            "0-1" | "0-2" => Some(GameResult::Won(Side::Second)),
            "1/2-1/2" | "½-½" | "1-1" => Some(GameResult::Drawn),
            "*" | "0-0" => Some(GameResult::Open),
            _ => None,
        }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::Won(side) => Some(side),
            GameResult::Drawn | GameResult::Open => None,
        }
    }

    pub fn notation(self) -> &'static str {
        match self {
            GameResult::Won(Side::First) => "1-0",
            GameResult::Won(Side::Second) => "0-1",
            GameResult::Drawn => "1/2-1/2",
            GameResult::Open => "*",
        }
    }
}
