//! Splits text into games, each with its tags and its items. `docs/files.md` states the rules.

use super::fit::{block_at, both_ways, downwards, play, play_from, plies, run_at};
use super::header::FEN;
use super::item::{Cause, Item, Kind, Location, WrittenGame};
use super::lexer::Lexer;
use super::print::{note, note_label, result_in_words, starts_with_initial};
use super::tag::{WrittenTag, read_bare_position, read_tag, starts_tag};
use super::word::{is_space, skip_filler};
use crate::engine::game::GameResult;

const MAX_NESTING: usize = 100;
/// A saved game may nest deeper: each undo and new move can put the old line one level down.
const MAX_NESTING_IN_SAVED: usize = 500;
/// Far more tags than any header has; it keeps the search for a repeat short.
const MAX_TAGS: usize = 200;
const USUAL_ITEMS: usize = 100;
/// A game with more items than this is not played through again to see whether it has ended.
const MAX_REPLAYED: usize = 2000;
/// Fewer plies than this could as well be a remark, or a mistyped pair of moves.
const TELLING_PLIES: usize = 3;

/// How far a game's text has got.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Header,
    Moves,
    Ended,
    /// It ended in words or at a note, as in print, where remarks with moves in them follow.
    Notes,
}

/// Reads one game, stopping where the next starts.
pub struct Scanner<'a> {
    lexer: Lexer<'a>,
    /// A saved game is alone in its file, and ends only at its `*`.
    is_saved: bool,
    game: WrittenGame<'a>,
    stage: Stage,
    highest_number: usize,
    /// Notes that a blank line parts from the last move are the heading of any game that follows.
    heading: Option<usize>,
}

