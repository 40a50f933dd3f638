//! What people write about moves. It is kept to the letter, so whoever shows it makes it safe.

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
}

/// A mark on a move, as it was written: `!`, `?!`, `(?)` or `$14`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph(pub String);

impl Glyph {
    /// `$1` is the first of these, and so on.
    pub(super) const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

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

    /// The same mark as a number, which may stand behind another.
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
}
