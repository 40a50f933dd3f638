//! One `[Name "value"]`, as the standard has it and as people type it.

use super::header::FEN;
use crate::engine::sets::{GameKind, Position};

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const LONGEST_NAME: usize = 100;

pub struct WrittenTag<'a> {
    pub name: &'a str,
    pub value: String,
    /// The tag's length in bytes.
    pub length: usize,
    /// Whether the tag lacks a quote or its closing bracket.
    pub is_broken: bool,
    /// Whether this is a position without brackets, which stands for a `FEN` tag.
    pub is_bare: bool,
}

impl WrittenTag<'_> {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() && letter != '\n'
}

fn inside_bracket(text: &str) -> Option<&str> {
    Some(text.strip_prefix('[')?.trim_start_matches(is_blank))
}

/// A name of one word, and what follows it.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let inside = inside_bracket(text)?;
    if !inside.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let rest = inside
        .trim_start_matches(|letter: char| letter.is_alphanumeric() || "_-.".contains(letter));
    Some((&inside[..inside.len() - rest.len()], rest.trim_start_matches(is_blank)))
}

/// Any name that a double quote follows, such as `Black Elo`, and the rest from that quote.
fn split_at_quote(text: &str) -> Option<(&str, &str)> {
    let inside = inside_bracket(text)?;
    let ends_name = |letter: char| DOUBLE_QUOTES.contains(&letter) || "[]{}\n".contains(letter);
    let (end, _) =
        inside.char_indices().take(LONGEST_NAME).find(|&(_, letter)| ends_name(letter))?;
    let (name, rest) = inside.split_at(end);
    (!name.is_empty() && rest.starts_with(DOUBLE_QUOTES)).then_some((name.trim_end(), rest))
}

/// Whether `text` opens with a bracket, one word and a quote. That is a tag wherever it stands.
pub fn starts_tag(text: &str) -> bool {
    split_word(text)
        .is_some_and(|(_, rest)| rest.starts_with(DOUBLE_QUOTES) || rest.starts_with(SINGLE_QUOTES))
}

/// The tag at the start of `text`, including the odd and broken ones that count only in a header.
pub fn read_tag(text: &str) -> Option<WrittenTag<'_>> {
    let with_value = |(name, rest)| {
        let (value, after, is_broken) = read_value(rest);
        WrittenTag { name, value, length: text.len() - after.len(), is_broken, is_bare: false }
    };
    if !starts_tag(text)
        && let Some(tag) = split_at_quote(text).map(with_value)
        && !tag.is_broken
    {
        return Some(tag);
    }
    split_word(text).map(with_value)
}

/// `text` after any `12.` or `FEN:` that labels a position.
fn without_label(text: &str) -> &str {
    let after_number = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_label = match text.strip_prefix(FEN) {
        Some(rest) => Some(rest.trim_start_matches(':')),
        None => after_number.strip_prefix(['.', ')']).filter(|_| after_number.len() < text.len()),
    };
    after_label.map_or(text, |rest| rest.trim_start_matches(is_blank))
}

/// The first word of `text`, with those that a comma or a colon joins to it.
fn joined_words(text: &str) -> &str {
    const JOINERS: [char; 2] = [',', ':'];
    let mut end = 0;
    loop {
        end += text[end..]
            .find(|letter: char| letter.is_whitespace() || letter == ';')
            .unwrap_or(text.len() - end);
        let next = text[end..].trim_start_matches(is_blank);
        let is_joined = text[..end].ends_with(JOINERS) || next.starts_with(JOINERS);
        if !is_joined || next.len() == text.len() - end {
            return &text[..end];
        }
        end = text.len() - next.len();
    }
}

/// A position at the start of a line, as a `FEN` tag.
pub fn read_bare_position(text: &str) -> Option<WrittenTag<'_>> {
    let position = without_label(text);
    let after_turn = position.trim_start_matches(DOUBLE_QUOTES).get(1..)?;
    let lists =
        after_turn.trim_start_matches(is_blank).strip_prefix(':')?.trim_start_matches(is_blank);
    let written = joined_words(position);
    let value = written.trim_matches(DOUBLE_QUOTES);
    let is_sound = GameKind::ALL.iter().any(|&kind| Position::parse(kind, value).is_ok());
    // A position with a mistake in it should be reported, and not kept as a remark.
    let is_meant = lists.starts_with(['B', 'W', 'b', 'w'])
        && value.contains(|letter: char| letter.is_ascii_digit())
        && value
            .chars()
            .all(|letter| "BWKHF0123456789:,.-? ".contains(letter.to_ascii_uppercase()));
    (is_sound || is_meant).then(|| WrittenTag {
        name: FEN,
        value: value.to_owned(),
        length: text.len() - position.len() + written.len(),
        is_broken: false,
        is_bare: true,
    })
}

/// The value, the text after the tag, and whether the tag is broken.
fn read_value(text: &str) -> (String, &str, bool) {
    if let Some((value, after)) = text.strip_prefix('"').and_then(read_escaped) {
        return (value, after, false);
    }
    let quotes: &[char] =
        if text.starts_with(SINGLE_QUOTES) { &SINGLE_QUOTES } else { &DOUBLE_QUOTES };
    let opened = text.strip_prefix(quotes);
    let body = opened.unwrap_or(text);
    let end = opened
        .and_then(|body| bracket_after_quote(body, quotes))
        .or_else(|| body.find([']', '\n']));
    let (value, rest) = body.split_at(end.unwrap_or(body.len()));
    let closed = value.trim_end().strip_suffix(quotes);
    let after = rest.strip_prefix(']');
    let is_broken = opened.is_none() || closed.is_none() || after.is_none();
    (closed.unwrap_or(value).to_owned(), after.unwrap_or(rest), is_broken)
}

/// The first `]` with a quote before it, on this line and before any other tag.
fn bracket_after_quote(body: &str, quotes: &[char]) -> Option<usize> {
    for (at, sign) in body.match_indices([']', '[', '\n']) {
        if sign == "\n" || starts_tag(&body[at..]) {
            break;
        } else if sign == "]" && body[..at].trim_end().ends_with(quotes) {
            return Some(at);
        }
    }
    None
}

/// A value in the standard form. A backslash before anything but a quote or a backslash is kept, as
/// in paths.
fn read_escaped(body: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = body.chars();
    loop {
        match letters.next()? {
            '\n' => return None,
            '"' => {
                let after = letters.as_str().trim_start_matches(is_blank).strip_prefix(']')?;
                return Some((value, after));
            }
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            letter => value.push(letter),
        }
    }
}
