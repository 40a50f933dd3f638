//! What the menu lists.

use crate::tui::keymap::{Action, Command, commands};

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Computer,
    Friend,
    Lessons,
    Puzzles,
    MoreWays,
    Continue,
    /// One of `links`.
    Link(Action),
}

/// The places that have a key of their own.
pub fn links() -> Vec<Command> {
    commands![
        MyGames "My games",
        MyProgress "My progress",
        OpenFile "Open a file",
        Analyse "Analysis board",
        SetUp "Set up a position",
        Settings "Settings",
    ]
}

pub fn items(can_continue: bool) -> Vec<Item> {
    let mut items =
        vec![Item::Computer, Item::Friend, Item::Lessons, Item::Puzzles, Item::MoreWays];
    items.extend(can_continue.then_some(Item::Continue));
    items.extend(links().iter().filter_map(Command::action).map(Item::Link));
    items
}

impl Item {
    pub fn label(self) -> &'static str {
        match self {
            Item::Computer => "Play the computer",
            Item::Friend => "Play a friend",
            Item::Lessons => "Learn the game",
            Item::Puzzles => "Solve puzzles",
            Item::MoreWays => "More ways to play",
            Item::Continue => "Continue",
            Item::Link(action) => links()
                .iter()
                .find(|link| link.trigger == action.into())
                .map_or("", |link| link.label),
        }
    }
}
