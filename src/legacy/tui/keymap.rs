//! One meaning a key. This table feeds the handlers, the key bar and the help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::legacy::engine::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Select,
    Next,
    Previous,
    Cancel,
    Erase,
    Delete,
    Clear,
    Undo,
    Redo,
    Hint,
    Threat,
    Evaluation,
    MoveNow,
    Pause,
    New,
    Suggested,
    Review,
    Resign,
    OfferDraw,
    Flip,
    Analyse,
    Better,
    PlayOn,
    Edit,
    CopyPosition,
    CopyGame,
    Save,
    Search,
    NextGame,
    Turn,
    More,
    Fewer,
    Yes,
    Help,
    Menu,
}

/// What a screen is told.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Action(Action),
    /// The person said yes to the screen's question about this action.
    Confirmed(Action),
    Letter(char),
    Paste(String),
    Square(Square),
    Row(usize),
    /// A click on one of a row's arrows; `true` is forwards.
    Step(usize, bool),
}

use KeyCode::Char;

/// Each action's name in the key bar, and its keys.
const KEYS: [(Action, &str, &[KeyCode]); 43] = [
    (Action::Left, "←→", &[KeyCode::Left, Char('h')]),
    (Action::Right, "→", &[KeyCode::Right, Char('l')]),
    (Action::Up, "↑↓", &[KeyCode::Up, Char('k')]),
    (Action::Down, "←↑↓→", &[KeyCode::Down, Char('j')]),
    (Action::PageUp, "PgUp", &[KeyCode::PageUp]),
    (Action::PageDown, "PgDn", &[KeyCode::PageDown]),
    (Action::First, "Home", &[KeyCode::Home]),
    (Action::Last, "End", &[KeyCode::End]),
    (Action::Select, "Enter", &[KeyCode::Enter, Char(' ')]),
    (Action::Next, "Tab", &[KeyCode::Tab]),
    (Action::Previous, "Shift-Tab", &[KeyCode::BackTab]),
    (Action::Cancel, "Esc", &[KeyCode::Esc]),
    (Action::Erase, "Backspace", &[KeyCode::Backspace]),
    (Action::Delete, "x", &[Char('x'), KeyCode::Delete]),
    (Action::Clear, "X", &[Char('X')]),
    (Action::Undo, "u", &[Char('u')]),
    (Action::Redo, "r", &[Char('r')]),
    (Action::Hint, "i", &[Char('i')]),
    (Action::Threat, "t", &[Char('t')]),
    (Action::Evaluation, "e", &[Char('e')]),
    (Action::MoveNow, "m", &[Char('m')]),
    (Action::Pause, "p", &[Char('p')]),
    (Action::New, "n", &[Char('n')]),
    (Action::Suggested, "N", &[Char('N')]),
    (Action::Review, "v", &[Char('v')]),
    (Action::Resign, "R", &[Char('R')]),
    (Action::OfferDraw, "D", &[Char('D')]),
    (Action::Flip, "f", &[Char('f')]),
    (Action::Analyse, "a", &[Char('a')]),
    (Action::Better, "b", &[Char('b')]),
    (Action::PlayOn, "o", &[Char('o')]),
    (Action::Edit, "E", &[Char('E')]),
    (Action::CopyPosition, "c", &[Char('c')]),
    (Action::CopyGame, "C", &[Char('C')]),
    (Action::Save, "s", &[Char('s')]),
    (Action::Search, "/", &[Char('/')]),
    (Action::NextGame, "g", &[Char('g')]),
    (Action::Turn, "w", &[Char('w')]),
    (Action::More, "+", &[Char('+'), Char('=')]),
    (Action::Fewer, "-", &[Char('-')]),
    (Action::Yes, "y", &[Char('y'), Char('Y')]),
    (Action::Help, "?", &[Char('?'), KeyCode::F(1)]),
    (Action::Menu, "q", &[Char('q')]),
];

/// What `key` means on a screen that is taking the letters for which `takes` holds as text.
pub fn input_for(key: KeyEvent, takes: impl Fn(char) -> bool) -> Option<Input> {
    let (control, alt) =
        (key.modifiers.contains(KeyModifiers::CONTROL), key.modifiers.contains(KeyModifiers::ALT));
    let code = match key.code {
        // Some terminals send these for Enter and Backspace.
        Char('j') if control => KeyCode::Enter,
        Char('h') if control => KeyCode::Backspace,
        Char('u') if control && takes('u') => return Some(Input::Action(Action::Clear)),
        // Both at once is AltGr, which types @ on many keyboards.
        Char(_) if control != alt => return None,
        Char(letter) if takes(letter) => return Some(Input::Letter(letter)),
        code => code,
    };
    KEYS.iter()
        .find(|(_, _, codes)| codes.contains(&code))
        .map(|&(action, ..)| Input::Action(action))
}

/// Something that a screen offers.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub action: Action,
    pub label: &'static str,
}

impl Action {
    pub fn labelled(self, label: &'static str) -> Command {
        Command { action: self, label }
    }

    /// `Left` stands for both horizontal arrows, `Up` for both vertical ones, and `Down` for all four.
    pub fn key_name(self) -> &'static str {
        KEYS.iter().find(|&&(action, ..)| action == self).map_or("", |&(_, name, _)| name)
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Action::Left | Action::Right | Action::Up | Action::Down)
    }
}

/// Lists commands: `commands![Undo "undo", Hint "hint" if is_playing]`.
macro_rules! commands {
    ($($action:ident $label:literal $(if $condition:expr)?),* $(,)?) => {
        [$((true $(&& $condition)?).then(|| $crate::legacy::tui::keymap::Action::$action.labelled($label))),*]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    };
}
pub(super) use commands;
