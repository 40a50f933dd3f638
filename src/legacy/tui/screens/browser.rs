//! The games in a PDN file, with search. The file is only ever read.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::viewer::Viewer;
use crate::legacy::engine::Side;
use crate::legacy::engine::pdn::{self, Place, Reading};
use crate::legacy::play::job::Job;
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, row};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::{self, text_field};

/// Games read between redraws.
const BATCH: usize = 2000;

struct Row {
    place: Place,
    players: String,
    event: String,
    result: String,
    error: Option<String>,
    /// The players and the event, in lower case.
    searchable: String,
}

impl Row {
    fn of(reading: Reading) -> Row {
        let record = &reading.record;
        let players = format!("{} v {}", record.player(Side::First), record.player(Side::Second));
        let event = record.tag("Event").unwrap_or_default().to_owned();
        let result = record.tag("Result").unwrap_or("*").replace("1/2-1/2", "draw");
        Row {
            place: reading.place,
            searchable: format!("{players} {event}").to_lowercase(),
            players,
            event,
            result,
            error: reading.error,
        }
    }
}

struct Browser {
    name: String,
    text: Arc<String>,
    rows: Vec<Row>,
    job: Job<Vec<Row>>,
    query: String,
    is_typing: bool,
    /// The rows that fit the query.
    matches: Vec<usize>,
    list: List,
}

/// A file of one game goes straight to it.
pub fn open(name: String, text: String, cx: &mut Context) -> Flow {
    let mut first_two: Vec<Reading> = pdn::read(&text).take(2).collect();
    if first_two.len() < 2 {
        return match first_two.pop() {
            Some(only) => view(only, cx),
            None => refuse(format!("{name} holds no game."), cx),
        };
    }
    let text = Arc::new(text);
    let source = text.clone();
    let job = Job::spawn(&cx.wake, move |stop, report| {
        let mut rows = pdn::read(&source).map(Row::of).peekable();
        while rows.peek().is_some() && !stop.load(Relaxed) {
            report(rows.by_ref().take(BATCH).collect());
        }
    });
    Flow::push(Browser {
        name,
        text,
        rows: Vec::new(),
        job,
        query: String::new(),
        is_typing: false,
        matches: Vec::new(),
        list: List::default(),
    })
}

fn refuse(problem: String, cx: &mut Context) -> Flow {
    cx.warn(problem);
    Flow::Stay
}

fn view(reading: Reading, cx: &mut Context) -> Flow {
    if !reading.is_playable {
        return refuse(
            format!("Cannot open this game: {}.", reading.error.unwrap_or_default()),
            cx,
        );
    }
    let near = reading.record.start.side();
    Flow::push(Viewer::new(
        reading.record,
        reading.error.into_iter().chain(reading.warnings).collect(),
        near,
    ))
}

impl Browser {
    /// Adds the matches among the rows from `first` on. Every word of the query has to be there.
    fn search_from(&mut self, first: usize) {
        let query = self.query.to_lowercase();
        let fits = |&index: &usize| {
            query.split_whitespace().all(|word| self.rows[index].searchable.contains(word))
        };
        let found: Vec<usize> = (first..self.rows.len()).filter(fits).collect();
        self.matches.extend(found);
    }

    fn search(&mut self) {
        (self.matches, self.list) = (Vec::new(), List::default());
        self.search_from(0);
    }

    fn selected(&self) -> Option<&Row> {
        self.matches.get(self.list.selected).map(|&index| &self.rows[index])
    }
}

impl Screen for Browser {
    fn commands(&self) -> Vec<Command> {
        let is_searching = self.is_typing || !self.query.is_empty();
        commands![Up "choose", Select "open", Search "search" if !self.is_typing, Cancel "clear search" if is_searching, Cancel "back" if !is_searching]
    }

    fn takes(&self, _: char) -> bool {
        self.is_typing
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match (self.list.handle(&input, self.matches.len()), &input) {
            (Some(Choice::Chosen), _) => {
                self.is_typing = false;
                let reading =
                    self.selected().and_then(|row| pdn::read_from(&self.text, row.place).next());
                return reading.map_or(Flow::Stay, |reading| view(reading, cx));
            }
            (Some(_), _) => {}
            (None, Input::Action(Action::Search)) => self.is_typing = true,
            (None, Input::Action(Action::Cancel)) if self.is_typing || !self.query.is_empty() => {
                (self.is_typing, self.query) = (false, String::new());
                self.search();
            }
            _ if self.is_typing && text_field::edit(&mut self.query, &input) => self.search(),
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        let first = self.rows.len();
        self.rows.extend(cx.reports(self.job.collect()).into_iter().flatten());
        self.search_from(first);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), 120);
        let count = if self.query.is_empty() {
            self.rows.len().to_string()
        } else {
            format!("{} of {}", self.matches.len(), self.rows.len())
        };
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        widgets::title(
            canvas,
            page.title,
            name,
            &format!("{count} games{}", if self.job.is_running() { " so far" } else { "" }),
            Ink::Muted,
        );

        let mut body = page.body;
        if self.is_typing {
            text_field::draw(canvas, body, "Player or event: ", &self.query);
        } else if !self.query.is_empty() {
            canvas.text(row(body, 0), &format!("Player or event: {}", self.query), Ink::Muted);
        }
        body = below(body, u16::from(self.is_typing || !self.query.is_empty()));
        let digits = self.rows.len().to_string().len();
        self.list.draw(canvas, body, self.matches.len(), &[], |canvas, line, index| {
            let (number, game) = (self.matches[index] + 1, &self.rows[self.matches[index]]);
            let line = canvas.text(line, &format!("{number:>digits$} "), Ink::Muted);
            let (result, ink) = if game.error.is_some() {
                ("error", Ink::Bad)
            } else {
                (game.result.as_str(), Ink::Text)
            };
            let line = canvas.text_right(line, &format!("{result:>5.7}"), ink);
            let players = if line.width >= 56 { line.width / 2 } else { line.width };
            canvas.text(left(line, players), &game.players, Ink::Text);
            canvas.text(after(line, players + 1), &game.event, Ink::Muted);
        });
        let note = match self.selected() {
            Some(Row { error: Some(error), .. }) => (error.as_str(), Ink::Bad),
            Some(game) => (game.event.as_str(), Ink::Muted),
            None => (if self.job.is_running() { "" } else { "No game matches." }, Ink::Muted),
        };
        widgets::message(canvas, page.message, cx, note);
    }
}
