//! A game's tags, as a list to edit.

use crate::engine::Side;
use crate::engine::game::{GameResult, Tags};
use crate::engine::text::printable;
use crate::play::Document;
use crate::play::document::{EditError, GameEditor};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, TextField};
use crate::words;

const WIDEST: u16 = 90;
const WIDEST_NAME: u16 = 16;

#[derive(Default)]
pub struct TagSheet {
    list: List,
    /// The tag whose value is being typed; or none, while a new one's name is.
    typing: Option<(Option<String>, TextField)>,
}

/// The names of the usual tags, whether or not the game has them, and then its others.
fn names(tags: &Tags) -> Vec<String> {
    let [first, second] = Side::BOTH.map(Tags::name_of);
    let usual = [first, second, "Event", "Site", "Date", GameResult::TAG];
    let mut names = Vec::from(usual.map(str::to_owned));
    for tag in tags.iter() {
        if !names.iter().any(|name| tag.is_named(name)) {
            names.push(tag.name.clone());
        }
    }
    names
}

impl TagSheet {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn commands(&self) -> Vec<Command> {
        if self.is_typing() {
            return commands![Select "done", Cancel "cancel"];
        }
        commands![
            Upright "choose",
            Select "edit",
            Delete "remove",
            Cancel "back",
        ]
    }

    pub fn listed_commands(document: &Document) -> Vec<Command> {
        commands![
            Delete "Remove this tag",
            Undo "Undo" if document.can_undo(),
            Redo "Redo" if document.can_redo(),
        ]
    }

    /// False if it has no use for `input`.
    pub fn handle(&mut self, input: &Input, document: &mut Document, cx: &mut Context) -> bool {
        let names = names(&document.game().tags);
        let outcome = match (self.typing.take(), input) {
            (Some((name, field)), Input::Action(Action::Cancel)) => {
                let set = |editor: &mut GameEditor| {
                    drop(name.map(|name| editor.set_tag(&name, field.text())))
                };
                if document.edit(|editor| editor.set_aside(set)) {
                    cx.tell(words::study::dropped(&Action::Redo.key_name()));
                }
                Ok(())
            }
            (Some((None, field)), Input::Action(Action::Select)) => self
                .edit(field.text().trim(), document)
                .inspect_err(|_| self.typing = Some((None, field))),
            (Some((Some(name), field)), Input::Action(Action::Select)) => document
                .edit(|editor| editor.set_tag(&name, field.text()))
                .inspect_err(|_| self.typing = Some((Some(name), field))),
            (Some((name, mut field)), _) => {
                field.handle(input);
                self.typing = Some((name, field));
                Ok(())
            }
            (None, _) => {
                match (self.list.handle(input, names.len() + 1), names.get(self.list.selected)) {
                    (Some(Request::Chosen), Some(name)) => self.edit(name, document),
                    (Some(Request::Chosen), None) => {
                        self.typing = Some((None, TextField::default()));
                        Ok(())
                    }
                    (Some(_), _) => Ok(()),
                    (None, Some(name)) if *input == Input::Action(Action::Delete) => {
                        document.edit(|editor| editor.set_tag(name, ""))
                    }
                    (None, _) => return false,
                }
            }
        };
        if let Err(edit_error) = outcome {
            cx.warn(words::study::edit_error(&edit_error));
        }
        true
    }

    /// Puts what is half typed into the game: as a comment, if it cannot be a tag.
    pub fn keep_typing(&self, document: &mut Document) {
        document.edit(|editor| match &self.typing {
            Some((Some(name), field)) if editor.set_tag(name, field.text()).is_err() => {
                editor.add_comment(&format!("{name}: {}", field.text()));
            }
            Some((None, field)) if !field.text().is_empty() => editor.add_comment(field.text()),
            _ => {}
        });
    }

    fn edit(&mut self, name: &str, document: &Document) -> Result<(), EditError> {
        document.check_tag(name)?;
        let value = document.game().tags.known(name).unwrap_or_default();
        self.typing = Some((Some(name.to_owned()), TextField::verbatim(value)));
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, document: &Document, cx: &Context) {
        let tags = &document.game().tags;
        let page = Page::new(canvas.area(), WIDEST);
        widgets::title(canvas, page.title, "Tags", "");
        let names = names(tags);
        let name_width = names.iter().map(|name| width(name)).max().unwrap_or(0).min(WIDEST_NAME);
        let list = List { selected: self.list.selected.min(names.len()) };
        list.draw(canvas, page.body, names.len() + 1, &[names.len()], |canvas, line, index| {
            let Some(name) = names.get(index) else {
                canvas.text(line, "Add a tag", Ink::Text);
                return;
            };
            let ink = if document.check_tag(name).is_ok() { Ink::Text } else { Ink::Muted };
            canvas.text(left(line, name_width), &printable(name), Ink::Muted);
            canvas.text(
                after(line, name_width + 2),
                &printable(tags.get(name).unwrap_or_default()),
                ink,
            );
        });
        match self.typing.as_ref().filter(|_| cx.notice.is_none()) {
            Some((name, field)) => {
                let label = format!("{}: ", printable(name.as_deref().unwrap_or("Its name")));
                field.draw(canvas, page.message, &label);
            }
            None => widgets::message(
                canvas,
                page.message,
                cx,
                &Ink::Muted.says(words::study::ABOUT_TAGS),
            ),
        }
    }
}