impl<'a> Scanner<'a> {
    /// `None` at the end of the text.
    pub fn scan(text: &'a str, at: Location, is_saved: bool) -> Option<WrittenGame<'a>> {
        let rest = Some(skip_filler(&text[at.offset..])).filter(|rest| !rest.is_empty())?;
        let location = at.advanced(text, text.len() - rest.len());
        let max_nesting = if is_saved { MAX_NESTING_IN_SAVED } else { MAX_NESTING };
        let lexer = Lexer::new(text, location.offset, max_nesting);
        let (tags, items, doubts) = (Vec::new(), Vec::with_capacity(USUAL_ITEMS), Vec::new());
        let game = WrittenGame { location, end: location, tags, items, doubts };
        let (stage, heading) = (Stage::Header, None);
        let mut scanner = Scanner { lexer, is_saved, game, stage, highest_number: 0, heading };
        let end = std::iter::repeat_with(|| scanner.take_next()).flatten().next()?;
        assert!(end > location.offset, "the next game must start further on");
        let mut game = scanner.game;
        game.items.retain(|item| item.offset < end);
        game.end = game.end.advanced(text, end);
        Some(game)
    }

    /// Takes in one tag, note or item, or else returns where the game ends.
    fn take_next(&mut self) -> Option<usize> {
        let breaks = self.lexer.skip_filler().bytes().filter(|&byte| byte == b'\n').count();
        let (is_on_new_line, is_apart) = (breaks > 0, breaks > 1);
        let (start, stage) = (self.lexer.at, self.stage);
        if self.lexer.rest().is_empty() {
            return Some(start);
        } else if let Some(tag) = self.tag(is_apart) {
            return self.take_tag(tag, is_apart);
        } else if !self.is_saved && is_on_new_line && self.take_note() {
            return None;
        }
        let is_past_tags = stage != Stage::Header || !self.game.has_written_tags();
        if is_apart && is_past_tags && self.game.has_substance() {
            self.heading.get_or_insert(start);
        }
        let mut item = self.lexer.item(0)?;
        let is_last = matches!(item.kind, Kind::Fault(_))
            || (self.is_saved && item.text == "*" && item.is_result());
        match item.kind {
            Kind::Move(_) if !self.is_saved => return self.take_move(item),
            Kind::SetUp(_) if stage >= Stage::Ended => return Some(start),
            Kind::Result(_) if self.is_saved && !is_last => item.kind = Kind::Prose,
            Kind::Fault(_) => self.lexer.skip_to_next_game(),
            _ => {}
        }
        self.push(item);
        is_last.then_some(self.lexer.at)
    }

    /// Adds an item, and moves on to the stage that it opens.
    fn push(&mut self, item: Item<'a>) {
        let is_star = |last: &Item| last.is_result() && last.text == "*";
        let may_end = self.stage == Stage::Moves || self.game.items.last().is_some_and(is_star);
        if item.is_step() {
            (self.stage, self.heading) = (Stage::Moves, None);
        } else if item.is_result() && self.stage < Stage::Ended {
            (self.stage, self.heading) = (Stage::Ended, None);
        } else if item.is_prose() && may_end && !self.is_saved {
            // A line or a column may break between `Black` and `wins`.
            let before = self.game.items.last().filter(|last| last.is_prose());
            let joined = || result_in_words(&format!("{} {}", before?.text, item.text));
            if let Some(result) = result_in_words(item.text).or_else(joined) {
                self.close(result, item.offset);
            }
        }
        self.game.items.push(item);
    }

    fn close(&mut self, result: GameResult, offset: usize) {
        self.game.items.push(Item { kind: Kind::Result(result), text: "", offset });
        (self.stage, self.heading, self.lexer.number) = (Stage::Notes, None, None);
    }

    fn take_tag(&mut self, tag: WrittenTag<'a>, is_apart: bool) -> Option<usize> {
        let start = self.lexer.at;
        if self.stage == Stage::Header && !self.starts_another(&tag, is_apart) {
            let earlier = self.game.end.problem.filter(|_| !self.game.tags.is_empty());
            self.game.end.problem = tag.is_named(FEN).then_some(start).or(earlier);
            self.lexer.at += tag.length;
            self.game.tags.push((tag, start));
            None
        } else if tag.is_bare && self.game.has_substance() {
            self.heading.or(Some(self.title_before(start)))
        } else {
            self.heading.filter(|_| self.stage >= Stage::Ended).or(Some(start))
        }
    }

    /// A note ends the moves, and takes the place of each mark for it. False if none comes next.
    fn take_note(&mut self) -> bool {
        let (rest, offset) = (self.lexer.rest(), self.lexer.at);
        let Some(label) = note_label(rest) else {
            return false;
        };
        let is_mark = |item: &&mut Item| {
            matches!(item.kind, Kind::Mark) && item.text.eq_ignore_ascii_case(label)
        };
        let mut marks: Vec<_> = self.game.items.iter_mut().filter(is_mark).collect();
        if marks.iter().any(|mark| mark.text == label) {
            marks.retain(|mark| mark.text == label);
        }
        // With no mark for it, `J.` may start a name and `2)` a game.
        let may_be_other = starts_with_initial(rest) || !label.starts_with(char::is_alphabetic);
        if marks.is_empty() && (self.stage != Stage::Notes || may_be_other) {
            return false;
        }
        let text = note(rest);
        let unmarked = marks.is_empty().then_some(Item { kind: Kind::Comment, text, offset });
        marks.into_iter().for_each(|mark| (mark.kind, mark.text) = (Kind::Comment, text));
        self.game.items.extend(unmarked);
        let is_play = |&line: &usize| {
            let (opening, sequel) = self.fits(line);
            opening >= TELLING_PLIES || (sequel > 1 && self.stage < Stage::Ended)
        };
        let play = text.match_indices('\n').map(|(at, _)| offset + at + 1).find(is_play);
        self.game.doubts.extend(play.map(|line| (line, Cause::MovesInNote)));
        if self.stage < Stage::Ended {
            self.close(GameResult::Open, offset);
        }
        (self.stage, self.heading, self.lexer.at) = (Stage::Notes, None, offset + text.len());
        true
    }

    /// How many moves from `offset` on are legal, across or downwards: as the start of a game, and as
    /// more of this one.
    fn fits(&self, offset: usize) -> (usize, usize) {
        let [across, down] = both_ways(self.lexer.text, offset)
            .map(|run| (self.as_opening(&run).0, self.as_sequel(&run)));
        (across.0.max(down.0), across.1.max(down.1))
    }

    /// How many moves of `run` are legal as the start of a game. With that comes the position of the
    /// problem above, if they fit it better than the usual start.
    fn as_opening(&self, run: &[Item]) -> (usize, Option<WrittenTag<'a>>) {
        let text = self.game.end.problem.map(|offset| &self.lexer.text[offset..]);
        let problem = text.and_then(|text| read_tag(text).or_else(|| read_bare_position(text)));
        let [usual, own] = [None, problem.as_ref()].map(|fen| play_from(fen, run).0);
        if own > usual { (own, problem) } else { (usual, None) }
    }

    /// How many of `items` are legal where the game has got to.
    fn as_sequel(&self, items: &[Item]) -> usize {
        play(play_from(self.game.tag(FEN).map(|(fen, _)| fen), &self.game.items).1, items).0
    }

    /// Takes in a move, or else returns where the game that it belongs to starts.
    fn take_move(&mut self, item: Item<'a>) -> Option<usize> {
        let (number, offset) = self.lexer.number.take().unwrap_or((0, item.offset));
        let (offset, is_first) = (offset.min(item.offset), self.stage == Stage::Header);
        if self.game.items.len() > MAX_REPLAYED && self.stage == Stage::Moves {
            self.push(item);
        } else if self.stage != Stage::Moves
            && self.game.location.first_move != Some(item.offset)
            && self.take_remark(offset)
        {
            return None;
        } else if self.stage >= Stage::Ended || self.restarts(item.offset, number) {
            let heading = self.heading.filter(|_| self.stage == Stage::Moves);
            self.game.end.is_in_list &= self.heading.is_none();
            self.game.end.first_move = Some(item.offset);
            let start = self.title_before(offset).min(heading.unwrap_or(offset));
            // A star ended the game after all, and was no mark on its last move.
            self.game.items.retain(|item| item.offset < start);
            self.game.items.pop_if(|last| last.is_star_mark());
            return Some(start);
        } else {
            if is_first && self.game.tags.is_empty() && self.game.end.problem.is_some() {
                let (_, problem) = self.as_opening(&run_at(self.lexer.text, offset).0);
                self.game
                    .tags
                    .extend(problem.map(|fen| (WrittenTag { is_bare: true, ..fen }, offset)));
            }
            let starts_block = (is_first || self.heading.is_some()) && number == 0;
            if !(starts_block && !self.game.end.is_in_list && self.take_columns(offset)) {
                self.push(item);
            }
        }
        None
    }

    /// Outside a game's moves, a move in a sentence or among notes is a remark, unless it opens a game.
    fn take_remark(&mut self, offset: usize) -> bool {
        let is_first = self.stage == Stage::Header;
        let is_sentence = |last: &Item| {
            let is_label = is_first && last.text.ends_with(':');
            last.is_prose() && !is_label && !self.lexer.breaks_line(last.offset..offset)
        };
        let words = self.game.items.last().filter(|last| is_sentence(last)).map(|last| last.offset);
        if (words.is_none() && self.stage != Stage::Notes)
            || (is_first && self.game.has_written_tags())
        {
            return false;
        }
        let (opening, sequel) = self.fits(offset);
        let is_after_result = self.game.items.iter().nth_back(1).is_some_and(Item::is_result);
        let goes_on = (words.is_none() || is_after_result) && sequel > opening.max(1);
        let is_pause =
            |item: &Item| item.result() == Some(GameResult::Open) && item.text.is_empty();
        if goes_on && words.is_none() && self.game.items.iter().any(is_pause) {
            self.game.items.retain(|item| !is_pause(item));
            self.stage = Stage::Moves;
            return false;
        } else if self.opens_game(offset, opening, words) {
            return false;
        }
        self.game.doubts.extend(goes_on.then_some((offset, Cause::MovesAfterResult)));
        self.game.items.pop_if(|_| words.is_some());
        self.game.items.push(self.lexer.rest_of_line(words.unwrap_or(offset)));
        true
    }

    /// Whether the moves at `offset`, of which `legal` fit the start, are a game. `words` is where the
    /// sentence that they are in begins.
    fn opens_game(&self, offset: usize, legal: usize, words: Option<usize>) -> bool {
        let (text, is_first) = (self.lexer.text, self.stage == Stage::Header);
        let (run, stop) = run_at(text, offset);
        let (line, below) = text[offset..].split_once('\n').unwrap_or((&text[offset..], ""));
        let (line, plies) = (line.trim_end(), plies(&run));
        let has_result = stop.as_ref().is_some_and(|stop| match stop.text {
            "*" => !text[stop.offset + 1..]
                .trim_start_matches([' ', ','])
                .starts_with(char::is_alphabetic),
            text => stop.is_result() || result_in_words(text).is_some(),
        });
        if words.is_some() && !has_result && starts_tag(skip_filler(below)) {
            return false;
        }
        // Lines that each start with a sign or a name, as in a quoted message or a table.
        let is_row = is_first && line.ends_with(|last: char| last.is_ascii_digit() || last == '|');
        let is_labelled = words.is_some() && text[..offset].trim_end().ends_with(':');
        let is_whole_line =
            (words.is_none() || is_labelled) && line.ends_with(|last: char| !last.is_alphabetic());
        let is_mistyped = plies >= TELLING_PLIES
            && (legal > 0 && (is_first || is_labelled) || legal > 1 && words.is_none());
        let is_all_legal = legal >= plies && (is_first || plies > 1);
        legal >= TELLING_PLIES
            || (is_first && has_result && stop.is_some_and(|stop| stop.is_result()))
            || is_mistyped
            || (is_all_legal && (has_result || is_row || is_whole_line))
    }

    /// Lines of moves are read across, downwards or as a game each, whichever the rules allow. True if
    /// they have been taken as columns.
    fn take_columns(&mut self, offset: usize) -> bool {
        let (lines, end) = block_at(self.lexer.text, offset);
        let (across, down) = (lines.concat(), downwards(&lines));
        let [all, legal_across, legal_down] =
            [plies(&across), self.as_sequel(&across), self.as_sequel(&down)];
        let is_opening = |line: &Vec<Item>| play_from(None, line).0 > 1;
        if lines.len() == 1 || legal_across == all {
            let is_in_doubt = legal_down == all && !down.is_sorted_by_key(|item| item.offset);
            self.game.doubts.extend(is_in_doubt.then_some((offset, Cause::AcrossOrDown)));
        } else if legal_down > legal_across.max(lines.len()) {
            self.lexer.at = end;
            down.into_iter().for_each(|item| self.push(item));
            return true;
        } else if !self.game.has_substance() && lines.iter().all(is_opening) {
            self.game.end.is_in_list = true;
            self.game.doubts.extend(
                (all < TELLING_PLIES * lines.len()).then_some((offset, Cause::LinesAsGames)),
            );
        }
        false
    }

    /// Whether the move at `offset` starts another game, though this one has had no result. It can where
    /// the numbers start again, after a star, or on a new line of a game without tags.
    fn restarts(&mut self, offset: usize, number: usize) -> bool {
        let (items, earlier) = (&self.game.items, self.highest_number);
        self.highest_number = earlier.max(number);
        let Some(last) = items.iter().rposition(Item::is_step) else { return false };
        let is_on_new_line = || self.lexer.breaks_line(items[last].offset..offset);
        let follows_star = items[last..].iter().any(Item::is_star_mark);
        let is_renumbered = number == 1 && earlier > 0;
        let starts_line = !self.game.has_written_tags() && is_on_new_line();
        if !(follows_star || is_renumbered || starts_line) {
            return false;
        }
        let (run, _) = run_at(self.lexer.text, offset);
        let ((legal, _), is_apart) = (self.as_opening(&run), self.heading.is_some());
        let is_likelier = legal > 0 && legal > self.as_sequel(&run);
        let is_own_line = legal == plies(&run) && number <= 1 && is_on_new_line();
        let is_titled = self.title_before(offset) < offset;
        let opens_block =
            || matches!(self.fits(offset), (opening @ TELLING_PLIES.., sequel) if opening > sequel);
        (follows_star && (is_likelier || is_own_line))
            || (starts_line && is_titled && is_likelier && is_own_line && legal > 1)
            || (starts_line && (is_apart || is_titled) && opens_block())
            || (is_renumbered && (is_likelier || (legal > 0 && (earlier > 1 || is_apart))))
            || (starts_line && is_likelier && (legal >= TELLING_PLIES || (is_own_line && is_apart)))
            || (starts_line && self.game.end.is_in_list && legal > 0)
    }

    /// Where the game at `offset` starts, with any label on its line. In a list of games with
    /// titles, the line above is its title.
    fn title_before(&self, offset: usize) -> usize {
        let (text, game) = (self.lexer.text, &self.game);
        let is_opening_title =
            |first: &Item| first.is_prose() && first.offset == game.location.offset;
        let is_position_alone = !game.has_written_tags() && !game.has_steps();
        let has_titles = game.items.first().is_some_and(is_opening_title) || is_position_alone;
        let is_title = |last: &&Item| {
            let starts_line = text[..last.offset].trim_end_matches([' ', '\t']).ends_with('\n');
            last.is_prose()
                && starts_line
                && (has_titles || !self.lexer.breaks_line(last.offset..offset))
        };
        game.items
            .iter()
            .rfind(|item| item.offset < offset)
            .filter(is_title)
            .map_or(offset, |title| title.offset)
    }

    /// Whether `tag` is the first of another game. Text above the first tag is a heading. Problem
    /// books run header after header, so a repeated tag can be the only sign of a new game.
    fn starts_another(&self, tag: &WrittenTag, is_apart: bool) -> bool {
        let (game, mut rest) = (&self.game, self.lexer.rest());
        let has_tag = |name| game.tag(name).is_some();
        let is_said_again =
            |(known, _): &(WrittenTag, usize)| known.is_named(tag.name) && known.value == tag.value;
        let ahead = std::iter::from_fn(|| {
            read_tag(rest).inspect(|next| rest = rest[next.length..].trim_start_matches(is_space))
        });
        let mut repeats =
            ahead.take(MAX_TAGS).filter(|next| !next.is_named(tag.name) && has_tag(next.name));
        // One repeated tag by itself is a typing mistake.
        let mut opens_header = || match tag.is_named("Event") {
            true => {
                (has_tag(FEN) && !game.tags.iter().any(is_said_again)) || repeats.next().is_some()
            }
            false => tag.is_named(FEN) || repeats.any(|next| next.is_named(FEN)),
        };
        let follows_other_text = !game.has_written_tags() && game.tags.len() + game.items.len() > 0;
        follows_other_text
            || game.tags.len() >= MAX_TAGS
            || (!self.is_saved && has_tag(tag.name) && (is_apart || opens_header()))
    }

    /// The tag that comes next, if one does. An odd one counts only where a header could be.
    fn tag(&self, is_apart: bool) -> Option<WrittenTag<'a>> {
        let (rest, game, stage) = (self.lexer.rest(), &self.game, self.stage);
        if !self.lexer.next_is(b'[') {
            // Among a game's moves, or just below them, a position is a remark.
            let may_be_bare = !game.has_written_tags()
                || (stage == Stage::Header && game.tag(FEN).is_none())
                || (stage != Stage::Moves && is_apart);
            (!self.is_saved && may_be_bare && self.lexer.is_at_line_start())
                .then(|| read_bare_position(rest))?
        } else if self.is_saved && stage == Stage::Moves {
            None
        } else if starts_tag(rest) || (stage != Stage::Moves && self.lexer.is_at_line_start()) {
            read_tag(rest)
        } else {
            read_tag(rest)
                .filter(|tag| stage == Stage::Header && !game.tags.is_empty() && !tag.is_broken)
        }
    }
}
