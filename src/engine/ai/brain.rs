//! All that the computer knows and remembers.

use std::sync::Arc;

use crate::engine::search::TranspositionTable;
use crate::engine::sets::Knowledge;

/// A handle: its clones share what any of them learns. Making one does no work.
#[derive(Clone)]
pub struct Brain {
    pub knowledge: Arc<Knowledge>,
    pub transpositions: Arc<TranspositionTable>,
}

impl Brain {
    pub fn new(knowledge: Arc<Knowledge>, kilobytes: usize) -> Brain {
        Brain { knowledge, transpositions: Arc::new(TranspositionTable::with_kilobytes(kilobytes)) }
    }

    /// The same knowledge, with no memory of earlier searches.
    pub fn afresh(&self, kilobytes: usize) -> Brain {
        Brain::new(self.knowledge.clone(), kilobytes)
    }
}

impl Default for Brain {
    fn default() -> Brain {
        Brain::new(Arc::default(), TranspositionTable::USUAL_KILOBYTES)
    }
}
