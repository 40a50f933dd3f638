//! Splits text into games, each with its tags and its items.

use super::item::{Kind, Location, WrittenGame};
use super::lexer::Lexer;
use super::tag::{WrittenTag, read_tag, starts_tag};

const MAX_NESTING: usize = 100;
/// Each undo and new move can put the old line one level deeper.
const MAX_NESTING_IN_SINGLE: usize = 500;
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
    lexer: Lexer<'a>,
    contents: Contents,
    last_start: Location,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = WrittenGame<'a>;

    fn next(&mut self) -> Option<WrittenGame<'a>> {
        self.lexer.skip_filler();
        if self.lexer.rest().is_empty() {
            return None;
        }
        self.last_start = self.last_start.advanced(self.lexer.text, self.lexer.at);
        self.lexer.start_game();
        let mut game =
            WrittenGame { location: self.last_start, end: 0, tags: Vec::new(), items: Vec::new() };
        self.fill(&mut game);
        game.end = self.lexer.at;
        Some(game)
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, location: Location, contents: Contents) -> Scanner<'a> {
        let max_nesting = match contents {
            Contents::Collection => MAX_NESTING,
            Contents::Single => MAX_NESTING_IN_SINGLE,
        };
        Scanner {
            lexer: Lexer::new(text, location.offset, max_nesting),
            contents,
            last_start: location,
        }
    }

    /// Stops where the next game starts.
    fn fill(&mut self, game: &mut WrittenGame<'a>) {
        let mut stage = Stage::Header;
        // Notes that a blank line parts from a game's end are the heading of any tags that follow.
        let mut next_heading = None;
        loop {
            let gap = self.lexer.skip_filler();
            let start = self.lexer.at;
            if self.lexer.rest().is_empty() {
                return;
            }
            if let Some(tag) = self.tag(game, stage) {
                if stage == Stage::Header && !self.starts_another(game, &tag, gap) {
                    self.lexer.at += tag.length;
                    game.tags.push((tag, start));
                    continue;
                }
                if let Some(offset) = next_heading {
                    game.items.retain(|item| item.offset < offset);
                    self.lexer.at = offset;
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
            let Some(mut item) = self.lexer.item() else { continue };
            let mut is_last = false;
            match item.kind {
                Kind::Move(_) | Kind::SetUp(_) if stage == Stage::Ended => {
                    self.lexer.at = start;
                    return;
                }
                Kind::Move(_) | Kind::SetUp(_) => stage = Stage::Moves,
                // A sentence below a game may name a move without starting another game.
                Kind::Prose if stage == Stage::Ended && !game.tags.is_empty() => {
                    self.lexer.extend_to_line_end(&mut item);
                }
                Kind::Result(_) if self.contents == Contents::Collection => stage = Stage::Ended,
                Kind::Result(_) if item.text == "*" => is_last = true,
                Kind::Result(_) => item.kind = Kind::Prose,
                Kind::Fault(_) => {
                    self.lexer.skip_to_next_game();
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

    /// The tag that comes next, if one does. An odd one counts only where a header could be.
    fn tag(&self, game: &WrittenGame, stage: Stage) -> Option<WrittenTag<'a>> {
        let rest = self.lexer.rest();
        if !rest.starts_with('[') || (self.contents == Contents::Single && stage == Stage::Moves) {
            return None;
        }
        if starts_tag(rest) || (stage != Stage::Moves && self.lexer.is_at_line_start()) {
            return read_tag(rest);
        }
        let is_among_tags = stage == Stage::Header && !game.tags.is_empty();
        if is_among_tags { read_tag(rest).filter(|tag| !tag.is_broken) } else { None }
    }
}

fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').count() > 1
}
