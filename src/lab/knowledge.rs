//! Knowledge with other weights, or other tables, than a fresh installation has.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::networks;
use crate::engine::sets::Knowledge;
use crate::engine::sets::tables::{EMBEDDED_PIECES, Fates, MOST_PIECES};
use crate::play::tables::Survey;
use crate::store::Folders;
use crate::words;

#[derive(Clone, Default, PartialEq)]
pub struct Outfit {
    /// For either form of checkers.
    pub weights: Option<PathBuf>,
    /// The most that the tables are asked about. `None` is all that the user has.
    pub pieces: Option<u32>,
}

impl Outfit {
    pub const AS_INSTALLED: Outfit = Outfit { weights: None, pieces: Some(EMBEDDED_PIECES) };
    pub const FULLEST: Outfit = Outfit { weights: None, pieces: None };

    pub fn knowledge(&self) -> Result<Knowledge> {
        let mut knowledge = Knowledge::with_fates(self.fates()?);
        if let Some(path) = &self.weights {
            let net = networks::read(path)?;
            knowledge.simple.net = net.clone().into();
            knowledge.american.net = net.into();
        }
        Ok(knowledge)
    }

    fn fates(&self) -> Result<Fates> {
        if let Some(pieces @ ..=EMBEDDED_PIECES) = self.pieces {
            let mut fates = Fates::default();
            fates.most_pieces = pieces;
            return Ok(fates);
        }
        let survey = Survey::of(&Folders::of_user())?;
        if let Some(pieces) = self.pieces {
            ensure!(pieces == MOST_PIECES, "no tables have {pieces} pieces");
            ensure!(survey.is_complete(), "first run: {}", words::tables::COMMAND);
        }
        Ok(Fates::with_source(survey.folder))
    }
}
