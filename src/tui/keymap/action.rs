//! What a screen can be told, and the commands that it offers to the keymap, key bar and help.

use ratatui::layout::Position;

use crate::engine::board::Direction;
use crate::engine::game::NodeId;
use crate::engine::{GameKind, Move, Square};

/// Each has one meaning. Those without a key are chosen from the list of commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Open the list of the screen's commands.
    Commands,
    Help,
    /// Go to the menu, and from there quit.
    Leave,
    /// A harder level, a wider row, a deeper search.
    More,
    Less,
    // The menu, and its people.
    OpenFile,
    SetUp,
    Rename,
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
    /// Play the coach's line out on the board.
    Watch,
    /// Show how the engine judges the position, or hide that.
    Evaluation,
    MoveNow,
    /// Stop the moves that play by themselves, or start them.
    Pause,
    Rematch,

    Resign,
    OfferDraw,
    Save,
    Log,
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
    NextMistake,
    PreviousMistake,
    NextGame,
    PreviousGame,
    /// Turn the arrows from the list of moves to the board.
    StartMove,
    Comment,
    Mark,
    Promote,
    Tags,
    PlayedHere,
    SaveAs,
    /// Save in a file that is someone else's.
    Overwrite,
    /// Leave without saving.
    Discard,
    /// Play the position against the computer.
    TryIt,
    /// Play one side of the game's own moves.
    Rehearse,
    /// Keep what was tried, as a variation.
    KeepLine,
    /// Look for a better move than the one in a reviewed game.
    Retry,
    /// Go back to before a wrong move in an exercise.
    TryAgain,
    Continue,
    Skip,
    // Saved games.
    Replay,
    Export,
    WholeTally,
    Everyone,
    // Setting up a position.
    ClearBoard,
    UsualStart,
    OtherGame,
    OtherTurn,
    TypePosition,
}

impl Action {
    /// Where an arrow leads on a board, as that is shown.
    pub fn direction(self, is_flipped: bool) -> Option<Direction> {
        let on_screen = match self {
            Action::Left => Direction::Left,
            Action::Right => Direction::Right,
            Action::Up => Direction::Up,
            Action::Down => Direction::Down,
            _ => return None,
        };
        Some(if is_flipped { -on_screen } else { on_screen })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Action(Action),
    /// The person has chosen this action, in answer to the screen's question.
    Confirmed(Action),
    Letter(char),
    Paste(String),
    /// The mouse's button has gone down on a square.
    Square(Square),
    /// It is still down, and the mouse has moved to this cell.
    Drag(Position),
    /// It has come up again, over this square or none.
    Release(Option<Square>),
    Game(GameKind),
    Row(usize),
    /// A click on a move of the game.
    Node(NodeId),
    /// A click on a move that could be played.
    Move(Move),
    /// A click on a move that other games have.
    GamesWith(Move),
    /// A click on one of a row's arrows.
    Step {
        row: usize,
        is_forwards: bool,
    },
}

impl Input {
    /// Whether it only goes on with a press of the mouse's button, and so starts nothing itself.
    pub fn is_end_of_click(&self) -> bool {
        matches!(self, Input::Drag(_) | Input::Release(_))
    }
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

/// Arrows that are offered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    Sideways,
    Upright,
    AllWays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Action(Action),
    Arrows(Arrows),
}

impl From<Action> for Trigger {
    fn from(action: Action) -> Trigger {
        Trigger::Action(action)
    }
}

impl From<Arrows> for Trigger {
    fn from(arrows: Arrows) -> Trigger {
        Trigger::Arrows(arrows)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub trigger: Trigger,
    pub label: &'static str,
}

impl Command {
    /// `None` for arrows.
    pub fn action(&self) -> Option<Action> {
        match self.trigger {
            Trigger::Action(action) => Some(action),
            Trigger::Arrows(_) => None,
        }
    }
}

/// Lists commands: `commands![Sideways "step", Hint "hint" if is_playing]`.
macro_rules! commands {
    ($($trigger:ident $label:literal $(if $condition:expr)?),* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::tui::keymap::{Action::*, Arrows::*, Command};
        let listed = [$(
            (true $(&& $condition)?).then(|| Command { trigger: $trigger.into(), label: $label })
        ),*];
        listed.into_iter().flatten().collect::<Vec<Command>>()
    }};
}
pub(in crate::tui) use commands;
