//! What only the rules can tell: how well some written moves fit a position.

use super::header::{self, Numbering};
use super::item::{Item, Kind, written_moves};
use super::lexer::Lexer;
use super::moves::MoveReader;
use super::tag::WrittenTag;
use crate::engine::sets::{GameKind, Position};

/// How many bytes of a line, and how many lines of a block, are looked at.
const LINE_AHEAD: usize = 200;
const LINES_AHEAD: usize = 60;

pub fn plies(items: &[Item]) -> usize {
    written_moves(items).count()
}

/// How many of the moves are legal, and where they lead if all are.
pub fn play(start: Option<Position>, items: &[Item]) -> (usize, Option<Position>) {
    let (mut position, mut reader, mut joined_until) = (start, MoveReader::default(), 0);
    for (count, (index, written)) in written_moves(items).enumerate() {
        if index >= joined_until {
            let Some(from) = position else { return (count, None) };
            let Ok(found) = reader.read(&from, written, &items[index + 1..]) else {
                return (count, None);
            };
            (position, joined_until) = (from.after(found.legal), index + 1 + found.joined);
        }
    }
    (plies(items), position)
}

/// Like `play`, from `fen` or else from the usual start.
pub fn play_from(fen: Option<&WrittenTag>, items: &[Item]) -> (usize, Option<Position>) {
    let Some(fen) = fen else { return play(Some(Position::start(GameKind::STANDARD)), items) };
    let kind = header::kind_of_position(&fen.value, GameKind::STANDARD);
    play(header::position(kind, &fen.value, Numbering::default(), items).ok().map(|it| it.0), items)
}

/// The items from `offset` to the end of its line, and where that is.
fn line_at(text: &str, offset: usize) -> (Vec<Item<'_>>, usize) {
    let ahead = &text[offset..text.floor_char_boundary(offset + LINE_AHEAD)];
    let last_space = ahead.rfind(' ').filter(|_| offset + ahead.len() < text.len());
    let end = offset + ahead.find('\n').or(last_space).unwrap_or(ahead.len());
    // What follows the line tells whether a star at its end is a mark.
    Lexer::items_in(&text[..text.floor_char_boundary(end + LINE_AHEAD)], offset, end)
}

/// The moves from `offset` on, and the words or the result that they stop at within their line.
pub fn run_at(text: &str, offset: usize) -> (Vec<Item<'_>>, Option<Item<'_>>) {
    let (mut run, _) = line_at(text, offset);
    let stop = run.iter().position(|item| item.is_prose() || item.is_result());
    let stop = stop.and_then(|stop| run.drain(stop..).next());
    (run, stop)
}

/// The moves from `offset` on, through the lines that follow: read across, and read downwards.
pub fn both_ways(text: &str, offset: usize) -> [Vec<Item<'_>>; 2] {
    let (lines, _) = block_at(text, offset);
    [lines.concat(), downwards(&lines)].map(|mut items| {
        let has_ended = |item: &Item| item.is_result() || item.is_prose();
        items.truncate(items.iter().position(has_ended).unwrap_or(items.len()));
        items
    })
}

/// The lines from `offset` on that start with a move, and where the last ends.
pub fn block_at(text: &str, offset: usize) -> (Vec<Vec<Item<'_>>>, usize) {
    let (first, mut end) = line_at(text, offset);
    let mut lines = vec![first];
    while lines.len() < LINES_AHEAD && text[end..].starts_with('\n') {
        let (line, line_end) = line_at(text, end + 1);
        if !line.first().is_some_and(Item::is_step) {
            break;
        }
        lines.push(line);
        end = line_end;
    }
    (lines, end)
}

/// The items of `lines`, column by column. A mark or a comment goes with the move before it.
pub fn downwards<'a>(lines: &[Vec<Item<'a>>]) -> Vec<Item<'a>> {
    let is_note =
        |_: &Item, next: &Item| !matches!(next.kind, Kind::Move(_) | Kind::Prose | Kind::Result(_));
    let mut cells: Vec<_> =
        lines.iter().flat_map(|line| (0..).zip(line.chunk_by(is_note))).collect();
    cells.sort_by_key(|&(column, _)| column);
    cells.into_iter().flat_map(|(_, cell)| cell.to_vec()).collect()
}
