//! Splits text into games, each with its tags and its items.

use super::header::FEN;
use super::item::{Item, Kind, Location, WrittenGame};
use super::lexer::Lexer;
use super::restart::{Restart, Watch};
use super::tag::{WrittenTag, read_bare_position, read_tag, starts_tag};
use super::word::is_space;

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
        self.last_start.is_in_list = false;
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
        let mut watch = Watch::new(game.location.is_in_list);
        // Notes that a blank line parts from the last move are the heading of any game that follows.
        let mut next_heading = None;
        loop {
            let gap = self.lexer.skip_filler();
            let start = self.lexer.at;
            if self.lexer.rest().is_empty() {
                return;
            }
            let is_apart = has_blank_line(gap);
            if let Some(tag) = self.tag(game, stage, is_apart) {
                if stage == Stage::Header && !self.starts_another(game, &tag, is_apart) {
                    self.lexer.at += tag.length;
                    game.tags.push((tag, start));
                    continue;
                }
                if let Some(offset) = next_heading.filter(|_| stage == Stage::Ended || tag.is_bare)
                {
                    self.end_at(game, offset);
                }
                return;
            }
            let is_past_start = stage != Stage::Header || !game.has_written_tags();
            if next_heading.is_none() && is_apart && is_past_start && game.has_substance() {
                next_heading = Some(start);
            }
            let Some(mut item) = self.lexer.item() else { continue };
            let mut is_last = false;
            match item.kind {
                Kind::Move(_) | Kind::SetUp(_) if stage == Stage::Ended => {
                    self.lexer.at = start;
                    return;
                }
                Kind::Move(_) | Kind::SetUp(_) => {
                    let heading = next_heading.take();
                    if let Some(restart) = self.restart(game, &item, heading.is_some(), &mut watch)
                    {
                        self.last_start.is_in_list = restart.is_in_list;
                        return self
                            .end_at(game, restart.offset.min(heading.unwrap_or(usize::MAX)));
                    }
                    stage = Stage::Moves;
                }
                // A sentence below a game may name a move without starting another game.
                Kind::Prose if stage == Stage::Ended && !game.tags.is_empty() => {
                    self.lexer.extend_to_line_end(&mut item);
                }
                Kind::Result(_) if self.contents == Contents::Collection => {
                    next_heading.take_if(|_| stage != Stage::Ended);
                    stage = Stage::Ended;
                }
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

    /// Gives back all from `offset` on, to be read as the next game.
    fn end_at(&mut self, game: &mut WrittenGame, offset: usize) {
        game.items.retain(|item| item.offset < offset);
        self.lexer.at = offset;
    }

    fn restart(
        &self,
        game: &WrittenGame,
        step: &Item,
        is_apart: bool,
        watch: &mut Watch,
    ) -> Option<Restart> {
        if self.contents == Contents::Single || !matches!(step.kind, Kind::Move(_)) {
            return None;
        }
        let text = self.lexer.text;
        let by_lines = |watch: &mut Watch| watch.line_restarts(text, step.offset, is_apart);
        let restart = watch
            .numbers_restart(text, step)
            .or_else(|| game.tags.is_empty().then(|| by_lines(watch))?)?;
        let keeps_a_step = |item: &Item| item.is_step() && item.offset < restart.offset;
        game.items.iter().any(keeps_a_step).then_some(restart)
    }

    /// Whether `tag` is the first of another game. Text above the first tag is a heading. Problem
    /// books run header after header, so a repeated tag can be the only sign of a new game.
    fn starts_another(&self, game: &WrittenGame, tag: &WrittenTag, is_apart: bool) -> bool {
        let follows_heading = game.tags.is_empty() && !game.items.is_empty();
        let follows_bare_position = !game.tags.is_empty() && !game.has_written_tags();
        let opens_header =
            || tag.is_named("Event") && (game.has_tag(FEN) || self.has_more_repeats(game, tag));
        let is_telling = || is_apart || tag.is_named(FEN) || opens_header();
        follows_heading
            || follows_bare_position
            || game.tags.len() >= MAX_TAGS
            || (self.contents == Contents::Collection && game.has_tag(tag.name) && is_telling())
    }

    /// Whether any of the other tags that follow `tag` is in the header already. One repeat is a slip.
    fn has_more_repeats(&self, game: &WrittenGame, tag: &WrittenTag) -> bool {
        let mut rest = self.lexer.rest();
        let following = std::iter::from_fn(|| {
            let next = read_tag(rest)?;
            rest = rest[next.length..].trim_start_matches(is_space);
            Some(next)
        });
        following.take(MAX_TAGS).any(|next| !next.is_named(tag.name) && game.has_tag(next.name))
    }

    /// The tag that comes next, if one does. An odd one counts only where a header could be.
    fn tag(&self, game: &WrittenGame, stage: Stage, is_apart: bool) -> Option<WrittenTag<'a>> {
        let rest = self.lexer.rest();
        if !rest.starts_with('[') {
            // Among a game's moves, or just below them, a position is a remark.
            let may_be_bare = !game.has_written_tags()
                || (stage == Stage::Header && !game.has_tag(FEN))
                || (stage != Stage::Moves && is_apart);
            let is_wanted = self.contents == Contents::Collection && may_be_bare;
            return (is_wanted && self.lexer.is_at_line_start())
                .then(|| read_bare_position(rest))?;
        } else if self.contents == Contents::Single && stage == Stage::Moves {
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
