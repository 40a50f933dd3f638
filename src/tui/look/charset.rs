//! Stand-ins for the characters that a terminal lacks, or draws two cells wide.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use crate::engine::text::is_terminal_control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    /// Nothing of ambiguous width, for CJK terminals.
    Narrow,
    Ascii,
}

/// Each character that the interface uses, then its narrow and its ASCII stand-in.
const STAND_INS: &[(char, char, char)] = &[
    ('▲', '▴', 'T'),
    ('■', '▪', 'S'),
    ('●', '◉', 'x'),
    ('○', 'o', 'o'),
    ('♛', '♛', 'X'),
    ('♕', '♕', 'O'),
    ('⛂', '◉', 'x'),
    ('⛀', 'o', 'o'),
    ('⛃', '♛', 'X'),
    ('⛁', '♕', 'O'),
    ('◆', '*', '*'),
    ('◇', '+', '+'),
    ('·', '.', '.'),
    ('×', '#', '#'),
    ('–', '-', '-'),
    ('◂', '◂', '<'),
    ('…', '~', '~'),
    ('←', '<', '<'),
    ('→', '>', '>'),
    ('↑', '^', '^'),
    ('↓', 'v', 'v'),
    ('‹', '‹', '<'),
    ('›', '›', '>'),
    ('»', '»', '?'),
    ('«', '«', '?'),
    ('▸', '▸', '>'),
    ('✓', '✓', '+'),
    ('•', 'o', 'o'),
    ('├', '|', '|'),
    ('└', '`', '`'),
];

impl Charset {
    /// `text` as it can be shown: with stand-ins, and with nothing that a terminal would obey.
    pub fn adapt(self, text: &str) -> Cow<'_, str> {
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return text.into();
        }
        text.chars().map(|letter| self.stand_in(letter)).collect()
    }

    pub fn stand_in(self, letter: char) -> char {
        if is_terminal_control(letter) {
            return '?';
        } else if self == Charset::Unicode || letter.is_ascii() {
            return letter;
        }
        let listed = STAND_INS.iter().find(|&&(usual, ..)| usual == letter);
        match (self, listed) {
            (Charset::Narrow, Some(&(_, narrow, _))) => narrow,
            (Charset::Ascii, Some(&(_, _, ascii))) => ascii,
            (Charset::Narrow, None) if letter.width() != letter.width_cjk() => '?',
            (Charset::Ascii, None) if !letter.is_ascii() => '?',
            _ => letter,
        }
    }
}
