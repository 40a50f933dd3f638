//! Which keys are which actions.

use crossterm::event::KeyCode::{self, Char};
use crossterm::event::{KeyEvent, KeyModifiers};

use super::action::{Action, Arrows, Command, Input, Trigger, Typing};

const ENTER: &[KeyCode] = &[KeyCode::Enter, Char(' ')];

/// A key means the action that the screen offers for it, or else the first that is listed with it.
/// Each action goes by the name of its first key.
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
    (Action::Next, &[KeyCode::Tab]),
    (Action::NextMistake, &[KeyCode::Tab]),
    (Action::Previous, &[KeyCode::BackTab]),
    (Action::PreviousMistake, &[KeyCode::BackTab]),
    (Action::Cancel, &[KeyCode::Esc]),
    (Action::Erase, &[KeyCode::Backspace]),
    (Action::Help, &[Char('?'), KeyCode::F(1)]),
    (Action::Search, &[Char('/')]),
    (Action::TypePosition, &[Char('/')]),
    (Action::Wider, &[Char('+'), Char('=')]),
    (Action::Narrower, &[Char('-')]),
    (Action::Analyse, &[Char('a')]),
    (Action::BestMove, &[Char('b')]),
    (Action::CopyPosition, &[Char('c')]),
    (Action::CopyGame, &[Char('C')]),
    (Action::OfferDraw, &[Char('D')]),
    (Action::Evaluation, &[Char('e')]),
    (Action::Edit, &[Char('E')]),
    (Action::Flip, &[Char('f')]),
    (Action::OtherGame, &[Char('g')]),
    (Action::WholeTally, &[Char('g')]),
    (Action::Hint, &[Char('i')]),
    (Action::Log, &[Char('L')]),
    (Action::MoveNow, &[Char('m')]),
    (Action::Rematch, &[Char('n')]),
    (Action::Skip, &[Char('n')]),
    (Action::UsualStart, &[Char('n')]),
    (Action::PlayOn, &[Char('o')]),
    (Action::Pause, &[Char('p')]),
    (Action::Menu, &[Char('q')]),
    (Action::Quit, &[Char('q')]),
    (Action::Redo, &[Char('r')]),
    (Action::Replay, &[Char('r')]),
    (Action::Resign, &[Char('R')]),
    (Action::Save, &[Char('s')]),
    (Action::Export, &[Char('s')]),
    (Action::Threat, &[Char('t')]),
    (Action::Undo, &[Char('u')]),
    (Action::Restart, &[Char('u')]),
    (Action::Review, &[Char('v')]),
    (Action::Watch, &[Char('w')]),
    (Action::OtherTurn, &[Char('w')]),
    (Action::Delete, &[KeyCode::Delete, Char('x')]),
    (Action::ClearBoard, &[Char('X')]),
    (Action::Yes, &[Char('y'), Char('Y')]),
    (Action::GoDeeper, &[Char('d')]),
    (Action::Stronger, &[Char('+'), Char('=')]),
    (Action::Gentler, &[Char('-')]),
    (Action::Names, &[Char('n')]),
    (Action::OwnName, &[Char('w')]),
    (Action::MyProgress, &[Char('p')]),
    (Action::MyGames, &[Char('g')]),
    (Action::OpenFile, &[Char('o')]),
    (Action::SetUp, &[Char('e')]),
    (Action::Settings, &[Char('s')]),
    (Action::Recover, &[Char('r')]),
    (Action::StepOn, &[Char('.')]),
    (Action::StepBack, &[Char(',')]),
    (Action::BestLines, &[Char('e')]),
    (Action::Autoplay, &[Char('p')]),
    (Action::NextGame, &[Char('n')]),
    (Action::PreviousGame, &[Char('N')]),
    (Action::Comment, &[Char(';')]),
    (Action::Mark, &[Char('!'), Char('m')]),
    (Action::Promote, &[Char('P')]),
    (Action::Tags, &[Char('T')]),
    (Action::PlayedHere, &[Char('g')]),
    (Action::Discard, &[Char('d')]),
    (Action::SaveAs, &[Char('S')]),
    (Action::TryIt, &[Char('t')]),
    (Action::Rehearse, &[Char('R')]),
    (Action::KeepLine, &[Char('+'), Char('=')]),
    (Action::TryAgain, &[KeyCode::Enter, Char(' '), Char('u')]),
    (Action::Close, &[KeyCode::Esc, KeyCode::Enter, Char(' '), Char('?'), KeyCode::F(1)]),
];

/// With Ctrl, while something is being typed.
const CLEAR_TEXT: char = 'u';

/// For the help: keys that no screen lists, and what they do.
pub const EVERYWHERE: [(&str, &str); 8] = [
    ("hjkl", "as arrows"),
    ("Space", "as Enter"),
    ("PgUp PgDn", "page a list"),
    ("Home End", "its ends"),
    ("Ctrl-U", "clear typing"),
    ("q", "menu, or quit"),
    ("Ctrl-C", "quit"),
    ("Ctrl-Z", "suspend"),
];

/// What `key` means on a screen with these commands.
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
        code => code,
    };
    let mut actions =
        KEYS.iter().filter(|(_, codes)| codes.contains(&code)).map(|&(action, _)| action);
    let is_offered =
        |&action: &Action| offered.iter().any(|command| command.trigger == action.into());
    actions.clone().find(is_offered).or(actions.next()).map(Input::Action)
}

/// What a terminal would turn into a signal, if the program had not taken it over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interruption {
    Quit,
    Suspend,
}

pub fn interruption(key: KeyEvent) -> Option<Interruption> {
    match (key.modifiers, key.code) {
        (KeyModifiers::CONTROL, Char('c')) => Some(Interruption::Quit),
        (KeyModifiers::CONTROL, Char('z')) => Some(Interruption::Suspend),
        _ => None,
    }
}

impl Action {
    pub fn key_name(self) -> String {
        if self == Action::ClearText {
            return format!("Ctrl-{}", CLEAR_TEXT.to_ascii_uppercase());
        }
        let bound = KEYS.iter().find(|&&(action, _)| action == self);
        let (_, codes) = bound.expect("every other action has a key");
        match codes[0] {
            Char(letter) => letter.to_string(),
            KeyCode::Enter => "Enter".to_owned(),
            KeyCode::Left => "←".to_owned(),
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
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_action_has_a_key() {
        let keyless: Vec<_> =
            Action::iter().filter(|action| KEYS.iter().all(|(bound, _)| bound != action)).collect();
        assert_eq!(keyless, [Action::ClearText]);
        assert_eq!(Action::ClearText.key_name(), "Ctrl-U");
    }
}
