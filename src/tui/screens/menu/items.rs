//! What the menu lists.

use strum::VariantArray;

use crate::engine::GameKind;
use crate::store::settings::Setting;

const OPTIONS: [Setting; 5] =
    [Setting::First, Setting::Second, Setting::Width, Setting::Clock, Setting::RandomOpening];

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Continue,
    Game(GameKind),
    Option(Setting),
    Link(Link),
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Link {
    Lessons,
    Puzzles,
    MyGames,
    OpenFile,
    SetUp,
    Settings,
}

impl Link {
    pub fn label(self) -> &'static str {
        match self {
            Link::Lessons => "Lessons",
            Link::Puzzles => "Puzzles",
            Link::MyGames => "My games",
            Link::OpenFile => "Open a file",
            Link::SetUp => "Set up a position",
            Link::Settings => "Settings",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Link::Lessons => "Learn each game in two minutes.",
            Link::Puzzles => "Find the one winning move.",
            Link::MyGames => "Resume, replay or export your games, and see your tally.",
            Link::OpenFile => "Browse and replay the games in a PDN file.",
            Link::SetUp => "Play or analyse from anywhere. You can paste a position too.",
            Link::Settings => "Theme, pieces, animation and more.",
        }
    }
}

pub fn items(can_continue: bool) -> Vec<Item> {
    let mut items = Vec::new();
    if can_continue {
        items.push(Item::Continue);
    }
    items.extend(GameKind::ALL.iter().copied().map(Item::Game));
    items.extend(OPTIONS.map(Item::Option));
    items.extend(Link::VARIANTS.iter().copied().map(Item::Link));
    items
}

/// Where the options start in `items`, and where the links do.
pub fn breaks(items: &[Item]) -> [usize; 2] {
    let links = items.len() - Link::VARIANTS.len();
    [links - OPTIONS.len(), links]
}
