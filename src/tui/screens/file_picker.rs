//! Choosing a file, by typing its path or by walking the folders.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use crate::engine::{GameKind, Program, Seat};
use crate::play::players::with_absolute_path;
use crate::play::workers::Job;
use crate::store::files::typed_path;
use crate::tui::area::below;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, Edit, TextField};
use crate::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Games,
    /// A Python file; or a command, typed in its place.
    Program(GameKind),
}

impl Wanted {
    fn extension(self) -> &'static str {
        match self {
            Wanted::Games => ".pdn",
            Wanted::Program(_) => ".py",
        }
    }
}

#[derive(Clone)]
struct Entry {
    name: String,
    is_folder: bool,
}

impl Entry {
    fn shown(&self) -> String {
        if self.is_folder { format!("{}{MAIN_SEPARATOR}", self.name) } else { self.name.clone() }
    }

    /// A hidden file matches only once its dot is typed. `..` is not hidden.
    fn starts_with(&self, start: &str) -> bool {
        let is_hidden = self.name.starts_with('.') && self.name != PARENT;
        (!is_hidden || start.starts_with('.'))
            && self.name.to_lowercase().starts_with(&start.to_lowercase())
    }
}

const PARENT: &str = "..";

/// The wanted files, then the folders, then `..`.
fn list_folder(folder: &Path, wanted: Wanted) -> Vec<Entry> {
    let mut entries = Vec::new();
    for found in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = found.file_name().into_string() else { continue };
        let is_folder = found.path().is_dir();
        if is_folder || name.to_lowercase().ends_with(wanted.extension()) {
            entries.push(Entry { name, is_folder });
        }
    }
    entries.sort_by_cached_key(|entry| (entry.is_folder, entry.name.to_lowercase()));
    entries.push(Entry { name: PARENT.to_owned(), is_folder: true });
    entries
}

/// The folder part of a typed path, and the start of a name, without quotes or escapes.
fn split(typed: &str) -> (String, String) {
    let mut folder = typed_path(typed).display().to_string();
    let start = folder.split_off(folder.rfind(is_separator).map_or(0, |at| at + 1));
    (folder, start)
}

pub struct FilePicker {
    wanted: Wanted,
    /// The programs that have played lately. They head the list until something is typed.
    recent: Vec<Entry>,
    typed: TextField,
    /// The folder that is listed.
    folder: String,
    listing: Job<Vec<Entry>>,
    entries: Vec<Entry>,
    list: List,
}

impl FilePicker {
    pub fn new(wanted: Wanted, cx: &Context) -> FilePicker {
        let mut listing = cx.services.workers.spawn(move |_| list_folder(Path::new("."), wanted));
        listing.wait(DISK_GRACE);
        let programs = cx.settings().programs.iter().filter(|_| wanted != Wanted::Games);
        FilePicker {
            wanted,
            recent: programs
                .map(|program| Entry { name: program.to_string(), is_folder: false })
                .collect(),
            typed: TextField::default(),
            folder: String::new(),
            listing,
            entries: Vec::new(),
            list: List::default(),
        }
    }

    fn matches(&self) -> Vec<&Entry> {
        let (_, start) = split(self.typed.text());
        let recent = self.recent.iter().filter(|_| self.typed.text().is_empty());
        recent.chain(self.entries.iter().filter(|entry| entry.starts_with(&start))).collect()
    }

    fn follow_typing(&mut self, cx: &Context) {
        self.list = List::default();
        let (folder, _) = split(self.typed.text());
        if folder != self.folder {
            let path = Path::new(".").join(&folder);
            self.folder = folder;
            self.entries.clear();
            let wanted = self.wanted;
            self.listing = cx.services.workers.spawn(move |_| list_folder(&path, wanted));
        }
    }

    fn choose(&mut self, cx: &mut Context) -> Flow {
        self.listing.wait(DISK_GRACE);
        self.update(cx);
        let typed = self.typed.text().to_owned();
        let listed = self.matches().get(self.list.selected).map(|&entry| entry.clone());
        let listed_path = listed.as_ref().map(|entry| format!("{}{}", self.folder, entry.shown()));
        if let (Some(Entry { is_folder: true, .. }), Some(path)) = (&listed, &listed_path) {
            self.typed = TextField::new(path);
            self.follow_typing(cx);
            return Flow::Stay;
        }
        let may_be_typed_in_full = self.list.selected == 0;
        if let Wanted::Program(kind) = self.wanted {
            let is_typed_in_full = may_be_typed_in_full
                && typed.parse::<Seat>().is_ok_and(|seat| seat.program().is_some());
            return seat_program(
                &listed_path.filter(|_| !is_typed_in_full).unwrap_or(typed),
                kind,
                cx,
            );
        }
        let game_store = cx.services.game_store.clone();
        Flow::load(cx, move || {
            let is_typed_in_full = may_be_typed_in_full && typed_path(&typed).is_file();
            let path = listed_path.filter(|_| !is_typed_in_full).unwrap_or(typed);
            Route::of_path(&typed_path(&path), &game_store)
        })
    }
}

fn seat_program(text: &str, kind: GameKind, cx: &mut Context) -> Flow {
    let is_command =
        |seat: &Seat| seat.program().is_some_and(|program| !matches!(program, Program::Python(_)));
    let seat =
        text.parse().ok().filter(is_command).or_else(|| typed_path(text).to_str()?.parse().ok());
    match seat.as_ref().map(with_absolute_path) {
        Some(Ok(Seat::Program(program))) => {
            cx.terms_mut(kind).seat_program(program);
            Flow::Close
        }
        Some(Err(error)) => Flow::warn(words::grammar::sentence(&error.to_string()), cx),
        _ => Flow::warn("Give a file that ends in .py, or bot: or hub: and a command.", cx),
    }
}

impl Screen for FilePicker {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose", Select "open" if self.wanted == Wanted::Games, Select "seat it" if self.wanted != Wanted::Games, Cancel "back"]
    }

    fn typing(&self) -> Typing {
        Typing::Text
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.typed.handle(&input) {
            Edit::Changed => self.follow_typing(cx),
            Edit::Moved => {}
            Edit::NotForTheField if input == Input::Action(Action::Select) => {
                return self.choose(cx);
            }
            Edit::NotForTheField => match self.list.handle(&input, self.matches().len()) {
                Some(Request::Chosen) => return self.choose(cx),
                Some(_) => {}
                None => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(entries) = cx.answer(&mut self.listing) {
            self.entries = entries;
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 100);
        let [title, label, advice] = match self.wanted {
            Wanted::Games => ["Open a PDN file", "File: ", "Type a path, or choose from the list."],
            Wanted::Program(_) => [
                "Seat a program",
                "Program: ",
                "Choose a Python file that has a choose_move, or type bot:COMMAND or hub:COMMAND.",
            ],
        };
        widgets::title(canvas, page.title, title, "");
        self.typed.draw(canvas, page.body, label);
        let matches = self.matches();
        self.list.draw(canvas, below(page.body, 1), matches.len(), &[], |canvas, line, index| {
            let entry = matches[index];
            canvas.text(line, &entry.shown(), if entry.is_folder { Ink::Muted } else { Ink::Text });
        });
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(advice));
    }
}
