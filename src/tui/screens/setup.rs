//! The position editor: sets up a position of any game, and says what makes one impossible.

use ratatui::layout::Position as Cell;

use super::game_actions;
use crate::engine::{Game, GameKind, Piece, Position, PositionError, Shape, Side, Square};
use crate::tui::area::row;
use crate::tui::board::{BoardView, Mark, Orientation};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{SceneKind, gap_if};
use crate::tui::route::{self, Pasted};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::{self, TextField, scene};
use crate::words;

/// A position being edited, which need not be legal.
#[derive(Clone, PartialEq)]
struct EditedPosition {
    kind: GameKind,
    side: Side,
    squares: Vec<Option<Piece>>,
}

impl EditedPosition {
    fn of(position: &Position) -> EditedPosition {
        EditedPosition { kind: position.kind(), side: position.side(), squares: position.squares() }
    }

    fn usual(kind: GameKind) -> EditedPosition {
        EditedPosition::of(&Position::start(kind))
    }

    fn shape(&self) -> Shape {
        match Position::start(self.kind).shape() {
            Shape::Row(_) => Shape::Row(self.squares.len()),
            fixed => fixed,
        }
    }

    fn position(&self) -> Result<Position, PositionError> {
        let position = Position::from_squares(self.kind, self.side, &self.squares)?;
        match position.unreachable_reason() {
            Some(unreachable_reason) => Err(unreachable_reason),
            None => Ok(position),
        }
    }

    /// Cycles a square through empty, each side's man, and each side's king.
    fn cycle(&mut self, square: Square) {
        let mut order = vec![None];
        order.extend(Side::BOTH.map(|side| Some(Piece::man(side))));
        if self.kind.profile().has_kings {
            order.extend(Side::BOTH.map(|side| Some(Piece::king(side))));
        }
        let slot = &mut self.squares[square.index()];
        let place = order.iter().position(|piece| piece == slot).unwrap_or(0);
        *slot = order[(place + 1) % order.len()];
    }

    /// The piece on `from`, if there is one, takes the place of whatever is on `to`.
    fn move_piece(&mut self, from: Square, to: Square) {
        if let Some(piece) = self.squares[from.index()].take() {
            self.squares[to.index()] = Some(piece);
        }
    }

    /// Switches to the next game, keeping the pieces if it has the same board.
    fn turn_to_next_game(&mut self) {
        let mut later = GameKind::ALL.iter().copied().filter(|&kind| kind > self.kind);
        let next = EditedPosition::usual(later.next().unwrap_or(GameKind::ALL[0]));
        if next.shape() == self.shape() {
            self.kind = next.kind;
        } else {
            *self = next;
        }
    }

    fn has_widths(&self) -> bool {
        self.kind.profile().widths.is_some()
    }

    /// Does nothing to a board of one size, or beyond the widths allowed.
    fn set_width(&mut self, width: usize) {
        if self.kind.profile().widths.is_some_and(|widths| (1..=widths.most).contains(&width)) {
            self.squares.resize(width, None);
        }
    }
}

pub struct SetupScreen {
    draft: EditedPosition,
    undo_stack: Vec<EditedPosition>,
    cursor: Square,
    orientation: Orientation,
    /// The cell under the mouse, while the piece on the cursor is being dragged.
    dragged_to: Option<Cell>,
    typed: Option<TextField>,
}

impl SetupScreen {
    pub fn new(position: &Position, orientation: Orientation) -> SetupScreen {
        SetupScreen {
            draft: EditedPosition::of(position),
            undo_stack: Vec::new(),
            cursor: Square::FIRST,
            orientation,
            dragged_to: None,
            typed: None,
        }
    }

    fn view(&self) -> BoardView {
        let draft = &self.draft;
        let mut view = BoardView::of_squares(draft.kind, draft.shape(), draft.squares.clone());
        view.orientation = self.orientation;
        view.dragged = self.dragged_to.map(|cell| (self.cursor, cell));
        view.focus = self.cursor;
        view.mark([self.cursor], Mark::Cursor);
        view
    }

    fn load(&mut self, text: &str, cx: &mut Context) -> Flow {
        match route::read_pasted(text, self.draft.kind) {
            Ok(Pasted::Position(position)) => {
                self.draft = EditedPosition::of(&position);
                Flow::Stay
            }
            Ok(Pasted::Games(place)) => Flow::Open(place),
            Err(problem) => Flow::warn(problem, cx),
        }
    }

    fn type_position(&mut self, mut typed: TextField, input: &Input, cx: &mut Context) -> Flow {
        match input {
            Input::Action(Action::Select) => return self.load(typed.text(), cx),
            Input::Action(Action::Cancel) => {}
            _ => {
                typed.handle(input);
                self.typed = Some(typed);
            }
        }
        Flow::Stay
    }

