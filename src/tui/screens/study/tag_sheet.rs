//! A game's tags, as a list to edit.

use crate::engine::Side;
use crate::engine::game::{GameResult, Tags};
use crate::engine::text::printable;
use crate::play::editor::{EditError, GameEditor};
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

/// The usual ones, whether or not the game has them, and then its others.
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

    pub fn commands(&self, editor: &GameEditor) -> Vec<Command> {
        if self.is_typing() {
            return commands![Select "done", Cancel "cancel"];
        }
        commands![
            Upright "choose",
            Select "edit",
            Delete "remove",
            Undo "undo" if editor.can_undo(),
            Redo "redo" if editor.can_redo(),
            Cancel "back",
        ]
    }

    /// False if it has no use for `input`.
    pub fn handle(&mut self, input: &Input, editor: &mut GameEditor, cx: &mut Context) -> bool {
        let names = names(&editor.game().tags);
        let outcome = match (self.typing.take(), input) {
            (Some(_), Input::Action(Action::Cancel)) => Ok(()),
            (Some((None, field)), Input::Action(Action::Select)) => self
                .edit(field.text().trim(), editor)
                .inspect_err(|_| self.typing = Some((None, field))),
            (Some((Some(name), field)), Input::Action(Action::Select)) => editor
                .set_tag(&name, field.text())
                .inspect_err(|_| self.typing = Some((Some(name), field))),
            (Some((name, mut field)), _) => {
                field.handle(input);
                self.typing = Some((name, field));
                Ok(())
            }
            (None, _) => {
                match (self.list.handle(input, names.len() + 1), names.get(self.list.selected)) {
                    (Some(Request::Chosen), Some(name)) => self.edit(name, editor),
                    (Some(Request::Chosen), None) => {
                        self.typing = Some((None, TextField::default()));
                        Ok(())
                    }
                    (Some(_), _) => Ok(()),
                    (None, Some(name)) if *input == Input::Action(Action::Delete) => {
                        editor.set_tag(name, "")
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

    fn edit(&mut self, name: &str, editor: &GameEditor) -> Result<(), EditError> {
        editor.check_tag(name)?;
        let value = printable(editor.game().tags.known(name).unwrap_or_default());
        self.typing = Some((Some(name.to_owned()), TextField::new(value)));
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, editor: &GameEditor, cx: &Context) {
        let tags = &editor.game().tags;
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
            let ink = if editor.check_tag(name).is_ok() { Ink::Text } else { Ink::Muted };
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
