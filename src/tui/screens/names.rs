//! Naming the two people at the keyboard: type a name, or step through those that are remembered.

use ratatui::layout::Rect;

use crate::engine::{GameKind, Name, Side};
use crate::store::settings::Settings;
use crate::tui::area::{below, middle, top};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::cycled;
use crate::tui::widgets::{self, Edit, PORTRAIT_ROWS, TextField, options};
use crate::words;

const WIDEST: u16 = 60;

pub struct Names {
    kind: GameKind,
    /// Whose name is being chosen.
    side: Side,
    typed: Option<TextField>,
    has_known_names: bool,
}

fn is_taken(settings: &Settings, side: Side, name: &Name) -> bool {
    settings.name(!side).is_some_and(|other| other.identity() == name.identity())
}

/// No name, and then each that is remembered and that the other side does not have.
fn on_offer(settings: &Settings, side: Side) -> Vec<Option<Name>> {
    let free = settings.names.iter().filter(|name| !is_taken(settings, side, name));
    [None].into_iter().chain(free.cloned().map(Some)).collect()
}

impl Names {
    pub fn new(kind: GameKind) -> Names {
        Names { kind, side: Side::First, typed: None, has_known_names: false }
    }

    /// False if the other side has that name already.
    fn keep_typed(&mut self, settings: &mut Settings) -> bool {
        let Some(typed) = self.typed.take() else { return true };
        let name = Name::new(typed.text());
        match &name {
            Some(name) if is_taken(settings, self.side, name) => return false,
            Some(name) => settings.remember(name),
            None => {}
        }
        settings.set_name(self.side, name);
        true
    }

    fn step(&self, settings: &mut Settings, is_forwards: bool) {
        let names = on_offer(settings, self.side);
        let place =
            names.iter().position(|name| name.as_ref() == settings.name(self.side)).unwrap_or(0);
        settings.set_name(self.side, names[cycled(place, names.len(), is_forwards)].clone());
    }

    fn draw_seat(&self, canvas: &mut Canvas, area: Rect, side: Side, cx: &Context) {
        let is_chosen = side == self.side;
        let accent = canvas.look.theme.accent;
        let mut inside = widgets::card(canvas, area, is_chosen.then_some(accent));
        canvas.on_click(area, Input::Row(side.index()));
        inside = widgets::portrait(canvas, inside, self.kind, side);
        let line = widgets::chip(canvas, middle(inside, 1), self.kind, side);
        let label = words::players::numbered(side.index() + 1);
        match &self.typed {
            Some(typed) if is_chosen => typed.draw(canvas, line, &format!("{label}: ")),
            _ => {
                let name = cx.settings().name(side).map_or("no name", Name::as_str);
                options::draw_stepper(canvas, line, side.index(), &label, name);
            }
        }
        if is_chosen {
            canvas.focus(line.as_position());
        }
    }
}

impl Screen for Names {
    fn commands(&self) -> Vec<Command> {
        let may_step = self.typed.is_none() && self.has_known_names;
        commands![
            Select "next" if self.side == Side::First,
            Select "done" if self.side == Side::Second,
            Sideways "known names" if may_step,
            Cancel "cancel" if self.typed.is_some(),
            Cancel "back" if self.typed.is_none(),
            Delete "forget name" if may_step,
        ]
    }

    fn typing(&self) -> Typing {
        Typing::Text
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let settings = &mut cx.preferences.settings;
        if matches!(input, Input::Letter(_) | Input::Paste(_)) {
            self.typed.get_or_insert_default();
        } else if input == Input::Action(Action::Erase) {
            let name = settings.name(self.side).map_or("", Name::as_str);
            self.typed.get_or_insert_with(|| TextField::new(name));
        }
        let is_edit =
            self.typed.as_mut().is_some_and(|typed| typed.handle(&input) != Edit::NotForTheField);
        if is_edit || (input == Input::Action(Action::Cancel) && self.typed.take().is_some()) {
            return Flow::Stay;
        }
        if !self.keep_typed(settings) {
            let other = words::players::numbered((!self.side).index() + 1);
            return Flow::warn(
                format!("{other} is called that. Add a letter to tell them apart."),
                cx,
            );
        }
        match input {
            Input::Action(Action::Select) if self.side == Side::Second => return Flow::Close,
            Input::Action(
                Action::Select | Action::Up | Action::Down | Action::Next | Action::Previous,
            ) => {
                self.side = !self.side;
            }
            Input::Action(arrow @ (Action::Left | Action::Right)) => {
                self.step(settings, arrow == Action::Right)
            }
            Input::Row(row) if row != self.side.index() => self.side = !self.side,
            Input::Row(_) => self.step(settings, true),
            Input::Step { row, is_forwards } => {
                self.side = Side::BOTH[row];
                self.step(settings, is_forwards);
            }
            Input::Action(Action::ClearText) => settings.set_name(self.side, None),
            Input::Action(Action::Delete) => {
                if let Some(name) = settings.name(self.side).cloned() {
                    settings.forget(&name);
                }
                settings.set_name(self.side, None);
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.has_known_names = !cx.settings().names.is_empty();
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        widgets::title(canvas, page.title, "Who is playing?", words::game(self.kind).title);
        let card_rows = if page.body.height >= 14 {
            PORTRAIT_ROWS + 2
        } else {
            1 + 2 * gap_if(page.body.height >= 8)
        };
        let gap = gap_if(page.body.height >= 9);
        let mut rest = page.body;
        for side in Side::BOTH {
            self.draw_seat(canvas, top(rest, card_rows), side, cx);
            rest = below(rest, card_rows + gap);
        }
        let known: Vec<String> =
            cx.settings().names.iter().map(words::players::short_name).collect();
        if !known.is_empty() {
            canvas.paragraph(top(rest, 3), &format!("Known: {}", known.join(", ")), Ink::Muted);
        }
        widgets::message(
            canvas,
            page.message,
            cx,
            &Ink::Muted.says("Type a name, or go without. Names are remembered."),
        );
    }
}
