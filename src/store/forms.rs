//! The forms in which serde writes our types to TOML files.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Seat, TimeControl};

/// Serde for a type that a file holds in another form: `#[serde(with = "Stored")]`.
pub trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;

    fn from_form(form: Self::Form) -> Option<Self>;

    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&self.to_form(), to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_form(Deserialize::deserialize(from)?).ok_or_else(|| Error::custom("bad value"))
    }
}

/// For types that are written as on the command line.
macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Form = String;

            fn to_form(&self) -> String {
                self.to_string()
            }

            fn from_form(text: String) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}
stored_as_text!(GameKind, Level, Seat);

impl Stored for Option<TimeControl> {
    type Form = String;

    fn to_form(&self) -> String {
        self.map_or("none".to_owned(), |clock| clock.to_string())
    }

    fn from_form(text: String) -> Option<Self> {
        if text.eq_ignore_ascii_case("none") { Some(None) } else { text.parse().ok().map(Some) }
    }
}

impl Stored for Option<Name> {
    type Form = String;

    fn to_form(&self) -> String {
        self.as_ref().map(Name::to_string).unwrap_or_default()
    }

    fn from_form(text: String) -> Option<Self> {
        Some(Name::new(&text))
    }
}

impl Stored for Vec<Option<Name>> {
    type Form = Vec<String>;

    fn to_form(&self) -> Vec<String> {
        self.iter().map(Stored::to_form).collect()
    }

    fn from_form(texts: Vec<String>) -> Option<Self> {
        Some(texts.iter().map(|text| Name::new(text)).collect())
    }
}
