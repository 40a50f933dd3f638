//! The smallest units of a game's text: moves, numbers, results, glyphs, words and comments.

use super::item::{Kind, WrittenMove};
use super::tag::starts_tag;
use crate::engine::board::{Side, grid};
use crate::engine::game::GameResult;
use crate::engine::text::DASHES;

pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\x1a' | '\0')
}

pub fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').count() > 1
}

/// `text` from its next item on.
pub fn skip_filler(text: &str) -> &str {
    text.trim_start_matches(|letter| is_space(letter) || matches!(letter, ',' | ';' | '.' | '…'))
}

/// Where the comment at the start of `text` closes. One that runs into a header and then into
/// another comment was never closed.
pub fn comment_end(text: &str) -> Option<usize> {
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

/// The kind and length of the word at the start of `text`, which must not be empty. A number or a
/// stray `)` means nothing by itself, and has no kind.
pub fn word(text: &str) -> (Option<Kind<'_>>, usize) {
    let (kind, rest) = if let Some((written, rest)) = written_move(text) {
        let result = as_result(&written, &text[..text.len() - rest.len()]);
        (Some(result.map_or(Kind::Move(written), Kind::Result)), rest)
    } else if let Some(rest) = move_number(text).or_else(|| text.strip_prefix(')')) {
        (None, rest)
    } else if let Some(rest) = halves(text) {
        (Some(Kind::Result(GameResult::Drawn)), rest)
    } else if let Some(rest) = star(text) {
        (Some(Kind::Result(GameResult::Open)), rest)
    } else if let Some(rest) = glyph(text) {
        (Some(Kind::Glyph), rest)
    } else if let Some((fen, rest)) = set_up(text) {
        (Some(Kind::SetUp(fen)), rest)
    } else {
        let ends_word = |&(_, letter): &(usize, char)| is_space(letter) || "(){[".contains(letter);
        let end = text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at);
        (Some(Kind::Prose), &text[end..])
    };
    (kind, text.len() - rest.len())
}

/// Whether a move or a set-up comes first in `text`, or first after one comment.
pub fn leads_to_step(text: &str) -> bool {
    let mut rest = skip_filler(text);
    if rest.starts_with('{')
        && let Some(end) = comment_end(rest)
    {
        rest = skip_filler(&rest[end + 1..]);
    } else if rest.starts_with('%') {
        rest = skip_filler(rest.split_once('\n').unwrap_or_default().1);
    }
    !rest.is_empty() && matches!(word(rest).0, Some(Kind::Move(_) | Kind::SetUp(_)))
}

/// Whether more of the same game may come next in `text`, rather than a blank line, tags, prose or
/// nothing.
pub fn goes_on(text: &str) -> bool {
    let mut rest = skip_filler(text);
    while rest.starts_with('{')
        && let Some(end) = comment_end(rest)
    {
        rest = skip_filler(&rest[end + 1..]);
    }
    let is_apart = has_blank_line(&text[..text.len() - skip_filler(text).len()]);
    let is_prose = || !rest.starts_with(['(', '%']) && matches!(word(rest).0, Some(Kind::Prose));
    text.starts_with(DASHES) || !rest.is_empty() && !is_apart && !starts_tag(rest) && !is_prose()
}

/// The text after a game's closing `*`. A star that starts a word, as in `*good*`, ends no game.
fn star(text: &str) -> Option<&str> {
    let starts_word =
        |rest: &&str| rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '*');
    text.strip_prefix('*').filter(|rest| !starts_word(rest))
}

fn skip_digits(text: &str) -> &str {
    &text[text.bytes().take_while(u8::is_ascii_digit).count()..]
}

fn move_number(text: &str) -> Option<&str> {
    let rest = skip_digits(text);
    let is_whole =
        rest.chars().next().is_none_or(|letter| is_space(letter) || ".…)".contains(letter));
    (rest.len() < text.len() && is_whole).then_some(rest)
}

/// `1-0` and its like have the form of moves, though no board has a square 0.
fn as_result(written: &WrittenMove, text: &str) -> Option<GameResult> {
    match written.numbers[..] {
        _ if written.is_algebraic => None,
        [1 | 2, 0] => Some(GameResult::Won(Side::First)),
        [0, 1 | 2] => Some(GameResult::Won(Side::Second)),
        [1, 1] if text.contains(DASHES) => Some(GameResult::Drawn),
        [0, 0] => Some(GameResult::Open),
        _ => None,
    }
}

fn halves(text: &str) -> Option<&str> {
    fn half(text: &str) -> Option<&str> {
        text.strip_prefix("1/2").or_else(|| text.strip_prefix('½'))
    }
    let after_dash = half(text)?.trim_start_matches(' ').strip_prefix(DASHES)?;
    half(after_dash.trim_start_matches(' '))
}

fn glyph(text: &str) -> Option<&str> {
    let start = text.strip_prefix('$');
    let rest = start.map_or_else(|| text.trim_start_matches(['!', '?']), skip_digits);
    (rest.len() < start.unwrap_or(text).len()).then_some(rest)
}

/// `/FEN "..."/`, on one line.
fn set_up(text: &str) -> Option<(&str, &str)> {
    let (opener, body) = text.split_at_checked("/FEN".len())?;
    if !opener.eq_ignore_ascii_case("/FEN") {
        return None;
    }
    let (fen, rest) = body.split_at(body.find(['/', '\n'])?);
    let fen = fen.trim_matches(|letter: char| letter.is_whitespace() || "\"“”".contains(letter));
    Some((fen, rest.strip_prefix('/')?))
}

fn written_move(text: &str) -> Option<(WrittenMove, &str)> {
    let mut written = WrittenMove::default();
    if let [b'@', ..] = text.as_bytes() {
        let rest = add_square(&mut written, &text[1..])?;
        return Some((written, rest));
    }
    let mut rest = add_square(&mut written, text)?;
    loop {
        // Nearly every move ends so, and nothing below could join it to more.
        if let [b'.' | b'\n', ..] | [b' ', b'0'..=b'9', ..] = rest.as_bytes() {
            break;
        }
        // After a whole move, a long dash leads to a note's mark.
        let is_dash =
            |letter| DASHES.contains(&letter) && (letter != '—' || written.numbers.len() < 2);
        let is_separator = |letter| is_dash(letter) || "xX:×".contains(letter);
        let separated = rest.trim_start_matches([' ', '\u{a0}']).strip_prefix(is_separator);
        // `c3d4` needs nothing between its squares.
        let joined =
            (written.is_algebraic && rest.starts_with(char::is_alphabetic)).then_some(rest);
        // The colon of `Game 1: 11-15` is no capture.
        let next = separated
            .filter(|_| !matches!(rest.as_bytes(), [b':', b' ', ..]))
            .map(str::trim_start)
            .or(joined);
        let Some(after) = next.and_then(|next| add_square(&mut written, next)) else { break };
        rest = after;
    }
    (written.numbers.len() > 1).then_some((written, rest))
}

/// Takes one square off the front of `text`, and returns the rest.
fn add_square<'a>(written: &mut WrittenMove, text: &'a str) -> Option<&'a str> {
    let (number, rest) = match *text.as_bytes() {
        [file, rank, ..] if grid::is_algebraic(file, rank) => {
            written.is_algebraic = true;
            // A light square gets a number that no board has.
            let square = grid::algebraic_square(file, rank);
            (square.map_or(0, |square| square.index() + 1), &text[2..])
        }
        _ => {
            let rest = skip_digits(text);
            (text[..text.len() - rest.len()].parse().ok()?, rest)
        }
    };
    written.numbers.try_push(number).ok()?;
    Some(rest)
}
