//! The settings, the flags that overrule them, and the look that they add up to.

use super::look::{Capabilities, Look, Themes};
use crate::store::Folders;
use crate::store::settings::file::SettingsFile;
use crate::store::settings::{Characters, Setting, Settings};
use crate::words::files::settings_problem;
use crate::words::grammar::alternatives;

/// Command-line flags, which hold for this run only and are never saved.
#[derive(Clone, Default)]
pub struct Overrides {
    pub ascii: bool,
    pub theme: Option<String>,
}

pub struct Preferences {
    pub settings: Settings,
    pub look: Look,
    /// What was wrong in the settings file and the user's themes, to be shown once.
    pub warning: Option<String>,
    pub(super) file: SettingsFile,
    overrides: Overrides,
    themes: Themes,
    pub(super) capabilities: Capabilities,
}

impl Preferences {
    /// Fails only for an unknown theme in `overrides`.
    pub fn load(
        folders: &Folders,
        overrides: Overrides,
        capabilities: Capabilities,
    ) -> Result<Preferences, String> {
        let (themes, theme_problems) = Themes::load(folders);
        if let Some(name) = &overrides.theme
            && themes.find(name).is_none()
        {
            return Err(format!(
                "there is no theme {name:?}; choose {}",
                alternatives(&themes.names())
            ));
        }
        let file = SettingsFile::new(folders, themes.names());
        let (settings, problems) = file.load();
        let problems: Vec<String> =
            problems.iter().map(settings_problem).chain(theme_problems).collect();
        let warning =
            (!problems.is_empty()).then(|| format!("{}. Using the default.", problems.join(". ")));
        let look = Look::new(&settings, Default::default(), capabilities);
        let mut preferences =
            Preferences { settings, look, warning, file, overrides, themes, capabilities };
        preferences.refresh_look();
        Ok(preferences)
    }

    /// The settings, with whatever the flags overrule.
    pub(super) fn in_force(&self) -> Settings {
        let mut settings = self.settings.clone();
        if let Some(theme) = &self.overrides.theme
            && let Some(name) =
                self.themes.names().into_iter().find(|name| name.eq_ignore_ascii_case(theme.trim()))
        {
            settings.theme = name;
        }
        if self.overrides.ascii {
            settings.characters = Characters::Ascii;
        }
        settings
    }

    /// Steps on from the value in force. A flag that overruled this setting is dropped.
    pub(super) fn step(&mut self, setting: &Setting, is_forwards: bool) {
        let in_force = self.in_force();
        match setting.key() {
            "theme" => (self.settings.theme, self.overrides.theme) = (in_force.theme, None),
            "characters" => {
                (self.settings.characters, self.overrides.ascii) = (in_force.characters, false)
            }
            _ => {}
        }
        setting.step(&mut self.settings, is_forwards, &self.themes.names());
        self.refresh_look();
    }

    pub(super) fn refresh_look(&mut self) {
        let settings = self.in_force();
        let theme = self.themes.find(&settings.theme).unwrap_or(self.look.theme);
        self.look = Look::new(&settings, theme, self.capabilities);
    }
}
