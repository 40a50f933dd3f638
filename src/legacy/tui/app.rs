//! The stack of screens, and what all of them have in common.

use std::time::Instant;

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::Opening;
use super::canvas::{Canvas, Ink, Overlay, row};
use super::context::Context;
use super::keymap::{Action, Input, commands, input_for};
use super::layout::MIN_SIZE;
use super::screen::{Flow, Screen};
use super::screens::{browser, menu::Menu, pager, play::Play};
use super::widgets::key_bar;

pub struct App {
    pub cx: Context,
    /// The menu is always at the bottom.
    stack: Vec<Box<dyn Screen>>,
    /// What a yes to the question on show would confirm.
    question: Option<Action>,
    overlay: Overlay,
    is_too_small: bool,
    pub is_finished: bool,
}

impl App {
    pub fn new(mut cx: Context, opening: Opening) -> App {
        let stack: Vec<Box<dyn Screen>> = vec![Box::new(Menu::new(&cx))];
        let flow = match opening {
            Opening::Menu => Flow::Stay,
            Opening::Game(session) => Flow::push(Play::new(*session)),
            Opening::File { name, text } => browser::open(name, text, &mut cx),
        };
        let mut app = App {
            cx,
            stack,
            question: None,
            overlay: Overlay::default(),
            is_too_small: false,
            is_finished: false,
        };
        if matches!(flow, Flow::Stay) {
            app.set_visible(true);
        }
        app.follow(flow);
        app.update(app.cx.now);
        app
    }

    fn screen(&self) -> &dyn Screen {
        self.stack.last().expect("the menu is never closed").as_ref()
    }

    fn with_screen<T>(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        act(self.stack.last_mut().expect("the menu is never closed").as_mut(), &mut self.cx)
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        self.cx.now = now;
        let input = match event {
            // Windows reports releases as well as presses.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                input_for(key, |letter| self.question.is_none() && self.screen().takes(letter))
            }
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    let at = Position::new(mouse.column, mouse.row);
                    self.overlay
                        .clicks
                        .iter()
                        .rfind(|(area, _)| area.contains(at))
                        .map(|(_, input)| input.clone())
                }
                MouseEventKind::Down(MouseButton::Right) => Some(Input::Action(Action::Cancel)),
                MouseEventKind::ScrollUp => Some(Input::Action(Action::Up)),
                MouseEventKind::ScrollDown => Some(Input::Action(Action::Down)),
                _ => None,
            },
            _ => None,
        };
        // Nobody should play moves that he cannot see.
        if let Some(input) =
            input.filter(|input| !self.is_too_small || *input == Input::Action(Action::Menu))
        {
            self.deliver(input);
        }
        self.update(now);
    }

    fn deliver(&mut self, input: Input) {
        self.cx.notice = None;
        let input = match self.question.take() {
            Some(action) if input == Input::Action(Action::Yes) => Input::Confirmed(action),
            Some(_) => return,
            None => input,
        };
        match (self.with_screen(|screen, cx| screen.handle(input.clone(), cx)), input) {
            (Flow::Unhandled, Input::Action(Action::Help)) => {
                self.follow(Flow::push(pager::help(self.screen())))
            }
            (Flow::Unhandled, Input::Action(Action::Cancel)) => self.follow(Flow::Close),
            (Flow::Unhandled, Input::Action(Action::Menu)) => self.go_to_menu(false),
            (Flow::Unhandled, Input::Confirmed(Action::Menu)) => self.go_to_menu(true),
            (Flow::Unhandled, Input::Paste(_)) => {
                self.cx.tell("To open a pasted position or game, paste it at the menu.")
            }
            (flow, _) => self.follow(flow),
        }
    }

    fn go_to_menu(&mut self, mut is_confirmed: bool) {
        while self.stack.len() > 1 {
            self.save();
            if self.screen().has_unsaved_work() && !std::mem::take(&mut is_confirmed) {
                return self.follow(Flow::Ask(
                    "This game is not saved. Leave it?".to_owned(),
                    Action::Menu,
                ));
            }
            self.follow(Flow::Close);
        }
    }

    fn follow(&mut self, flow: Flow) {
        let (closes, opens) = match flow {
            Flow::Stay | Flow::Unhandled => return,
            Flow::Close if self.stack.len() == 1 => return,
            Flow::Quit => return self.is_finished = true,
            Flow::Ask(question, action) => {
                self.cx.tell(format!("{question} Press y for yes."));
                return self.question = Some(action);
            }
            Flow::Push(screen) => (false, Some(screen)),
            Flow::Replace(screen) => (true, Some(screen)),
            Flow::Close => (true, None),
        };
        self.set_visible(false);
        if closes {
            self.stack.pop();
        }
        self.stack.extend(opens);
        // The old screen's places mean nothing on the new one.
        self.overlay.clicks.clear();
        self.set_visible(true);
    }

    /// Hiding the screen stops its clocks, and saves.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.with_screen(|screen, cx| screen.set_visible(is_visible, cx));
        if !is_visible {
            self.with_screen(|screen, cx| screen.save(cx));
        }
    }

    pub fn update(&mut self, now: Instant) {
        self.cx.now = now;
        self.with_screen(|screen, cx| screen.update(cx));
    }

    pub fn next_update(&self) -> Option<Instant> {
        self.screen().next_update(&self.cx)
    }

    /// Says whether there is news to draw.
    pub fn save(&mut self) -> bool {
        self.with_screen(|screen, cx| screen.save(cx)) | self.cx.save_settings()
    }

    /// Draws a frame, and returns where the cursor goes and whether it shows.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<(Position, bool)> {
        let mut canvas = Canvas::new(buffer, &self.cx.look);
        let area = canvas.area();
        self.is_too_small = area.width < MIN_SIZE.width || area.height < MIN_SIZE.height;
        if self.is_too_small {
            let need = format!(
                "Needs {}x{}. This window is {}x{}.",
                MIN_SIZE.width, MIN_SIZE.height, area.width, area.height
            );
            canvas.paragraph(area, &need, Ink::Accent);
        } else {
            self.screen().draw(&mut canvas, &self.cx);
            let is_typing = self.screen().takes('q');
            let (commands, last) = match self.question {
                Some(_) => (commands![Yes "yes", Cancel "no"], Vec::new()),
                None if is_typing => (self.screen().commands(), Vec::new()),
                None => (
                    self.screen().commands(),
                    commands![Help "help", Menu "menu" if self.stack.len() > 1, Menu "quit" if self.stack.len() == 1],
                ),
            };
            key_bar::draw(&mut canvas, row(area, area.height - 1), &commands, &last);
        }
        self.overlay = canvas.overlay;
        self.overlay.focus.map(|at| (at, self.overlay.is_caret))
    }
}
