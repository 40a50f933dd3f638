//! Probing the WDL tablebase. Five pieces are embedded, and six come from a `Source`.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::dtm::{self, DtmTables};
use super::material::Material;
use super::packed::{Damage, WdlTable};
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Wdl};
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};

pub const EMBEDDED_PIECES: u32 = 5;
pub const MOST_PIECES: u32 = 6;
/// The tables of `Material::all(EMBEDDED_PIECES)`, one after another.
const EMBEDDED: &[u8] = include_bytes!("../../../../../assets/wdl.bin");

/// Why a table cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing,
    /// Holds the system's error message.
    Unreadable(String),
    Damaged(Damage),
}

/// Where the tables that are not embedded are kept.
pub trait Source: Send + Sync {
    /// Whether a build has been started. Until then, no table is reported as missing.
    fn exists(&self) -> bool;

    fn read(&self, material: Material) -> Result<Vec<u8>, Flaw>;

    fn open(&self, material: Material) -> Result<WdlTable, Flaw> {
        WdlTable::open(material, self.read(material)?.into()).map_err(Flaw::Damaged)
    }
}

#[derive(Default)]
struct Slot {
    table: OnceLock<WdlTable>,
    has_failed: AtomicBool,
}

/// The DTM tablebase, and the WDL tables, each of which is opened when it is first needed.
pub struct Tablebase {
    pub dtm: DtmTables,
    /// Positions with more pieces than this are not probed.
    pub most_pieces: u32,
    source: Option<Box<dyn Source>>,
    slots: Vec<Slot>,
    unreported: Mutex<Vec<(Material, Flaw)>>,
    has_missed_one: AtomicBool,
}

impl Default for Tablebase {
    fn default() -> Tablebase {
        Tablebase {
            dtm: DtmTables::default(),
            most_pieces: EMBEDDED_PIECES,
            source: None,
            slots: std::iter::repeat_with(Slot::default).take(Material::NUMBERS).collect(),
            unreported: Mutex::default(),
            has_missed_one: AtomicBool::new(false),
        }
    }
}

impl Tablebase {
    pub fn with_source(source: impl Source + 'static) -> Tablebase {
        Tablebase {
            most_pieces: MOST_PIECES,
            source: Some(Box::new(source)),
            ..Tablebase::default()
        }
    }

    /// The WDL of `position`. Positions with a capture are not stored, so captures are played out.
    pub fn probe<V: Variant>(&self, position: &Checkers<V>) -> Option<Wdl> {
        if !position.can_capture() {
            return self.stored(position.movers_view());
        }
        let mut best = Some(Wdl::Loss);
        position.each_move(|bit_move| {
            if let Some(known @ (Wdl::Loss | Wdl::Draw)) = best {
                best = self.probe(&position.after(bit_move)).map(|wdl| known.max(-wdl));
            }
        });
        best
    }

    #[inline]
    fn stored(&self, view: MoversView) -> Option<Wdl> {
        if view.own() == 0 {
            return Some(Wdl::Loss);
        }
        let material =
            Material::of(view).filter(|material| material.pieces() <= self.most_pieces)?;
        if material.pieces() <= dtm::MOST_PIECES {
            return self.dtm.stored(material, view).wdl();
        }
        let slot = &self.slots[material.number()];
        if slot.table.get().is_none() && !slot.has_failed.load(Relaxed) {
            self.load(slot, material);
        }
        slot.table.get()?.wdl(material.index(view))
    }

    #[cold]
    fn load(&self, slot: &Slot, material: Material) {
        let opened = if material.pieces() == EMBEDDED_PIECES {
            Some(Ok(embedded(material).expect("the embedded tables are intact")))
        } else {
            self.source
                .as_ref()
                .filter(|source| source.exists())
                .map(|source| source.open(material))
        };
        match opened {
            Some(Ok(table)) => self.install(material, table),
            Some(Err(flaw)) => {
                let was_reported = slot.has_failed.swap(true, Relaxed)
                    || (flaw == Flaw::Missing && self.has_missed_one.swap(true, Relaxed));
                if !was_reported {
                    self.unreported.lock().push((material, flaw));
                }
            }
            None => slot.has_failed.store(true, Relaxed),
        }
    }

    /// Adds a table, unless that material already has one.
    pub fn install(&self, material: Material, table: WdlTable) {
        self.slots[material.number()].table.set(table).ok();
    }

    /// The tables that were needed and could not be used. Each is reported once, and of the missing
    /// ones only the first, since an unfinished build lacks many.
    pub fn take_flaws(&self) -> Vec<(Material, Flaw)> {
        std::mem::take(&mut self.unreported.lock())
    }

    /// Retries the tables that failed to load, for when the source has changed.
    pub fn look_again(&self) {
        for slot in &self.slots {
            slot.has_failed.store(false, Relaxed);
        }
    }
}

fn embedded(wanted: Material) -> Option<WdlTable> {
    let mut rest = EMBEDDED;
    for material in Material::all(EMBEDDED_PIECES) {
        let (table, later) = rest.split_at_checked(WdlTable::length(material, rest)?)?;
        if material == wanted {
            return WdlTable::open(material, Cow::Borrowed(table)).ok();
        }
        rest = later;
    }
    None
}
