//! Asking before a program that a saved game names is started.

use crate::engine::text::printable;
use crate::play::Session;
use crate::tui::area::{below, top};
use crate::tui::board::Orientation;
use crate::tui::canvas::{Canvas, Ink, wrap};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::layout::{Page, gap_if};
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets;
use crate::tui::widgets::list::{List, Request};
use crate::words;

const WIDEST: u16 = 100;
const ANSWERS: [&str; 2] = ["No", "Yes, start it and go on"];

pub struct Permission {
    session: Session,
    orientation: Orientation,
    /// Nobody should say yes to a command whose end is out of sight.
    is_all_in_sight: bool,
    /// Among `ANSWERS`.
    list: List,
}

impl Permission {
    pub fn new(session: Session, orientation: Orientation) -> Permission {
        Permission { session, orientation, is_all_in_sight: false, list: List::default() }
    }

    /// Runs of spaces are shown as one, so that they cannot push anything out of sight.
    fn lines(&self, page: &Page) -> Vec<String> {
        const CARD_EDGES: u16 = 3;
        let commands = self.session.programs_to_permit().into_iter().map(words::programs::command);
        commands
            .flat_map(|command| {
                wrap(&printable(&command), page.body.width.saturating_sub(CARD_EDGES))
            })
            .collect()
    }
}

impl Screen for Permission {
    fn commands(&self) -> Vec<Command> {
        commands![Upright "choose" if self.is_all_in_sight, Yes "start it" if self.is_all_in_sight, Cancel "don't"]
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        let is_allowed = match self.list.handle(&input, ANSWERS.len()) {
            Some(Request::Chosen) => self.list.selected > 0,
            Some(_) => return Flow::Stay,
            None if input == Input::Action(Action::Yes) => true,
            None => return Flow::Unhandled,
        };
        match is_allowed {
            true if self.is_all_in_sight => {
                Flow::replace(Route::Play(self.session.clone().permitted(), self.orientation))
            }
            true => Flow::Stay,
            false => Flow::Close,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let page = Page::new(cx.window, WIDEST);
        self.is_all_in_sight = self.lines(&page).len() <= page.body.height.into();
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let page = Page::new(canvas.area(), WIDEST);
        widgets::title(
            canvas,
            page.title,
            "Start this program?",
            words::game(self.session.game().kind()).title,
        );
        let lines = self.lines(&page);
        let rows = u16::try_from(lines.len()).unwrap_or(u16::MAX);
        let padding = gap_if(page.body.height > rows.saturating_add(6));
        let card = top(page.body, rows.saturating_add(2 * padding));
        let inside = widgets::card(canvas, card, Some(canvas.look.theme.accent));
        canvas.focus(inside.as_position());
        for (line, place) in lines.iter().zip(below(inside, padding).rows()) {
            canvas.text(place, line, Ink::Strong);
        }
        canvas.paragraph(
            below(page.body, card.height + 1),
            words::programs::NEEDS_PERMISSION,
            Ink::Text,
        );
        if self.is_all_in_sight && cx.notice.is_none() {
            self.list.draw(canvas, page.message, ANSWERS.len(), &[], |canvas, line, index| {
                canvas.text(line, ANSWERS[index], Ink::Text);
            });
        } else {
            let problem = Ink::Accent.says("The command is too long for this window.");
            widgets::message(canvas, page.message, cx, &problem);
        }
    }
}
