//! Splits text into games, and each game into tags and items, with no knowledge of the rules.

use arrayvec::ArrayVec;

use super::record::GLYPH_SIGNS;
use super::tag::{Tag, read_tag, starts_tag};
use crate::legacy::engine::Move;
use crate::legacy::engine::checkers::squares::square_at;

pub const MAX_NESTING: usize = 100;
/// Keeps the memory for one game within bounds; real games have a few hundred.
pub const MAX_ITEMS: usize = 1_000_000;
const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// A point in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub offset: usize,
    pub line: usize,
}

impl Place {
    pub const START: Place = Place { offset: 0, line: 1 };

    /// The place at a later `offset`.
    pub fn advanced(self, text: &str, offset: usize) -> Place {
        Place {
            offset,
            line: self.line
                + text.as_bytes()[self.offset..offset]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count(),
        }
    }
}

/// A move as written. Its numbers count from 1, and may be off the board.
#[derive(Default)]
pub struct Written {
    pub numbers: ArrayVec<usize, { Move::MAX_SQUARES }>,
    pub is_algebraic: bool,
}

pub enum Kind<'a> {
    Move(Written),
    Glyph(u8),
    /// In braces, on a `%` line, or in parentheses that hold more than moves.
    Comment,
    /// A word that is none of the others.
    Prose,
    Variation(Vec<Item<'a>>),
    SetUp,
    Result(&'static str),
    /// Nothing after this can be trusted.
    Fault(String),
}

pub struct Item<'a> {
    pub kind: Kind<'a>,
    /// Without its brackets, if it has any.
    pub text: &'a str,
    pub offset: usize,
}

pub struct RawGame<'a> {
    pub place: Place,
    /// Each with its offset.
    pub tags: Vec<(Tag<'a>, usize)>,
    pub items: Vec<Item<'a>>,
}

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    last_start: Place,
    items_in_game: usize,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = RawGame<'a>;

    fn next(&mut self) -> Option<RawGame<'a>> {
        self.skip_filler();
        if self.rest().is_empty() {
            return None;
        }
        (self.last_start, self.items_in_game) = (self.last_start.advanced(self.text, self.at), 0);
        let mut game = RawGame { place: self.last_start, tags: Vec::new(), items: Vec::new() };
        let (mut has_begun, mut has_ended) = (false, false);
        loop {
            let gap_start = self.at;
            self.skip_filler();
            let start = self.at;
            if self.rest().is_empty() {
                return Some(game);
            }
            let may_be_broken_tag = self.rest().starts_with('[')
                && (!has_begun || has_ended)
                && self.is_at_line_start();
            if let Some(tag) = (may_be_broken_tag || starts_tag(self.rest()))
                .then(|| read_tag(self.rest()))
                .flatten()
            {
                let is_heading = game.tags.is_empty() && !game.items.is_empty();
                if has_begun
                    || is_heading
                    || starts_another(&game, &tag, &self.text[gap_start..start])
                {
                    return Some(game);
                }
                self.at += tag.length;
                game.tags.push((tag, start));
                continue;
            }
            let Some(item) = self.item(0) else { continue };
            match item.kind {
                Kind::Move(_) | Kind::SetUp if has_ended => {
                    self.at = start;
                    return Some(game);
                }
                Kind::Move(_) | Kind::SetUp => has_begun = true,
                Kind::Result(_) => (has_begun, has_ended) = (true, true),
                Kind::Fault(_) => {
                    game.items.push(item);
                    self.skip_to_next_game();
                    return Some(game);
                }
                _ => {}
            }
            game.items.push(item);
        }
    }
}

