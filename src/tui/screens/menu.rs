//! The first screen. It asks which game, and with whom, and Enter starts one.

use ratatui::layout::Rect;

use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::coach::puzzles::Puzzle;
use crate::engine::{Game, GameKind};
use crate::play::Session;
use crate::play::history::{self, Summary};
use crate::play::workers::Job;
use crate::store::progress::Progress;
use crate::tui::area::{above, after, below, bottom, centred, left, middle, right, row, top};
use crate::tui::board::{self, Orientation, Scale};
use crate::tui::canvas::{Canvas, EIGHTHS, Ink, Picture, width};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{gap_if, split_window};
use crate::tui::route::{self, NamesFor, Pasted, Route};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{self, List, Request, neighbour};
use crate::tui::widgets::{self, decoration};
use crate::words;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Computer,
    Friend,
    Lessons,
    Puzzles,
    MoreWays,
    Continue,
    /// One of `links`.
    Link(Action),
}

/// The screens that have a key of their own.
fn links() -> Vec<Command> {
    commands![
        MyGames "My games",
        MyProgress "My progress",
        OpenFile "Open a file",
        Analyse "Analysis board",
        SetUp "Set up a position",
        Settings "Settings",
    ]
}

fn items(can_continue: bool) -> Vec<Item> {
    let mut items =
        vec![Item::Computer, Item::Friend, Item::Lessons, Item::Puzzles, Item::MoreWays];
    items.extend(can_continue.then_some(Item::Continue));
    items.extend(links().iter().filter_map(Command::action).map(Item::Link));
    items
}

impl Item {
    fn label(self) -> &'static str {
        match self {
            Item::Computer => "Play the computer",
            Item::Friend => "Play a friend",
            Item::Lessons => "Learn the game",
            Item::Puzzles => "Solve puzzles",
            Item::MoreWays => "More ways to play",
            Item::Continue => "Continue",
            Item::Link(action) => links()
                .iter()
                .find(|link| link.trigger == action.into())
                .map_or("", |link| link.label),
        }
    }
}

pub struct Menu {
    kind: GameKind,
    list: List,
    lessons: Vec<Lesson>,
    unfinished: Option<Session>,
    search: Option<Job<Option<Session>>>,
}

impl Menu {
    pub fn new(cx: &Context) -> Menu {
        let kind = cx.settings().game;
        let mut menu = Menu {
            kind,
            list: List::default(),
            lessons: lessons(),
            unfinished: None,
            search: None,
        };
        menu.select_play(cx);
        menu
    }

    fn items(&self) -> Vec<Item> {
        items(self.unfinished.is_some())
    }

    fn selected(&self) -> Item {
        self.items()[self.list.selected]
    }

    fn select(&mut self, wanted: Item) {
        self.list.selected = self.items().iter().position(|&item| item == wanted).unwrap_or(0);
    }

    /// Selects "Play a friend" or "Play the computer", whichever was used last.
    fn select_play(&mut self, cx: &Context) {
        self.select(if cx.settings().has_two_people() { Item::Friend } else { Item::Computer });
    }

    /// Keeps the selection on its item as "Continue" comes and goes.
    fn set_unfinished(&mut self, found: Option<Session>, cx: &Context) {
        let selected = self.selected();
        self.unfinished = found;
        if self.items().contains(&selected) {
            self.select(selected);
        } else {
            self.select_play(cx);
        }
    }

