//! From a place to its screen.

use super::browser::Browser;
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
use super::setup::SetupScreen;
use super::study::Study;
use super::tablebase::TablebaseScreen;
use crate::store::files::cause_first;
use crate::store::progress::Progress;
use crate::tui::context::Context;
use crate::tui::route::Route;
use crate::tui::screen::Screen;

pub fn open(route: Route, cx: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Play(session, orientation) if !session.programs_to_permit().is_empty() => {
            Box::new(Permission::new(session, orientation))
        }
        Route::Play(session, orientation) => Box::new(Play::new(session, orientation, cx)),
        Route::NewGame(kind) => Box::new(NewGame::fresh(kind)),
        Route::PlayOn(game, orientation) => Box::new(NewGame::from_here(game, orientation)),
        Route::Names(kind, company) => Box::new(Names::new(kind, company)),
        Route::MyProgress(kind) => Box::new(MyProgress::new(kind, cx)),
        Route::Study(request) => Box::new(Study::new(*request, cx)),
        Route::Browser(catalogue, query) => Box::new(Browser::new(catalogue, query)),
        Route::Setup(position, orientation) => Box::new(SetupScreen::new(&position, orientation)),
        Route::FilePicker => Box::new(FilePicker::new(Wanted::Games, cx)),
        Route::ProgramPicker => Box::new(FilePicker::new(Wanted::Program, cx)),
        Route::MyGames => Box::new(MyGames::default()),
        Route::Lessons(kind, progress) => {
            adopt(progress, cx);
            Box::new(Lessons::new(kind, cx))
        }
        Route::Puzzles(kind, progress) => {
            adopt(progress, cx);
            Box::new(Puzzles::new(kind, cx))
        }
        Route::Practice(course) => Box::new(Practice::new(course)),
        Route::Settings => Box::new(SettingsScreen::default()),
        Route::Tablebase(survey) => Box::new(TablebaseScreen::new(survey)),
        Route::Copied(text) => Box::new(Pager::copied(&text, cx)),
    }
}

/// Without a readable file, practice goes on unrecorded.
fn adopt(progress: anyhow::Result<Progress>, cx: &mut Context) {
    match progress {
        Ok(progress) => cx.progress = progress,
        Err(error) => cx.warn(cause_first(&error)),
    }
}
