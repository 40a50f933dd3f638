//! Makes the embedded tablebases, `assets/dtm.bin` and `assets/wdl.bin`.

pub mod dtm;
pub mod wdl;