    /// Shows another game. The selection leaves "Continue", so that Enter plays the game shown.
    fn turn_to(&mut self, kind: GameKind, cx: &Context) {
        self.kind = kind;
        if self.selected() == Item::Continue {
            self.select_play(cx);
        }
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Flow {
        let kind = self.kind;
        let folders = cx.folders.clone();
        let start = route::start_position(kind, cx.settings());
        Flow::open(match item {
            Item::Computer => {
                cx.preferences.settings.seat_computer();
                route::new_game(kind, cx)
            }
            Item::Friend => {
                cx.preferences.settings.seat_friends();
                route::new_game(kind, cx)
            }
            Item::Lessons => {
                return Flow::load(cx, move || Ok(Route::Lessons(kind, Progress::load(&folders))));
            }
            Item::Puzzles => {
                return Flow::load(cx, move || Ok(Route::Puzzles(kind, Progress::load(&folders))));
            }
            Item::MoreWays => Route::NewGame(kind),
            Item::Continue => return self.resume(cx),
            Item::Link(Action::MyGames) => Route::MyGames,
            Item::Link(Action::MyProgress) => Route::MyProgress(kind),
            Item::Link(Action::OpenFile) => Route::FilePicker,
            Item::Link(Action::Analyse) => Route::analyse(Game::new(start), Orientation::USUAL),
            Item::Link(Action::SetUp) => Route::Setup(start, Orientation::USUAL),
            Item::Link(Action::Settings) => Route::Settings,
            Item::Link(_) => return Flow::Unhandled,
        })
    }

    /// Reads the game afresh, since another program may have played on in it.
    fn resume(&self, cx: &Context) -> Flow {
        let Some(path) = self.unfinished.as_ref().and_then(Session::path) else {
            return Flow::Stay;
        };
        let path = path.to_owned();
        Flow::load(cx, move || {
            Session::load(&path)
                .map(Route::play)
                .map_err(|error| words::files::brief_load_error(&error))
        })
    }

    /// Shows the next game, or the previous, going round at the ends.
    fn step_game(&mut self, is_forwards: bool, cx: &Context) {
        self.turn_to(neighbour(GameKind::ALL, self.kind, is_forwards), cx);
    }

    fn step_level(&mut self, is_stronger: bool, cx: &mut Context) {
        let suited = cx.suited_level(self.kind);
        cx.preferences.settings.step_opponent(is_stronger, suited);
        self.select(Item::Computer);
    }

    fn open_pasted(&self, text: &str, cx: &mut Context) -> Flow {
        match route::read_pasted(text, self.kind) {
            Ok(Pasted::Position(position)) => {
                Flow::open(Route::Setup(position, Orientation::USUAL))
            }
            Ok(Pasted::Games(route)) => Flow::Open(route),
            Err(problem) => Flow::warn(problem, cx),
        }
    }
}

impl Screen for Menu {
    fn commands(&self) -> Vec<Command> {
        let item = self.selected();
        let starts_game = matches!(item, Item::Computer | Item::Friend | Item::Continue);
        commands![
            Select "play" if starts_game,
            Select "open" if !starts_game,
            Sideways "game",
            Upright "choose",
            Stronger "harder" if item == Item::Computer,
            Gentler "easier" if item == Item::Computer,
            Names "names" if item == Item::Friend,
            OwnName "who plays" if item == Item::Computer,
        ]
    }

