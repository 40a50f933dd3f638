//! Where things are kept.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::drafts;

/// Without a home there is nowhere, and play goes on all the same.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    config: Option<PathBuf>,
    data: Option<PathBuf>,
}

impl Folders {
    pub fn of_user() -> Folders {
        match etcetera::choose_base_strategy() {
            Ok(base) => Folders {
                config: Some(base.config_dir().join("overleap")),
                data: Some(base.data_dir().join("overleap")),
            },
            Err(_) => Folders::default(),
        }
    }

    #[cfg(test)]
    pub fn under(root: &std::path::Path) -> Folders {
        Folders { config: Some(root.join("config")), data: Some(root.join("data")) }
    }

    pub fn config(&self, name: &str) -> Result<PathBuf> {
        let missing = "there is no home folder; set HOME or XDG_CONFIG_HOME";
        Ok(self.config.as_ref().context(missing)?.join(name))
    }

    pub fn data(&self, name: &str) -> Result<PathBuf> {
        let missing = "there is no home folder; set HOME or XDG_DATA_HOME";
        Ok(self.data.as_ref().context(missing)?.join(name))
    }

    pub fn games(&self) -> Result<PathBuf> {
        self.data("games")
    }

    pub fn tables(&self) -> Result<PathBuf> {
        self.data("tables")
    }

    /// Removes what killed saves have left behind.
    pub fn sweep(&self) {
        for folder in [&self.config, &self.data, &self.games().ok(), &self.tables().ok()]
            .into_iter()
            .flatten()
        {
            drafts::sweep(folder);
        }
    }
}
