//! Where one game gives way to the next with no tag or result between them: the numbers start
//! again, a star is joined to the last move, or each line is a game. Only the rules can tell.

use super::header::{self, FEN, Numbering};
use super::item::{Item, Kind, WrittenGame, written_moves};
use super::lexer::{Lexer, MoveNumber};
use super::moves::MoveReader;
use crate::engine::game::Glyph;
use crate::engine::sets::{GameKind, Position};

/// A line of fewer plies could as well be a mistyped pair of moves.
const TELLING_PLIES: usize = 3;
/// So many short lines after the one that breaks off must each be an opening too.
const TELLING_LINES: usize = 3;
/// How many bytes ahead are read, which bounds the work however long a line is.
const LOOK_AHEAD: usize = 200;

pub struct Restart {
    pub offset: usize,
    /// The games so far have each taken one line, so the next is likely to.
    pub is_in_list: bool,
    /// The lines could also be one game with a mistake in it.
    pub is_guess: bool,
}

/// A move of the main line that has been lexed, and is not yet in its game.
pub struct Next {
    pub offset: usize,
    pub number: Option<MoveNumber>,
    /// A blank line parts it from the move before.
    pub is_apart: bool,
}

/// How well the moves on the rest of a line fit a new game, and the current one.
struct LineFit {
    plies: usize,
    /// How many are legal as the start of a game.
    as_opening: usize,
    /// How many are legal where the current game has got to.
    as_sequel: usize,
}

/// Follows one game's main line, as far as it has to.
pub struct RestartDetector {
    is_in_list: bool,
    /// How many of the game's items have been played, and where they lead if they are legal.
    followed: Option<(usize, Option<Position>)>,
    highest_number: usize,
    /// Where each line so far starts.
    lines: Vec<usize>,
    /// Whether each line so far would do as a game by itself.
    are_all_openings: bool,
}

impl RestartDetector {
    pub fn new(is_in_list: bool) -> RestartDetector {
        RestartDetector {
            is_in_list,
            followed: None,
            highest_number: 0,
            lines: Vec::new(),
            are_all_openings: true,
        }
    }

    /// `Some` if `next`, or an earlier line, starts another game.
    pub fn restart(&mut self, text: &str, game: &WrittenGame, next: &Next) -> Option<Restart> {
        let number = next.number.map(|number| number.value);
        let earlier_number = self.highest_number;
        self.highest_number = earlier_number.max(number.unwrap_or(0));
        let offset = next.number.map_or(next.offset, |number| number.offset);
        let last_step = game.items.iter().rposition(Item::is_step);
        let is_on_new_line =
            || last_step.is_none_or(|last| text[game.items[last].offset..offset].contains('\n'));
        let is_star =
            |item: &Item| matches!(item.kind, Kind::Glyph) && text[item.offset..].starts_with('*');
        let follows_star = last_step.is_some_and(|last| game.items[last..].iter().any(is_star));
        let is_renumbered = number == Some(1) && earlier_number > 0;
        let starts_line = game.tags.is_empty() && is_on_new_line();
        if !(follows_star || is_renumbered || starts_line) {
            return None;
        }

        let line_fit = self.line_fit(game, line_at(text, next.offset));
        let LineFit { plies, as_opening, as_sequel } = line_fit;
        let is_likelier = as_opening > as_sequel;
        let is_line_of_its_own =
            as_opening == plies && number.is_none_or(|n| n == 1) && is_on_new_line();
        if (follows_star && (is_likelier || is_line_of_its_own))
            || (is_renumbered
                && (is_likelier || (as_opening > 0 && (earlier_number > 1 || next.is_apart))))
        {
            return Some(Restart { offset, is_in_list: false, is_guess: false });
        }
        starts_line.then(|| self.by_lines(text, next, offset, &line_fit))?
    }

