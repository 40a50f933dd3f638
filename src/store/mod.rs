//! What is kept on disk: games, settings and progress.

pub mod files;
pub mod games;
pub mod progress;
pub mod settings;
pub mod settings_file;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// Where things are kept. Without a home there is nowhere, and play goes on all the same.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    config: Option<PathBuf>,
    data: Option<PathBuf>,
}

impl Folders {
    pub fn of_user() -> Folders {
        let base = etcetera::choose_base_strategy().ok();
        Folders {
            config: base.as_ref().map(|base| base.config_dir().join("overleap")),
            data: base.as_ref().map(|base| base.data_dir().join("overleap")),
        }
    }

    #[cfg(test)]
    pub fn under(root: &std::path::Path) -> Folders {
        Folders { config: Some(root.join("config")), data: Some(root.join("data")) }
    }

    pub fn config(&self, name: &str) -> Result<PathBuf> {
        Ok(self
            .config
            .as_ref()
            .context("there is no home folder; set HOME or XDG_CONFIG_HOME")?
            .join(name))
    }

    pub fn data(&self, name: &str) -> Result<PathBuf> {
        Ok(self
            .data
            .as_ref()
            .context("there is no home folder; set HOME or XDG_DATA_HOME")?
            .join(name))
    }
}
