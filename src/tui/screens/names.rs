//! Naming the people at the keyboard: type a name, or step through those that are remembered.

use ratatui::layout::Rect;

use crate::engine::{GameKind, Name, Side};
use crate::store::settings::Settings;
use crate::tui::area::{below, middle, top};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::route::NamesFor;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{self, cycled};
use crate::tui::widgets::{self, Edit, PORTRAIT_ROWS, TextField};
use crate::words;

const WIDEST: u16 = 60;

pub struct Names {
    kind: GameKind,
    names_for: NamesFor,
    /// Whose name is being chosen.
    side: Side,
    typed: Option<TextField>,
    has_known_names: bool,
}

impl Names {
    pub fn new(kind: GameKind, names_for: NamesFor) -> Names {
        Names { kind, names_for, side: Side::First, typed: None, has_known_names: false }
    }

    fn sides(&self) -> &'static [Side] {
        if self.names_for == NamesFor::Alone { &[Side::First] } else { &Side::BOTH }
    }

    fn is_last(&self) -> bool {
        self.sides().last() == Some(&self.side)
    }

    fn name<'a>(&self, settings: &'a Settings, side: Side) -> Option<&'a Name> {
        if self.names_for == NamesFor::Alone {
            settings.own_name.as_ref()
        } else {
            settings.name(side)
        }
    }

    fn set_name(&self, settings: &mut Settings, name: Option<Name>) {
        match self.names_for {
            NamesFor::Alone => settings.own_name = name,
            NamesFor::Friends => settings.set_name(self.side, name),
        }
    }

    fn is_taken(&self, settings: &Settings, name: &Name) -> bool {
        self.names_for == NamesFor::Friends
            && settings.name(!self.side).is_some_and(|other| other.identity() == name.identity())
    }

    /// The choices to step through: no name, and then each remembered name that the other side
    /// lacks.
    fn on_offer(&self, settings: &Settings) -> Vec<Option<Name>> {
        let free = settings.names.iter().filter(|name| !self.is_taken(settings, name));
        [None].into_iter().chain(free.cloned().map(Some)).collect()
    }

    /// Gives this side the typed name, if there is one. False if the other side has that name
    /// already.
    fn keep_typed(&mut self, settings: &mut Settings) -> bool {
        let Some(typed) = self.typed.take() else { return true };
        let name = Name::new(typed.text());
        match &name {
            Some(name) if self.is_taken(settings, name) => return false,
            Some(name) => settings.remember(name),
            None => {}
        }
        self.set_name(settings, name);
        true
    }

    fn step(&self, settings: &mut Settings, is_forwards: bool) {
        let names = self.on_offer(settings);
        let place = names
            .iter()
            .position(|name| name.as_ref() == self.name(settings, self.side))
            .unwrap_or(0);
        self.set_name(settings, names[cycled(place, names.len(), is_forwards)].clone());
    }

    fn draw_seat(&self, canvas: &mut Canvas, area: Rect, side: Side, cx: &Context) {
        let is_chosen = side == self.side;
        let accent = canvas.look.theme.accent;
        let mut inside = widgets::card(canvas, area, is_chosen.then_some(accent));
        canvas.on_click(area, Input::Row(side.index()));
        inside = widgets::portrait(canvas, inside, self.kind, side);
        let line = widgets::chip(canvas, middle(inside, 1), self.kind, side);
        let label = if self.names_for == NamesFor::Alone {
            "Name".to_owned()
        } else {
            words::players::numbered(side.index() + 1)
        };
        match &self.typed {
            Some(typed) if is_chosen => typed.draw(canvas, line, &format!("{label}: ")),
            _ => {
                let name = self.name(cx.settings(), side).map_or("no name", Name::as_str);
                list::draw_stepper(canvas, line, side.index(), &label, name);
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
            Select "next" if !self.is_last(),
            Select "done" if self.is_last(),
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
            let name = self.name(settings, self.side).map_or("", Name::as_str);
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
            Input::Action(Action::Select) if self.is_last() => return Flow::Close,
            Input::Action(
                Action::Select | Action::Up | Action::Down | Action::Next | Action::Previous,
            ) if self.names_for == NamesFor::Friends => {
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
            Input::Action(Action::ClearText) => self.set_name(settings, None),
            Input::Action(Action::Delete) => {
                if let Some(name) = self.name(settings, self.side).cloned() {
                    settings.forget(&name);
                }
                self.set_name(settings, None);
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
        for &side in self.sides() {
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
            &Ink::Muted.says(match self.names_for {
                NamesFor::Alone => "Type a name, or go without. Each name has ratings of its own.",
                NamesFor::Friends => "Type a name, or go without. Names are remembered.",
            }),
        );
    }
}