/// Problem books run header after header, so a repeated tag can be the only sign of a new game.
fn starts_another(game: &RawGame, tag: &Tag, gap: &str) -> bool {
    /// Far more tags than any header has; it keeps the search for a repeat short.
    const MAX_TAGS: usize = 200;
    let is_unique = ["Event", "FEN"].iter().any(|name| name.eq_ignore_ascii_case(tag.name));
    let is_repeat = || game.tags.iter().any(|(known, _)| known.name.eq_ignore_ascii_case(tag.name));
    game.tags.len() >= MAX_TAGS || (is_unique || gap.matches('\n').count() > 1) && is_repeat()
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a' | '\0')
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, place: Place) -> Scanner<'a> {
        Scanner { text, at: place.offset, last_start: place, items_in_game: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn move_to(&mut self, rest: &str) {
        self.at = self.text.len() - rest.len();
    }

    fn skip_filler(&mut self) {
        self.move_to(self.rest().trim_start_matches(|letter| {
            is_space(letter) || matches!(letter, ',' | ';' | '.' | '…')
        }));
    }

    fn is_at_line_start(&self) -> bool {
        self.text[..self.at]
            .chars()
            .rev()
            .find(|&letter| letter == '\n' || !is_space(letter))
            .is_none_or(|letter| letter == '\n')
    }

    fn skip_to_next_game(&mut self) {
        let rest = self.rest();
        self.at += rest
            .match_indices('[')
            .map(|(at, _)| at)
            .find(|&at| starts_tag(&rest[at..]))
            .unwrap_or(rest.len());
    }

    /// Consumes at least one character. `None` is something with no meaning, such as a move number.
    fn item(&mut self, depth: usize) -> Option<Item<'a>> {
        let (offset, rest) = (self.at, self.rest());
        self.items_in_game += 1;
        let (kind, text, length) = match rest.as_bytes()[0] {
            _ if self.items_in_game > MAX_ITEMS => (
                Kind::Fault(format!("the game has more than {MAX_ITEMS} moves and comments")),
                "",
                0,
            ),
            b'{' => match comment_end(rest) {
                Some(end) => (Kind::Comment, &rest[1..end], end + 1),
                None => {
                    (Kind::Fault("a comment opens with { and is never closed".to_owned()), "", 1)
                }
            },
            b'%' if self.is_at_line_start() => {
                let line = rest.lines().next().unwrap_or(rest);
                (Kind::Comment, &line[1..], line.len())
            }
            b'(' => return Some(self.parenthesis(depth + 1)),
            _ => {
                let (kind, length) = word(rest);
                let Some(kind) = kind else {
                    self.at += length;
                    return None;
                };
                (kind, &rest[..length], length)
            }
        };
        self.at += length;
        Some(Item { kind, text, offset })
    }

    fn parenthesis(&mut self, depth: usize) -> Item<'a> {
        let offset = self.at;
        let fault = |cause: String| Item { kind: Kind::Fault(cause), text: "", offset };
        self.at += 1;
        if depth > MAX_NESTING {
            return fault(format!("variations are nested more than {MAX_NESTING} levels deep"));
        }
        let mut items = Vec::new();
        loop {
            self.skip_filler();
            if self.rest().starts_with(')') {
                break;
            } else if self.rest().is_empty() || starts_tag(self.rest()) {
                return fault("a variation opens with ( and is never closed".to_owned());
            }
            match self.item(depth) {
                Some(item) if matches!(item.kind, Kind::Fault(_)) => return item,
                item => items.extend(item),
            }
        }
        let text = &self.text[offset + 1..self.at];
        self.at += 1;
        let has = |wanted: fn(&Kind) -> bool| items.iter().any(|item| wanted(&item.kind));
        let kind = match items[..] {
            [Item { kind: Kind::Glyph(glyph), .. }] => Kind::Glyph(glyph),
            _ if has(|kind| matches!(kind, Kind::Move(_) | Kind::SetUp))
                && !has(|kind| matches!(kind, Kind::Prose)) =>
            {
                Kind::Variation(items)
            }
            _ => Kind::Comment,
        };
        Item { kind, text, offset }
    }
}

