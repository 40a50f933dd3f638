//! A list of games, with search: those of a file, or all that reach a position.

use ratatui::layout::Rect;

use crate::engine::text::printable;
use crate::play::catalogue::{Catalogue, Entry, GameRef, Query, SharedCatalogue};
use crate::tui::area::{after, below, left, row};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::route::Listing;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, Edit, TextField};
use crate::words;

const LIST_WIDTH: u16 = 72;
const ROOM_FOR_EVENTS: u16 = 56;
const SEARCH_LABEL: &str = "Find: ";
const MINE: &str = "mine";

pub struct Browser {
    catalogue: SharedCatalogue,
    /// What the list is of, before anything is typed.
    scope: Query,
    typed: TextField,
    is_typing: bool,
    matches: Vec<GameRef>,
    /// How many games they were picked from.
    searched: usize,
    list: List,
}

fn draw_entry(canvas: &mut Canvas, line: Rect, entry: &Entry) {
    let (result, ink) = match entry.error {
        Some(_) => ("error", Ink::Bad),
        None => (words::files::short_result(entry.result), Ink::Text),
    };
    let line = canvas.text_right(line, &format!("{result:>5}"), ink);
    let names = entry.players.each_ref().map(Option::as_deref);
    // The event gives way to the players, and then the players give way evenly.
    let wanted = width(&words::files::pairing_of(names, usize::MAX));
    let usual = if line.width >= ROOM_FOR_EVENTS { line.width / 2 } else { line.width };
    let players_width = usual.max(wanted).min(line.width);
    // Problems have no players, and are known by their events.
    if names == [None; 2] && !entry.event.is_empty() {
        canvas.text(line, &printable(&entry.event), Ink::Text);
        return;
    }
    let players = words::files::pairing_of(names, players_width.into());
    canvas.text(left(line, players_width), &players, Ink::Text);
    let about = entry.opening.filter(|_| entry.event.is_empty()).unwrap_or(&entry.event);
    canvas.text(after(line, players_width + 1), &printable(about), Ink::Muted);
}

impl Browser {
    pub fn new(catalogue: SharedCatalogue, scope: Query) -> Browser {
        Browser {
            catalogue,
            scope,
            typed: TextField::default(),
            is_typing: false,
            matches: Vec::new(),
            searched: 0,
            list: List::default(),
        }
    }

    fn query(&self) -> Query {
        self.scope.with_text(self.typed.text())
    }

    /// The same game stays selected, if it still matches.
    fn search(&mut self) {
        let selected = self.selected();
        let catalogue = self.catalogue.lock();
        self.matches = catalogue.find(&self.query());
        self.searched = catalogue.count(self.scope.includes_mine);
        self.list.selected =
            selected.and_then(|game| self.matches.binary_search(&game).ok()).unwrap_or(0);
    }

    fn search_afresh(&mut self) {
        self.matches.clear();
        self.search();
    }

    fn is_searching(&self) -> bool {
        self.is_typing || !self.typed.text().is_empty()
    }

    fn selected(&self) -> Option<GameRef> {
        self.matches.get(self.list.selected).copied()
    }

    fn open_selected(&mut self, cx: &mut Context) -> Flow {
        self.is_typing = false;
        let Some(game) = self.selected() else { return Flow::Stay };
        let listing = Listing { catalogue: self.catalogue.clone(), query: self.query(), game };
        Flow::load(cx, || listing.open())
    }

    fn count(&self, catalogue: &Catalogue) -> String {
        let mut count = words::grammar::GAME.counted(self.searched);
        if !self.typed.text().is_empty() || self.scope.position.is_some() {
            count = format!("{} of {count}", self.matches.len());
        }
        if catalogue.is_reading() {
            count += " so far";
        }
        count
    }

