//! Which keys are which actions.

use crossterm::event::KeyCode::{self, Char};
use crossterm::event::{KeyEvent, KeyModifiers};

use super::action::{Action, Arrows, Command, Input, Trigger, Typing};

const ENTER: &[KeyCode] = &[KeyCode::Enter];

/// A printed key has one action, in either case. Enter, Tab and Esc mean the action that the screen
/// offers for them, or else the first that is listed. Each action goes by the name of its first key.
const KEYS: &[(Action, &[KeyCode])] = &[
    (Action::Left, &[KeyCode::Left, Char('h')]),
    (Action::Right, &[KeyCode::Right, Char('l')]),
    (Action::Up, &[KeyCode::Up, Char('k')]),
    (Action::Down, &[KeyCode::Down, Char('j')]),
    (Action::PageUp, &[KeyCode::PageUp]),
    (Action::PageDown, &[KeyCode::PageDown]),
    (Action::First, &[KeyCode::Home]),
    (Action::Last, &[KeyCode::End]),
    (Action::Select, ENTER),
    (Action::Retry, ENTER),
    (Action::StartMove, ENTER),
    (Action::Continue, ENTER),
    (Action::TryAgain, ENTER),
    (Action::Next, &[KeyCode::Tab]),
    (Action::NextMistake, &[KeyCode::Tab]),
    (Action::Previous, &[KeyCode::BackTab]),
    (Action::PreviousMistake, &[KeyCode::BackTab]),
    (Action::Cancel, &[KeyCode::Esc]),
    (Action::Close, &[KeyCode::Esc, KeyCode::Enter]),
    (Action::Erase, &[KeyCode::Backspace]),
    (Action::Delete, &[KeyCode::Delete, Char('x')]),
    (Action::Help, &[KeyCode::F(1)]),
    (Action::Commands, &[Char('?')]),
    (Action::Analyse, &[Char('a')]),
    (Action::BestMove, &[Char('b')]),
    (Action::CopyGame, &[Char('c')]),
    (Action::Log, &[Char('d')]),
    (Action::Evaluation, &[Char('e')]),
    (Action::Flip, &[Char('f')]),
    (Action::TryIt, &[Char('g')]),
    (Action::Hint, &[Char('i')]),
    (Action::MoveNow, &[Char('m')]),
    (Action::Rematch, &[Char('n')]),
    (Action::PlayOn, &[Char('o')]),
    (Action::Pause, &[Char('p')]),
    (Action::Leave, &[Char('q')]),
    (Action::Redo, &[Char('r')]),
    (Action::Save, &[Char('s')]),
    (Action::Threat, &[Char('t')]),
    (Action::Undo, &[Char('u')]),
    (Action::Review, &[Char('v')]),
    (Action::Watch, &[Char('w')]),
    (Action::Yes, &[Char('y')]),
    (Action::More, &[Char('+'), Char('=')]),
    (Action::Less, &[Char('-')]),
    (Action::Search, &[Char('/')]),
    (Action::StepOn, &[Char('.')]),
    (Action::StepBack, &[Char(',')]),
    (Action::NextGame, &[Char(']')]),
    (Action::PreviousGame, &[Char('[')]),
    (Action::Skip, &[Char('>')]),
    (Action::Comment, &[Char(';')]),
    (Action::Mark, &[Char('!')]),
];

/// With Ctrl, while something is being typed.
const CLEAR_TEXT: char = 'u';

/// For the help: keys that no screen lists, and what they do.
pub const EVERYWHERE: [(&str, &str); 10] = [
    ("?", "all commands"),
    ("Tab", "next choice"),
    ("hjkl", "as arrows"),
    ("Space", "as Enter"),
    ("PgUp PgDn", "page a list"),
    ("Home End", "its ends"),
    ("Ctrl-U", "clear typing"),
    ("q", "menu, or quit"),
    ("Ctrl-C", "quit"),
    ("Ctrl-L", "repaint"),
];

/// What `key` means on a screen with these commands. `None` if it has no meaning anywhere.
pub fn input_for(key: KeyEvent, typing: Typing, offered: &[Command]) -> Option<Input> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT);
    let code = match key.code {
        // Some terminals send these for Enter and Backspace.
        Char('j') if has_control => KeyCode::Enter,
        Char('h') if has_control => KeyCode::Backspace,
        Char(CLEAR_TEXT) if has_control && matches!(typing, Typing::Text | Typing::RestOfMove) => {
            return Some(Input::Action(Action::ClearText));
        }
        // Both at once is AltGr, which types @ on many keyboards.
        Char(_) if has_control != has_alt => return None,
        Char(letter) if typing.takes(letter) => return Some(Input::Letter(letter)),
        Char(' ') => KeyCode::Enter,
        Char(letter) => Char(letter.to_ascii_lowercase()),
        code => code,
    };
    let mut actions =
        KEYS.iter().filter(|(_, codes)| codes.contains(&code)).map(|&(action, _)| action);
    let is_offered =
        |&action: &Action| offered.iter().any(|command| command.trigger == action.into());
    actions.clone().find(is_offered).or(actions.next()).map(Input::Action)
}

/// A key for the terminal itself, which no screen sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interruption {
    Quit,
    Suspend,
    Repaint,
}

pub fn interruption(key: KeyEvent) -> Option<Interruption> {
    match (key.modifiers, key.code) {
        (KeyModifiers::CONTROL, Char('c')) => Some(Interruption::Quit),
        (KeyModifiers::CONTROL, Char('z')) => Some(Interruption::Suspend),
        (KeyModifiers::CONTROL, Char('l')) => Some(Interruption::Repaint),
        _ => None,
    }
}

impl Action {
    /// Empty for an action that has no key.
    pub fn key_name(self) -> String {
        if self == Action::ClearText {
            return format!("Ctrl-{}", CLEAR_TEXT.to_ascii_uppercase());
        }
        let bound = KEYS.iter().find(|&&(action, _)| action == self);
        let Some((_, codes)) = bound else { return String::new() };
        match codes[0] {
            Char(letter) => letter.to_string(),
            KeyCode::Enter => "Enter".to_owned(),
            KeyCode::Left => "←".to_owned(),
            KeyCode::Right => "→".to_owned(),
            KeyCode::PageUp => "PgUp".to_owned(),
            KeyCode::PageDown => "PgDn".to_owned(),
            KeyCode::Delete => "Del".to_owned(),
            KeyCode::BackTab => "Shift-Tab".to_owned(),
            other => other.to_string(),
        }
    }
}

impl Trigger {
    pub fn key_name(self) -> String {
        match self {
            Trigger::Action(action) => action.key_name(),
            Trigger::Arrows(Arrows::Sideways) => "←→".to_owned(),
            Trigger::Arrows(Arrows::Upright) => "↑↓".to_owned(),
            Trigger::Arrows(Arrows::AllWays) => "←↑↓→".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_key_has_one_meaning_on_every_screen_and_in_either_case() {
        let meaning = |letter, offered| {
            let offered = [Command { trigger: Trigger::Action(offered), label: "" }];
            input_for(Char(letter).into(), Typing::Nothing, &offered)
        };
        for letter in '!'..='~' {
            let usual = meaning(letter.to_ascii_lowercase(), Action::Select);
            assert!(KEYS.iter().all(|&(offered, _)| meaning(letter, offered) == usual), "{letter}");
        }
        assert_eq!(meaning('R', Action::Resign), Some(Input::Action(Action::Redo)));
    }
}
