//! The notes above a game's tags and below its end, where nothing is read as a move.

use super::tag::{read_tag, starts_tag};
use super::word::{comment_end, is_space};
use crate::engine::game::Comment;

/// The notes at the start of `text`, and the rest from the first tag on.
pub fn split_notes(text: &str) -> (Vec<Comment>, &str) {
    let mut notes = Vec::new();
    let mut rest = text.trim_start_matches(is_space);
    while !rest.is_empty() && !is_at_tag(rest) {
        let (note, length) = note(rest);
        notes.push(note);
        rest = rest[length..].trim_start_matches(is_space);
    }
    (notes, rest)
}

/// All of `text`, as notes.
pub fn all_notes(text: &str) -> Vec<Comment> {
    let (mut notes, rest) = split_notes(text);
    notes.extend(rest.lines().map(Comment::own_line));
    notes
}

fn is_at_tag(text: &str) -> bool {
    starts_tag(text) || read_tag(text).is_some_and(|tag| !tag.is_broken)
}

/// A comment, or else a line of prose, with its length.
fn note(text: &str) -> (Comment, usize) {
    if text.starts_with('{')
        && let Some(end) = comment_end(text)
    {
        return (Comment::inline(&text[1..end]), end + 1);
    }
    let line = text.lines().next().unwrap_or(text);
    if let Some(comment) = line.strip_prefix('%') {
        return (Comment::own_line(comment), line.len());
    }
    let mut brackets = line.match_indices('[').map(|(at, _)| at);
    let end = brackets.find(|&at| at > 0 && starts_tag(&line[at..])).unwrap_or(line.len());
    (Comment::own_line(format!(" {}", line[..end].trim_end())), end)
}
