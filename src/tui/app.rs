//! The stack of screens, and what all of them have in common.

use std::time::Instant;

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, Ink, Overlay};
use super::chooser::{Answer, Chooser};
use super::context::{Context, DISK_GRACE};
use super::keymap::{Action, Command, Input, Typing, commands, input_for};
use super::layout::{MIN_SIZE, split_window};
use super::route::{Route, StartScreen};
use super::screen::{Flow, Screen};
use super::screens::{self, Menu, Pager};
use super::widgets::key_bar;
use crate::engine::Square;
use crate::play::workers::Job;
use crate::words;

pub struct App {
    /// The menu is always at the bottom.
    stack: Vec<Box<dyn Screen>>,
    /// A question or the list of commands, which takes all input while it is open.
    chooser: Option<Chooser>,
    /// A route that is still being read from the disk. Any key cancels it.
    loading: Option<Job<Result<Route, String>>>,
    /// The square on which the mouse's button went down, while it stays down.
    pressed: Option<Square>,
    pressed_at: Position,
    is_dragging: bool,
    /// The click regions and the focus of the frame on show.
    pub overlay: Overlay,
    pub is_finished: bool,
    pub cx: Context,
}

impl App {
    pub fn new(cx: Context, start_screen: StartScreen) -> App {
        let mut app = App {
            stack: vec![Box::new(Menu::new(&cx))],
            chooser: None,
            loading: None,
            pressed: None,
            pressed_at: Position::ORIGIN,
            is_dragging: false,
            overlay: Overlay::default(),
            is_finished: false,
            cx,
        };
        let flow = match start_screen {
            StartScreen::Menu => Flow::Stay,
            StartScreen::Game(session) => Flow::open(Route::play(*session)),
            StartScreen::File(file) => {
                let route = Route::of_file(file, &app.cx.services.game_store);
                Flow::open_or_warn(route, &mut app.cx)
            }
        };
        match flow {
            Flow::Stay => app.show(),
            flow => app.follow(flow),
        }
        app.update(app.cx.now);
        app
    }

    fn screen(&self) -> &dyn Screen {
        self.stack.last().expect("the menu is never closed").as_ref()
    }

