//! The settings by name, as `outflank-set`, `outflank-get` and GoGui's dialog reach them.
//! Each has the name of its command-line flag.

use std::fmt::Display;
use std::num::NonZero;
use std::str::FromStr;

use super::Player;
use super::syntax::{SyntaxError, seconds};
use crate::clock::LagMargin;

/// The value of a limit or a file that is not set.
const NONE: &str = "none";

pub(super) struct Setting {
    pub name: &'static str,
    pub is_switch: bool,
    pub get: fn(&Player) -> String,
    /// A refused value changes nothing.
    pub set: fn(&mut Player, &str) -> anyhow::Result<()>,
}

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        name: "movetime",
        is_switch: false,
        get: |player| show(player.movetime.map(|time| time.as_secs_f64())),
        set: |player, value| {
            player.movetime = optional(value, "a number of seconds or none", seconds)?;
            Ok(())
        },
    },
    Setting {
        name: "depth",
        is_switch: false,
        get: |player| show(player.depth),
        set: |player, value| {
            player.depth = limit(value)?.map(NonZero::<u32>::get);
            Ok(())
        },
    },
    Setting {
        name: "nodes",
        is_switch: false,
        get: |player| show(player.nodes),
        set: |player, value| {
            player.nodes = limit(value)?.map(NonZero::<u64>::get);
            Ok(())
        },
    },
    Setting {
        name: "ponder",
        is_switch: true,
        get: |player| player.ponder.to_string(),
        set: |player, value| {
            player.ponder = switch(value)?;
            Ok(())
        },
    },
    Setting {
        name: "lag-margin",
        is_switch: false,
        get: |player| match player.lag_margin {
            LagMargin::Auto => "auto".to_owned(),
            LagMargin::Fixed(time) => time.as_secs_f64().to_string(),
        },
        set: |player, value| {
            player.lag_margin = parse_lag_margin(value)?;
            Ok(())
        },
    },
    Setting {
        name: "threads",
        is_switch: false,
        get: |player| player.engine.threads().to_string(),
        set: |player, value| Ok(player.engine.set_threads(number(value)?)?),
    },
    Setting {
        name: "hash",
        is_switch: false,
        get: |player| player.engine.hash_mb().to_string(),
        set: |player, value| Ok(player.engine.set_hash_mb(number(value)?)?),
    },
    Setting {
        name: "weights",
        is_switch: false,
        get: |player| show(player.weights.as_ref().map(|path| path.display())),
        set: |player, value| {
            player.engine.load_weights(value.as_ref())?;
            player.weights = Some(value.into());
            Ok(())
        },
    },
];

pub(super) fn find(name: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
}

pub(crate) fn parse_lag_margin(value: &str) -> anyhow::Result<LagMargin> {
    let margin =
        if value == "auto" { Some(LagMargin::Auto) } else { seconds(value).map(LagMargin::Fixed) };
    Ok(margin.ok_or_else(|| SyntaxError::new("a number of seconds or auto", value))?)
}

fn show(value: Option<impl Display>) -> String {
    value.map_or_else(|| NONE.to_owned(), |value| value.to_string())
}

fn optional<T>(
    value: &str,
    expected: &'static str,
    convert: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, SyntaxError> {
    if value == NONE {
        return Ok(None);
    }
    convert(value).map(Some).ok_or_else(|| SyntaxError::new(expected, value))
}

fn limit<T: FromStr>(value: &str) -> Result<Option<T>, SyntaxError> {
    optional(value, "a number from 1 or none", |value| value.parse().ok())
}

fn number<T: FromStr>(value: &str) -> Result<T, SyntaxError> {
    value.parse().map_err(|_| SyntaxError::new("a whole number", value))
}

fn switch(value: &str) -> Result<bool, SyntaxError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(SyntaxError::new("true or false", value)),
    }
}
