//! Choosing puzzles: by grade and motif, the puzzle of the day, or those that were missed.

use ratatui::layout::{Rect, Size};

use crate::engine::{GameKind, Position};
use crate::play::course::{Course, PuzzleSet, PuzzleSource};
use crate::tui::board::BoardView;
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request, draw_stepper, neighbour};
use crate::words;

const LIST_WIDTH: u16 = 33;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start(PuzzleSource),
    Game,
    Grade,
    Motif,
}

const ROWS: [Row; 6] = [
    Row::Start(PuzzleSource::Graded),
    Row::Start(PuzzleSource::Daily),
    Row::Start(PuzzleSource::Missed),
    Row::Game,
    Row::Grade,
    Row::Motif,
];

pub struct Puzzles {
    set: PuzzleSet,
    list: List,
}

impl Puzzles {
    pub fn new(kind: GameKind, cx: &Context) -> Puzzles {
        Puzzles { set: PuzzleSet::new(kind, &cx.progress), list: List::default() }
    }

    fn selected(&self) -> Row {
        ROWS[self.list.selected]
    }

    fn source(&self) -> PuzzleSource {
        if let Row::Start(source) = self.selected() { source } else { PuzzleSource::Graded }
    }

    fn course(&self, source: PuzzleSource, cx: &Context) -> Option<Course> {
        Course::of_puzzles(self.set.clone(), source, &cx.progress)
    }

    fn draw_row(&self, canvas: &mut Canvas, line: Rect, index: usize, cx: &Context) {
        let set = &self.set;
        let (label, detail) = match ROWS[index] {
            Row::Game => {
                return draw_stepper(canvas, line, index, "Game", words::game(set.kind).title);
            }
            Row::Grade => {
                return draw_stepper(canvas, line, index, "Grade", &set.grade.to_string());
            }
            Row::Motif => {
                let motif = set.motif.map_or("any", words::ideas::motif);
                return draw_stepper(canvas, line, index, "Theme", motif);
            }
            Row::Start(PuzzleSource::Graded) => ("Solve puzzles", String::new()),
            Row::Start(PuzzleSource::Daily) => {
                let is_solved =
                    cx.progress.is_solved(&set.of_the_day(jiff::Zoned::now().date()).id);
                (words::practice::OF_THE_DAY, if is_solved { "solved" } else { "" }.to_owned())
            }
            Row::Start(PuzzleSource::Missed) => {
                ("Try again", format!("{} waiting", set.missed(&cx.progress).len()))
            }
        };
        let rest = canvas.text(line, label, Ink::Text);
        canvas.text_right(rest, &detail, Ink::Muted);
    }
}

impl Screen for Puzzles {
    fn commands(&self) -> Vec<Command> {
        let is_start = matches!(self.selected(), Row::Start(_));
        commands![
            Upright "choose",
            Select "start" if is_start,
            Sideways "game" if is_start,
            Sideways "change" if !is_start,
            Cancel "back",
        ]
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, ROWS.len()) else {
            return Flow::Unhandled;
        };
        match (self.selected(), request.direction()) {
            (Row::Start(source), _) if request == Request::Chosen => {
                return match self.course(source, cx) {
                    Some(course) => Flow::open(Route::Practice(course)),
                    None => Flow::warn(words::practice::NONE_MISSED, cx),
                };
            }
            (Row::Start(_) | Row::Game, Some(is_forwards)) => {
                let kind = neighbour(GameKind::ALL, self.set.kind, is_forwards);
                self.set = PuzzleSet::new(kind, &cx.progress);
            }
            (Row::Grade, Some(is_forwards)) => self.set.step_grade(is_forwards),
            (Row::Motif, Some(is_forwards)) => {
                self.set.motif = neighbour(&self.set.motifs(), self.set.motif, is_forwards)
            }
            (_, None) => {}
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        self.set.fit_grade(&cx.progress);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let view = self
            .course(self.source(), cx)
            .map(|course| BoardView::of_problem(&course.exercise().start));
        let list = Size::new(LIST_WIDTH, ROWS.len() as u16 + 1);
        let (page, preview) =
            Page::with_board(canvas.area(), Position::start(self.set.kind).shape(), list);
        let standing = words::practice::standing(&self.set, &cx.progress);
        widgets::title(canvas, page.title, "Puzzles", &standing);
        self.list.draw(canvas, page.body, ROWS.len(), &[3], |canvas, line, index| {
            self.draw_row(canvas, line, index, cx)
        });
        if let Some(view) = view {
            widgets::preview(canvas, preview, &view);
        }
        let about = Ink::Muted.says(words::practice::about(self.source()));
        widgets::message(canvas, page.message, cx, &about);
    }
}
