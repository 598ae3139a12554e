//! Options that take `KEY=VALUE` words, as fastchess's do.

use std::str::FromStr;

use crate::arena::{ScoreRule, Sprt};

pub(super) fn parse_sprt(settings: &[String]) -> Result<Sprt, String> {
    let mut sprt = Sprt::DEFAULT;
    for_each(settings, |key, value| {
        match key {
            "elo0" => sprt.elo0 = number(value)?,
            "elo1" => sprt.elo1 = number(value)?,
            "alpha" => sprt.alpha = number(value)?,
            "beta" => sprt.beta = number(value)?,
            "model" => sprt.model = value.parse()?,
            _ => return Err("expected elo0=, elo1=, alpha=, beta= or model="),
        }
        Ok(())
    })?;
    sprt.checked()
}

/// `score` and `from_move` are the defaults.
pub(super) fn parse_score_rule(
    settings: &[String],
    score: f64,
    from_move: usize,
) -> Result<ScoreRule, String> {
    let mut rule = ScoreRule { moves: 3, score, from_move };
    for_each(settings, |key, value| {
        match key {
            "movecount" => rule.moves = number(value)?,
            "score" => rule.score = number(value)?,
            "movenumber" => rule.from_move = number(value)?,
            _ => return Err("expected movecount=, score= or movenumber="),
        }
        Ok(())
    })?;
    let is_possible = rule.moves > 0 && (0.0..=64.0).contains(&rule.score);
    is_possible
        .then_some(rule)
        .ok_or("movecount must be at least 1, and score from 0 to 64 discs".into())
}

fn for_each(
    settings: &[String],
    mut set: impl FnMut(&str, &str) -> Result<(), &'static str>,
) -> Result<(), String> {
    settings.iter().try_for_each(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        set(key, value).map_err(|why| format!("{setting:?}: {why}"))
    })
}

fn number<T: FromStr>(value: &str) -> Result<T, &'static str> {
    value.parse().map_err(|_| "expected a number")
}
