//! Where things are kept.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

/// Our two folders. Both are `None` for a user without a home, who can play all the same.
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
    pub fn under(root: &Path) -> Folders {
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

    /// For work that was unsaved when the program ended.
    pub fn recovered(&self) -> Result<PathBuf> {
        self.data("recovered")
    }

    /// Every folder of ours in which files are written.
    pub fn all(&self) -> impl Iterator<Item = PathBuf> {
        let inner = [self.games(), self.tables(), self.recovered()].map(Result::ok);
        [self.config.clone(), self.data.clone()].into_iter().chain(inner).flatten()
    }

    /// Makes `folder` if it is one of `all`. Only its owner may enter a new one.
    pub(super) fn make_if_ours(&self, folder: &Path) -> io::Result<()> {
        if self.all().all(|ours| ours != folder) {
            return Ok(());
        }
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)
    }
}