/// Where the comment at the start of `text` closes. One that runs into a header and then into
/// another comment was never closed.
fn comment_end(text: &str) -> Option<usize> {
    let mut has_passed_header = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'}' => return Some(at),
            b'{' if has_passed_header => return None,
            b'[' => has_passed_header |= starts_tag(&text[at..]),
            _ => {}
        }
    }
    None
}

/// The item at the start of `text` that has no brackets, and its length.
fn word(text: &str) -> (Option<Kind<'static>>, usize) {
    if let Some((written, length)) = written_move(text) {
        let kind = match written.numbers[..] {
            _ if written.is_algebraic => Kind::Move(written),
            [1 | 2, 0] => Kind::Result("1-0"),
            [0, 1 | 2] => Kind::Result("0-1"),
            [1, 1] if text[..length].contains(DASHES) => Kind::Result("1/2-1/2"),
            [0, 0] => Kind::Result("*"),
            _ => Kind::Move(written),
        };
        return (Some(kind), length);
    }
    let number = digits(text);
    let after_number = text[number..].chars().next();
    if number > 0 && after_number.is_none_or(|letter| is_space(letter) || ".…)".contains(letter))
    {
        return (None, number);
    }
    if let Some(rest) = half(text).and_then(|rest| {
        half(rest.trim_start_matches(' ').strip_prefix(DASHES)?.trim_start_matches(' '))
    }) {
        return (Some(Kind::Result("1/2-1/2")), text.len() - rest.len());
    }
    let signs = text.bytes().take_while(|byte| b"!?".contains(byte)).count();
    if signs > 0 {
        let glyph = GLYPH_SIGNS.iter().position(|&sign| sign == &text[..signs.min(2)]);
        return (glyph.map(|index| Kind::Glyph(index as u8 + 1)), signs);
    }
    if let Some(rest) = text.strip_prefix('$')
        && let Ok(glyph) = rest[..digits(rest)].parse()
    {
        return (Some(Kind::Glyph(glyph)), 1 + digits(rest));
    }
    if text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("/FEN"))
        && let Some(end) =
            text[1..].find(['/', '\n']).filter(|&end| text[1 + end..].starts_with('/'))
    {
        return (Some(Kind::SetUp), end + 2);
    }
    match text.as_bytes()[0] {
        b'*' => (Some(Kind::Result("*")), 1),
        b')' => (None, 1),
        _ => {
            let ends_word =
                |&(_, letter): &(usize, char)| is_space(letter) || "(){[".contains(letter);
            (
                Some(Kind::Prose),
                text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at),
            )
        }
    }
}

fn half(text: &str) -> Option<&str> {
    text.strip_prefix("1/2").or_else(|| text.strip_prefix('½'))
}

fn written_move(text: &str) -> Option<(Written, usize)> {
    let mut written = Written::default();
    if let Some(rest) = text.strip_prefix('@') {
        let rest = written.add_square(rest)?;
        return Some((written, text.len() - rest.len()));
    }
    let mut rest = written.add_square(text)?;
    let is_separator = |letter| DASHES.contains(&letter) || "xX:×".contains(letter);
    while let Some(next) = rest.trim_start_matches([' ', '\u{a0}']).strip_prefix(is_separator)
        && let Some(after) = written.add_square(next.trim_start())
    {
        rest = after;
    }
    (written.numbers.len() > 1).then(|| (written, text.len() - rest.len()))
}

impl Written {
    /// Takes one square off the front of `text`, and returns the rest.
    fn add_square<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (number, length) = match *text.as_bytes() {
            [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8', ..] => {
                let square =
                    square_at((b'8' - rank).into(), (file.to_ascii_lowercase() - b'a').into());
                self.is_algebraic = true;
                (square.map_or(0, |square| usize::from(square) + 1), 2)
            }
            _ => (text[..digits(text)].parse().ok()?, digits(text)),
        };
        self.numbers.try_push(number).ok()?;
        Some(&text[length..])
    }
}