    fn all_commands(&self) -> Vec<Command> {
        let own = commands![Sideways "game", Upright "choose", Select "go", Stronger "harder", Gentler "easier", OwnName "who plays", Names "two names"];
        [own, links()].concat()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            Input::Paste(text) => return self.open_pasted(&text, cx),
            Input::Game(kind) if kind == self.kind => {
                if !matches!(self.selected(), Item::Computer | Item::Friend) {
                    self.select_play(cx);
                }
                return self.choose(self.selected(), cx);
            }
            Input::Game(kind) => self.turn_to(kind, cx),
            Input::Action(action @ (Action::Stronger | Action::Gentler)) => {
                self.step_level(action == Action::Stronger, cx);
            }
            Input::Action(Action::OwnName) => {
                self.select(Item::Computer);
                return Flow::open(Route::Names(self.kind, NamesFor::Alone));
            }
            Input::Action(Action::Names) => {
                self.select(Item::Friend);
                return Flow::open(Route::Names(self.kind, NamesFor::Friends));
            }
            _ => match (self.list.handle(&input, self.items().len()), input) {
                (Some(Request::Chosen), _) => return self.choose(self.selected(), cx),
                (Some(Request::Stepped { is_forwards }), _) => self.step_game(is_forwards, cx),
                (Some(Request::Moved), _) => {}
                (None, Input::Action(action)) => return self.choose(Item::Link(action), cx),
                (None, _) => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        let game_store = cx.services.game_store.clone();
        let mut search = cx.services.workers.stream_after_io(move |stop, report| {
            report(history::latest_unfinished(&game_store, stop))
        });
        search.wait(DISK_GRACE);
        let found = cx.answer(&mut search).flatten();
        // "Continue" is selected only for a game that is new to the menu, or has moved on.
        let state = |session: &Option<_>| session.as_ref().map(Summary::of);
        let has_changed = found.is_some() && state(&found) != state(&self.unfinished);
        self.set_unfinished(found, cx);
        if has_changed {
            self.select(Item::Continue);
        }
        self.search = Some(search);
    }

    fn hide(&mut self, _: &mut Context) {
        self.search = None;
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(found) = self.search.as_mut().and_then(|search| cx.answer(search)) {
            self.set_unfinished(found, cx);
        }
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw_menu(self, canvas, cx);
    }
}

/// Rows for the five ways to play, a gap, and "Continue".
const LIST_ROWS: u16 = 7;
const NOTE_ROWS: u16 = 2;
/// The rows round a card's picture: a margin above, and a gap, a title and a motto below.
const CARD_TRIM_ROWS: u16 = 5;
/// The possible heights of a square in a card's picture, largest first. An odd height has a middle
/// row for a glyph.
const SQUARE_ROWS: [u16; 5] = [9, 7, 5, 3, 2];
const LINKS_WIDTH: u16 = 24;
const NARROWEST_LIST: u16 = 38;
const WIDEST_LISTS: u16 = 84;

/// Where the parts of the menu go.
struct Layout {
    /// One row, or a multiple of the logo's.
    title: Rect,
    /// A card for each game, or else one row for them all.
    games: Rect,
    card_width: Option<u16>,
    list: Rect,
    /// Empty in a narrow window, where the links go at the end of the list.
    links: Rect,
    note: Rect,
}

impl Layout {
    fn new(window: Rect, can_draw_logo: bool) -> Layout {
        let [screen, _] = split_window(window);
        let logo_scale = if can_draw_logo {
            gap_if(screen.height >= 32) + gap_if(screen.height >= 48)
        } else {
            0
        };
        let title_rows = (logo_scale * decoration::LOGO_ROWS).max(1);
        let gap = gap_if(screen.height >= 21) + gap_if(screen.height >= 40);
        let under_title = gap_if(logo_scale > 0) * gap;
        let other_rows =
            title_rows + under_title + LIST_ROWS + NOTE_ROWS + gap + gap_if(screen.height >= 23);

        let count = GameKind::ALL.len() as u16;
        let card_width = |rows: u16| 3 * Scale::square(rows).width + 2 + 2 * gap_if(rows > 3);
        let row_width = |rows: u16| count * (card_width(rows) + 2) - 2;
        let card_rows = |rows: u16| 2 * rows + CARD_TRIM_ROWS;
        let fits = |&rows: &u16| {
            row_width(rows) <= screen.width && card_rows(rows) + other_rows <= screen.height
        };
        let square_rows = SQUARE_ROWS.into_iter().find(fits);

        let games_rows = square_rows.map_or(1, card_rows);
        let width = square_rows.map_or(WIDEST_LISTS, row_width);
        let has_links_beside = width.min(screen.width) >= NARROWEST_LIST + LINKS_WIDTH;
        let height = if has_links_beside { other_rows + games_rows + gap } else { screen.height };
        let area = middle(centred(screen, width), height);
        let games = top(below(area, title_rows + under_title), games_rows);
        let lists =
            centred(above(below(area, games.bottom() - area.y + gap), NOTE_ROWS), WIDEST_LISTS);
        let list_width = if has_links_beside { lists.width - LINKS_WIDTH } else { lists.width };
        Layout {
            title: top(area, title_rows),
            games,
            card_width: square_rows.map(card_width),
            list: left(lists, list_width),
            links: after(lists, list_width + 2),
            note: Rect { x: lists.x, width: lists.width, ..bottom(area, NOTE_ROWS) },
        }
    }
}

/// The part of a card that its picture takes, and the two rows for its words.
fn card_parts(card: Rect) -> [Rect; 2] {
    let square = Scale::square((card.height - CARD_TRIM_ROWS) / 2);
    let picture = centred(top(below(card, 1), 2 * square.height), 3 * square.width);
    [picture, top(bottom(card, 3), 2)]
}

fn draw_menu(menu: &Menu, canvas: &mut Canvas, cx: &Context) {
    let layout = Layout::new(canvas.area(), canvas.look.has_blocks());
    if layout.title.height >= decoration::LOGO_ROWS {
        decoration::draw_logo(canvas, layout.title);
    } else {
        canvas.text(layout.title, "OVERLEAP", Ink::Bold(canvas.look.theme.accent));
    }
    match layout.card_width {
        Some(card_width) => {
            for (&kind, place) in GameKind::ALL.iter().zip(0..) {
                draw_card(
                    canvas,
                    left(after(layout.games, place * (card_width + 2)), card_width),
                    kind,
                    kind == menu.kind,
                );
            }
        }
        None => widgets::game_tabs(canvas, layout.games, menu.kind),
    }

    let items = menu.items();
    let draw_line = |canvas: &mut Canvas, line: Rect, index: usize| {
        draw_item(menu, canvas, line, items[index], cx)
    };
    let first_link = items.iter().position(|item| matches!(item, Item::Link(_))).unwrap_or(0);
    if layout.links.is_empty() {
        menu.list.draw(canvas, layout.list, items.len(), &[first_link], draw_line);
    } else {
        for (index, &listed) in items.iter().enumerate() {
            let line = match listed {
                Item::Link(_) => row(layout.links, (index - first_link) as u16),
                Item::Continue => row(layout.list, index as u16 + 1),
                _ => row(layout.list, index as u16),
            };
            list::draw_row(canvas, line, index, index == menu.list.selected, draw_line);
        }
    }
    widgets::message(canvas, layout.note, cx, &Ink::Muted.says(note(menu, cx)));
}

/// The chosen game's card is raised, and has a line under it.
fn draw_card(canvas: &mut Canvas, area: Rect, kind: GameKind, is_chosen: bool) {
    let look = canvas.look;
    let theme = &look.theme;
    let is_raised = is_chosen && look.has_colour();
    let mut ground = Picture::new(area, theme.background, look);
    let top = (f32::from(area.y) + 0.5) * EIGHTHS;
    let foot = (f32::from(area.bottom()) - 0.5) * EIGHTHS;
    let columns = area.x..area.right();
    if is_chosen {
        ground.band(
            columns.clone(),
            top..foot + 2.0,
            if is_raised { theme.selection } else { theme.panel },
        );
        ground.band(columns, foot + 2.0..foot + EIGHTHS / 2.0, theme.accent);
    } else {
        ground.band(columns, top..foot, theme.panel);
    }
    canvas.picture(&ground);
    let [picture, words] = card_parts(area);
    board::thumbnail(canvas, picture, kind);
    let game = words::game(kind);
    let title = if width(game.title) + 4 <= area.width { game.title } else { game.short_title };
    if is_chosen {
        canvas.text_centred(row(words, 0), &format!("‹ {title} ›"), Ink::Bold(theme.accent));
    } else {
        canvas.text_centred(row(words, 0), title, Ink::Strong);
    }
    if width(game.motto) <= area.width {
        canvas.text_centred(row(words, 1), game.motto, Ink::Muted);
    }
    canvas.on_click(area, Input::Game(kind));
}

fn draw_item(menu: &Menu, canvas: &mut Canvas, mut line: Rect, item: Item, cx: &Context) {
    let is_selected = item == menu.selected();
    if let Item::Link(action) = item {
        line = after(canvas.text(line, &action.key_name(), Ink::Strong), 1);
        canvas.text(line, item.label(), Ink::Muted);
        return;
    }
    let rest = after(
        canvas.text(line, item.label(), if is_selected { Ink::Strong } else { Ink::Text }),
        1,
    );
    let detail = detail(menu, item, cx);
    canvas.text_right(rest, &detail, Ink::Muted);
    let detail = right(rest, width(&detail));
    if item == Item::Computer {
        canvas.on_click(left(detail, 2), Input::Action(Action::Gentler));
        canvas.on_click(right(detail, 2), Input::Action(Action::Stronger));
    } else if item == Item::Friend {
        canvas.on_click(detail, Input::Action(Action::Names));
    }
}

/// The muted text at the right of an item.
fn detail(menu: &Menu, item: Item, cx: &Context) -> String {
    let settings = cx.settings();
    match item {
        Item::Computer => {
            let [gentler, stronger] = [Action::Gentler, Action::Stronger].map(Action::key_name);
            format!(
                "{gentler} {} {stronger}",
                words::players::opponent(settings, cx.suited_level(menu.kind))
            )
        }
        Item::Friend => words::players::pair(settings).unwrap_or("on this keyboard".to_owned()),
        Item::Lessons => {
            let lessons = || menu.lessons.iter().filter(|lesson| lesson.kind == menu.kind);
            let done = lessons().filter(|lesson| cx.progress.is_solved(&lesson.id)).count();
            words::practice::lessons_done(done, lessons().count())
        }
        Item::Puzzles => {
            let solved = cx.progress.solved(|id| Puzzle::kind_of(id) == Some(menu.kind));
            words::practice::puzzles_solved(solved)
        }
        Item::MoreWays => words::players::further_terms(menu.kind, settings),
        Item::Continue => {
            summary(menu).map(|summary| words::history::brief(&summary)).unwrap_or_default()
        }
        Item::Link(_) => String::new(),
    }
}

fn summary(menu: &Menu) -> Option<Summary> {
    menu.unfinished.as_ref().map(Summary::of)
}

fn note(menu: &Menu, cx: &Context) -> String {
    let goal = words::game(menu.kind).goal;
    match menu.selected() {
        Item::Computer => words::players::about_opponent(cx.settings(), cx.suited_level(menu.kind)),
        Item::Friend => format!("{goal} Press {} to give names.", Action::Names.key_name()),
        Item::Lessons => words::practice::ABOUT_LESSONS.to_owned(),
        Item::Puzzles => words::practice::ABOUT_PUZZLES.to_owned(),
        Item::MoreWays => {
            "Choose sides, set a clock, watch the computer, or play your own program.".to_owned()
        }
        Item::Continue => summary(menu)
            .map(|summary| {
                format!(
                    "{}: {}",
                    words::history::brief(&summary),
                    words::history::pairing(&summary, usize::MAX)
                )
            })
            .unwrap_or_default(),
        Item::Link(Action::MyGames) => {
            "Resume, replay or export your games, and see who leads.".to_owned()
        }
        Item::Link(Action::MyProgress) => {
            "Your rating over time, results, lessons and puzzles.".to_owned()
        }
        Item::Link(Action::OpenFile) => "Browse and replay the games in a PDN file.".to_owned(),
        Item::Link(Action::Analyse) => "Move both sides, and see every move scored.".to_owned(),
        Item::Link(Action::SetUp) => {
            "Play or analyse from anywhere. You can paste a position too.".to_owned()
        }
        Item::Link(_) => "Theme, pieces, animation and more.".to_owned(),
    }
}
