//! My progress: the rating over time, results, lessons and puzzles, a game at a time.

use ratatui::layout::Rect;

use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::{GameKind, Name};
use crate::play::course::PuzzleSet;
use crate::play::rating::Rating;
use crate::tui::area::{above, after, below, bottom, left, row, top};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{cycled, neighbour};
use crate::tui::widgets::{self, graph};
use crate::words;

const WIDEST: u16 = 90;
const LABEL_WIDTH: u16 = 9;
const TALLEST_GRAPH: u16 = 16;

pub struct MyProgress {
    /// The current player, and then everyone else who has a rating.
    people: Vec<Option<Name>>,
    person: usize,
    lessons: Vec<Lesson>,
    /// The puzzles of the game on show.
    puzzles: PuzzleSet,
}

impl MyProgress {
    pub fn new(kind: GameKind, cx: &mut Context) -> MyProgress {
        cx.await_progress(DISK_GRACE);
        MyProgress {
            people: Vec::new(),
            person: 0,
            lessons: lessons(),
            puzzles: PuzzleSet::new(kind, &cx.progress),
        }
    }

    fn facts(&self, rating: &Rating, cx: &Context) -> [(&'static str, String); 4] {
        let lessons = || self.lessons.iter().filter(|lesson| lesson.kind == self.puzzles.kind);
        let done = lessons().filter(|lesson| cx.progress.is_solved(&lesson.id)).count();
        [
            ("Rating", words::history::rating(rating)),
            ("Rated", words::history::results(rating)),
            ("Lessons", format!("{done} of {} done", lessons().count())),
            ("Puzzles", words::practice::standing_in_full(&self.puzzles, &cx.progress)),
        ]
    }
}

fn draw_results(canvas: &mut Canvas, area: Rect, rating: &Rating) {
    const LATEST: usize = 5;
    let latest = &rating.player_results[rating.player_results.len().saturating_sub(LATEST)..];
    let texts: Vec<String> = latest.iter().map(ToString::to_string).collect();
    canvas.text_right(area, &format!("lately: {}", texts.join(", ")), Ink::Muted);
}

impl Screen for MyProgress {
    fn commands(&self) -> Vec<Command> {
        commands![Sideways "game", Upright "person" if self.people.len() > 1, Cancel "back"]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            Input::Action(arrow @ (Action::Left | Action::Right)) => {
                let kind = neighbour(GameKind::ALL, self.puzzles.kind, arrow == Action::Right);
                self.puzzles = PuzzleSet::new(kind, &cx.progress);
            }
            Input::Game(kind) => self.puzzles = PuzzleSet::new(kind, &cx.progress),
            Input::Action(arrow @ (Action::Up | Action::Down)) => {
                self.person = cycled(self.person, self.people.len(), arrow == Action::Down)
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.people = vec![cx.settings().own_name.clone()];
        for game in &cx.rated_games {
            let is_same = |known: &Option<Name>| {
                known.as_ref().map(Name::identity) == game.person.as_ref().map(Name::identity)
            };
            if !self.people.iter().any(is_same) {
                self.people.push(game.person.clone());
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        let person = self.people.get(self.person).and_then(Option::as_ref);
        let rating = Rating::of(&cx.rated_games, person, self.puzzles.kind);
        let name = person.map(words::players::short_name).unwrap_or_default();
        widgets::title(canvas, page.title, "My progress", &name);
        widgets::game_tabs(canvas, row(page.body, 0), self.puzzles.kind);
        canvas.focus(page.body.as_position());

        let gap = gap_if(page.body.height >= 12);
        let mut rest = below(page.body, 1 + gap);
        for (label, fact) in self.facts(&rating, cx) {
            canvas.text(left(row(rest, 0), LABEL_WIDTH), label, Ink::Muted);
            let ink = if label == "Rating" { Ink::Strong } else { Ink::Text };
            canvas.text(after(row(rest, 0), LABEL_WIDTH), &fact, ink);
            rest = below(rest, 1);
        }
        let chart = top(below(rest, gap), TALLEST_GRAPH);
        if chart.height >= 4 && !rating.history.is_empty() {
            let plot = canvas.heading(chart, "Rating, game by game");
            graph::columns(canvas, above(plot, 1), &rating.history);
            draw_results(canvas, bottom(plot, 1), &rating);
        }
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(words::history::ABOUT_RATING));
    }
}
