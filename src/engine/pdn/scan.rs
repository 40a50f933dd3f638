//! Splits text into games, and each game into tags and items, with no knowledge of the rules.

use super::item::{Item, Kind, Location, WrittenGame};
use super::problem::Cause;
use super::tag::{WrittenTag, read_tag, starts_tag};
use super::word::{Word, comment_end, is_space, leads_to_step, skip_filler, word};

const MAX_NESTING: usize = 100;
/// Each undo and new move can put the old line one level deeper.
const MAX_NESTING_IN_SINGLE: usize = 500;
/// Keeps the memory for one game within bounds; real games have a few hundred.
const MAX_ITEMS: usize = 1_000_000;
/// Far more tags than any header has; it keeps the search for a repeat short.
const MAX_TAGS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// Any number of games, however they end.
    Collection,
    /// One game, up to its `*`.
    Single,
}

/// How far a game's text has got.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Header,
    Moves,
    Ended,
}

pub struct Scanner<'a> {
    text: &'a str,
    contents: Contents,
    at: usize,
    last_start: Location,
    items_in_game: usize,
    last_move_number: usize,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = WrittenGame<'a>;

    fn next(&mut self) -> Option<WrittenGame<'a>> {
        self.skip_filler();
        if self.rest().is_empty() {
            return None;
        }
        self.last_start = self.last_start.advanced(self.text, self.at);
        self.items_in_game = 0;
        self.last_move_number = 0;
        let mut game =
            WrittenGame { location: self.last_start, end: 0, tags: Vec::new(), items: Vec::new() };
        self.fill(&mut game);
        game.end = self.at;
        Some(game)
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, location: Location, contents: Contents) -> Scanner<'a> {
        Scanner {
            text,
            contents,
            at: location.offset,
            last_start: location,
            items_in_game: 0,
            last_move_number: 0,
        }
    }

    /// Stops where the next game starts.
    fn fill(&mut self, game: &mut WrittenGame<'a>) {
        let mut stage = Stage::Header;
        // Notes that a blank line parts from a game's end are the heading of any tags that follow.
        let mut next_heading = None;
        loop {
            let gap_start = self.at;
            self.skip_filler();
            let start = self.at;
            let gap = &self.text[gap_start..start];
            if self.rest().is_empty() {
                return;
            }
            if let Some(tag) = self.tag(game, stage) {
                if stage == Stage::Header && !self.starts_another(game, &tag, gap) {
                    self.at += tag.length;
                    game.tags.push((tag, start));
                    continue;
                }
                if let Some(offset) = next_heading {
                    game.items.retain(|item| item.offset < offset);
                    self.at = offset;
                }
                return;
            }
            if stage == Stage::Ended
                && next_heading.is_none()
                && has_blank_line(gap)
                && game.has_substance()
            {
                next_heading = Some(start);
            }
            let Some(mut item) = self.item(0) else { continue };
            let mut is_last = false;
            match item.kind {
                Kind::Move(_) | Kind::SetUp(_) if stage == Stage::Ended => {
                    self.at = start;
                    return;
                }
                Kind::Move(_) | Kind::SetUp(_) => stage = Stage::Moves,
                Kind::Prose if stage == Stage::Ended && !game.tags.is_empty() => {
                    self.extend_to_line_end(&mut item);
                }
                Kind::Result(_) if self.contents == Contents::Collection => stage = Stage::Ended,
                Kind::Result(_) if item.text == "*" => is_last = true,
                Kind::Result(_) => item.kind = Kind::Prose,
                Kind::Fault(_) => {
                    self.skip_to_next_game();
                    is_last = true;
                }
                _ => {}
            }
            game.items.push(item);
            if is_last {
                return;
            }
        }
    }

    /// Whether `tag`, after `gap`, is the first of another game. Text above the first tag is a heading.
    /// Problem books run header after header, so a repeated tag can be the only sign of a new game.
    fn starts_another(&self, game: &WrittenGame, tag: &WrittenTag, gap: &str) -> bool {
        let follows_heading = game.tags.is_empty() && !game.items.is_empty();
        let is_unique = tag.is_named("Event") || tag.is_named("FEN");
        let is_telling =
            self.contents == Contents::Collection && (is_unique || has_blank_line(gap));
        let is_repeat = || game.tags.iter().any(|(known, _)| known.is_named(tag.name));
        follows_heading || game.tags.len() >= MAX_TAGS || (is_telling && is_repeat())
    }

    /// A sentence below a game may name a move without starting another game.
    fn extend_to_line_end(&mut self, prose: &mut Item<'a>) {
        let prose_end = prose.offset + prose.text.len();
        let rest = &self.text[prose_end..];
        let end = prose_end + rest.find(['\n', '{', '[']).unwrap_or(rest.len());
        if end > self.at {
            self.at = end;
            prose.text = self.text[prose.offset..end].trim_end();
        }
    }

    /// The tag that comes next, if one does. An odd one counts only where a header could be.
    fn tag(&self, game: &WrittenGame, stage: Stage) -> Option<WrittenTag<'a>> {
        let rest = self.rest();
        if !rest.starts_with('[') || (self.contents == Contents::Single && stage == Stage::Moves) {
            return None;
        }
        if starts_tag(rest) || (stage != Stage::Moves && self.is_at_line_start()) {
            return read_tag(rest);
        }
        let is_among_tags = stage == Stage::Header && !game.tags.is_empty();
        if is_among_tags { read_tag(rest).filter(|tag| !tag.is_broken) } else { None }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_filler(&mut self) {
        self.at = self.text.len() - skip_filler(self.rest()).len();
    }

    fn is_at_line_start(&self) -> bool {
        let before =
            self.text[..self.at].trim_end_matches(|letter| letter != '\n' && is_space(letter));
        before.is_empty() || before.ends_with('\n')
    }

    fn skip_to_next_game(&mut self) {
        let rest = self.rest();
        let mut brackets = rest.match_indices('[').map(|(at, _)| at);
        self.at += brackets.find(|&at| starts_tag(&rest[at..])).unwrap_or(rest.len());
    }

    fn is_at_line_comment(&self) -> bool {
        self.rest().starts_with('%') && self.is_at_line_start()
    }

    /// `None` is something with no meaning, such as a move number.
    fn item(&mut self, depth: usize) -> Option<Item<'a>> {
        let offset = self.at;
        let rest = self.rest();
        self.items_in_game += 1;
        if self.items_in_game > MAX_ITEMS {
            Some(fault(Cause::TooManyItems(MAX_ITEMS), offset))
        } else if rest.starts_with('{') {
            let Some(end) = comment_end(rest) else {
                return Some(fault(Cause::UnclosedComment, offset));
            };
            self.at += end + 1;
            Some(Item { kind: Kind::Comment, text: &rest[1..end], offset })
        } else if self.is_at_line_comment() {
            let line = rest.lines().next().unwrap_or(rest);
            self.at += line.len();
            Some(Item { kind: Kind::LineComment, text: &line[1..], offset })
        } else if rest.starts_with('(') {
            Some(self.parenthesis(depth + 1))
        } else {
            self.words(depth)
        }
    }

    /// One word that has a meaning, or else a whole run of prose with the numbers in it.
    fn words(&mut self, depth: usize) -> Option<Item<'a>> {
        let offset = self.at;
        let mut prose_end = None;
        loop {
            let Word { kind, length } = word(self.rest());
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
            if self.is_past_words(depth) {
                prose_end = prose_end.map(|_| self.at);
                // The gap that follows may tell one header from the next.
                self.at = word_end;
                break;
            }
        }
        let text = self.text[offset..prose_end?].trim_end();
        Some(Item { kind: Kind::Prose, text, offset })
    }

    /// Whether the next word, a number or a stray `)`, says nothing that a person would miss. A year or
    /// a score is not a move's number.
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
        }
        is_move_number
    }

    fn is_past_words(&self, depth: usize) -> bool {
        let rest = self.rest();
        rest.is_empty()
            || rest.starts_with(['{', '(', '['])
            || (depth > 0 && rest.starts_with(')'))
            || self.is_at_line_comment()
    }

    fn parenthesis(&mut self, depth: usize) -> Item<'a> {
        let offset = self.at;
        self.at += 1;
        let limit = match self.contents {
            Contents::Collection => MAX_NESTING,
            Contents::Single => MAX_NESTING_IN_SINGLE,
        };
        if depth > limit {
            return fault(Cause::TooDeep(limit), offset);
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
        self.at += 1;
        let has_prose = items.iter().any(|item| matches!(item.kind, Kind::Prose));
        if let [Item { kind: Kind::Glyph, text: glyph, .. }] = items[..]
            && glyph == text.trim()
        {
            Item { kind: Kind::Glyph, text: glyph, offset }
        } else if items.iter().any(Item::is_step) && !has_prose {
            Item { kind: Kind::Variation(items), text, offset }
        } else {
            Item { kind: Kind::Comment, text, offset }
        }
    }
}

fn fault(cause: Cause, offset: usize) -> Item<'static> {
    Item { kind: Kind::Fault(cause), text: "", offset }
}

fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').count() > 1
}
