//! Two oddities of keys from the Windows console: it marks no paste, and it gives an Alt code as a
//! release alone.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Fewer different letters than this may be quick typing, or a key that is held.
const FEWEST_LETTERS: usize = 3;
/// A dead key also shows only when it is released.
const ACCENTS: &str = "´`^¨~¸ˇ˘˛˙˝°'\"";

/// The events for `keys` that came faster than anyone types: one paste, if they look like text.
pub fn as_events(keys: Vec<KeyEvent>) -> Vec<Event> {
    let letter = |key: &KeyEvent| match key.code {
        // A bare line feed comes with Ctrl, and so does half of a pasted CRLF.
        KeyCode::Enter | KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Char(letter) => Some(letter),
        _ => None,
    };
    let text: String = keys.iter().filter_map(letter).collect();
    let letters: std::collections::HashSet<char> =
        text.split_whitespace().flat_map(str::chars).collect();
    let is_interrupted = keys.iter().any(|&key| super::interruption(key).is_some());
    if letters.len() >= FEWEST_LETTERS && !is_interrupted {
        vec![Event::Paste(crate::engine::text::normalised(&text))]
    } else {
        keys.into_iter().map(Event::Key).collect()
    }
}

/// Tells an Alt code from the release of a key that was pressed.
#[derive(Default)]
pub struct Presses {
    /// `None` until a key is pressed, since one may be down from before the start.
    down: Option<Vec<KeyCode>>,
}

impl Presses {
    /// `None` for a release that means nothing.
    pub fn take_in(&mut self, key: KeyEvent) -> Option<KeyEvent> {
        let is_letter = matches!(key.code, KeyCode::Char(_));
        if key.kind != KeyEventKind::Release {
            let down = self.down.get_or_insert_default();
            down.extend((is_letter && !down.contains(&key.code)).then_some(key.code));
            return Some(key);
        }
        let KeyCode::Char(letter) = key.code else { return None };
        // If Shift is let go first, a key comes up as another letter than it went down.
        let was_pressed = self.down.as_mut()?.pop().is_some();
        // A terminal keeps the press of its own shortcuts, such as Ctrl-V.
        let is_shortcut = key.modifiers.contains(KeyModifiers::CONTROL);
        let is_alt_code = !was_pressed && !is_shortcut && !ACCENTS.contains(letter);
        is_alt_code.then(|| key.code.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_varied_text_is_a_paste() {
        let events = |keys: &str| {
            let key = |letter| match letter {
                '\r' => KeyCode::Enter.into(),
                '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
                '←' => KeyCode::Left.into(),
                '^' => KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
                letter => KeyCode::Char(letter).into(),
            };
            as_events(keys.chars().map(key).collect())
        };
        for keys in ["q", "Ry", "jjjjjj", "\r\r\r\rf", "u←←i", "abc^"] {
            assert_eq!(events(keys).len(), keys.chars().count(), "{keys:?}");
        }
        assert_eq!(events("T:T."), [Event::Paste("T:T.".to_owned())]);
        assert_eq!(events("a\r\nb\n\nc←d\r"), [Event::Paste("a\nb\n\ncd\n".to_owned())]);
    }

    #[test]
    fn a_release_with_no_press_is_an_alt_code() {
        let mut presses = Presses::default();
        let mut typed = String::new();
        for event in "-p +a -a +@ -2 +b +b -b -é -´ +c -c".split(' ') {
            let kind =
                if event.starts_with('+') { KeyEventKind::Press } else { KeyEventKind::Release };
            let code = KeyCode::Char(event.chars().nth(1).unwrap());
            let key = presses.take_in(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
            typed.extend(key.filter(KeyEvent::is_press).and_then(|key| key.code.as_char()));
        }
        assert_eq!(typed, "a@bbéc");
        let shortcut = KeyEvent::new_with_kind(
            KeyCode::Char('v'),
            KeyModifiers::CONTROL,
            KeyEventKind::Release,
        );
        assert_eq!(presses.take_in(shortcut), None);
    }
}
