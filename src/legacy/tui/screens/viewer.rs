//! Steps through a recorded game, with its comments and variations.

use std::time::Instant;

use super::review::Review;
use crate::legacy::engine::pdn::{Entry, Play, Record, Sequence};
use crate::legacy::engine::{Game, GameKind, Side};
use crate::legacy::play::words;
use crate::legacy::tui::board::{BoardControl, Response};
use crate::legacy::tui::canvas::{Canvas, Ink, below, row, top, wrap};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::move_list::{self, Listed};

pub struct Viewer {
    record: Record,
    /// The reader's error and warnings.
    problems: Vec<String>,
    /// For each variation entered: the entry that it replaces, and which of its variations it is.
    branches: Vec<(usize, usize)>,
    /// How many entries of the innermost sequence are played.
    shown: usize,
    /// Which way to go on: 0 is the line itself, and the rest are the next entry's variations.
    way: usize,
    scroll: usize,
    game: Game,
    board: BoardControl,
}

impl Viewer {
    pub fn new(record: Record, problems: Vec<String>, near: Side) -> Viewer {
        let game = record.game_of([]);
        Viewer {
            board: BoardControl::new(&game, near),
            game,
            record,
            problems,
            branches: Vec::new(),
            shown: 0,
            way: 0,
            scroll: 0,
        }
    }

    /// The innermost sequence, and the plays that lead to its start.
    fn line(&self) -> (&Sequence, Vec<Play>) {
        self.branches.iter().fold(
            (&self.record.main, Vec::new()),
            |(sequence, mut plays), &(entry, variation)| {
                plays.extend(sequence.entries[..entry].iter().map(|entry| entry.play));
                (&sequence.entries[entry].variations[variation], plays)
            },
        )
    }

    fn variations(&self) -> &[Sequence] {
        self.line().0.entries.get(self.shown).map_or(&[], |next| &next.variations)
    }

    fn game_at(&self, shown: usize) -> Game {
        let (sequence, lead_in) = self.line();
        self.record.game_of(
            lead_in.into_iter().chain(sequence.entries.iter().take(shown).map(|entry| entry.play)),
        )
    }

    fn go_to(&mut self, shown: usize) {
        (self.shown, self.way, self.scroll) = (shown.min(self.line().0.entries.len()), 0, 0);
        self.game = self.game_at(self.shown);
        self.board.reset(&self.game);
    }

    fn forwards(&mut self, cx: &Context) {
        if let Some(variation) = self.way.checked_sub(1) {
            self.branches.push((std::mem::take(&mut self.shown), variation));
        }
        if self.shown < self.line().0.entries.len() {
            self.go_to(self.shown + 1);
            self.board.show_last_move(&self.game, cx);
        }
    }

    fn leave_variation(&mut self) {
        self.branches.pop().into_iter().for_each(|(entry, _)| self.go_to(entry));
    }

    fn notes(&self) -> Vec<(String, Ink)> {
        let sequence = self.line().0;
        let preface =
            (self.shown <= usize::from(!self.branches.is_empty())).then_some(&sequence.preface);
        let comment = self.shown.checked_sub(1).map(|last| &sequence.entries[last].comment);
        let is_at_an_end =
            self.branches.is_empty() && (self.shown == 0 || self.shown == sequence.entries.len());
        let problems = self
            .problems
            .iter()
            .filter(|_| is_at_an_end)
            .map(|problem| (problem.clone(), Ink::Bad));
        problems
            .chain(
                preface
                    .into_iter()
                    .chain(comment)
                    .filter(|text| !text.is_empty())
                    .map(|text| (text.clone(), Ink::Good)),
            )
            .collect()
    }

    fn message(&self) -> (String, Ink) {
        let entries = &self.line().0.entries;
        if !self.variations().is_empty() {
            let firsts = [&entries[self.shown]]
                .into_iter()
                .chain(self.variations().iter().filter_map(|variation| variation.entries.first()));
            let name = |(way, entry): (usize, &Entry)| {
                let text = if let Play::Move(legal) = entry.play {
                    legal.to_string()
                } else {
                    "set-up".to_owned()
                };
                if way == self.way { format!("[{text}]") } else { text }
            };
            return (
                format!(
                    "Next: {}. Tab chooses.",
                    firsts.enumerate().map(name).collect::<Vec<_>>().join(" or ")
                ),
                Ink::Accent,
            );
        }
        let kind = self.game.kind();
        let last = self.game.last_move().map(|(before, last)| {
            format!("{} played {}. ", kind.side_name(before.side()), words::summary(before, last))
        });
        let state = match () {
            () if self.shown < entries.len() || entries.is_empty() => {
                format!("{} to move.", kind.side_name(self.game.side()))
            }
            () if self.branches.is_empty() => {
                format!("The end: {}", self.record.tag("Result").unwrap_or("*"))
            }
            () => "The end of the variation.".to_owned(),
        };
        (last.unwrap_or_default() + &state, Ink::Muted)
    }
}

