//! A card over the screen, with a list to choose from: its commands, or the answers to a question.

use ratatui::layout::Rect;

use super::area::{above, below, bottom, right, row};
use super::canvas::{Canvas, Ink, width, wrap};
use super::keymap::{Action, Command, Input, Typing, commands};
use super::layout::{MIN_SIZE, gap_if};
use super::widgets::list::{List, Request};
use super::widgets::{self, Edit, TextField, key_bar};
use crate::words;

enum Purpose {
    /// `typed` narrows the list. Here the key that opened it is no longer any command's.
    Commands {
        typed: TextField,
        opened_by: Action,
    },
    /// A yes confirms this action. Its own key does not, so a doubled key loses nothing.
    YesOrNo(Action),
    Answers,
}

pub struct Chooser {
    title: String,
    /// They stay as they were when it opened, so that no row moves under the selection.
    commands: Vec<Command>,
    purpose: Purpose,
    list: List,
    /// A key that means nothing has been pressed, so it says how to answer.
    pub had_stray_key: bool,
}

pub enum Answer {
    Pending,
    Dismissed,
    /// For the screen.
    Chosen(Input),
}

impl Chooser {
    fn new(title: String, commands: Vec<Command>, purpose: Purpose) -> Chooser {
        Chooser { title, commands, purpose, list: List::default(), had_stray_key: false }
    }

    pub fn of_commands(commands: Vec<Command>, opened_by: Action) -> Chooser {
        let purpose = Purpose::Commands { typed: TextField::default(), opened_by };
        Chooser::new(words::commands::TITLE.to_owned(), commands, purpose)
    }

    /// It starts on No.
    pub fn yes_or_no(question: String, action: Action) -> Chooser {
        Chooser::new(question, commands![Cancel "No", Yes "Yes"], Purpose::YesOrNo(action))
    }

    pub fn of_answers(question: String, answers: Vec<Command>) -> Chooser {
        Chooser::new(question, answers, Purpose::Answers)
    }

    pub fn is_question(&self) -> bool {
        !matches!(self.purpose, Purpose::Commands { .. })
    }

    pub fn typing(&self) -> Typing {
        if self.is_question() { Typing::Nothing } else { Typing::Text }
    }

    fn typed(&self) -> &str {
        if let Purpose::Commands { typed, .. } = &self.purpose { typed.text() } else { "" }
    }

    /// The commands that have what is typed in their labels, or as their key. Those come first
    /// whose key it is, and then those that start with it.
    fn matches(&self) -> Vec<Command> {
        let wanted = self.typed().trim().to_lowercase();
        let rank = |command: &Command| {
            let is_key = !wanted.is_empty() && command.trigger.key_name() == wanted;
            let found = command.label.to_lowercase().find(&wanted);
            if is_key { Some(0) } else { found.map(|at| 1 + at.min(1)) }
        };
        let mut matches = self.commands.clone();
        matches.retain(|command| rank(command).is_some());
        matches.sort_by_key(rank);
        matches
    }

    fn answer(&self, action: Action) -> Answer {
        Answer::Chosen(match (&self.purpose, action) {
            (Purpose::Commands { .. }, _) => Input::Action(action),
            (_, Action::Cancel) => return Answer::Dismissed,
            (Purpose::YesOrNo(confirmed), _) => Input::Confirmed(*confirmed),
            (Purpose::Answers, _) => Input::Confirmed(action),
        })
    }

    pub fn handle(&mut self, input: &Input) -> Answer {
        let is_for_list = matches!(input, Input::Action(Action::First | Action::Last));
        if let Purpose::Commands { typed, .. } = &mut self.purpose
            && !is_for_list
            && typed.handle(input) == Edit::Changed
        {
            self.list = List::default();
            return Answer::Pending;
        }
        let matches = self.matches();
        let is_answer =
            |&action: &Action| matches.iter().any(|command| command.trigger == action.into());
        match (self.list.handle(input, matches.len()), input) {
            (Some(Request::Chosen), _) => matches[self.list.selected]
                .action()
                .map_or(Answer::Pending, |chosen| self.answer(chosen)),
            (Some(Request::Stepped { is_forwards }), _) if self.is_question() => {
                self.handle(&Input::Action(if is_forwards { Action::Down } else { Action::Up }))
            }
            (Some(_), _) => Answer::Pending,
            (None, Input::Action(Action::Cancel)) => Answer::Dismissed,
            (None, Input::Action(action))
                if is_answer(action) && (self.is_question() || *action == Action::Help) =>
            {
                self.answer(*action)
            }
            // Any other key says no, as `n` would.
            (None, _) if self.is_question() => Answer::Dismissed,
            (None, _) => Answer::Pending,
        }
    }

    /// At the bottom right, where it hides least of a board.
    pub fn draw(&self, canvas: &mut Canvas) {
        let window = canvas.area();
        let column = right(window, MIN_SIZE.width);
        let gap = gap_if(window.height > MIN_SIZE.height);
        let title = wrap(&self.title, widgets::card_inside(column).width);
        let rows = (title.len() + self.commands.len()) as u16 + 1 + 3 * gap;
        canvas.on_click(window, Input::Action(Action::Cancel));
        let inside = widgets::card(canvas, bottom(column, rows), Some(canvas.look.theme.accent));
        let inside = below(inside, gap_if(rows <= window.height) * gap);

        for (line, place) in title.iter().zip(inside.rows()) {
            canvas.text(place, line, Ink::Strong);
        }
        if !self.is_question() {
            let beside = right(row(inside, 0), inside.width.saturating_sub(width(&self.title) + 2));
            match self.typed() {
                "" => canvas.text_right(beside, words::commands::NARROW, Ink::Muted),
                typed => canvas.text(beside, typed, Ink::Accent),
            };
        }
        let body = above(below(inside, title.len() as u16 + gap), 1 + gap);
        let matches = self.matches();
        if matches.is_empty() {
            canvas.text(body, words::commands::NONE_MATCHES, Ink::Muted);
        }
        self.list.draw(canvas, body, matches.len(), &[], |canvas, line, index| {
            self.draw_command(canvas, line, &matches[index]);
        });
        let keys = commands![Select "choose", Cancel "close"];
        if self.had_stray_key {
            canvas.text_centred(bottom(inside, 1), words::commands::HOW_TO_CHOOSE, Ink::Accent);
        } else {
            key_bar::draw_line(canvas, bottom(inside, 1), &keys, &[]);
        }
    }

    fn draw_command(&self, canvas: &mut Canvas, line: Rect, command: &Command) {
        let is_opener = matches!(self.purpose, Purpose::Commands { opened_by, .. } if command.trigger == opened_by.into());
        let key = if is_opener { String::new() } else { command.trigger.key_name() };
        let rest = canvas.text_right(line, &key, Ink::Muted);
        canvas.text(rest, command.label, Ink::Text);
    }
}