    fn note(&self, catalogue: &Catalogue) -> Message {
        match self.selected().map(|game| catalogue.entry(game)) {
            _ if self.is_typing && self.typed.text().is_empty() => {
                Ink::Muted.says(words::study::ABOUT_SEARCH)
            }
            Some(Entry { error: Some(error), .. }) => Ink::Bad.says(words::files::problem(error)),
            Some(entry) => {
                let parts = [&*entry.event, entry.opening.unwrap_or_default()];
                let known: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
                Ink::Muted.says(printable(&known.join(" · ")))
            }
            None if catalogue.is_reading() => Ink::Muted.says(""),
            None => Ink::Muted.says("No game matches."),
        }
    }

    fn title<'a>(&self, catalogue: &'a Catalogue) -> &'a str {
        match &catalogue.file {
            Some(file) if self.scope.position.is_none() => {
                file.name.rsplit(['/', '\\']).next().unwrap_or_default()
            }
            _ => "Games with this position",
        }
    }
}

impl Screen for Browser {
    fn commands(&self) -> Vec<Command> {
        commands![
            Upright "choose",
            Select "open",
            Search "search" if !self.is_typing,
            Cancel "clear search" if self.is_searching(),
            Cancel "back" if !self.is_searching(),
        ]
    }

    fn listed_commands(&self) -> Vec<Command> {
        commands![Search "Search"]
    }

    fn opens_commands(&self) -> Action {
        if self.is_typing { Action::Commands } else { Action::Right }
    }

    fn typing(&self) -> Typing {
        if self.is_typing { Typing::Text } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        self.is_typing |= matches!(input, Input::Paste(_));
        let edit = if self.is_typing { self.typed.handle(&input) } else { Edit::NotForTheField };
        match edit {
            Edit::Changed => self.search_afresh(),
            Edit::Moved => {}
            Edit::NotForTheField => match (self.list.handle(&input, self.matches.len()), input) {
                (Some(Request::Chosen), _) => return self.open_selected(cx),
                (Some(_), _) => {}
                (None, Input::Action(Action::Search)) => self.is_typing = true,
                (None, Input::Action(Action::Cancel)) if self.is_searching() => {
                    self.is_typing = false;
                    self.typed = TextField::default();
                    self.search();
                }
                (None, _) => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    /// It goes to the game that was last on show, which need not be the one that was chosen here.
    fn show(&mut self, _: &mut Context) {
        self.search();
        let last_opened = self.catalogue.lock().last_opened.take();
        if let Some(place) = last_opened.and_then(|game| self.matches.binary_search(&game).ok()) {
            self.list.selected = place;
        }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.poll(&self.catalogue, self.scope.includes_mine);
        if self.catalogue.lock().count(self.scope.includes_mine) != self.searched {
            self.search();
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let catalogue = self.catalogue.lock();
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        widgets::title(canvas, page.title, self.title(&catalogue), &self.count(&catalogue));

        let mut body = page.body;
        if self.is_typing {
            self.typed.draw(canvas, body, SEARCH_LABEL);
        } else if self.is_searching() {
            canvas.text(row(body, 0), &format!("{SEARCH_LABEL}{}", self.typed.text()), Ink::Muted);
        }
        if self.is_searching() {
            body = below(body, 1);
        }
        let least_digits = if self.scope.includes_mine { MINE.len() } else { 0 };
        let digits = self.searched.to_string().len().max(least_digits);
        self.list.draw(canvas, body, self.matches.len(), &[], |canvas, line, place| {
            let label = match self.matches[place] {
                GameRef::InFile(index) => (index + 1).to_string(),
                GameRef::Mine(_) => MINE.to_owned(),
            };
            let line = canvas.text(line, &format!("{label:>digits$} "), Ink::Muted);
            draw_entry(canvas, line, catalogue.entry(self.matches[place]));
        });
        if let Some([_, end]) = self.selected().and_then(|game| catalogue.entry(game).ends) {
            widgets::preview(canvas, preview, &BoardView::of_position(&end));
        }
        widgets::message(canvas, page.message, cx, &self.note(&catalogue));
    }
}
