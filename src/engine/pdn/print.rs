//! The forms of books and web pages: results in words, and lettered notes.

use super::tag::{read_bare_position, starts_tag};
use crate::engine::board::Side;
use crate::engine::game::GameResult;
use crate::engine::text::DASHES;

/// The result that a sentence of `prose` gives, if it says no more than that and how.
pub fn result_in_words(prose: &str) -> Option<GameResult> {
    let prose = prose.to_lowercase().replace("b. w", "b w").replace("w. w", "w w");
    prose.split(['.', '!', ';']).find_map(|sentence| {
        let sentence = sentence.trim_start().trim_start_matches(DASHES).split(DASHES).next()?;
        let words: Vec<&str> = sentence
            .split([' ', '\t', '\u{a0}', ','])
            .filter(|word| !matches!(*word, "" | "and" | "easily"))
            .collect();
        match words.split(|&word| word == "by").next()? {
            ["drawn" | "draw"] | ["drawn", "game"] => Some(GameResult::Drawn),
            ["black" | "red" | "b" | "r", "wins" | "won" | "w"] | ["bw" | "rw"] => {
                Some(GameResult::Won(Side::First))
            }
            ["white" | "w", "wins" | "won" | "w"] | ["ww"] => Some(GameResult::Won(Side::Second)),
            _ => None,
        }
    })
}

/// The label at the start of `text`: a letter, a small Roman numeral or a number. Where a move is
/// joined to a number, the label is its first digit.
pub fn label(text: &str) -> Option<&str> {
    let run =
        |is_part: fn(char) -> bool| &text[..text.len() - text.trim_start_matches(is_part).len()];
    let (letters, digits) = (run(char::is_alphabetic), run(|letter| letter.is_ascii_digit()));
    let is_roman =
        (1..5).contains(&letters.len()) && letters.trim_matches(['i', 'v', 'x']).is_empty();
    let after = text[digits.len()..].strip_prefix(['-', 'x']).unwrap_or_default();
    match digits.len() {
        _ if letters.len() == 1 || is_roman => Some(letters),
        2.. if after.starts_with(|letter: char| letter.is_ascii_digit()) => Some(&digits[..1]),
        1 | 2 => Some(digits),
        _ => None,
    }
}

/// The label of a note that starts `text`: `A---`, `A -`, `(a)`, `A.`, `Note A:` or `1---`.
pub fn note_label(text: &str) -> Option<&str> {
    let text = text.strip_prefix("Note ").unwrap_or(text);
    let opened = text.strip_prefix('(');
    let label = label(opened.unwrap_or(text))?;
    let after = &opened.unwrap_or(text)[label.len()..];
    let is_note = if opened.is_some() || after.starts_with(')') {
        after.starts_with(')')
    } else if label.starts_with(char::is_alphabetic) {
        after.trim_start_matches(' ').starts_with(DASHES) || after.starts_with(['.', ':'])
    } else {
        after.starts_with("--") || after.starts_with('—')
    };
    is_note.then_some(label)
}

/// Whether `text` starts as `J. Wyllie` does, which may be a name and no note.
pub fn starts_with_initial(text: &str) -> bool {
    text.chars().nth(1) == Some('.')
}

/// The note at the start of `text`, which runs to a blank line, another note or another game.
pub fn note(text: &str) -> &str {
    let is_more = |line: &str| {
        !line.is_empty()
            && (note_label(line).is_none()
                || starts_with_initial(line) && !starts_with_initial(text))
            && !starts_tag(line)
            && read_bare_position(line).is_none()
    };
    let mut lines = text.split_inclusive('\n').enumerate();
    let own = lines.by_ref().take_while(|(place, line)| *place == 0 || is_more(line.trim()));
    text[..own.map(|(_, line)| line.len()).sum()].trim_end()
}

/// Whether `text` opens as XML, JSON, SGF, binary data or Raven's `<section>` does, and has no PDN tag.
pub fn is_other_format(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(100)];
    let opening: String = start.split_whitespace().flat_map(str::chars).take(2).collect();
    let has_section = start.lines().next().is_some_and(|line| line.trim_end().ends_with('>'));
    (opening.starts_with('<') && has_section && !text.contains("</")
        || ["<?", "{\"", "[{", "(;"].contains(&&*opening)
        || start.trim_end_matches('\0').matches('\0').count() > 1)
        && !text.match_indices('[').any(|(at, _)| starts_tag(&text[at..]))
}
