//! The screens, one to a file or a folder. None knows another: they name a `Route`.

mod browser;
mod file_picker;
mod game_actions;
mod games;
mod lessons;
mod menu;
mod new_game;
mod pager;
mod people;
mod permission;
mod play;
mod practice;
mod progress;
mod puzzles;
mod settings;
mod setup;
mod study;
mod tablebase;

use super::context::Context;
use super::route::Route;
use super::screen::Screen;
use crate::store::files::cause_first;
use crate::store::progress::Entry;
use browser::Browser;
use file_picker::{FilePicker, Wanted};
use games::MyGames;
use lessons::Lessons;
use new_game::NewGame;
use people::PeopleScreen;
use permission::Permission;
use play::Play;
use practice::Practice;
use progress::MyProgress;
use puzzles::Puzzles;
use settings::SettingsScreen;
use setup::SetupScreen;
use study::Study;
use tablebase::TablebaseScreen;

pub use menu::Menu;
pub use pager::Pager;

pub fn open(route: Route, cx: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Play(session, orientation) if !session.programs_to_permit().is_empty() => {
            Box::new(Permission::new(session, orientation))
        }
        Route::Play(session, orientation) => Box::new(Play::new(session, orientation, cx)),
        Route::NewGame(kind) => Box::new(NewGame::fresh(kind)),
        Route::PlayOn(game, orientation) => Box::new(NewGame::from_here(game, orientation)),
        Route::People(role) => Box::new(PeopleScreen::new(role, cx)),
        Route::MyProgress(kind) => Box::new(MyProgress::new(kind, cx)),
        Route::Study(request) => Box::new(Study::new(*request, cx)),
        Route::Browser(catalogue, query) => Box::new(Browser::new(catalogue, query)),
        Route::Setup(position, orientation) => Box::new(SetupScreen::new(&position, orientation)),
        Route::FilePicker => Box::new(FilePicker::new(Wanted::Games, cx)),
        Route::ProgramPicker(kind) => Box::new(FilePicker::new(Wanted::Program(kind), cx)),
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
        Route::Tablebase(status) => Box::new(TablebaseScreen::new(status)),
        Route::Copied(text) => Box::new(Pager::copied(&text, cx)),
    }
}

/// Without a readable file, practice goes on unrecorded.
fn adopt(progress: anyhow::Result<Vec<Entry>>, cx: &mut Context) {
    match progress {
        Ok(entries) => cx.adopt_progress(entries),
        Err(error) => cx.warn(cause_first(&error)),
    }
}
