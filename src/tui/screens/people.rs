//! Choosing who plays, or who plays against them; and adding, renaming and removing people.

use ratatui::layout::Rect;

use crate::engine::Name;
use crate::store::people::Person;
use crate::tui::area::{below, row};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::route::{self, Role};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, TextField};
use crate::words;

const WIDEST: u16 = 60;

#[derive(Clone, PartialEq)]
enum Row {
    Person(Option<Name>),
    Guest,
    Add,
}

pub struct PeopleScreen {
    role: Role,
    rows: Vec<Row>,
    list: List,
    /// The name that is being typed for the selected row.
    typed: Option<TextField>,
}

impl PeopleScreen {
    pub fn new(role: Role, cx: &Context) -> PeopleScreen {
        let mut screen =
            PeopleScreen { role, rows: Vec::new(), list: List::default(), typed: None };
        screen.list_rows(cx);
        let usual = match role {
            Role::Player => Row::Person(cx.people.playing().name.clone()),
            _ => Row::Person(cx.people.friend().cloned()),
        };
        screen.list.selected = screen.rows.iter().position(|row| *row == usual).unwrap_or(0);
        screen
    }

    /// A friend needs a name, since a second player without one is a guest.
    fn list_rows(&mut self, cx: &Context) {
        let mut people = cx.people.listed();
        let is_for_friend = self.role != Role::Player;
        people.retain(|&person| {
            !is_for_friend || (person != cx.people.playing() && person.name.is_some())
        });
        self.rows = people.iter().map(|person| Row::Person(person.name.clone())).collect();
        self.rows.extend(is_for_friend.then_some(Row::Guest));
        self.rows.push(Row::Add);
        self.list.selected = self.list.selected.min(self.rows.len() - 1);
    }

    fn selected(&self) -> &Row {
        &self.rows[self.list.selected]
    }

    fn is_on_person(&self) -> bool {
        matches!(self.selected(), Row::Person(_)) && self.typed.is_none()
    }

    fn seat(&self, name: Option<&Name>, cx: &mut Context) -> Flow {
        match self.role {
            Role::Player => cx.people.switch_to(name),
            Role::Friend | Role::FriendFor(_) => cx.people.playing_mut().friend = name.cloned(),
        }
        let Role::FriendFor(kind) = self.role else { return Flow::Close };
        cx.terms_mut(kind).seat_friends();
        Flow::replace(route::new_game(kind, cx))
    }

    fn choose(&mut self, cx: &mut Context) -> Flow {
        match self.selected() {
            Row::Person(None) if cx.people.playing().name.is_none() => {}
            Row::Person(name) => return self.seat(name.as_ref(), cx),
            Row::Guest => return self.seat(None, cx),
            Row::Add => {}
        }
        self.typed = Some(TextField::default());
        Flow::Stay
    }

    /// A name that is refused stays, to be changed.
    fn take_name(&mut self, name: &Name, cx: &mut Context) -> Flow {
        let taken = match self.selected() {
            Row::Person(old) => cx.people.rename(old.as_ref(), name),
            _ => cx.people.add(name),
        };
        if let Err(taken) = taken {
            return Flow::warn(words::people::name_taken(name, &taken), cx);
        }
        self.typed = None;
        if matches!(self.selected(), Row::Person(Some(_))) {
            return Flow::Stay;
        }
        if self.role == Role::Player && is_unused_newcomer(cx) {
            cx.people.remove(None);
        }
        self.seat(Some(name), cx)
    }

    fn draw_row(&self, canvas: &mut Canvas, line: Rect, index: usize, cx: &Context) {
        let label = match (&self.rows[index], &self.typed) {
            (_, Some(typed)) if index == self.list.selected => {
                return typed.draw(canvas, line, "Name: ");
            }
            (Row::Person(name), _) => words::people::name(&cx.people.person(name.as_ref())),
            (Row::Guest, _) => words::people::GUEST.to_owned(),
            (Row::Add, _) => "Add a person".to_owned(),
        };
        let rest = canvas.text(line, &label, Ink::Text);
        match &self.rows[index] {
            Row::Person(name) if *name == cx.people.playing().name => {
                canvas.text_right(
                    rest,
                    if name.is_some() { "playing" } else { "that's you: give a name" },
                    Ink::Muted,
                );
            }
            _ => {}
        }
    }
}