    fn with_screen<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        act(self.stack.last_mut().expect("the menu is never closed").as_mut(), &mut self.cx)
    }

    fn is_at_menu(&self) -> bool {
        self.stack.len() == 1
    }

    fn is_too_small(&self) -> bool {
        self.cx.window.width < MIN_SIZE.width || self.cx.window.height < MIN_SIZE.height
    }

    fn typing(&self) -> Typing {
        self.chooser.as_ref().map_or_else(|| self.screen().typing(), Chooser::typing)
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        self.cx.now = now;
        let input = match event {
            Event::Key(key) if !key.is_release() => {
                let offered = match &self.chooser {
                    Some(_) => Vec::new(),
                    None => [self.screen().commands(), self.screen().listed_commands()].concat(),
                };
                let input = input_for(key, self.typing(), &offered);
                if input.is_none() {
                    self.point_to_commands();
                }
                input
            }
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Mouse(mouse) => self.input_for_mouse(mouse),
            _ => None,
        };
        // Nobody should play moves that they cannot see.
        let is_way_out = matches!(input, Some(Input::Action(Action::Leave)));
        if let Some(input) = input
            && (is_way_out || !self.is_too_small())
        {
            self.deliver(input);
        }
        self.update(now);
    }

    fn input_for_mouse(&mut self, mouse: MouseEvent) -> Option<Input> {
        let at = Position::new(mouse.column, mouse.row);
        let clicked = self.overlay.click(at);
        let square = if let Some(Input::Square(square)) = clicked { Some(square) } else { None };
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.pressed = square;
                self.pressed_at = at;
                self.is_dragging = false;
                clicked
            }
            // A hand that trembles within the square is still clicking.
            MouseEventKind::Drag(MouseButton::Left) if self.pressed.is_some() => {
                self.is_dragging |= square != self.pressed;
                self.is_dragging.then_some(Input::Drag(at))
            }
            MouseEventKind::Up(MouseButton::Left) => {
                // The board may have turned under a mouse that has not moved.
                let pressed = self.pressed.take()?;
                let has_moved = std::mem::take(&mut self.is_dragging) || at != self.pressed_at;
                Some(Input::Release(if has_moved { square } else { Some(pressed) }))
            }
            MouseEventKind::Down(MouseButton::Right) => Some(Input::Action(Action::Cancel)),
            MouseEventKind::ScrollUp => Some(Input::Action(Action::Up)),
            MouseEventKind::ScrollDown => Some(Input::Action(Action::Down)),
            _ => None,
        }
    }

    fn deliver(&mut self, input: Input) {
        if input.is_end_of_click() {
            // The press has dealt with any question, and what it had to say should stay.
            let flow = self.with_screen(|screen, cx| screen.handle(input, cx));
            return self.follow(flow);
        }
        if let Some(chooser) = &mut self.chooser {
            match chooser.handle(&input) {
                Answer::Pending => {}
                Answer::Dismissed => self.chooser = None,
                Answer::Chosen(input) => {
                    self.chooser = None;
                    self.pass_to_screen(&input);
                }
            }
            return;
        }
        self.cx.notice = None;
        if self.loading.take().is_some() && input == Input::Action(Action::Cancel) {
            return;
        }
        match input {
            Input::Action(key)
                if key == Action::Commands || key == self.screen().opens_commands() =>
            {
                self.chooser = Some(Chooser::of_commands(self.listed_commands(), key));
            }
            _ => self.pass_to_screen(&input),
        }
    }

    fn pass_to_screen(&mut self, input: &Input) {
        match self.with_screen(|screen, cx| screen.handle(input.clone(), cx)) {
            Flow::Unhandled => self.handle_as_usual(input),
            flow => self.follow(flow),
        }
    }

    /// The answer to a key that has no meaning here.
    fn point_to_commands(&mut self) {
        if let Some(chooser) = &mut self.chooser {
            chooser.had_stray_key = true;
        } else if self.typing() != Typing::Text {
            let text = words::commands::stray_key(&self.screen().opens_commands().key_name());
            self.cx.notice = Some(Ink::Muted.says(text));
        }
    }

    fn handle_as_usual(&mut self, input: &Input) {
        match input {
            Input::Action(Action::Help) => self.push(Box::new(Pager::help(self.screen()))),
            Input::Action(Action::Cancel) => self.follow(Flow::Close),
            Input::Action(Action::Leave) if self.is_at_menu() => self.is_finished = true,
            Input::Action(Action::Leave) => self.follow(Flow::Menu),
            Input::Confirmed(Action::Leave) => {
                self.pop();
                self.show();
                self.go_to_menu();
            }
            Input::Paste(_) => {
                self.cx.tell("To open a pasted position or game, paste it at the menu.")
            }
            Input::Action(action) if action.direction(false).is_none() => self.point_to_commands(),
            _ => {}
        }
    }

    fn go_to_menu(&mut self) {
        while !self.is_at_menu() {
            if self.screen().has_unsaved_work() {
                let flow = self.with_screen(|screen, cx| screen.ask_before_menu(cx));
                return self.follow(flow);
            }
            self.follow(Flow::Close);
        }
    }

    pub(super) fn follow(&mut self, flow: Flow) {
        match flow {
            Flow::Stay | Flow::Unhandled => {}
            Flow::Open(route) | Flow::Replace(route) if self.is_open_already(&route) => {
                self.cx.warn(words::study::OPEN_ALREADY);
            }
            Flow::Open(route) => {
                let screen = self.open(*route);
                self.push(screen);
            }
            Flow::Replace(route) => {
                self.pop();
                let screen = self.open(*route);
                self.stack.push(screen);
                self.show();
            }
            Flow::Load(mut job) => {
                if !job.wait(DISK_GRACE) {
                    self.cx.tell("Reading...");
                }
                self.loading = Some(job);
            }
            Flow::Close if self.is_at_menu() => {}
            Flow::Close => {
                self.pop();
                self.show();
            }
            Flow::Ask(question, action) => {
                self.chooser = Some(Chooser::yes_or_no(question, action))
            }
            Flow::Choose(question, answers) => {
                self.chooser = Some(Chooser::of_answers(question, answers));
            }
            Flow::Menu => self.go_to_menu(),
        }
    }

    /// A saved game has one `Document`, since a second would fork it at the next save.
    fn is_open_already(&mut self, route: &Route) -> bool {
        let Route::Study(request) = route else { return false };
        let mut documents = self.stack.iter_mut().filter_map(|screen| screen.document_mut());
        request.document.own_path().is_some_and(|path| documents.any(|open| open.is_saved_at(path)))
    }

    fn open(&mut self, route: Route) -> Box<dyn Screen> {
        // To play on from a game that is still going on is to try it out.
        if let Route::Play(..) = route {
            self.note_help();
        }
        if let Some(file) = route.file() {
            self.cx.note_opened(file);
        }
        screens::open(route, &mut self.cx)
    }

    /// Help counts against every game that is open, whichever screen gave it.
    fn note_help(&mut self) {
        for document in self.stack.iter_mut().filter_map(|screen| screen.document_mut()) {
            document.note_help();
            document.flush(&self.cx.services, self.cx.now);
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        self.hide();
        self.stack.push(screen);
        self.show();
    }

    fn pop(&mut self) {
        self.hide();
        let mut document = self.stack.pop().and_then(|screen| screen.close(&mut self.cx));
        if let Some(below) = self.stack.last_mut() {
            document = document.and_then(|document| below.reclaim(document));
        }
        if let Some(document) = document {
            self.cx.close_document(document);
        }
    }

    pub fn show(&mut self) {
        // The places on the last frame may belong to another screen.
        self.overlay = Overlay::default();
        self.with_screen(|screen, cx| screen.show(cx));
        if self.is_at_menu() {
            self.cx.look_for_recovered();
        }
    }

    /// Hiding the screen stops its clocks, and sends its game to the disk.
    pub fn hide(&mut self) {
        self.with_screen(|screen, cx| screen.hide(cx));
    }

    pub fn update(&mut self, now: Instant) {
        self.cx.now = now;
        if let Some(job) = &mut self.loading
            && let Some(loaded) = self.cx.answer(job)
        {
            self.loading = None;
            self.cx.notice = None;
            let flow = Flow::open_or_warn(loaded, &mut self.cx);
            self.follow(flow);
        }
        // Before the menu is updated, so that it has the entry that the notice points to.
        let has_found_recovered = self.cx.has_found_recovered();
        self.with_screen(|screen, cx| screen.update(cx));
        if std::mem::take(&mut self.cx.has_given_help) {
            self.note_help();
        }
        self.cx.poll_io_jobs();
        if has_found_recovered && self.cx.notice.is_none() {
            self.cx.tell(words::study::offer_recovered(self.is_at_menu()));
        }
    }

    pub fn next_update(&self) -> Option<Instant> {
        self.screen().next_update(&self.cx)
    }

    pub fn wants_mouse(&self) -> bool {
        self.cx.settings().mouse && self.screen().wants_mouse()
    }

    pub fn resize(&mut self, window: Rect) {
        if self.cx.window != window {
            self.cx.window = window;
            self.update(self.cx.now);
        }
    }

    /// Closes every screen and waits for the disk. Returns all that went wrong there.
    pub fn finish(mut self) -> Vec<String> {
        while !self.stack.is_empty() {
            self.pop();
        }
        self.loading = None;
        self.cx.finish()
    }

    /// The way back comes first, and then the help, so that Esc and Enter do nothing rash.
    fn listed_commands(&self) -> Vec<Command> {
        let listed = self.screen().listed_commands().into_iter();
        let (back, own) = listed.partition(|command| command.action() == Some(Action::Cancel));
        let leave = commands![Leave "Go to the menu" if !self.is_at_menu(), Leave "Quit" if self.is_at_menu()];
        [back, commands![Help "How to play"], own, leave].concat()
    }

    /// The screen's keys, and then those of every screen. While text is typed, those are letters.
    fn key_bar(&self) -> [Vec<Command>; 2] {
        let opener = self.screen().opens_commands();
        let mut own = self.screen().commands();
        own.retain(|command| command.action() != Some(opener));
        let last = match self.typing() {
            Typing::Text | Typing::RestOfMove => commands![ClearText "clear"],
            Typing::Nothing | Typing::StartOfMove => {
                let leave = commands![Leave "menu" if !self.is_at_menu(), Leave "quit" if self.is_at_menu()];
                [vec![Command { trigger: opener.into(), label: "more" }], leave].concat()
            }
        };
        [own, last]
    }

    pub fn draw(&self, buffer: &mut Buffer) -> Overlay {
        let mut canvas = Canvas::new(buffer, &self.cx.preferences.look);
        let window = canvas.area();
        if self.is_too_small() {
            let need = format!("Needs {MIN_SIZE}. This window is {}.", window.as_size());
            canvas.paragraph(window, &need, Ink::Accent);
        } else {
            self.screen().draw(&mut canvas, &self.cx);
            let ([own, last], [_, bar]) = (self.key_bar(), split_window(window));
            match (&self.chooser, canvas.overlay.keys) {
                (Some(chooser), _) => chooser.draw(&mut canvas),
                (None, Some(block)) => key_bar::draw_block(&mut canvas, block, &own, &last),
                (None, None) => key_bar::draw_line(&mut canvas, bar, &own, &last),
            }
        }
        canvas.overlay
    }
}
