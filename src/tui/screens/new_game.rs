//! "More ways to play": who sits in each seat, the clock, and the options of the chosen game.

use ratatui::layout::{Rect, Size};

use crate::engine::{Game, GameKind, Piece, Position, Seat, Side};
use crate::store::settings::{Setting, Settings};
use crate::tui::board::{BoardView, Orientation};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::route::{self, NamesFor, Route};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{self, List, Request};
use crate::words;

const LIST_WIDTH: u16 = 33;
#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Seat(Side),
    Program,
    Names,
    Width,
    /// A setting that is shown with its own label and note.
    Other(&'static Setting),
}

impl Row {
    fn setting(self) -> Option<&'static Setting> {
        match self {
            Row::Start | Row::Program | Row::Names => None,
            Row::Seat(side) => Some(Setting::with_key(["first", "second"][side.index()])),
            Row::Width => Some(Setting::with_key("width")),
            Row::Other(setting) => Some(setting),
        }
    }
}

pub struct NewGame {
    kind: GameKind,
    /// The game to play on from, and which way up it was shown. `None` for a fresh game.
    given: Option<(Game, Orientation)>,
    rows: Vec<Row>,
    list: List,
}

/// An empty row says little, so it is shown with a piece placed at each end.
fn start_preview(start: Position) -> BoardView {
    let mut view = BoardView::of_position(&start);
    for side in Side::BOTH {
        if let Some(home) = start.home(side) {
            view.squares[home.index()].get_or_insert(Piece::man(side));
        }
    }
    view
}

impl NewGame {
    pub fn fresh(kind: GameKind) -> NewGame {
        NewGame { kind, given: None, rows: vec![Row::Start], list: List::default() }
    }

    pub fn from_here(game: Game, orientation: Orientation) -> NewGame {
        let kind = game.kind();
        NewGame { given: Some((game, orientation)), ..NewGame::fresh(kind) }
    }

    /// The rows that depend on the seats are last, so that the others keep their places.
    fn rows(&self, settings: &Settings) -> Vec<Row> {
        let profile = self.kind.profile();
        let is_fresh = self.given.is_none();
        let has_sides_to_turn = !route::start_position(self.kind, settings).shape().is_row();
        let other = |key| Row::Other(Setting::with_key(key));
        let rows = [
            (Row::Start, true),
            (Row::Seat(Side::First), true),
            (Row::Seat(Side::Second), true),
            (Row::Width, is_fresh && profile.widths.is_some()),
            (other("clock"), true),
            (other("random_opening"), is_fresh && profile.openings.is_some()),
            (Row::Program, true),
            (other("suits_you"), settings.has_person_vs_computer()),
            (Row::Names, settings.has_two_people()),
            (other("turn_board"), settings.has_two_people() && has_sides_to_turn),
        ];
        rows.into_iter().filter_map(|(row, belongs)| belongs.then_some(row)).collect()
    }

    fn selected(&self) -> Row {
        self.rows[self.list.selected]
    }

    fn start(&self, cx: &mut Context) -> Flow {
        Flow::replace(match &self.given {
            Some((game, orientation)) => {
                Route::play_on(route::new_session(game.clone(), cx), *orientation)
            }
            None => route::new_game(self.kind, cx),
        })
    }