    fn by_lines(
        &mut self,
        text: &str,
        next: &Next,
        offset: usize,
        line_fit: &LineFit,
    ) -> Option<Restart> {
        let &LineFit { plies, as_opening, as_sequel } = line_fit;
        let is_long = plies >= TELLING_PLIES;
        let opens = as_opening == plies && (is_long || next.number.is_none());
        let goes_on = as_sequel == plies;
        // The second line of a list may have a slip in it.
        let is_second_of_list =
            self.are_all_openings && is_long && as_opening > 1 && as_sequel == 0;
        self.are_all_openings &= opens;
        self.lines.push(offset);
        let second_line = *self.lines.get(1)?;

        let from = |offset, is_in_list| Some(Restart { offset, is_in_list, is_guess: false });
        if self.is_in_list && as_opening > 0 && (opens || !goes_on) {
            from(offset, true)
        } else if is_second_of_list {
            from(second_line, true)
        } else if goes_on || !opens {
            None
        } else if is_long && self.are_all_openings {
            from(second_line, true)
        } else if is_long || next.is_apart {
            from(offset, is_long && offset == second_line)
        } else {
            (self.are_all_openings && are_next_lines_openings(text, next.offset))
                .then_some(Restart { offset: second_line, is_in_list: true, is_guess: true })
        }
    }

    fn line_fit(&mut self, game: &WrittenGame, line: &str) -> LineFit {
        let (done, position) = self.followed.unwrap_or_else(|| (0, start_of(game)));
        let played = &game.items[done..];
        let has_set_up = played.iter().any(|item| matches!(item.kind, Kind::SetUp(_)));
        let position =
            position.filter(|_| !has_set_up).and_then(|position| play(position, played).1);
        self.followed = Some((game.items.len(), position));

        let items = items_of(line);
        LineFit {
            plies: written_moves(&items).count(),
            as_opening: play(Position::start(GameKind::STANDARD), &items).0,
            as_sequel: position.map_or(0, |position| play(position, &items).0),
        }
    }
}

fn start_of(game: &WrittenGame) -> Option<Position> {
    let Some((fen, _)) = game.tags.iter().find(|(tag, _)| tag.is_named(FEN)) else {
        return Some(Position::start(GameKind::STANDARD));
    };
    let kind = header::kind_of_position(&fen.value, GameKind::STANDARD);
    let first_number = written_moves(&game.items).next().map(|(_, written)| written.numbers[0]);
    let (start, _) = header::position(kind, &fen.value, Numbering::default(), first_number).ok()?;
    Some(start)
}

/// The rest of the line, or as many of its words as are worth looking at.
fn line_at(text: &str, offset: usize) -> &str {
    let ahead = &text[offset..text.floor_char_boundary(offset + LOOK_AHEAD)];
    match ahead.split_once('\n') {
        Some((line, _)) => line,
        None if offset + ahead.len() == text.len() => ahead,
        None => ahead.rsplit_once(' ').map_or(ahead, |(whole_words, _)| whole_words),
    }
}

fn are_next_lines_openings(text: &str, offset: usize) -> bool {
    let ahead = &text[offset..text.floor_char_boundary(offset + LOOK_AHEAD)];
    let opens = |line: &str| play(Position::start(GameKind::STANDARD), &items_of(line)).1.is_some();
    ahead.lines().skip(1).take(TELLING_LINES).all(opens)
}

/// The items of `line`, up to wherever a game may end.
fn items_of(line: &str) -> Vec<Item<'_>> {
    const NESTING: usize = 10;
    let mut lexer = Lexer::new(line, 0, NESTING);
    let mut items = Vec::new();
    lexer.skip_filler();
    while !lexer.rest().is_empty() {
        let item = lexer.item();
        let is_renumbered = lexer.take_number().is_some_and(|number| number.value == 1);
        match item {
            Some(Item { kind: Kind::Fault(_) | Kind::Result(_), .. }) => break,
            Some(Item { kind: Kind::Glyph, text: Glyph::ONLY_MOVE, .. }) => break,
            Some(Item { kind: Kind::Move(_), .. }) if is_renumbered && items.len() > 1 => break,
            item => items.extend(item),
        }
        lexer.skip_filler();
    }
    items
}

/// How many of the moves are legal, and where they lead if all are.
fn play(mut position: Position, items: &[Item]) -> (usize, Option<Position>) {
    let mut reader = MoveReader::default();
    let mut joined_until = 0;
    for (count, (index, written)) in written_moves(items).enumerate() {
        if index < joined_until {
            continue;
        }
        let found = reader.read(&position, written, &items[index + 1..]).ok();
        let Some((next, joined)) =
            found.and_then(|found| Some((position.after(found.legal)?, found.joined)))
        else {
            return (count, None);
        };
        (position, joined_until) = (next, index + 1 + joined);
    }
    (written_moves(items).count(), Some(position))
}
