//! crossterm reads a terminal's answer about images as keys. This picks it out from among them.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const START: &str = "\x1b_G";
const END: &str = "\x1b\\";
/// What has gone on for longer than this was typed, or has lost its end.
const LONGEST: Duration = Duration::from_secs(1);

pub enum Sifted {
    /// Keys that a person pressed. There are none while it is too soon to tell.
    Keys(Vec<KeyEvent>),
    /// What came between the start and the end.
    Answer(String),
}

#[derive(Default)]
pub struct AnswerFilter {
    /// As much of an answer as may have come.
    text: String,
    started: Option<Instant>,
    /// The keys of a start that is not yet whole.
    held: Vec<KeyEvent>,
}

/// What the terminal sent for `key`, if that could be part of an answer.
fn text_of(key: KeyEvent) -> Option<String> {
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Esc, _) => Some("\x1b".to_owned()),
        (KeyCode::Char(letter), KeyModifiers::NONE) => Some(letter.to_string()),
        (KeyCode::Char(letter), KeyModifiers::ALT) => Some(format!("\x1b{letter}")),
        _ => None,
    }
}

impl AnswerFilter {
    pub fn sift(&mut self, key: KeyEvent, now: Instant) -> Sifted {
        if self.started.take_if(|started| now > *started + LONGEST).is_some() {
            self.text.clear();
        }
        let text = text_of(key);
        if self.text.starts_with(START) {
            let Some(text) = text else { return Sifted::Keys(vec![key]) };
            self.text += &text;
            let Some(answer) = self.text[START.len()..].strip_suffix(END).map(str::to_owned) else {
                return Sifted::Keys(Vec::new());
            };
            self.text.clear();
            return Sifted::Answer(answer);
        }
        let starts = |before: &str| {
            text.as_ref().map(|text| [before, text].concat()).filter(|all| START.starts_with(all))
        };
        let (mut keys, start) = match starts(&self.text) {
            Some(longer) => (Vec::new(), Some(longer)),
            None => (self.release(), starts("")),
        };
        if start == text {
            self.started = Some(now);
        }
        match &start {
            Some(start) if start == START => self.held.clear(),
            Some(_) => self.held.push(key),
            None => keys.push(key),
        }
        self.text = start.unwrap_or_default();
        Sifted::Keys(keys)
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// The keys that have been held back. Should the rest of an answer follow, it is still caught.
    pub fn release(&mut self) -> Vec<KeyEvent> {
        std::mem::take(&mut self.held)
    }
}
