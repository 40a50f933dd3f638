//! Keys that come faster than anyone types. Windows, and some terminals, deliver a paste that way.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// The longest gap between two keys of one burst. Every letter is delayed this long, so it must be
/// too short to notice. Windows delivers keys more slowly.
const GAP: Duration = Duration::from_micros(if cfg!(windows) { 15_000 } else { 500 });
/// A long paste comes in parts, with pauses between them.
const GAP_IN_A_PASTE: Duration = Duration::from_millis(40);
/// Fewer than this may be keys that a slow connection has bunched together.
const FEWEST_LETTERS: usize = 4;
/// From this many letters up, a few odd keys among them are part of the paste too.
const MANY_LETTERS: usize = 16;

/// The most keys to hold back while they do not yet look pasted, as with indentation or a ruled
/// line.
const LONGEST_PLAIN_START: usize = 2000;

fn letter_of(key: &KeyEvent) -> Option<char> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Enter => Some('\n'),
        // A bare line feed.
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Tab => Some('\t'),
        // Both at once is AltGr.
        KeyCode::Char(letter) if has_control == key.modifiers.contains(KeyModifiers::ALT) => {
            Some(letter)
        }
        _ => None,
    }
}

#[derive(Default)]
pub struct Burst {
    keys: Vec<KeyEvent>,
    text: String,
    /// How many characters of `text` are not white space.
    letters: usize,
    first_letter: Option<char>,
    /// Whether the letters differ. A held key repeats one letter, and is not a paste.
    has_variety: bool,
    has_other_keys: bool,
}

impl Burst {
    pub fn push(&mut self, key: KeyEvent) {
        let follows_return = self.keys.last().is_some_and(|last| last.code == KeyCode::Enter);
        match letter_of(&key) {
            None => self.has_other_keys = true,
            Some('\n') if follows_return && key.code != KeyCode::Enter => {}
            Some(letter) => {
                if !letter.is_whitespace() {
                    self.letters += 1;
                    self.has_variety |= *self.first_letter.get_or_insert(letter) != letter;
                }
                self.text.push(letter);
            }
        }
        self.keys.push(key);
    }

    pub fn keys(&self) -> &[KeyEvent] {
        &self.keys
    }

    /// The text of the burst, if it looks pasted.
    pub fn text(&self) -> Option<&str> {
        let fewest = if self.has_other_keys { MANY_LETTERS } else { FEWEST_LETTERS };
        (self.has_variety && self.letters >= fewest).then_some(&self.text)
    }

    /// How long to wait for another key before passing these on.
    pub fn timeout(&self) -> Duration {
        if self.text().is_some() {
            GAP_IN_A_PASTE
        } else if self.has_other_keys || self.keys.len() > LONGEST_PLAIN_START {
            Duration::ZERO
        } else {
            GAP
        }
    }
}
