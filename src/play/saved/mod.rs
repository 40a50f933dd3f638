//! A session as a PDN file, and back.
//!
//! While a session is held, its game has only the tags that are people's. Ours are taken out when
//! it is read, and put in when it is written.

mod fields;
mod load;
mod record;
mod start;

pub use load::{Damage, LoadError};
pub use start::USUAL_EVENT;
