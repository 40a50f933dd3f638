//! The saved games and their tally.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use ratatui::layout::Rect;

use super::file_picker::expand;
use super::play::Play;
use super::review::Review;
use super::viewer::Viewer;
use crate::legacy::engine::Side;
use crate::legacy::play::Session;
use crate::legacy::play::history::{self, Summary};
use crate::legacy::play::job::Job;
use crate::legacy::store::files::{self, cause_first};
use crate::legacy::store::games::Bookmark;
use crate::legacy::tui::canvas::{Canvas, Ink, after, below, left, row, top};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::layout::Page;
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets::list::{Choice, List};
use crate::legacy::tui::widgets::{self, text_field};

/// Games read between redraws.
const BATCH: usize = 200;

struct Saved {
    path: PathBuf,
    /// Or why it cannot be opened.
    summary: Result<Summary, String>,
}

#[derive(Default)]
pub struct MyGames {
    games: Vec<Saved>,
    job: Option<Job<Vec<Saved>>>,
    list: List,
    /// The path being typed for an export.
    export: Option<String>,
    /// The tally alone, for when it does not fit above the list.
    shows_only_tally: bool,
}

impl MyGames {
    fn selected(&self) -> Option<&Saved> {
        self.games.get(self.list.selected)
    }

    fn act(&mut self, input: &Input, cx: &mut Context) -> Result<Flow> {
        let Some(path) = self.selected().map(|game| game.path.clone()) else {
            return Ok(Flow::Unhandled);
        };
        let near = |session: &Session| session.duel().map_or(Side::First, |(side, _)| side);
        let replay = |session: &Session| {
            Flow::push(Viewer::new(session.record(cx.now), Vec::new(), near(session)))
        };
        Ok(match *input {
            Input::Action(Action::Select) | Input::Row(_) => {
                let session = Session::load(&path)?;
                if session.game().outcome().is_some() {
                    replay(&session)
                } else {
                    Flow::push(Play::new(session))
                }
            }
            Input::Action(Action::Redo) => replay(&Session::load(&path)?),
            Input::Action(Action::Review) => {
                let session = Session::load(&path)?;
                Review::open(session.game().until(session.game().ply()), near(&session), cx)
            }
            Input::Action(Action::CopyGame) => super::pager::copy(files::read_text(&path)?, cx),
            Input::Action(Action::Save) => {
                self.export =
                    Some(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
                Flow::Stay
            }
            Input::Action(Action::Delete) => {
                Flow::Ask("Delete this game for good?".to_owned(), Action::Delete)
            }
            Input::Confirmed(Action::Delete) => {
                cx.shelf.delete(&path)?;
                self.games.remove(self.list.selected);
                self.list.selected = self.list.selected.min(self.games.len().saturating_sub(1));
                Flow::Stay
            }
            _ => Flow::Unhandled,
        })
    }

    fn export_to(&self, typed: &str, cx: &mut Context) -> Result<Flow> {
        let (Some(game), target) = (self.selected(), expand(typed)) else { return Ok(Flow::Stay) };
        let is_new = files::export(&target, &files::read_text(&game.path)?)?;
        anyhow::ensure!(is_new, "That file exists already. Press s and give another name.");
        cx.tell(format!(
            "Exported to {}",
            std::path::absolute(&target).unwrap_or(target).display()
        ));
        Ok(Flow::Stay)
    }

    /// Returns the rows below it.
    fn draw_tally(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let tally = history::tally(self.games.iter().filter_map(|game| game.summary.as_ref().ok()));
        if tally.is_empty() || !self.shows_only_tally && area.height < 12 {
            return area;
        }
        let rows = (tally.len() as u16 + 1).min(if self.shows_only_tally {
            area.height
        } else {
            area.height / 3
        });
        let is_wide = area.width >= 60;
        let lines = tally.iter().map(|(&(kind, level), score)| {
            let ([won, drawn, lost], name) = (
                score.games,
                if is_wide {
                    kind.title()
                } else {
                    kind.title().split(' ').next().unwrap_or_default()
                },
            );
            (
                format!("{name} v {}", level.title()),
                format!("{won:>4}{drawn:>6}{lost:>5}{:>5}", score.assisted),
                Ink::Text,
            )
        });
        let header = (
            if usize::from(rows) > tally.len() { "Tally" } else { "Tally (g for all)" }.to_owned(),
            " won drawn lost help".to_owned(),
            Ink::Muted,
        );
        for ((label, figures, ink), place) in [header].into_iter().chain(lines).zip(0..rows) {
            let line = canvas.text_right(
                left(after(row(area, place), 2 * u16::from(is_wide)), 54),
                &figures,
                ink,
            );
            canvas.text(line, &label, ink);
        }
        below(area, rows + 1)
    }
}

fn draw_row(canvas: &mut Canvas, line: Rect, game: &Saved) {
    let summary = match &game.summary {
        Ok(summary) => summary,
        Err(_) => {
            let line = canvas.text_right(line, "cannot be opened", Ink::Bad);
            canvas.text(
                line,
                &game.path.file_name().unwrap_or_default().to_string_lossy(),
                Ink::Muted,
            );
            return;
        }
    };
    let result = format!("{}{}", summary.result, if summary.is_assisted { "*" } else { " " });
    let mut line =
        canvas.text_right(line, &result, if summary.is_finished { Ink::Text } else { Ink::Accent });
    if line.width >= 52 {
        canvas.text(line, &summary.date, Ink::Muted);
        line = after(line, 12);
    }
    let (name, room) = if line.width >= 36 {
        (summary.kind.title(), 19)
    } else {
        (summary.kind.title().split(' ').next().unwrap_or_default(), 9)
    };
    canvas.text(line, name, Ink::Text);
    canvas.text(after(line, room), &summary.players, Ink::Text);
}

impl Screen for MyGames {
    fn commands(&self) -> Vec<Command> {
        if self.export.is_some() {
            return commands![Select "export", Cancel "cancel"];
        }
        let summary = self.selected().and_then(|game| game.summary.as_ref().ok());
        let (is_finished, is_open) = (
            summary.is_some_and(|summary| summary.is_finished),
            summary.is_some_and(|summary| !summary.is_finished),
        );
        let has_game = self.selected().is_some();
        commands![
            Select "replay" if is_finished, Select "resume" if is_open, Redo "replay" if is_open, Review "review" if summary.is_some(),
            Save "export" if has_game, Delete "delete" if has_game, Cancel "back", NextGame "whole tally", CopyGame "copy game" if has_game,
        ]
    }

