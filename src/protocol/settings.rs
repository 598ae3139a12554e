//! The settings by name, as `outflank-set`, `outflank-get` and GoGui's dialog reach them.
//! Each has the name of its command-line flag.

use std::fmt::Display;
use std::num::NonZero;
use std::path::Path;
use std::str::FromStr;

use super::Player;
use super::files::regular_file;
use super::syntax::{SyntaxError, number, switch};
use crate::clock::LagMargin;
use crate::engine::Style;
use crate::notation::token::seconds;

/// The value of a limit or a seed that is not set.
const NONE: &str = "none";
/// The value of a file that is not set.
const BUILT_IN: &str = "built-in";

pub(super) struct Setting {
    pub name: &'static str,
    pub is_switch: bool,
    read: fn(&Player) -> String,
    write: fn(&mut Player, &str) -> anyhow::Result<()>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SettingFailure {
    #[error("unknown setting: the settings are {0}")]
    Unknown(String),
    #[error("cannot set {0}: {1:#}")]
    Refused(&'static str, anyhow::Error),
}

impl Setting {
    pub fn get(&self, player: &Player) -> String {
        (self.read)(player)
    }

    /// A refused value changes nothing.
    pub fn set(&self, player: &mut Player, value: &str) -> Result<(), SettingFailure> {
        (self.write)(player, value).map_err(|why| SettingFailure::Refused(self.name, why))
    }
}

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        name: "level",
        is_switch: false,
        read: |player| player.engine.style.level.to_string(),
        write: |player, value| {
            player.engine.style.level = value.parse()?;
            Ok(())
        },
    },
    Setting {
        name: "movetime",
        is_switch: false,
        read: |player| show(player.movetime.map(|time| time.as_secs_f64())),
        write: |player, value| {
            player.movetime = optional(value, "a number of seconds or none", seconds)?;
            Ok(())
        },
    },
    Setting {
        name: "depth",
        is_switch: false,
        read: |player| show(player.depth),
        write: |player, value| {
            player.depth = limit(value)?.map(NonZero::<u32>::get);
            Ok(())
        },
    },
    Setting {
        name: "nodes",
        is_switch: false,
        read: |player| show(player.nodes),
        write: |player, value| {
            player.nodes = limit(value)?.map(NonZero::<u64>::get);
            Ok(())
        },
    },
    Setting {
        name: "ponder",
        is_switch: true,
        read: |player| player.ponder.to_string(),
        write: |player, value| {
            player.ponder = switch(value)?;
            Ok(())
        },
    },
    Setting {
        name: "lag-margin",
        is_switch: false,
        read: |player| match player.lag_margin {
            LagMargin::Auto => "auto".to_owned(),
            LagMargin::Fixed(time) => time.as_secs_f64().to_string(),
        },
        write: |player, value| {
            player.lag_margin = parse_lag_margin(value)?;
            Ok(())
        },
    },
    Setting {
        name: "seed",
        is_switch: false,
        read: |player| show(player.engine.style.seed),
        write: |player, value| {
            player.engine.style.seed =
                optional(value, "a whole number or none", |value| value.parse().ok())?;
            Ok(())
        },
    },
    Setting {
        name: "no-book",
        is_switch: true,
        read: |player| (!player.engine.style.use_book).to_string(),
        write: |player, value| {
            player.engine.style.use_book = !switch(value)?;
            Ok(())
        },
    },
    Setting {
        name: "book",
        is_switch: false,
        read: |player| show_file(player.engine.style.book_file()),
        write: |player, value| Ok(player.engine.style.load_book(file(value)?)?),
    },
    Setting {
        name: "book-margin",
        is_switch: false,
        read: |player| player.engine.style.book_margin.to_string(),
        write: |player, value| {
            player.engine.style.book_margin =
                Style::parse_book_margin(value).map_err(anyhow::Error::msg)?;
            Ok(())
        },
    },
    Setting {
        name: "contempt",
        is_switch: false,
        read: |player| (0.0 - player.engine.style.draw_scores[0]).to_string(),
        write: |player, value| {
            let contempt = Style::parse_contempt(value).map_err(anyhow::Error::msg)?;
            player.engine.style.set_contempt(contempt);
            Ok(())
        },
    },
    Setting {
        name: "learn-file",
        is_switch: false,
        read: |player| show(player.learn_file.as_deref().map(Path::display)),
        write: |player, value| player.set_learn_file((value != NONE).then_some(Path::new(value))),
    },
    Setting {
        name: "threads",
        is_switch: false,
        read: |player| player.engine.threads().to_string(),
        write: |player, value| Ok(player.engine.set_threads(number(value)?)?),
    },
    Setting {
        name: "hash",
        is_switch: false,
        read: |player| player.engine.hash_mb().to_string(),
        write: |player, value| Ok(player.engine.set_hash_mb(number(value)?)?),
    },
    Setting {
        name: "weights",
        is_switch: false,
        read: |player| show_file(player.engine.weights_file()),
        write: |player, value| Ok(player.engine.load_weights(file(value)?)?),
    },
];

pub(super) fn find(name: &str) -> Result<&'static Setting, SettingFailure> {
    SETTINGS.iter().find(|setting| setting.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = SETTINGS.iter().map(|setting| setting.name).collect();
        SettingFailure::Unknown(names.join(", "))
    })
}

/// Sets a setting, or a parameter of the search in a build that has them settable.
pub(super) fn set(player: &mut Player, name: &str, value: &str) -> Result<(), SettingFailure> {
    #[cfg(feature = "tune")]
    if let Some(parameter) = crate::parameters::ALL.iter().find(|known| known.name == name) {
        let (min, max) = (parameter.min, parameter.max);
        let value = value.parse().ok().filter(|value| (min..=max).contains(value));
        let refusal = || anyhow::anyhow!("expected a number from {min} to {max}");
        parameter.set(value.ok_or_else(|| SettingFailure::Refused(parameter.name, refusal()))?);
        return Ok(());
    }
    find(name)?.set(player, value)
}

pub(crate) fn parse_lag_margin(value: &str) -> anyhow::Result<LagMargin> {
    let margin =
        if value == "auto" { Some(LagMargin::Auto) } else { seconds(value).map(LagMargin::Fixed) };
    Ok(margin.ok_or_else(|| SyntaxError::new("a number of seconds or auto", value))?)
}

fn show(value: Option<impl Display>) -> String {
    value.map_or_else(|| NONE.to_owned(), |value| value.to_string())
}

fn show_file(path: Option<&Path>) -> String {
    path.map_or_else(|| BUILT_IN.to_owned(), |path| path.display().to_string())
}

fn file(value: &str) -> anyhow::Result<Option<&Path>> {
    (value != BUILT_IN).then(|| regular_file(Path::new(value))).transpose()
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