/// Someone who adds a name before playing at all leaves no nameless person behind.
fn is_unused_newcomer(cx: &mut Context) -> bool {
    cx.progress.attempts.is_empty()
        && cx.rated_games.iter().all(|game| game.person.is_some())
        && *cx.people.playing() == Person::default()
        && {
            let game_store = cx.services.game_store.clone();
            let mut is_empty = cx.services.workers.io_job(move || game_store.paths().is_empty());
            is_empty.wait(DISK_GRACE) && cx.answer(&mut is_empty) == Some(true)
        }
}

impl Screen for PeopleScreen {
    fn commands(&self) -> Vec<Command> {
        if self.typed.is_some() {
            return commands![Select "done", Cancel "cancel"];
        }
        commands![Upright "choose", Select "go on", Cancel "back"]
    }

    fn listed_commands(&self) -> Vec<Command> {
        commands![Rename "Rename" if self.is_on_person(), Delete "Remove" if self.is_on_person()]
    }

    fn opens_commands(&self) -> Action {
        if self.typed.is_some() { Action::Commands } else { Action::Right }
    }

    fn typing(&self) -> Typing {
        let may_type = self.typed.is_some() || *self.selected() == Row::Add;
        if may_type { Typing::Text } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        if self.typing() == Typing::Text && matches!(input, Input::Letter(_) | Input::Paste(_)) {
            self.typed.get_or_insert_default();
        }
        match (&mut self.typed, self.rows[self.list.selected].clone(), &input) {
            (Some(typed), _, Input::Action(Action::Select))
                if let Some(name) = Name::new(typed.text()) =>
            {
                return self.take_name(&name, cx);
            }
            // A blank name brings back the person without one, if that one was removed.
            (Some(_), Row::Add, Input::Action(Action::Select))
                if self.role == Role::Player
                    && cx.people.find(None).is_some_and(|found| found.name.is_none()) =>
            {
                return self.seat(None, cx);
            }
            (Some(_), _, Input::Action(Action::Select | Action::Cancel)) => self.typed = None,
            (Some(typed), ..) => drop(typed.handle(&input)),
            (None, Row::Person(name), Input::Action(Action::Rename)) => {
                self.typed = Some(TextField::new(name.as_ref().map_or("", Name::as_str)));
            }
            (None, Row::Person(_), Input::Action(Action::Delete))
                if cx.people.listed().len() == 1 =>
            {
                cx.warn(words::people::LAST_PERSON);
            }
            (None, Row::Person(name), Input::Action(Action::Delete)) => {
                let question = words::people::ask_to_remove(&cx.people.person(name.as_ref()));
                return Flow::Ask(question, Action::Delete);
            }
            (None, Row::Person(name), Input::Confirmed(Action::Delete)) => {
                cx.people.remove(name.as_ref())
            }
            (None, ..) => match self.list.handle(&input, self.rows.len()) {
                Some(Request::Chosen) => return self.choose(cx),
                Some(_) => {}
                None => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.list_rows(cx);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        let (title, note) = match self.role {
            Role::Player => ("Who is playing?".to_owned(), words::people::ABOUT_PEOPLE),
            _ => (words::people::ask_for_friend(cx.people.playing()), words::people::ABOUT_FRIEND),
        };
        widgets::title(canvas, page.title, &title, "");
        let count = self.rows.len();
        self.list.draw(canvas, page.body, count, &[count - 1], |canvas, line, index| {
            self.draw_row(canvas, line, index, cx)
        });
        if self.is_on_person() {
            let line = row(below(page.body, count as u16 + 2), 0);
            canvas.text(line, words::people::TO_RENAME, Ink::Muted);
        }
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(note));
    }
}
