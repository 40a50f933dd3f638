//! "More ways to play": who sits in each seat, the clock, and the options of the chosen game.

use ratatui::layout::{Rect, Size};

use crate::engine::ai::Level;
use crate::engine::{Game, GameKind, Piece, Position, Seat, Side};
use crate::store::people::Terms;
use crate::store::settings::Setting;
use crate::tui::board::{BoardView, Orientation};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::context::Context;
use crate::tui::keymap::{Command, Input, commands};
use crate::tui::layout::Page;
use crate::tui::route::{self, Role, Route};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{self, List, Request, cycled};
use crate::words;

const LIST_WIDTH: u16 = 37;
const CLOCKS: [&str; 6] = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];
const TURN_BOARD: &str = "turn_board";

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Seat(Side),
    Level(Side),
    Width,
    Clock,
    RandomOpening,
    Program,
    Swap,
    Suiting,
    Friend,
    TurnBoard,
}

/// The option after `current` or before it; or the first, if `current` is none of them.
fn stepped<T: Clone + PartialEq>(options: &[T], current: &T, is_forwards: bool) -> T {
    let place = options.iter().position(|option| option == current);
    options[place.map_or(0, |place| cycled(place, options.len(), is_forwards))].clone()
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

    /// No row depends on a seat that is below it, so the selected one keeps its place.
    fn rows(&self, terms: &Terms) -> Vec<Row> {
        let profile = self.kind.profile();
        let (is_fresh, are_friends) = (self.given.is_none(), terms.has_two_people());
        let [first, second] = terms.seats(Level::USUAL);
        let rows = [
            (Row::Start, true),
            (Row::Seat(Side::First), true),
            (Row::Level(Side::First), first.level().is_some()),
            (Row::Seat(Side::Second), true),
            (Row::Level(Side::Second), second.level().is_some()),
            (Row::Width, is_fresh && profile.widths.is_some()),
            (Row::Clock, true),
            (Row::RandomOpening, is_fresh && profile.openings.is_some()),
            (Row::Program, true),
            (Row::Swap, !are_friends),
            (Row::Suiting, terms.side_against_computer().is_some()),
            (Row::Friend, are_friends),
            (Row::TurnBoard, are_friends && !terms.start(self.kind).shape().is_row()),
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

    fn step(&self, is_forwards: bool, cx: &mut Context) {
        let (suited, programs) = (cx.suited_level(self.kind), cx.settings().programs.clone());
        let terms = cx.terms_mut(self.kind);
        match self.selected() {
            Row::Seat(side) => {
                let [seated, other] =
                    [side, !side].map(|side| terms.seats(suited)[side.index()].clone());
                // The other seat keeps the level that it shows, which may have come from a rating.
                terms.seat(!side, other);
                let computer = Seat::Computer(seated.level().unwrap_or(terms.level(suited)));
                let programs = programs.into_iter().map(Seat::Program);
                let seats = Vec::from_iter(
                    [Seat::HUMAN, computer, Seat::Random].into_iter().chain(programs),
                );
                terms.seat(side, stepped(&seats, &seated, is_forwards));
            }
            Row::Level(_) if terms.side_against_computer().is_some() => {
                terms.step_level(is_forwards, suited)
            }
            Row::Level(side) => {
                let levels = Vec::from_iter(Level::all().map(Seat::Computer));
                terms.seat(side, stepped(&levels, &terms.seats(suited)[side.index()], is_forwards));
            }
            Row::Width => {
                terms.width =
                    1 + cycled(terms.width - 1, GameKind::with_widths().1.most, is_forwards)
            }
            Row::Clock => {
                let clocks = Vec::from_iter(
                    [None].into_iter().chain(CLOCKS.map(|clock| clock.parse().ok())),
                );
                terms.set_clock(stepped(&clocks, &terms.clock(), is_forwards));
            }
            Row::RandomOpening => terms.random_opening = !terms.random_opening,
            Row::Swap => terms.swap_seats(),
            Row::Suiting => terms.toggle_suiting(suited),
            Row::TurnBoard => cx.preferences.step(Setting::with_key(TURN_BOARD), is_forwards),
            Row::Start | Row::Program | Row::Friend => {}
        }
    }

    fn note(&self, cx: &Context) -> String {
        let fixed = match self.selected() {
            Row::Start => words::game(self.kind).goal,
            Row::Seat(side) | Row::Level(side) => {
                match &route::seats(self.kind, cx)[side.index()] {
                    Seat::Program(program) => return words::programs::command(program),
                    Seat::Computer(level) => words::players::level_description(*level),
                    Seat::Random => words::players::ABOUT_RANDOM,
                    _ => words::players::ABOUT_SEATS,
                }
            }
            Row::Width => return words::about_width(cx.terms(self.kind).width),
            Row::Clock => words::people::ABOUT_CLOCK,
            Row::RandomOpening => words::people::ABOUT_RANDOM_OPENING,
            Row::Program => words::programs::ABOUT_PROGRAMS,
            Row::Swap => "The other side moves first.",
            Row::Suiting => words::people::ABOUT_SUITING,
            Row::Friend => words::people::ABOUT_FRIEND,
            Row::TurnBoard => Setting::with_key(TURN_BOARD).note,
        };
        fixed.to_owned()
    }

    fn draw_row(&self, canvas: &mut Canvas, line: Rect, index: usize, cx: &Context) {
        let terms = cx.terms(self.kind);
        let seats = route::seats(self.kind, cx);
        let title =
            |side: Side| words::players::short_title(&seats[side.index()], &seats[(!side).index()]);
        let flag = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let mut button = |label: &str, ink| {
            canvas.text(line, label, ink);
        };
        let (label, value) = match (self.rows[index], &self.given) {
            (Row::Start, None) => return button("Start", Ink::Strong),
            (Row::Start, Some((game, _))) => {
                return button(
                    &format!("Start, with {}", words::moves::to_move(game.position())),
                    Ink::Strong,
                );
            }
            (Row::Program, _) => return button("Your own program…", Ink::Text),
            (Row::Swap, _) => return button("Swap sides", Ink::Text),
            (Row::Friend, _) => return button("Choose your friend…", Ink::Text),
            (Row::TurnBoard, _) => {
                return list::draw_setting(canvas, line, index, Setting::with_key(TURN_BOARD), cx);
            }
            (Row::Seat(side), _) if seats[side.index()].level().is_some() => {
                (words::side(self.kind, side), words::players::COMPUTER.to_owned())
            }
            (Row::Seat(side), _) => (words::side(self.kind, side), title(side)),
            (Row::Level(side), _) => ("  Difficulty", title(side)),
            (Row::Width, _) => ("Width", terms.width.to_string()),
            (Row::Clock, _) => {
                ("Clock", terms.clock().map_or("none".to_owned(), |clock| clock.to_string()))
            }
            (Row::RandomOpening, _) => ("Random opening", flag(terms.random_opening)),
            (Row::Suiting, _) => ("Level that suits you", flag(terms.suits_you)),
        };
        list::draw_stepper(canvas, line, index, label, &value);
    }
}

impl Screen for NewGame {
    fn commands(&self) -> Vec<Command> {
        match self.selected() {
            Row::Start => commands![Upright "choose", Select "start", Cancel "back"],
            Row::Program | Row::Friend => commands![Upright "choose", Select "open", Cancel "back"],
            Row::Swap => commands![Upright "choose", Select "swap", Cancel "back"],
            _ => commands![Upright "choose", Sideways "change", Cancel "back"],
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(&input, self.rows.len()) else {
            return Flow::Unhandled;
        };
        match (self.selected(), request) {
            (Row::Start, Request::Chosen) => return self.start(cx),
            (Row::Friend, Request::Chosen) => return Flow::open(Route::People(Role::Friend)),
            (Row::Program, Request::Chosen) => {
                // Back on Start, so that Enter begins the game once a program is seated.
                self.list = List::default();
                return Flow::open(Route::ProgramPicker(self.kind));
            }
            (_, request) if let Some(is_forwards) = request.direction() => {
                self.step(is_forwards, cx)
            }
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.rows = self.rows(&cx.terms(self.kind));
        self.list.selected = self.list.selected.min(self.rows.len() - 1);
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const LIST_ROWS: u16 = 10;
        let (title, view) = match &self.given {
            Some((game, orientation)) => {
                ("Play on from here", BoardView::of_game(game).oriented(*orientation))
            }
            None => ("More ways to play", start_preview(cx.terms(self.kind).start(self.kind))),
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
