//! The three games, and what to call things in each.

use std::fmt;
use std::str::FromStr;

use super::checkers;
use super::rules::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GameKind {
    Triangle,
    Simple,
    American,
}

impl GameKind {
    pub const ALL: [GameKind; 3] = [GameKind::Triangle, GameKind::Simple, GameKind::American];

    /// The name on the command line and in files.
    pub fn name(self) -> &'static str {
        ["triangle", "simple-checkers", "american-checkers"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Triangle", "Simple checkers", "American checkers"][self as usize]
    }

    /// How it differs from the others.
    pub fn tagline(self) -> &'static str {
        match self {
            GameKind::Triangle => "A one-row race of ▲ against ■",
            GameKind::Simple => "No kings, and no forced jumps",
            GameKind::American => "The classic: kings, forced jumps",
        }
    }

    pub fn goal(self) -> &'static str {
        match self {
            GameKind::Triangle => "Get one of your pieces to the far end.",
            GameKind::Simple => "Don't be the first to run out of moves.",
            GameKind::American => "Capture or block every enemy piece.",
        }
    }

    pub fn rules(self) -> &'static [&'static str] {
        match self {
            GameKind::Triangle => &[
                "▲ starts from the left and ■ from the right. On your turn do one thing:",
                "Place a new piece on your own end square, if it is empty.",
                "Step a piece one square forwards.",
                "Jump the enemy piece in front of you, onto an empty square, and remove it.",
                "Reach the far end to win. With no move you lose. The third time a position occurs is a draw.",
            ],
            GameKind::Simple => &[
                "Men step one square diagonally forwards.",
                "Jump an enemy man onto the empty square behind to remove him. You never have to, and a chain of jumps may stop after any hop.",
                "There are no kings: a man on the far row is stuck.",
                "With no move you lose, even if you have more men. There are no draws.",
            ],
            GameKind::American => &[
                "Men step one square diagonally forwards.",
                "Jump an enemy piece onto the empty square behind to remove it. You must jump if you can, and finish the chain.",
                "A man on the far row becomes a king, who also moves backwards.",
                "With no move you lose. It is a draw the third time a position occurs, or after 40 moves each with no capture or man's move.",
            ],
        }
    }

    pub fn side_name(self, side: Side) -> &'static str {
        match self {
            GameKind::Triangle => ["▲", "■"][side.index()],
            _ => checkers::SIDE_NAMES[side.index()],
        }
    }

    /// "one man", "two pieces".
    pub fn pieces_in_words(self, count: usize) -> String {
        let noun = match (self, count) {
            (GameKind::Triangle, 1) => "piece",
            (GameKind::Triangle, _) => "pieces",
            (_, 1) => "man",
            _ => "men",
        };
        format!("{} {noun}", number_in_words(count))
    }

    pub fn example_move(self) -> &'static str {
        match self {
            GameKind::Triangle => "@1, 2-3 or 2x4",
            _ => "11-15 or 15x22",
        }
    }

    pub fn jumps_are_compulsory(self) -> bool {
        self == GameKind::American
    }

    pub fn allows_agreed_draws(self) -> bool {
        self == GameKind::American
    }

    pub fn has_kings(self) -> bool {
        self == GameKind::American
    }
}

pub fn number_in_words(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum UnknownGame {
    #[error("there are two forms of checkers: choose simple-checkers or american-checkers")]
    WhichCheckers,
    #[error("the games are triangle, simple-checkers and american-checkers")]
    Other,
}

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<GameKind, UnknownGame> {
        match text.trim().to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            "triangle" => Ok(GameKind::Triangle),
            "simple" | "simple-checkers" => Ok(GameKind::Simple),
            "american" | "american-checkers" => Ok(GameKind::American),
            "checkers" | "draughts" => Err(UnknownGame::WhichCheckers),
            _ => Err(UnknownGame::Other),
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