    fn takes(&self, _: char) -> bool {
        self.export.is_some()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let outcome = match (self.export.take(), &input) {
            (Some(typed), Input::Action(Action::Select)) => self.export_to(&typed, cx),
            (Some(_), Input::Action(Action::Cancel)) => Ok(Flow::Stay),
            (Some(mut typed), _) => {
                text_field::edit(&mut typed, &input);
                self.export = Some(typed);
                Ok(Flow::Stay)
            }
            (None, Input::Action(action))
                if *action == Action::NextGame
                    || self.shows_only_tally && *action != Action::Menu =>
            {
                self.shows_only_tally ^= true;
                Ok(Flow::Stay)
            }
            (None, _) => {
                let was_selected = self.list.selected;
                match self.list.handle(&input, self.games.len()) {
                    // The first click only selects, so that the mouse can reach the other commands.
                    Some(choice)
                        if choice != Choice::Chosen || was_selected != self.list.selected =>
                    {
                        Ok(Flow::Stay)
                    }
                    _ => self.act(&input, cx),
                }
            }
        };
        outcome.map_err(|error| cx.warn(cause_first(&error))).unwrap_or(Flow::Stay)
    }

    fn set_visible(&mut self, is_visible: bool, cx: &mut Context) {
        let shelf = cx.shelf.clone();
        self.games.clear();
        self.job = is_visible.then(|| {
            Job::spawn(&cx.wake, move |stop, report| {
                for paths in shelf.paths().chunks(BATCH).take_while(|_| !stop.load(Relaxed)) {
                    let summary = |path| {
                        Session::load(path)
                            .map(|session| Summary::of(&session))
                            .map_err(|error| cause_first(&error))
                    };
                    report(
                        paths
                            .iter()
                            .map(|path| Saved { path: path.clone(), summary: summary(path) })
                            .collect(),
                    );
                }
                // A game that was copied in should lead the menu too.
                if shelf.bookmark() == Bookmark::NoneUnfinished && !stop.load(Relaxed) {
                    history::latest_unfinished(&shelf, true);
                }
            })
        });
    }

    fn update(&mut self, cx: &mut Context) {
        self.games.extend(
            self.job.as_mut().map(|job| cx.reports(job.collect())).into_iter().flatten().flatten(),
        );
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (page, is_reading) =
            (Page::new(canvas.area(), 80), self.job.as_ref().is_some_and(Job::is_running));
        let count =
            format!("{} saved{}", self.games.len(), if is_reading { " so far" } else { "" });
        widgets::title(canvas, page.title, "My games", &count, Ink::Muted);
        let body = self.draw_tally(canvas, page.body);
        let body = top(body, if self.shows_only_tally { 0 } else { body.height });
        self.list.draw(canvas, body, self.games.len(), &[], |canvas, line, index| {
            draw_row(canvas, line, &self.games[index])
        });
        let note = match self.selected().map(|game| &game.summary) {
            Some(Err(problem)) => (problem.as_str(), Ink::Bad),
            Some(Ok(_)) => {
                ("* and \"help\" mark games in which hints or undo were used.", Ink::Muted)
            }
            None => (
                if is_reading {
                    ""
                } else {
                    "Every game that you play is saved here, after each move."
                },
                Ink::Muted,
            ),
        };
        match &self.export {
            Some(typed) => text_field::draw(canvas, page.message, "Export to: ", typed),
            None => widgets::message(canvas, page.message, cx, note),
        }
    }
}
