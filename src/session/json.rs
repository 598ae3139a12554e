//! Requests from JSON, and replies to it.

use heck::ToLowerCamelCase;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Refusal;

/// A file, which travels as Base64.
pub(super) struct Bytes(pub Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let decoded = data_encoding::BASE64.decode(String::deserialize(deserializer)?.as_bytes());
        decoded.map(Self).map_err(serde::de::Error::custom)
    }
}

pub(super) fn parse<T: DeserializeOwned>(request: Value) -> Result<T, Refusal> {
    Ok(serde_json::from_value(request)?)
}

/// A value as JSON, with JavaScript's names: `bestScore` for `best_score`.
pub(crate) fn reply(value: impl Serialize) -> Value {
    with_camel_case(serde_json::to_value(value).expect("the keys of a reply are strings"))
}

fn with_camel_case(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_camel_case).collect(),
        Value::Object(fields) => {
            let rename =
                |(name, value): (String, _)| (name.to_lower_camel_case(), with_camel_case(value));
            fields.into_iter().map(rename).collect()
        }
        other => other,
    }
}
