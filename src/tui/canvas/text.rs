//! Text, and the room that it takes.

use unicode_width::UnicodeWidthStr;

use crate::tui::look::{Rgb, Theme};

/// The role of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Muted,
    Accent,
    Good,
    Bad,
    /// Bold, in a colour of its own.
    Bold(Rgb),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub ink: Ink,
}

impl Ink {
    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Ink::Text | Ink::Strong => theme.text,
            Ink::Muted => theme.muted,
            Ink::Accent => theme.accent,
            Ink::Good => theme.good,
            Ink::Bad => theme.bad,
            Ink::Bold(colour) => colour,
        }
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Ink::Strong | Ink::Bold(_))
    }

    pub fn says(self, text: impl Into<String>) -> Message {
        Message { text: text.into(), ink: self }
    }
}

pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(columns.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text.replace('\t', " "), options).into_iter().map(String::from).collect()
}

/// Each of `parts` on lines of its own.
pub fn wrap_all(parts: &[Message], columns: u16) -> Vec<Message> {
    let lines_of = |part: &Message| {
        let ink = part.ink;
        wrap(&part.text, columns).into_iter().map(move |line| ink.says(line))
    };
    parts.iter().filter(|part| !part.text.is_empty()).flat_map(lines_of).collect()
}
