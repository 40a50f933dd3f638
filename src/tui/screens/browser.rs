//! The games in a PDN file, with search. The file is only ever read.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Rect;

use crate::engine::Position;
use crate::engine::game::GameResult;
use crate::engine::pdn::{self, Reading};
use crate::engine::text::printable;
use crate::play::workers::Job;
use crate::tui::area::{after, below, left, row};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink, Message};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::place::Place;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, Edit, TextField};
use crate::words;

/// Games read between redraws.
const BATCH: usize = 2000;
const LIST_WIDTH: u16 = 72;
const ROOM_FOR_EVENTS: u16 = 56;
const SEARCH_LABEL: &str = "Player or event: ";

struct Row {
    location: pdn::Location,
    players: String,
    event: String,
    result: GameResult,
    error: Option<String>,
    /// The last on its main line, if it can be played at all.
    end: Option<Position>,
    /// The players and the event, in lower case.
    searchable: String,
}

impl Row {
    fn of(reading: Reading) -> Row {
        let game = &reading.game;
        let players = words::files::pairing(game);
        let event = printable(game.tags.get("Event").unwrap_or_default());
        Row {
            location: reading.location,
            searchable: format!("{players} {event}").to_lowercase(),
            players,
            event,
            result: game.result(),
            end: game.line().last().map(|node| node.position).filter(|_| reading.is_playable),
            error: reading.error.as_ref().map(words::files::problem),
        }
    }

    fn draw(&self, canvas: &mut Canvas, line: Rect) {
        let (result, ink) = match self.error {
            Some(_) => ("error", Ink::Bad),
            None => (words::files::short_result(self.result), Ink::Text),
        };
        let line = canvas.text_right(line, &format!("{result:>5}"), ink);
        let players_width = if line.width >= ROOM_FOR_EVENTS { line.width / 2 } else { line.width };
        canvas.text(left(line, players_width), &self.players, Ink::Text);
        canvas.text(after(line, players_width + 1), &self.event, Ink::Muted);
    }
}

pub struct Browser {
    name: String,
    text: Arc<String>,
    rows: Vec<Row>,
    job: Job<Vec<Row>>,
    query: TextField,
    is_typing: bool,
    /// The rows that fit the query.
    matches: Vec<usize>,
    list: List,
}

impl Browser {
    pub fn new(name: String, text: String, cx: &Context) -> Browser {
        let text = Arc::new(text);
        let source = text.clone();
        let job = cx.room.workers.stream(move |stop, report| {
            let mut rows = pdn::read(&source).map(Row::of).peekable();
            while rows.peek().is_some() && !stop.load(Relaxed) {
                report(rows.by_ref().take(BATCH).collect());
            }
        });
        Browser {
            name,
            text,
            rows: Vec::new(),
            job,
            query: TextField::default(),
            is_typing: false,
            matches: Vec::new(),
            list: List::default(),
        }
    }

    /// Adds the matches among the rows from `first` on. Every word of the query has to be there.
    fn search_from(&mut self, first: usize) {
        let query = self.query.text().to_lowercase();
        for (index, row) in self.rows.iter().enumerate().skip(first) {
            if query.split_whitespace().all(|word| row.searchable.contains(word)) {
                self.matches.push(index);
            }
        }
    }

    fn search(&mut self) {
        self.matches.clear();
        self.list = List::default();
        self.search_from(0);
    }

    fn is_searching(&self) -> bool {
        self.is_typing || !self.query.text().is_empty()
    }

    fn selected(&self) -> Option<&Row> {
        self.matches.get(self.list.selected).map(|&index| &self.rows[index])
    }

    fn open_selected(&mut self, cx: &mut Context) -> Flow {
        self.is_typing = false;
        match self.selected().and_then(|row| pdn::read_from(&self.text, row.location).next()) {
            Some(reading) => Flow::open_or_warn(Place::of_reading(reading), cx),
            None => Flow::Stay,
        }
    }

    fn count(&self) -> String {
        let mut count = words::grammar::GAME.counted(self.rows.len());
        if !self.query.text().is_empty() {
            count = format!("{} of {count}", self.matches.len());
        }
        if self.job.is_running() {
            count += " so far";
        }
        count
    }

    fn note(&self) -> Message {
        match self.selected() {
            Some(Row { error: Some(error), .. }) => Ink::Bad.says(error),
            Some(game) => Ink::Muted.says(&game.event),
            None if self.job.is_running() => Ink::Muted.says(""),
            None => Ink::Muted.says("No game matches."),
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

    fn typing(&self) -> Typing {
        if self.is_typing { Typing::Text } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let edit = if self.is_typing { self.query.handle(&input) } else { Edit::NotForTheField };
        match edit {
            Edit::Changed => self.search(),
            Edit::Moved => {}
            Edit::NotForTheField => match (self.list.handle(&input, self.matches.len()), input) {
                (Some(Request::Chosen), _) => return self.open_selected(cx),
                (Some(_), _) => {}
                (None, Input::Action(Action::Search)) => self.is_typing = true,
                (None, Input::Action(Action::Cancel)) if self.is_searching() => {
                    self.is_typing = false;
                    self.query = TextField::default();
                    self.search();
                }
                (None, _) => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        let first = self.rows.len();
        self.rows.extend(cx.reports(&mut self.job).into_iter().flatten());
        self.search_from(first);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        widgets::title(canvas, page.title, name, &self.count());

        let mut body = page.body;
        if self.is_typing {
            self.query.draw(canvas, body, SEARCH_LABEL);
        } else if self.is_searching() {
            canvas.text(row(body, 0), &format!("{SEARCH_LABEL}{}", self.query.text()), Ink::Muted);
        }
        if self.is_searching() {
            body = below(body, 1);
        }
        let digits = self.rows.len().to_string().len();
        self.list.draw(canvas, body, self.matches.len(), &[], |canvas, line, place| {
            let index = self.matches[place];
            let line = canvas.text(line, &format!("{:>digits$} ", index + 1), Ink::Muted);
            self.rows[index].draw(canvas, line);
        });
        if let Some(end) = self.selected().and_then(|row| row.end) {
            widgets::preview(canvas, preview, &BoardView::of_position(&end));
        }
        widgets::message(canvas, page.message, cx, &self.note());
    }
}
