//! What people write about moves. It is kept to the letter, so whoever shows it makes it safe.
//!
//! A review signs the comments that it adds, with a checksum. The next review removes those, but
//! leaves any whose checksum is wrong, since a person has changed it.

use crate::engine::Move;
use crate::engine::board::mix;

/// A signature is a command in a comment, as PDN has them: `[%review 3fa2 ??]`.
const SIGNATURE_START: &str = "[%review ";

/// Covers `text`, however it is wrapped, and the moves of the variation that it heads.
fn checksum(text: &str, moves: &[Move]) -> String {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let hash = letters
        .chain(Move::list(moves).chars())
        .fold(0, |hash, letter| mix(hash ^ u64::from(letter)));
    format!("{:04x}", hash as u16)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    pub text: String,
    /// It is written on `%` lines, rather than in braces.
    pub is_own_line: bool,
}

impl Comment {
    pub fn inline(text: impl Into<String>) -> Comment {
        Comment { text: text.into(), is_own_line: false }
    }

    pub fn own_line(text: impl Into<String>) -> Comment {
        Comment { text: text.into(), is_own_line: true }
    }

    /// `glyph` is one that the review added with this comment, and will remove with it.
    pub(super) fn signed(text: &str, glyph: Option<&Glyph>, moves: &[Move]) -> Comment {
        // CheckerBoard ends a variation at the first `)`, even inside a comment.
        // A brace in a player's name would not be read back as it is signed.
        let text = &text.replace(" (", ", ").replace(['(', ')', '{', '}'], "");
        let glyph = glyph.map(|glyph| format!(" {}", glyph.0)).unwrap_or_default();
        Comment::inline(format!("{text} {SIGNATURE_START}{}{glyph}]", checksum(text, moves)))
    }

    /// The text, and the words between the signature's brackets.
    fn split_signature(&self) -> Option<(&str, &str)> {
        let (text, signature) =
            self.text.trim_end().strip_suffix(']')?.rsplit_once(SIGNATURE_START)?;
        Some((text.trim_end(), signature))
    }

    pub fn without_signature(&self) -> &str {
        self.split_signature().map_or(&self.text, |(text, _)| text)
    }

    pub fn is_signed(&self) -> bool {
        self.split_signature().is_some()
    }

    /// Whether it is signed, and neither it nor its variation's `moves` have changed since.
    pub(super) fn is_as_signed(&self, moves: &[Move]) -> bool {
        self.split_signature().is_some_and(|(text, signature)| {
            signature.split_whitespace().next() == Some(&checksum(text, moves))
        })
    }
}

/// A mark on a move, or a numeric annotation glyph (NAG), as it was written: `!`, `?!`, `(?)` or `$14`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph(pub String);

impl Glyph {
    /// `$1` is the first of these, and so on.
    const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The only move that holds. Books give it a star, which PDN keeps for the end of a game.
    pub const ONLY_MOVE: &str = "$7";

    pub fn is_numbered(&self) -> bool {
        self.0.starts_with('$')
    }

    /// How it is shown beside a move, if it has a sign.
    pub fn sign(&self) -> Option<&str> {
        match self.0.strip_prefix('$') {
            _ if self.0 == Glyph::ONLY_MOVE => Some("*"),
            Some(number) => {
                Glyph::SIGNS.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
            }
            None => Some(&self.0),
        }
    }

    /// The same mark as a number, which may follow another glyph.
    pub fn as_number(&self) -> Option<Glyph> {
        let index = Glyph::SIGNS.iter().position(|&sign| Some(sign) == self.sign())?;
        Some(Glyph(format!("${}", index + 1)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Before the move, where it opens a variation.
    pub before: Vec<Comment>,
    pub glyphs: Vec<Glyph>,
    pub after: Vec<Comment>,
}

impl Notes {
    /// The first sign among the glyphs, or nothing.
    pub fn sign(&self) -> &str {
        self.glyphs.iter().find_map(Glyph::sign).unwrap_or_default()
    }

    pub fn is_marked_as_fault(&self) -> bool {
        self.glyphs.iter().filter_map(Glyph::sign).any(|sign| sign.starts_with('?'))
    }

    pub fn comments(&self) -> impl Iterator<Item = &Comment> {
        self.before.iter().chain(&self.after)
    }

    /// The last comment here that a person wrote.
    pub fn own_text(&self) -> &str {
        self.comments().filter(|comment| !comment.is_signed()).last().map_or("", |own| &own.text)
    }

    /// Replaces that comment, and no other. Blank text removes it.
    pub fn set_own_text(&mut self, text: &str) {
        let comment = (!text.trim().is_empty()).then(|| Comment::inline(text));
        for comments in [&mut self.after, &mut self.before] {
            if let Some(index) = comments.iter().rposition(|comment| !comment.is_signed()) {
                comments.splice(index..=index, comment);
                return;
            }
        }
        self.after.extend(comment);
    }

    /// Goes through the signs in turn, and then to none. Other glyphs stay.
    pub fn cycle_sign(&mut self) {
        let is_cycled = |glyph: &Glyph| glyph.as_number().is_some();
        let now = self.glyphs.iter().find(|glyph| is_cycled(glyph)).and_then(Glyph::sign);
        let index = Glyph::SIGNS.iter().position(|&sign| Some(sign) == now);
        let next = Glyph::SIGNS.get(index.map_or(0, |index| index + 1));
        self.glyphs.retain(|glyph| !is_cycled(glyph));
        self.glyphs.splice(0..0, next.map(|&sign| Glyph(sign.to_owned())));
    }

    /// Removes the glyph that the signed `comment` came with.
    pub(super) fn remove_glyph_of(&mut self, comment: &Comment) {
        let added =
            comment.split_signature().and_then(|(_, words)| words.split_whitespace().nth(1));
        if let Some(index) = self.glyphs.iter().rposition(|glyph| Some(&*glyph.0) == added) {
            self.glyphs.remove(index);
        }
    }
}
