//! The first screen. It shows who is playing, which game, and with whom, and Enter starts one.

mod draw;

use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::{Game, GameKind, Name};
use crate::play::Session;
use crate::play::history::{self, Summary};
use crate::play::workers::Job;
use crate::store::files::cause_first;
use crate::store::files::typed_path;
use crate::store::pdn_file::PdnFile;
use crate::store::progress;
use crate::tui::board::Orientation;
use crate::tui::canvas::Canvas;
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::route::{self, Pasted, Role, Route};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request, neighbour};
use crate::words;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Computer,
    Difficulty,
    Friend,
    Lessons,
    Puzzles,
    MoreWays,
    Continue,
    MyGames,
    MyProgress,
    Study,
    Settings,
    Recovered,
    /// It is drawn above the first item, from which Up wraps round to it.
    Person,
}

pub struct Menu {
    kind: GameKind,
    list: List,
    lessons: Vec<Lesson>,
    /// The person whose choices are on show.
    player: Option<Name>,
    has_others: bool,
    has_recovered: bool,
    unfinished: Option<Session>,
    search: Option<Job<Option<Session>>>,
}

impl Menu {
    pub fn new(cx: &Context) -> Menu {
        let mut menu = Menu {
            kind: cx.people.playing().game,
            list: List::default(),
            lessons: lessons(),
            player: cx.people.playing().name.clone(),
            has_others: false,
            has_recovered: false,
            unfinished: None,
            search: None,
        };
        menu.select_play(cx);
        menu
    }

    fn items(&self) -> Vec<Item> {
        use Item::*;
        let mut items = vec![Computer, Difficulty, Friend, Lessons, Puzzles, MoreWays];
        items.extend(self.unfinished.is_some().then_some(Continue));
        items.extend([MyGames, MyProgress, Study, Settings]);
        items.extend(self.has_recovered.then_some(Recovered));
        items.push(Person);
        items
    }

    fn selected(&self) -> Item {
        self.items()[self.list.selected]
    }

    fn select(&mut self, wanted: Item) {
        self.list.selected = self.items().iter().position(|&item| item == wanted).unwrap_or(0);
    }

    /// Selects "Play a friend" or "Play the computer", whichever was used last.
    fn select_play(&mut self, cx: &Context) {
        self.select(if cx.terms(self.kind).has_two_people() {
            Item::Friend
        } else {
            Item::Computer
        });
    }

    /// Keeps the selection on its item, while `change` makes others come and go.
    fn rearrange(&mut self, cx: &Context, change: impl FnOnce(&mut Menu)) {
        let selected = self.selected();
        change(self);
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
        Flow::open(match item {
            Item::Computer | Item::Difficulty => {
                cx.terms_mut(kind).seat_computer();
                route::new_game(kind, cx)
            }
            Item::Friend if self.has_others => Route::People(Role::FriendFor(kind)),
            Item::Friend => {
                cx.terms_mut(kind).seat_friends();
                route::new_game(kind, cx)
            }
            Item::Lessons => {
                return Flow::load(cx, move || Ok(Route::Lessons(kind, progress::load(&folders))));
            }
            Item::Puzzles => {
                return Flow::load(cx, move || Ok(Route::Puzzles(kind, progress::load(&folders))));
            }
            Item::MoreWays => Route::NewGame(kind),
            Item::Continue => return self.resume(cx),
            Item::MyGames => Route::MyGames,
            Item::MyProgress => Route::MyProgress(kind),
            Item::Study => {
                let ways = commands![OpenFile "Open a file", Analyse "Analyse from the start", SetUp "Set up a position"];
                return Flow::Choose("Study board".to_owned(), ways);
            }
            Item::Settings => Route::Settings,
            Item::Recovered => return recover(cx),
            Item::Person => Route::People(Role::Player),
        })
    }

