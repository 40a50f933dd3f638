//! What every screen shares: settings, look, folders, the time, and a line of news.

use std::sync::Arc;
use std::time::Instant;

use super::canvas::Ink;
use super::look::{Abilities, Charset, Look, Themes};
use crate::legacy::engine::ai::Memory;
use crate::legacy::engine::errors::alternatives;
use crate::legacy::play::job::Waker;
use crate::legacy::store::games::Shelf;
use crate::legacy::store::settings::Settings;
use crate::legacy::store::settings_file::SettingsFile;
use crate::legacy::store::{Folders, files};

/// Flags that hold for this run only.
#[derive(Clone, Default)]
pub struct Overrides {
    pub ascii: bool,
    pub theme: Option<String>,
}

pub struct Context {
    pub settings: Settings,
    pub overrides: Overrides,
    pub themes: Themes,
    pub look: Look,
    pub folders: Folders,
    pub shelf: Shelf,
    pub wake: Waker,
    /// The time of the event being handled.
    pub now: Instant,
    /// Shown until the next key.
    pub notice: Option<(String, Ink)>,
    /// For the terminal to put on the clipboard.
    pub clipboard: Option<String>,
    abilities: Abilities,
    file: SettingsFile,
    memory: Arc<Memory>,
}

impl Context {
    /// Fails only for an unknown theme in `overrides`. Problems in the user's files become a notice.
    pub fn load(
        folders: Folders,
        overrides: Overrides,
        abilities: Abilities,
    ) -> Result<Context, String> {
        let (themes, theme_problems) = Themes::load(&folders);
        if let Some(name) = overrides.theme.as_ref().filter(|name| themes.find(name).is_none()) {
            return Err(format!(
                "there is no theme {name:?}; choose {}",
                alternatives(&themes.names())
            ));
        }
        let (file, settings, mut problems) = SettingsFile::load(&folders, themes.names());
        problems.extend(theme_problems);
        let mut context = Context {
            look: Look::new(&settings, Default::default(), abilities),
            notice: (!problems.is_empty())
                .then(|| (format!("{}. Using the default.", problems.join(". ")), Ink::Bad)),
            shelf: Shelf::new(&folders),
            wake: Arc::new(|| {}),
            now: Instant::now(),
            clipboard: None,
            memory: Arc::default(),
            settings,
            overrides,
            themes,
            folders,
            abilities,
            file,
        };
        context.refresh_look();
        Ok(context)
    }

    pub fn refresh_look(&mut self) {
        let name = self.overrides.theme.as_ref().unwrap_or(&self.settings.theme);
        self.look = Look::new(
            &self.settings,
            self.themes.find(name).unwrap_or(self.look.theme),
            self.abilities,
        );
        if self.overrides.ascii {
            self.look.charset = Charset::Ascii;
        }
    }

    /// Writes any change to the settings, and says whether that raised a warning.
    pub fn save_settings(&mut self) -> bool {
        let failure = self.file.save(&self.settings).err();
        failure
            .map(|error| self.warn(format!("Settings not saved: {}", files::cause_first(&error))))
            .is_some()
    }

    /// The searches' shared memory.
    pub fn memory(&self) -> Arc<Memory> {
        self.memory.clone()
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        self.notice = Some((news.into(), Ink::Accent));
    }

    pub fn warn(&mut self, problem: impl ToString) {
        self.notice = Some((problem.to_string(), Ink::Bad));
    }

    /// A job's reports; its death becomes a warning.
    pub fn reports<T>(&mut self, collected: Result<Vec<T>, String>) -> Vec<T> {
        collected.map_err(|cause| self.warn(cause)).unwrap_or_default()
    }
}
