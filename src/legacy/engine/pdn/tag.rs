//! One `[Name "value"]`, as the standard has it and as people type it.

use crate::legacy::engine::text::printable;

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    /// In bytes.
    pub length: usize,
    /// It lacks a quote or its closing bracket.
    pub is_broken: bool,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() && letter != '\n'
}

/// The name, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let (name, rest) = inside.split_at(
        inside.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count(),
    );
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        .then(|| (name, rest.trim_start_matches(is_blank)))
}

/// Whether `text` opens with a name in a bracket and a quote.
pub fn starts_tag(text: &str) -> bool {
    split_name(text)
        .is_some_and(|(_, rest)| rest.starts_with(DOUBLE_QUOTES) || rest.starts_with(SINGLE_QUOTES))
}

pub fn read_tag(text: &str) -> Option<Tag<'_>> {
    let (name, rest) = split_name(text)?;
    let quotes: &[char] =
        if rest.starts_with(SINGLE_QUOTES) { &SINGLE_QUOTES } else { &DOUBLE_QUOTES };
    let quoted = rest.strip_prefix(quotes);
    let (value, rest, is_broken) = match rest.strip_prefix('"').and_then(escaped) {
        Some((value, rest)) => (value, rest, false),
        None => {
            let body = quoted.unwrap_or(rest);
            let (value, rest) = body.split_at(body.find([']', '\n']).unwrap_or(body.len()));
            let unquoted = value.trim_end().strip_suffix(quotes);
            let is_whole = quoted.is_some() && unquoted.is_some() && rest.starts_with(']');
            (
                unquoted.unwrap_or(value).to_owned(),
                rest.strip_prefix(']').unwrap_or(rest),
                !is_whole,
            )
        }
    };
    Some(Tag { name, value: printable(&value), length: text.len() - rest.len(), is_broken })
}

/// The standard form. A backslash before anything but a quote or another is kept, as in paths.
fn escaped(body: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = body.chars();
    loop {
        match letters.next()? {
            '\n' => return None,
            '"' => {
                return Some((
                    value,
                    letters.as_str().trim_start_matches(is_blank).strip_prefix(']')?,
                ));
            }
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            letter => value.push(letter),
        }
    }
}