    fn study(&self, way: Action, cx: &Context) -> Flow {
        let start = cx.terms(self.kind).start(self.kind);
        Flow::open(match way {
            Action::OpenFile => Route::FilePicker,
            Action::SetUp => Route::Setup(start, Orientation::USUAL),
            _ => Route::analyse(Game::new(start), Orientation::USUAL),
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

    fn step_level(&mut self, is_stronger: bool, cx: &mut Context) {
        let suited = cx.suited_level(self.kind);
        cx.terms_mut(self.kind).step_level(is_stronger, suited);
        self.select(Item::Difficulty);
    }

    /// With nobody else to turn to, it offers to add someone.
    fn step_person(&mut self, is_forwards: bool, cx: &mut Context) -> Flow {
        if !self.has_others {
            return self.choose(Item::Person, cx);
        }
        let is_on_person = self.selected() == Item::Person;
        let name = neighbour(&cx.people.listed(), cx.people.playing(), is_forwards).name.clone();
        cx.people.switch_to(name.as_ref());
        self.show(cx);
        if is_on_person {
            self.select(Item::Person);
        }
        Flow::Stay
    }

    /// A file that is dropped on the terminal comes as its path.
    fn open_pasted(&self, text: &str, cx: &mut Context) -> Flow {
        let path = typed_path(text);
        if path.is_absolute() && path.is_file() {
            let game_store = cx.services.game_store.clone();
            return Flow::load(cx, move || Route::of_path(&path, &game_store));
        }
        match route::read_pasted(text, self.kind) {
            Ok(Pasted::Position(position)) => {
                Flow::open(Route::Setup(position, Orientation::USUAL))
            }
            Ok(Pasted::Games(route)) => Flow::Open(route),
            Err(problem) => Flow::warn(problem, cx),
        }
    }

    fn handle_in_list(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let Some(request) = self.list.handle(input, self.items().len()) else {
            return Flow::Unhandled;
        };
        match (request, self.selected()) {
            (Request::Chosen, Item::Difficulty) if matches!(input, Input::Row(_)) => {
                self.step_level(true, cx)
            }
            (Request::Chosen, item) => return self.choose(item, cx),
            (Request::Stepped { is_forwards }, Item::Difficulty) => {
                self.step_level(is_forwards, cx)
            }
            (Request::Stepped { is_forwards }, Item::Person) => {
                return self.step_person(is_forwards, cx);
            }
            (Request::Stepped { is_forwards }, _) => {
                self.turn_to(neighbour(GameKind::ALL, self.kind, is_forwards), cx)
            }
            (Request::Moved, _) => {}
        }
        Flow::Stay
    }
}

fn recover(cx: &Context) -> Flow {
    let Some(path) = cx.recovered.first().cloned() else { return Flow::Stay };
    Flow::load(cx, move || {
        let file = PdnFile::open(path.display().to_string(), &path);
        Route::of_games(file.map_err(|error| cause_first(&error))?)
    })
}

impl Screen for Menu {
    fn commands(&self) -> Vec<Command> {
        let item = self.selected();
        let starts_game =
            matches!(item, Item::Computer | Item::Difficulty | Item::Friend | Item::Continue);
        commands![
            Select "play" if starts_game,
            Select "open" if !starts_game,
            Sideways "game" if !matches!(item, Item::Difficulty | Item::Person),
            Sideways "easier, harder" if item == Item::Difficulty,
            Sideways "person" if item == Item::Person && self.has_others,
            Upright "choose",
            Next "person" if item != Item::Person,
        ]
    }

    fn listed_commands(&self) -> Vec<Command> {
        commands![
            Next "Change who is playing",
            More "Harder",
            Less "Easier",
            OpenFile "Open a file",
            Analyse "Analyse on the study board",
            SetUp "Set up a position",
        ]
    }

    fn opens_commands(&self) -> Action {
        Action::Cancel
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            Input::Paste(text) => return self.open_pasted(&text, cx),
            Input::Game(kind) if kind == self.kind => {
                if !matches!(self.selected(), Item::Computer | Item::Difficulty | Item::Friend) {
                    self.select_play(cx);
                }
                return self.choose(self.selected(), cx);
            }
            Input::Game(kind) => self.turn_to(kind, cx),
            Input::Action(action @ (Action::More | Action::Less)) => {
                self.step_level(action == Action::More, cx);
            }
            Input::Action(action @ (Action::Next | Action::Previous)) => {
                return self.step_person(action == Action::Next, cx);
            }
            Input::Action(way @ (Action::OpenFile | Action::Analyse | Action::SetUp))
            | Input::Confirmed(way) => return self.study(way, cx),
            _ => return self.handle_in_list(&input, cx),
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        let person = cx.people.playing();
        if self.player != person.name || self.selected() == Item::Person {
            (self.player, self.kind, self.unfinished) = (person.name.clone(), person.game, None);
            self.select_play(cx);
        } else if self.selected() == Item::Difficulty {
            self.select(Item::Computer);
        }
        let (game_store, people) = (cx.services.game_store.clone(), cx.people.clone());
        let mut search = cx.services.workers.stream_after_io(move |stop, report| {
            report(history::latest_unfinished(&game_store, &people, stop))
        });
        search.wait(DISK_GRACE);
        let found = cx.answer(&mut search).flatten();
        // "Continue" is selected only for a game that is new to the menu, or has moved on.
        let state = |session: &Option<_>| session.as_ref().map(Summary::of);
        let has_changed = found.is_some() && state(&found) != state(&self.unfinished);
        self.rearrange(cx, |menu| menu.unfinished = found);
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
            self.rearrange(cx, |menu| menu.unfinished = found);
        }
        self.has_others = cx.people.listed().len() > 1;
        self.rearrange(cx, |menu| menu.has_recovered = !cx.recovered.is_empty());
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.kind)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }
}
