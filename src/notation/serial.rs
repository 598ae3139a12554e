//! Serde for the types that have a text of their own: each is that text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Format;
use crate::board::Square;
use crate::game::{Color, Game, Move, Position};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Square, Move, Color, Position, Game);

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A number as JSON: to so many decimals, and an integer when whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rounded<const DECIMALS: i32>(pub f64);

impl<const DECIMALS: i32> Serialize for Rounded<DECIMALS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let scale = 10f64.powi(DECIMALS);
        let rounded = (self.0 * scale).round() / scale;
        if rounded.fract() == 0.0 {
            serializer.serialize_i64(rounded as i64)
        } else {
            serializer.serialize_f64(rounded)
        }
    }
}

/// Discs as JSON, to two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Discs(pub f64);

impl Serialize for Discs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Rounded::<2>(self.0).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_integers() {
        let json = serde_json::to_string(&[38.0, -0.0, -0.001, 1.0 / 3.0, -2.5].map(Discs));
        assert_eq!(json.unwrap(), "[38,0,0,0.33,-2.5]");
    }
}
