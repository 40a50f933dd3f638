//! What a screen can be told.

use crate::engine::Square;

/// Each has one meaning, though several may share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Action {
    // Getting about.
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
    Close,
    StepOn,
    StepBack,
    Yes,
    Help,
    Menu,
    Quit,
    // Text and lists.
    Erase,
    ClearText,
    Search,
    Delete,
    // Playing.
    Undo,
    Redo,
    Hint,
    Threat,
    Evaluation,
    MoveNow,
    Pause,
    Rematch,
    TryLevel,
    Resign,
    OfferDraw,
    Save,
    // Any game on show.
    Flip,
    Review,
    Analyse,
    PlayOn,
    Edit,
    CopyPosition,
    CopyGame,
    // Studying and practising.
    BestMove,
    BetterLine,
    NextMistake,
    PreviousMistake,
    NextVariation,
    PreviousVariation,
    /// Look for a better move than the one in a reviewed game.
    Retry,
    /// Go back to before a wrong move in an exercise.
    TryAgain,
    Continue,
    Restart,
    Skip,
    // Saved games.
    Replay,
    Export,
    WholeTally,
    // The editor.
    ClearBoard,
    UsualStart,
    OtherGame,
    OtherTurn,
    TypePosition,
    Wider,
    Narrower,
}

impl Action {
    pub fn is_arrow(self) -> bool {
        matches!(self, Action::Left | Action::Right | Action::Up | Action::Down)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Action(Action),
    /// The person said yes to the screen's question about this action.
    Confirmed(Action),
    Letter(char),
    Paste(String),
    Square(Square),
    Row(usize),
    /// A click on one of a row's arrows.
    Step {
        row: usize,
        is_forwards: bool,
    },
}

/// Which letters a screen is taking as text, rather than as keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Nothing,
    StartOfMove,
    RestOfMove,
    Text,
}

impl Typing {
    pub fn takes(self, letter: char) -> bool {
        let starts_move = letter.is_ascii_digit() || letter == '@';
        match self {
            Typing::Nothing => false,
            Typing::StartOfMove => starts_move,
            Typing::RestOfMove => starts_move || "-xX: ".contains(letter),
            Typing::Text => true,
        }
    }
}