    fn note(&self, cx: &Context) -> String {
        let settings = cx.settings();
        match self.selected() {
            Row::Start => words::game(self.kind).goal.to_owned(),
            Row::Seat(side) => match &settings.seats(cx.suited_level(self.kind))[side.index()] {
                Seat::Program(program) => words::programs::command(program),
                Seat::Computer(level) => words::players::level_description(*level).to_owned(),
                Seat::Random => words::players::ABOUT_RANDOM.to_owned(),
                _ => words::players::ABOUT_SEATS.to_owned(),
            },
            Row::Program => words::programs::ABOUT_PROGRAMS.to_owned(),
            Row::Names => words::players::ABOUT_NAMES.to_owned(),
            Row::Width => words::about_width(settings.width),
            Row::Other(setting) => setting.note.to_owned(),
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, line: Rect, index: usize, cx: &Context) {
        match self.rows[index] {
            Row::Start => {
                let start = match &self.given {
                    Some((game, _)) => {
                        format!("Start, with {}", words::moves::to_move(game.position()))
                    }
                    None => "Start".to_owned(),
                };
                canvas.text(line, &start, Ink::Strong);
            }
            Row::Program => {
                canvas.text(line, "Your own program…", Ink::Text);
            }
            Row::Names => {
                let rest = canvas.text(line, "Names ", Ink::Text);
                canvas.text_right(
                    rest,
                    &words::players::pair(cx.settings()).unwrap_or("none".to_owned()),
                    Ink::Muted,
                );
            }
            Row::Seat(side) => {
                let settings = cx.settings();
                let value = match [&settings.first, &settings.second][side.index()] {
                    Seat::Human(None) => "Person".to_owned(),
                    // The level may follow a rating.
                    Seat::Computer(_) => words::players::title(
                        &settings.seats(cx.suited_level(self.kind))[side.index()],
                    ),
                    other => words::players::title(other),
                };
                list::draw_stepper(canvas, line, index, words::side(self.kind, side), &value)
            }
            Row::Width => {
                list::draw_stepper(canvas, line, index, "Width", &cx.settings().width.to_string())
            }
            Row::Other(setting) => list::draw_setting(canvas, line, index, setting, cx),
        }
    }
}

impl Screen for NewGame {
    fn commands(&self) -> Vec<Command> {
        match self.selected() {
            Row::Start => commands![Upright "choose", Select "start", Cancel "back"],
            Row::Program => commands![Upright "choose", Select "open", Cancel "back"],
            Row::Names => commands![Upright "choose", Select "change", Cancel "back"],
            _ => commands![Upright "choose", Sideways "change", Cancel "back"],
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, self.rows.len()) else {
            return Flow::Unhandled;
        };
        match (self.selected(), request) {
            (Row::Start, Request::Chosen) => return self.start(cx),
            (Row::Names, Request::Chosen) => {
                return Flow::open(Route::Names(self.kind, NamesFor::Friends));
            }
            (Row::Program, Request::Chosen) => {
                // Back on Start, so that Enter begins the game once a program is seated.
                self.list = List::default();
                return Flow::open(Route::ProgramPicker);
            }
            (row, _) => {
                if let Some((setting, is_forwards)) = row.setting().zip(request.direction()) {
                    // A seat steps on from the level that it shows.
                    let shown = cx.settings().opponent(cx.suited_level(self.kind));
                    if matches!(row, Row::Seat(_)) && cx.settings().has_person_vs_computer() {
                        cx.preferences.settings.set_opponent(shown);
                    }
                    cx.preferences.step(setting, is_forwards);
                }
            }
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.rows = self.rows(cx.settings());
        self.list.selected = self.list.selected.min(self.rows.len() - 1);
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const LIST_ROWS: u16 = 8;
        let (title, view) = match &self.given {
            Some((game, orientation)) => {
                ("Play on from here", BoardView::of_game(game).oriented(*orientation))
            }
            None => (
                "More ways to play",
                start_preview(route::start_position(self.kind, cx.settings())),
            ),
        };
        let (page, preview) =
            Page::with_board(canvas.area(), view.shape, Size::new(LIST_WIDTH, LIST_ROWS));
        widgets::title(canvas, page.title, title, words::game(self.kind).title);
        self.list.draw(canvas, page.body, self.rows.len(), &[1], |canvas, line, index| {
            self.draw_row(canvas, line, index, cx);
        });
        widgets::preview(canvas, preview, &view);
        widgets::message(canvas, page.message, cx, &Ink::Muted.says(self.note(cx)));
    }
}
