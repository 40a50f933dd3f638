//! Evaluation data with other weights, or other tablebases, than a fresh installation has.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::engine::sets::EvalData;
use crate::engine::sets::checkers::nnue::Nnue;
use crate::engine::sets::tablebase::{EMBEDDED_PIECES, MOST_PIECES, Tablebase};
use crate::play::tablebase::TablebaseStatus;
use crate::store::Folders;
use crate::words;

#[derive(Clone, Default, PartialEq)]
pub struct EvalConfig {
    /// A file of NNUE weights, for either form of checkers.
    pub weights: Option<PathBuf>,
    /// The most pieces that the tablebase is probed with. `None` is all that the user has.
    pub pieces: Option<u32>,
}

impl EvalConfig {
    pub const AS_INSTALLED: EvalConfig =
        EvalConfig { weights: None, pieces: Some(EMBEDDED_PIECES) };
    pub const FULLEST: EvalConfig = EvalConfig { weights: None, pieces: None };

    pub fn eval_data(&self) -> Result<EvalData> {
        let mut eval_data = EvalData::with_tablebase(self.tablebase()?);
        if let Some(path) = &self.weights {
            let net = read_network(path)?;
            eval_data.simple.net = net.clone().into();
            eval_data.american.net = net.into();
        }
        Ok(eval_data)
    }

    fn tablebase(&self) -> Result<Tablebase> {
        if let Some(pieces @ ..=EMBEDDED_PIECES) = self.pieces {
            let mut tablebase = Tablebase::default();
            tablebase.most_pieces = pieces;
            return Ok(tablebase);
        }
        let status = TablebaseStatus::of(&Folders::of_user())?;
        if let Some(pieces) = self.pieces {
            ensure!(pieces == MOST_PIECES, "no tables have {pieces} pieces");
            ensure!(status.is_complete(), "first run: {}", words::tablebase::COMMAND);
        }
        Ok(Tablebase::with_source(status.folder))
    }
}

pub fn read_network(path: &Path) -> Result<Box<Nnue>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Nnue::from_bytes(&bytes).with_context(|| {
        let (found, wanted) = (bytes.len(), size_of::<Nnue>());
        format!("{} has {found} bytes, and a network has {wanted}", path.display())
    })
}
