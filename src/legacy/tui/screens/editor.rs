//! Sets up a position of any game, and says what makes one impossible.

use super::paste;
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::triangle::MAX_WIDTH;
use crate::legacy::engine::{Game, GameKind, Piece, Position, Shape, Side, Square};
use crate::legacy::play::words;
use crate::legacy::tui::board::{BoardView, Mark, neighbour};
use crate::legacy::tui::canvas::{Canvas, Ink, row};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::{self, text_field};

#[derive(Clone, PartialEq)]
struct Setup {
    kind: GameKind,
    side: Side,
    squares: Vec<Option<Piece>>,
}

impl Setup {
    fn of(position: &Position) -> Setup {
        Setup { kind: position.kind(), side: position.side(), squares: position.squares() }
    }

    fn shape(&self) -> Shape {
        match Position::start(self.kind).shape() {
            Shape::Row(_) => Shape::Row(self.squares.len() as u8),
            shape => shape,
        }
    }

    fn position(&self) -> Result<Position, String> {
        let position = Position::from_squares(self.kind, self.side, &self.squares)
            .and_then(|position| position.oddity().map_or(Ok(position), Err));
        position.map_err(|error| format!("Impossible: {error}."))
    }

    /// Empty, then each side's man, then each side's king.
    fn cycle(&mut self, square: Square) {
        let kinds = if self.kind.has_kings() { &[false, true][..] } else { &[false] };
        let mut order = kinds.iter().flat_map(|&king| Side::BOTH.map(|side| Piece { side, king }));
        let slot = &mut self.squares[usize::from(square)];
        *slot = if slot.is_none() {
            order.next()
        } else {
            order.skip_while(|&piece| Some(piece) != *slot).nth(1)
        };
    }
}

pub struct Editor {
    setup: Setup,
    /// For undo.
    earlier: Vec<Setup>,
    cursor: Square,
    is_flipped: bool,
    typed: Option<String>,
}

impl Editor {
    pub fn new(position: &Position) -> Editor {
        Editor {
            setup: Setup::of(position),
            earlier: Vec::new(),
            cursor: 0,
            is_flipped: false,
            typed: None,
        }
    }

    fn view(&self) -> BoardView {
        let mut view =
            BoardView::of_squares(self.setup.kind, self.setup.shape(), self.setup.squares.clone());
        (view.is_flipped, view.focus) = (view.is_flipped != self.is_flipped, self.cursor);
        view.mark([self.cursor], Mark::Cursor);
        view
    }

    fn load(&mut self, text: &str, cx: &mut Context) -> Flow {
        paste::open(text, self.setup.kind, cx, |position| {
            self.setup = Setup::of(&position);
            Flow::Stay
        })
    }

    fn edit(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let (is_row, is_flipped) =
            (self.setup.shape() != Shape::Checkerboard, self.view().is_flipped);
        let setup = &mut self.setup;
        match *input {
            Input::Paste(ref text) => return self.load(text, cx),
            Input::Square(square) if usize::from(square) < setup.squares.len() => {
                self.cursor = square;
                setup.cycle(square);
            }
            Input::Action(arrow) if arrow.is_arrow() => {
                self.cursor = neighbour(setup.shape(), is_flipped, self.cursor, arrow)
            }
            Input::Action(Action::Select) => setup.cycle(self.cursor),
            Input::Action(Action::Delete | Action::Erase) => {
                setup.squares[usize::from(self.cursor)] = None
            }
            Input::Action(Action::Clear) => setup.squares.fill(None),
            Input::Action(Action::Turn) => setup.side = !setup.side,
            Input::Action(Action::New) => *setup = Setup::of(&Position::start(setup.kind)),
            Input::Action(Action::NextGame) if setup.kind == GameKind::Simple => {
                setup.kind = GameKind::American
            }
            Input::Action(Action::NextGame) => {
                *setup = Setup::of(&Position::start(
                    GameKind::ALL[(setup.kind as usize + 1) % GameKind::ALL.len()],
                ))
            }
            Input::Action(Action::More) if is_row && setup.squares.len() < MAX_WIDTH => {
                setup.squares.push(None)
            }
            Input::Action(Action::Fewer) if is_row && setup.squares.len() > 1 => {
                setup.squares.pop();
            }
            Input::Action(Action::Flip) => self.is_flipped ^= true,
            Input::Action(Action::Search) => self.typed = Some(String::new()),
            Input::Action(Action::PlayOn | Action::Analyse | Action::CopyPosition) => {
                match setup.position().map(Game::new) {
                    Ok(game) => return super::study(input, &game, || Record::of(&game), cx),
                    Err(problem) => cx.warn(problem),
                }
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }
}

impl Screen for Editor {
    fn commands(&self) -> Vec<Command> {
        if self.typed.is_some() {
            return commands![Select "set up", Cancel "cancel"];
        }
        let is_row = self.setup.shape() != Shape::Checkerboard;
        commands![
            Select "change piece", PlayOn "play", Analyse "analyse", Cancel "back", Delete "remove piece", Turn "whose turn",
            NextGame "other game", More "wider" if is_row, Fewer "narrower" if is_row, Clear "clear the board", New "usual start",
            Search "type a position", CopyPosition "copy position", Undo "undo", Flip "flip",
        ]
    }

    fn takes(&self, _: char) -> bool {
        self.typed.is_some()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let (before, mut flow) = (self.setup.clone(), Flow::Stay);
        match (self.typed.take(), &input) {
            (Some(typed), Input::Action(Action::Select)) => flow = self.load(&typed, cx),
            (Some(_), Input::Action(Action::Cancel)) => {}
            (Some(mut typed), _) => {
                text_field::edit(&mut typed, &input);
                self.typed = Some(typed);
            }
            (None, Input::Action(Action::Undo)) => {
                self.setup = self.earlier.pop().unwrap_or(before.clone())
            }
            (None, _) => flow = self.edit(&input, cx),
        }
        if self.setup != before && input != Input::Action(Action::Undo) {
            self.earlier.push(before);
        }
        self.cursor = self.cursor.min(self.setup.shape().squares() - 1);
        flow
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.setup.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (setup, scene) = (&self.setup, widgets::scene(canvas, &self.view()));
        widgets::title(
            canvas,
            scene.title,
            &format!("Set up: {}", setup.kind.title()),
            "Paste a position or a game",
            Ink::Muted,
        );
        let (state, keys) = scene.split_panel(1 + u16::from(scene.panel.height > 12));
        let line = widgets::chip(canvas, row(state, 0), setup.kind, setup.side);
        canvas.text(line, &format!("{} to move", setup.kind.side_name(setup.side)), Ink::Strong);
        let commands = self.commands();
        for (command, place) in commands.iter().skip(4).zip(0..keys.height) {
            let line = row(keys, place);
            canvas.on_click(line, Input::Action(command.action));
            let rest = canvas.text(line, &format!("{} ", command.action.key_name()), Ink::Accent);
            canvas.text(rest, command.label, Ink::Muted);
        }
        let (text, ink) = match setup.position() {
            Ok(position) => words::ending(&Game::new(position))
                .map_or((position.to_string(), Ink::Muted), |ending| (ending, Ink::Accent)),
            Err(problem) => (problem, Ink::Bad),
        };
        match &self.typed {
            Some(typed) => text_field::draw(canvas, scene.message, "Position: ", typed),
            None => widgets::message(canvas, scene.message, cx, (&text, ink)),
        }
    }
}
