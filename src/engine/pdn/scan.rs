//! Splits text into games, each with its tags and its items.

use super::header::FEN;
use super::item::{Item, Kind, Location, WrittenGame};
use super::lexer::Lexer;
use super::restart::{Next, Restart, RestartDetector};
use super::tag::{WrittenTag, read_bare_position, read_tag, starts_tag};
use super::word::{has_blank_line, is_space};

const MAX_NESTING: usize = 100;
/// A saved game may nest deeper: each undo and new move can put the old line one level down.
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
        let mut game = WrittenGame {
            location: self.last_start,
            end: 0,
            tags: Vec::new(),
            items: Vec::new(),
            may_be_part: false,
        };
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

    /// Reads tags and items into `game`, stopping where the next game starts.
    fn fill(&mut self, game: &mut WrittenGame<'a>) {
        let mut stage = Stage::Header;
        let mut watch = RestartDetector::new(game.location.is_in_list);
        // Notes that a blank line parts from the last move are the heading of any game that
        // follows.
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
                if tag.is_bare && game.has_substance() {
                    self.end_at(
                        game,
                        next_heading.unwrap_or_else(|| self.title_before(game, start)),
                    );
                } else if let Some(offset) = next_heading.filter(|_| stage == Stage::Ended) {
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
                    let number = self.lexer.take_number();
                    self.lexer.at = number.map_or(start, |number| number.offset.min(start));
                    return;
                }
                Kind::Move(_) | Kind::SetUp(_) => {
                    let heading = next_heading.take();
                    let number = self.lexer.take_number();
                    let next = Next { offset: item.offset, number, is_apart: heading.is_some() };
                    if self.contents == Contents::Collection
                        && matches!(item.kind, Kind::Move(_))
                        && let Some(restart) = watch.restart(self.lexer.text, game, &next)
                        && game.has_steps()
                    {
                        return self.restart(game, &restart, heading);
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

    /// Ends `game` at `restart`. `heading` is the offset after any blank line since the last move.
    fn restart(&mut self, game: &mut WrittenGame, restart: &Restart, heading: Option<usize>) {
        self.last_start.is_in_list = restart.is_in_list;
        game.may_be_part = restart.is_guess;
        let titled = self.title_before(game, restart.offset);
        self.end_at(game, titled.min(heading.unwrap_or(titled)));
        // The star ended the game after all, and was no mark on its last move.
        game.items.pop_if(|item| self.lexer.text[item.offset..].starts_with('*'));
    }

    /// Where the game at `offset` starts, with any label on its line. In a list of games with
    /// titles, the line above is its title.
    fn title_before(&self, game: &WrittenGame, offset: usize) -> usize {
        let text = self.lexer.text;
        let is_prose = |item: &&Item| matches!(item.kind, Kind::Prose);
        let opens_with_title = game
            .items
            .first()
            .filter(is_prose)
            .is_some_and(|first| first.offset == game.location.offset);
        let is_position_alone = !game.has_written_tags() && !game.has_steps();
        let has_titles = opens_with_title || is_position_alone;
        let last = game.items.iter().rfind(|item| item.offset < offset).filter(is_prose);
        let is_title = |item: &&Item| {
            let is_label = !text[item.offset..offset].contains('\n');
            text[..item.offset].trim_end_matches([' ', '\t']).ends_with('\n')
                && (is_label || has_titles)
        };
        last.filter(is_title).map_or(offset, |title| title.offset)
    }

    /// Whether `tag` is the first of another game. Text above the first tag is a heading. Problem
    /// books run header after header, so a repeated tag can be the only sign of a new game.
    fn starts_another(&self, game: &WrittenGame, tag: &WrittenTag, is_apart: bool) -> bool {
        let follows_heading = game.tags.is_empty() && !game.items.is_empty();
        let follows_bare_position = !game.tags.is_empty() && !game.has_written_tags();
        let is_said_again =
            game.tags.iter().any(|(known, _)| known.is_named(tag.name) && known.value == tag.value);
        // One repeated tag by itself is a typing mistake.
        let opens_header = || {
            let mut repeats = self
                .tags_ahead()
                .filter(|next| !next.is_named(tag.name) && game.has_tag(next.name));
            if tag.is_named("Event") {
                (game.has_tag(FEN) && !is_said_again) || repeats.next().is_some()
            } else {
                repeats.any(|next| next.is_named(FEN))
            }
        };
        let is_telling = || is_apart || tag.is_named(FEN) || opens_header();
        follows_heading
            || follows_bare_position
            || game.tags.len() >= MAX_TAGS
            || (self.contents == Contents::Collection && game.has_tag(tag.name) && is_telling())
    }

    /// The tags that come next, with nothing between them.
    fn tags_ahead(&self) -> impl Iterator<Item = WrittenTag<'a>> {
        let mut rest = self.lexer.rest();
        let following = std::iter::from_fn(move || {
            let next = read_tag(rest)?;
            rest = rest[next.length..].trim_start_matches(is_space);
            Some(next)
        });
        following.take(MAX_TAGS)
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
