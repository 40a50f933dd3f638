//! Reads a game's moves, notes and variations one at a time, with no knowledge of the rules.

use super::item::{Cause, Item, Kind};
use super::print::label;
use super::tag::starts_tag;
use super::word::{comment_end, goes_on, is_space, leads_to_step, skip_filler, word};
use crate::engine::text::DASHES;

/// Keeps the memory for one game within bounds; real games have a few hundred.
const MAX_ITEMS: usize = 1_000_000;

#[derive(Default)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    max_nesting: usize,
    items_in_game: usize,
    last_move_number: usize,
    /// The latest move number and its offset, until they are taken.
    pub number: Option<(usize, usize)>,
    /// Where the latest move or mark ends, with any glyph on it.
    move_end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize, max_nesting: usize) -> Lexer<'a> {
        Lexer { text, at, max_nesting, move_end: usize::MAX, ..Lexer::default() }
    }

    /// The items that start from `at` to `end`, up to any fault, and where they end.
    pub fn items_in(text: &'a str, at: usize, end: usize) -> (Vec<Item<'a>>, usize) {
        let (mut lexer, mut items) = (Lexer::new(text, at, 10), Vec::new());
        while text.len() - skip_filler(lexer.rest()).len() < end {
            lexer.skip_filler();
            match lexer.item(0) {
                Some(Item { kind: Kind::Fault(_), offset, .. }) => return (items, offset),
                item => items.extend(item),
            }
        }
        (items, end.max(lexer.at))
    }

    /// All from `offset` to the end of the present line, or to any comment or tag, as prose.
    pub fn rest_of_line(&mut self, offset: usize) -> Item<'a> {
        self.at += self.rest().find(['\n', '{', '[']).unwrap_or(self.rest().len());
        Item { kind: Kind::Prose, text: self.text[offset..self.at].trim_end(), offset }
    }

    pub fn breaks_line(&self, between: std::ops::Range<usize>) -> bool {
        self.text.get(between).is_some_and(|text| text.contains('\n'))
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn next_is(&self, byte: u8) -> bool {
        self.text.as_bytes().get(self.at) == Some(&byte)
    }

    /// Skips spaces and punctuation, and returns what it skipped.
    pub fn skip_filler(&mut self) -> &'a str {
        let start = self.at;
        self.at = self.text.len() - skip_filler(self.rest()).len();
        &self.text[start..self.at]
    }

    pub fn is_at_line_start(&self) -> bool {
        let before =
            self.text[..self.at].trim_end_matches(|letter| letter != '\n' && is_space(letter));
        before.is_empty() || before.ends_with('\n')
    }

    pub fn skip_to_next_game(&mut self) {
        let rest = self.rest();
        let mut brackets = rest.match_indices('[').map(|(at, _)| at);
        self.at += brackets.find(|&at| starts_tag(&rest[at..])).unwrap_or(rest.len());
    }

    /// Whether a `%` starts a comment here. After a figure in prose, as in `50 %`, it is only a
    /// sign, and so is one that would hide the end of its parentheses.
    fn is_at_line_comment(&self, depth: usize, is_in_prose: bool) -> bool {
        let follows_number =
            || self.text[..self.at].trim_end().ends_with(|letter: char| letter.is_ascii_digit());
        let is_sign = || {
            if depth > 0 {
                closes_on_this_line(self.rest())
            } else {
                is_in_prose && follows_number()
            }
        };
        self.next_is(b'%') && (self.is_at_line_start() || !is_sign())
    }

    /// Books join a star to the only move that holds. A star that nothing follows ends the game.
    fn is_at_star_of_move(&self) -> bool {
        let Some(after) = self.rest().strip_prefix('*') else { return false };
        let ends_move = |letter: char| letter.is_ascii_digit() || "!?".contains(letter);
        self.text[..self.at].ends_with(ends_move) && goes_on(after)
    }

    /// The label in `10-15---A`, or the second in `10-15---A,B`.
    fn mark(&self) -> Option<Item<'a>> {
        let gap = self.text.get(self.move_end..self.at)?;
        let rest = self.rest().trim_start_matches(DASHES);
        let text = label(rest)?;
        let is_mark = match rest.len() < self.rest().len() {
            true => matches!(gap, "" | " "),
            false if gap == ", " => {
                self.text[..self.move_end].ends_with(char::is_alphabetic)
                    && rest[text.len()..].starts_with(',')
            }
            false => matches!(gap, "" | ",") && matches!(word(rest).0, Some(Kind::Prose)),
        };
        is_mark.then_some(Item { kind: Kind::Mark, text, offset: self.text.len() - rest.len() })
    }

    /// The next item, or `None` for something with no meaning, such as a move number. `depth` counts
    /// the parentheses that it is in.
    pub fn item(&mut self, depth: usize) -> Option<Item<'a>> {
        let item = self.any_item(depth)?;
        if matches!(item.kind, Kind::Move(_) | Kind::Mark | Kind::Glyph) {
            self.move_end = self.at;
        } else if item.is_step() || item.is_result() {
            self.number = None;
        }
        Some(item)
    }

    fn any_item(&mut self, depth: usize) -> Option<Item<'a>> {
        let offset = self.at;
        let rest = self.rest();
        self.items_in_game += 1;
        if self.items_in_game > MAX_ITEMS {
            Some(fault(Cause::TooManyItems(MAX_ITEMS), offset))
        } else if rest.as_bytes()[0].is_ascii_digit() {
            self.words(depth)
        } else if rest.starts_with('{') {
            let Some(end) = comment_end(rest) else {
                return Some(fault(Cause::UnclosedComment, offset));
            };
            self.at += end + 1;
            Some(Item { kind: Kind::Comment, text: &rest[1..end], offset })
        } else if self.is_at_star_of_move() {
            self.at += 1;
            Some(Item { kind: Kind::Glyph, text: "*", offset })
        } else if self.is_at_line_comment(depth, false) {
            let line = rest.lines().next().unwrap_or(rest);
            self.at += line.len();
            Some(Item { kind: Kind::LineComment, text: &line[1..], offset })
        } else if rest.starts_with('(') {
            Some(self.parenthesis(depth + 1))
        } else if let Some(mark) = self.mark() {
            self.at = mark.offset + mark.text.len();
            Some(mark)
        } else {
            self.words(depth)
        }
    }

    /// One word that has a meaning, or else the prose on a line with the numbers in it.
    fn words(&mut self, depth: usize) -> Option<Item<'a>> {
        let offset = self.at;
        let mut prose_end = None;
        loop {
            let (kind, length) = word(self.rest());
            match kind {
                None if self.pass_as_layout(length, prose_end.is_some()) => {}
                None | Some(Kind::Prose) => prose_end = Some(self.at + length),
                Some(kind) if self.at == offset || prose_end.is_none() => {
                    let start = self.at;
                    self.at += length;
                    return Some(Item { kind, text: &self.text[start..self.at], offset: start });
                }
                // A move number since the last word of prose belongs to this move.
                Some(Kind::Move(_)) => break,
                Some(_) => {
                    prose_end = Some(self.at);
                    break;
                }
            }
            self.at += length;
            let word_end = self.at;
            self.skip_filler();
            if self.is_past_words(depth, prose_end.is_some()) {
                prose_end = prose_end.map(|_| self.at);
                // The gap that follows may tell one header from the next.
                self.at = word_end;
                break;
            }
        }
        let text = self.text[offset..prose_end?].trim_end();
        Some(Item { kind: Kind::Prose, text, offset })
    }

    /// Whether the next word, a number or a stray `)`, says nothing that a person would miss. A
    /// year or a score is not a move's number.
    fn pass_as_layout(&mut self, length: usize, is_in_prose: bool) -> bool {
        let (word, after) = self.rest().split_at(length);
        let Ok(number) = word.parse::<usize>() else { return word == ")" && !is_in_prose };
        let next = self.last_move_number.saturating_add(1);
        let is_move_number = match after.strip_prefix(['.', '…']) {
            Some(after_dot) => {
                let may_be_decimal = after_dot.starts_with(|letter: char| letter.is_ascii_digit());
                (number == next && !may_be_decimal) || leads_to_step(after)
            }
            None => {
                let is_in_order = number <= next || self.items_in_game == 1;
                !is_in_prose && is_in_order && leads_to_step(after)
            }
        };
        if is_move_number {
            self.last_move_number = number;
            self.number = Some((number, self.at));
        }
        is_move_number
    }

    fn is_past_words(&self, depth: usize, is_in_prose: bool) -> bool {
        let rest = self.rest();
        rest.is_empty()
            || rest.starts_with(['{', '(', '['])
            || (depth == 0 && self.is_at_line_start())
            || (depth > 0 && self.next_is(b')'))
            || self.is_at_line_comment(depth, is_in_prose)
    }

    fn parenthesis(&mut self, depth: usize) -> Item<'a> {
        let offset = self.at;
        self.at += 1;
        if depth > self.max_nesting {
            return fault(Cause::TooDeep(self.max_nesting), offset);
        }
        let mut items = Vec::new();
        loop {
            self.skip_filler();
            if self.rest().starts_with(')') {
                break;
            } else if self.rest().is_empty() || starts_tag(self.rest()) {
                return fault(Cause::UnclosedVariation, offset);
            }
            match self.item(depth) {
                Some(item) if matches!(item.kind, Kind::Fault(_)) => return item,
                item => items.extend(item),
            }
        }
        let text = &self.text[offset + 1..self.at];
        self.number = None;
        self.at += 1;
        if let [Item { kind: Kind::Glyph, text: glyph, .. }] = items[..]
            && glyph == text.trim()
        {
            Item { kind: Kind::Glyph, text: glyph, offset }
        } else if label(text) == Some(text) {
            Item { kind: Kind::Mark, text, offset }
        } else if items.iter().any(Item::is_step) && !items.iter().any(Item::is_prose) {
            Item { kind: Kind::Variation(items), text, offset }
        } else {
            Item { kind: Kind::Comment, text, offset }
        }
    }
}

/// Whether the first line of `text` closes a parenthesis that it does not open.
fn closes_on_this_line(text: &str) -> bool {
    let mut open = 0;
    text.chars().take_while(|&letter| letter != '\n').any(|letter| {
        open += i32::from(letter == '(') - i32::from(letter == ')');
        open < 0
    })
}

fn fault(cause: Cause, offset: usize) -> Item<'static> {
    Item { kind: Kind::Fault(cause), text: "", offset }
}
