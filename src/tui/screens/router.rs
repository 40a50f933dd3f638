//! From a place to its screen.

use super::browser::Browser;
use super::editor::Editor;
use super::file_picker::{FilePicker, Wanted};
use super::games::MyGames;
use super::lessons::Lessons;
use super::names::Names;
use super::new_game::NewGame;
use super::pager::Pager;
use super::permission::Permission;
use super::play::Play;
use super::practice::Practice;
use super::progress::MyProgress;
use super::puzzles::Puzzles;
use super::settings::SettingsScreen;
use super::study::Study;
use super::tablebase::TablebaseScreen;
use crate::store::files::cause_first;
use crate::store::progress::Progress;
use crate::tui::context::Context;
use crate::tui::place::Place;
use crate::tui::screen::Screen;

pub fn open(place: Place, cx: &mut Context) -> Box<dyn Screen> {
    match place {
        Place::Play(session, facing) if !session.programs_to_permit().is_empty() => {
            Box::new(Permission::new(session, facing))
        }
        Place::Play(session, facing) => Box::new(Play::new(session, facing, cx)),
        Place::NewGame(kind) => Box::new(NewGame::fresh(kind)),
        Place::PlayOn(game, facing) => Box::new(NewGame::from_here(game, facing)),
        Place::Names(kind, company) => Box::new(Names::new(kind, company)),
        Place::MyProgress(kind) => Box::new(MyProgress::new(kind, cx)),
        Place::Study(visit) => Box::new(Study::new(*visit, cx)),
        Place::Browser(library, query) => Box::new(Browser::new(library, query)),
        Place::Editor(position, facing) => Box::new(Editor::new(&position, facing)),
        Place::FilePicker => Box::new(FilePicker::new(Wanted::Games, cx)),
        Place::ProgramPicker => Box::new(FilePicker::new(Wanted::Program, cx)),
        Place::MyGames => Box::new(MyGames::default()),
        Place::Lessons(kind, progress) => {
            adopt(progress, cx);
            Box::new(Lessons::new(kind, cx))
        }
        Place::Puzzles(kind, progress) => {
            adopt(progress, cx);
            Box::new(Puzzles::new(kind, cx))
        }
        Place::Practice(course) => Box::new(Practice::new(course)),
        Place::Settings => Box::new(SettingsScreen::default()),
        Place::Tablebase(survey) => Box::new(TablebaseScreen::new(survey)),
        Place::Copied(text) => Box::new(Pager::copied(&text, cx)),
    }
}

/// Without a readable file, practice goes on unrecorded.
fn adopt(progress: anyhow::Result<Progress>, cx: &mut Context) {
    match progress {
        Ok(progress) => cx.progress = progress,
        Err(error) => cx.warn(cause_first(&error)),
    }
}
