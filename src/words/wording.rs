//! What each game has to have words for.

use super::grammar::Noun;
use crate::engine::Square;

/// What a square is called: by its number, or as a program knows it.
pub type Naming<'a> = &'a dyn Fn(&Square) -> String;

pub struct Wording {
    pub title: &'static str,
    /// For a narrow column.
    pub short_title: &'static str,
    /// How it differs from the others.
    pub tagline: &'static str,
    /// The same, for a narrow card.
    pub motto: &'static str,
    pub goal: &'static str,
    /// For someone's first game.
    pub moves_in_brief: &'static str,
    /// The same, for the narrowest window.
    pub moves_in_a_line: &'static str,
    pub rules: &'static [&'static str],
    pub sides: [&'static str; 2],
    pub piece: Noun,
    pub example_moves: &'static str,
}

pub fn taken(square: impl std::fmt::Display) -> String {
    format!("Square {square} is taken")
}

pub fn blocked(square: impl std::fmt::Display) -> String {
    format!("The piece on {square} is blocked")
}

pub fn nothing_to_jump(square: impl std::fmt::Display) -> String {
    format!("There is no enemy piece on {square} to jump")
}

pub fn unfinished(square: impl std::fmt::Display) -> String {
    format!("You must keep jumping from {square}")
}
