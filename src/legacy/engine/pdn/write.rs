//! Writes a record as PDN.

use std::fmt;

use super::record::{Play, Record, Sequence};
use crate::legacy::engine::text::printable;
use crate::legacy::engine::{GameKind, Position, Side};

const LINE_WIDTH: usize = 79;
const STANDARD_TAGS: [&str; 5] = ["Event", "Date", "Black", "White", "Result"];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tag = |name: &str, value: &str| {
            writeln!(
                f,
                "[{name} \"{}\"]",
                printable(value).replace('\\', "\\\\").replace('"', "\\\"")
            )
        };
        let defaults =
            ["?", "????.??.??", self.player(Side::First), self.player(Side::Second), "*"];
        for (name, default) in STANDARD_TAGS.into_iter().zip(defaults) {
            tag(name, self.tag(name).unwrap_or(default))?;
        }
        let kind = self.start.kind();
        if kind == GameKind::American {
            tag("GameType", "21")
        } else {
            tag("Variant", kind.name())
        }?;
        if kind == GameKind::Triangle || self.start != Position::start(kind) {
            tag("FEN", &self.start.to_string())?;
        }
        for (name, value) in self
            .tags
            .iter()
            .filter(|(name, _)| !STANDARD_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name)))
        {
            tag(name, value)?;
        }

        let mut words = Vec::new();
        add_sequence(&mut words, &self.main, self.start, 0);
        words.push("*".to_owned());
        // The first word wraps too, which leaves a blank line under the tags.
        let mut column = LINE_WIDTH;
        for word in words {
            let length = word.chars().count();
            // At the start of a line, these would read as a tag or a `%` comment.
            let wraps = column + 1 + length > LINE_WIDTH && !word.starts_with(['[', '%']);
            column = if wraps { length } else { column + 1 + length };
            write!(f, "{}{word}", if wraps { '\n' } else { ' ' })?;
        }
        writeln!(f)
    }
}

fn add_comment(words: &mut Vec<String>, comment: &str) {
    if !comment.is_empty() {
        let safe = printable(comment).replace('{', "(").replace('}', ")");
        words.extend(format!("{{{safe}}}").split(' ').map(str::to_owned));
    }
}

/// Moves are paired from the record's first, whoever makes it, and the second of a pair has a
/// number only at the start of a variation. Some readers manage nothing else.
fn add_sequence(
    words: &mut Vec<String>,
    sequence: &Sequence,
    mut position: Position,
    mut ply: usize,
) {
    add_comment(words, &sequence.preface);
    for (index, entry) in sequence.entries.iter().enumerate() {
        let (number, is_second) = (ply / 2 + 1, ply % 2 == 1);
        words.push(match entry.play {
            Play::SetUp(start) => format!("/FEN \"{start}\"/{}", entry.sign()),
            Play::Move(legal) if !is_second => {
                format!("{number}. {}{}", position.short_form(legal), entry.sign())
            }
            Play::Move(legal) if index == 0 => {
                format!("{number}... {}{}", position.short_form(legal), entry.sign())
            }
            Play::Move(legal) => format!("{}{}", position.short_form(legal), entry.sign()),
        });
        words.extend(
            entry
                .glyphs
                .iter()
                .skip(usize::from(!entry.sign().is_empty()))
                .map(|glyph| format!("${glyph}")),
        );
        add_comment(words, &entry.comment);
        for variation in entry.variations.iter().filter(|variation| !variation.entries.is_empty()) {
            let first = words.len();
            add_sequence(words, variation, position, ply);
            words[first].insert(0, '(');
            words.last_mut().expect("the variation has a move").push(')');
        }
        ply += usize::from(matches!(entry.play, Play::Move(_)));
        position = entry.play.after(&position);
    }
}