    fn edit(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let is_flipped = self.view().is_flipped();
        let draft = &mut self.draft;
        match *input {
            Input::Paste(ref text) => return self.load(text, cx),
            Input::Square(square) if draft.shape().contains(square) => self.cursor = square,
            Input::Drag(cell) => self.dragged_to = Some(cell),
            Input::Release(square) => match (self.dragged_to.take(), square) {
                (None, Some(square)) if square == self.cursor => draft.cycle(square),
                (_, Some(square)) if draft.shape().contains(square) => {
                    draft.move_piece(std::mem::replace(&mut self.cursor, square), square);
                }
                _ => {}
            },
            Input::Action(arrow) if let Some(direction) = arrow.direction(is_flipped) => {
                self.cursor = direction.neighbour(draft.shape(), self.cursor);
            }
            Input::Action(Action::Select) => draft.cycle(self.cursor),
            Input::Action(Action::Delete | Action::Erase) => {
                draft.squares[self.cursor.index()] = None
            }
            Input::Action(Action::ClearBoard) => draft.squares.fill(None),
            Input::Action(Action::OtherTurn) => draft.side = !draft.side,
            Input::Action(Action::UsualStart) => *draft = EditedPosition::usual(draft.kind),
            Input::Action(Action::OtherGame) => draft.turn_to_next_game(),
            Input::Action(Action::More) if draft.has_widths() => {
                draft.set_width(draft.squares.len() + 1)
            }
            Input::Action(Action::Less) if draft.has_widths() => {
                draft.set_width(draft.squares.len() - 1)
            }
            Input::Action(Action::Flip) => self.orientation = self.orientation.turned(),
            Input::Action(Action::TypePosition) => self.typed = Some(TextField::default()),
            Input::Action(Action::PlayOn | Action::Analyse | Action::CopyPosition) => {
                return self.use_position(input, cx);
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    /// Plays on from the position, analyses it or copies it. A finished one can only be copied.
    fn use_position(&self, input: &Input, cx: &mut Context) -> Flow {
        let position = match self.draft.position() {
            Ok(position) => position,
            Err(error) => return Flow::warn(words::files::impossible(&error), cx),
        };
        match position.outcome().filter(|_| *input != Input::Action(Action::CopyPosition)) {
            Some(outcome) => Flow::warn(words::files::nothing_to_play(&position, outcome), cx),
            None => game_actions::handle(input, self.orientation, || Game::new(position)),
        }
    }

    fn message(&self, columns: u16) -> Message {
        match self.draft.position() {
            Ok(position) => match position.outcome() {
                Some(outcome) => {
                    Ink::Accent.says(words::files::nothing_to_play(&position, outcome))
                }
                None if width(&position.to_string()) <= columns => {
                    Ink::Muted.says(position.to_string())
                }
                None => Ink::Text.says("Change squares, drag pieces, or paste a position."),
            },
            Err(error) => Ink::Bad.says(words::files::impossible(&error)),
        }
    }
}

impl Screen for SetupScreen {
    fn commands(&self) -> Vec<Command> {
        if self.typed.is_some() {
            return commands![Select "set up", Cancel "cancel"];
        }
        commands![Select "change piece", Delete "remove", PlayOn "play", Analyse "analyse"]
    }

    fn listed_commands(&self) -> Vec<Command> {
        commands![
            Cancel "Back",
            PlayOn "Play from here",
            Analyse "Analyse on the study board",
            OtherTurn "Change whose turn it is",
            OtherGame "Change the game",
            More "Make the row wider" if self.draft.has_widths(),
            Less "Make the row narrower" if self.draft.has_widths(),
            Delete "Remove this piece",
            ClearBoard "Clear the board",
            UsualStart "Put back the usual start",
            TypePosition "Type a position",
            CopyPosition "Copy the position",
            Undo "Undo",
            Flip "Flip the board",
        ]
    }

    fn opens_commands(&self) -> Action {
        if self.typed.is_some() { Action::Commands } else { Action::Cancel }
    }

    fn typing(&self) -> Typing {
        if self.typed.is_some() { Typing::Text } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let mut flow = Flow::Stay;
        if self.typed.is_none() && input == Input::Action(Action::Undo) {
            if let Some(earlier) = self.undo_stack.pop() {
                self.draft = earlier;
            }
        } else {
            let before = self.draft.clone();
            flow = match self.typed.take() {
                Some(typed) => self.type_position(typed, &input, cx),
                None => self.edit(&input, cx),
            };
            if self.draft != before {
                self.undo_stack.push(before);
            }
        }
        self.cursor = self.cursor.min(self.draft.shape().last());
        flow
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.draft.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let EditedPosition { kind, side, .. } = self.draft;
        let scene = scene::draw(canvas, &self.view(), SceneKind::Study);
        widgets::title(canvas, scene.title, "Set up", words::game(kind).title);

        let [state, advice] = scene.split_panel(1 + gap_if(scene.panel.height > 12));
        let to_move = words::moves::side_to_move(kind, side);
        widgets::side_line(canvas, row(state, 0), kind, side, &to_move);
        canvas.whole_paragraph(advice, words::commands::ABOUT_SETUP, Ink::Muted);
        match &self.typed {
            Some(typed) => scene::ask(canvas, &scene, "Position: ", typed),
            None => scene::say(canvas, &scene, cx, &[self.message(scene.message.width)]),
        }
    }
}