impl Screen for Viewer {
    fn commands(&self) -> Vec<Command> {
        let is_main = self.branches.is_empty();
        let own = commands![
            Left "step", Next "variation" if !self.variations().is_empty(), Cancel "leave variation" if !is_main,
            Cancel "back" if is_main, Review "review",
        ];
        [own, super::study_commands(), commands![Up "scroll comment", First "start", Last "end"]]
            .concat()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match (self.board.watch(&input), &input) {
            (Response::Handled, _) => {}
            (_, &Input::Row(index)) => self.go_to(index + 1),
            (_, &Input::Action(action)) => match action {
                Action::Right | Action::Select | Action::Redo => self.forwards(cx),
                Action::Left | Action::Undo if self.shown <= 1 && !self.branches.is_empty() => {
                    self.leave_variation()
                }
                Action::Left | Action::Undo => self.go_to(self.shown.saturating_sub(1)),
                Action::First => self.go_to(usize::from(!self.branches.is_empty())),
                Action::Last => self.go_to(usize::MAX),
                Action::Next => self.way = (self.way + 1) % (self.variations().len() + 1),
                Action::Previous => {
                    self.way = self.way.checked_sub(1).unwrap_or(self.variations().len())
                }
                Action::Up => self.scroll = self.scroll.saturating_sub(1),
                Action::Down => {
                    self.scroll = (self.scroll + 1)
                        .min(self.notes().iter().map(|(text, _)| text.len() / 10).sum())
                }
                Action::Cancel if !self.branches.is_empty() => self.leave_variation(),
                Action::Review => {
                    let near = if self.board.is_flipped() { Side::First } else { Side::Second };
                    return Review::open(self.game_at(usize::MAX), near, cx);
                }
                _ => return super::study(&input, &self.game, || self.record.clone(), cx),
            },
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (record, kind) = (&self.record, self.game.kind());
        let scene = widgets::scene(canvas, &self.board.view(&self.game, false, cx.now));
        widgets::title(
            canvas,
            scene.title,
            &record.headline(),
            record.tag("Date").unwrap_or_default(),
            Ink::Muted,
        );

        let note_width = scene.split_panel(0).0.width;
        let notes: Vec<(String, Ink)> = self
            .notes()
            .iter()
            .flat_map(|(text, ink)| wrap(text, note_width).into_iter().map(|line| (line, *ink)))
            .collect();
        let wanted = if notes.is_empty() { 3 } else { notes.len().min(100) as u16 + 4 };
        let (about, moves) = scene.split_panel(wanted.min(scene.panel.height * 3 / 4));
        let player_rows = if about.height >= 7 || notes.is_empty() { 3 } else { 0 };
        for (side, place) in Side::BOTH.into_iter().zip(0..player_rows) {
            let line = widgets::chip(canvas, row(about, place), kind, side);
            canvas.text(line, record.player(side), Ink::Text);
        }
        let room = below(about, player_rows);
        let first = self.scroll.min(notes.len().saturating_sub(room.height.into()));
        let is_cut = first + usize::from(room.height) < notes.len();
        let text_room = top(room, room.height - u16::from(is_cut && room.height > 0));
        notes[first..].iter().zip(0..text_room.height).for_each(|((line, ink), place)| {
            canvas.text(row(room, place), line, *ink);
        });
        if is_cut {
            canvas.text_right(below(room, text_room.height), "↓ more", Ink::Muted);
        }

        let (sequence, lead_in) = self.line();
        let listed = |entry: &Entry| Listed {
            played: if let Play::Move(legal) = entry.play { Some(legal) } else { None },
            sign: format!("{}{}", entry.sign(), if entry.variations.is_empty() { "" } else { "+" }),
            ink: if entry.comment.is_empty() { Ink::Text } else { Ink::Good },
        };
        let listed: Vec<Listed> = sequence.entries.iter().map(listed).collect();
        let moves =
            canvas.heading(moves, if self.branches.is_empty() { "Moves" } else { "Variation" });
        move_list::draw(
            canvas,
            moves,
            &listed,
            super::first_ply(&record.start) + lead_in.len(),
            self.shown.checked_sub(1),
        );
        let (text, ink) = self.message();
        widgets::message(canvas, scene.message, cx, (&text, ink));
    }
}
