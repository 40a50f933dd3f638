//! Choosing a PDN file, by typing its path or by walking the folders.

use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

use super::browser;
use crate::legacy::engine::text::capitalised;
use crate::legacy::store::files;
use crate::legacy::tui::canvas::{Canvas, Ink, below};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::{self, text_field};

pub struct FilePicker {
    typed: String,
    /// The PDN files, then the folders, that start with what is typed. A folder ends in a separator.
    names: Vec<String>,
    list: List,
}

/// A path as it is typed, or dropped on a terminal: perhaps quoted, perhaps from `~`.
pub fn expand(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['\'', '"']);
    let from_home = typed
        .strip_prefix('~')
        .and_then(|rest| rest.strip_prefix(is_separator))
        .zip(std::env::home_dir());
    from_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

impl FilePicker {
    pub fn new() -> FilePicker {
        let mut picker =
            FilePicker { typed: String::new(), names: Vec::new(), list: List::default() };
        picker.look();
        picker
    }

    /// The folder part of what is typed, and the start of a name.
    fn parts(&self) -> (&str, &str) {
        self.typed.split_at(self.typed.rfind(is_separator).map_or(0, |at| at + 1))
    }

    fn look(&mut self) {
        let (folder, start) = self.parts();
        let entries = fs::read_dir(if folder.is_empty() { ".".into() } else { expand(folder) })
            .into_iter()
            .flatten()
            .flatten();
        let name = |entry: fs::DirEntry| {
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.') || start.starts_with('.'))?;
            if entry.path().is_dir() {
                Some(format!("{name}{MAIN_SEPARATOR}"))
            } else {
                name.to_lowercase().ends_with(".pdn").then_some(name)
            }
        };
        let mut names: Vec<String> = entries.filter_map(name).collect();
        names.sort_by_cached_key(|name| (name.ends_with(is_separator), name.to_lowercase()));
        names.push(format!("..{MAIN_SEPARATOR}"));
        names.retain(|name| name.to_lowercase().starts_with(&start.to_lowercase()));
        (self.names, self.list) = (names, List::default());
    }

    fn choose(&mut self, cx: &mut Context) -> Flow {
        let is_typed_in_full = self.list.selected == 0 && expand(&self.typed).is_file();
        let listed = self.names.get(self.list.selected).filter(|_| !is_typed_in_full);
        let path = listed.map_or(self.typed.clone(), |name| format!("{}{name}", self.parts().0));
        if path.ends_with(is_separator) && listed.is_some() {
            self.typed = path;
            self.look();
            return Flow::Stay;
        }
        match files::read_text(&expand(&path)) {
            Ok(text) => browser::open(path, text, cx),
            Err(error) => {
                cx.warn(capitalised(&format!("{error:#}")));
                Flow::Stay
            }
        }
    }
}

impl Screen for FilePicker {
    fn commands(&self) -> Vec<Command> {
        commands![Up "choose", Select "open", Cancel "back"]
    }

    fn takes(&self, _: char) -> bool {
        true
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match self.list.handle(&input, self.names.len()) {
            Some(Choice::Chosen) => return self.choose(cx),
            Some(_) => {}
            None if input == Input::Action(Action::Select) => return self.choose(cx),
            None if text_field::edit(&mut self.typed, &input) => self.look(),
            None => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 100);
        widgets::title(canvas, page.title, "Open a PDN file", "", Ink::Muted);
        text_field::draw(canvas, page.body, "File: ", &self.typed);
        self.list.draw(
            canvas,
            below(page.body, 1),
            self.names.len(),
            &[],
            |canvas, line, index| {
                let name = &self.names[index];
                canvas.text(
                    line,
                    name,
                    if name.ends_with(is_separator) { Ink::Muted } else { Ink::Text },
                );
            },
        );
        widgets::message(
            canvas,
            page.message,
            cx,
            ("Type a path, or choose from the list.", Ink::Muted),
        );
    }
}
