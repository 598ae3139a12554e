//! Simultaneous perturbation stochastic approximation (SPSA), as chess engines are tuned.
//!
//! In each round, engine 0 plays with every parameter moved a step in a random direction, and
//! engine 1 with the opposite steps. Each game moves the values towards its winner's. That move
//! depends only on the round and the result, so the values follow from a match's records.

use std::collections::HashSet;
use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::arena::schedule::Pairing;

/// Spall's exponents, by which the gain and the step shrink over the rounds.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// Spall's stability constant `A`, as a fraction of the rounds.
const STABILITY: f64 = 0.1;

/// A parameter as a line of OpenBench's format: `name, int|float, value, min, max, step, rate`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TunedParameter {
    pub name: String,
    pub is_integer: bool,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// The perturbation in the last round.
    pub step: f64,
    /// The learning rate in the last round: a win moves the value by `rate * step`.
    pub rate: f64,
}

impl TunedParameter {
    pub const DEFAULT_RATE: f64 = 0.002;

    /// Reads the fields of a line. The rate may be left out.
    pub fn from_fields(fields: &[&str]) -> Result<Self, String> {
        let ([name, kind, value, min, max, step] | [name, kind, value, min, max, step, _]) =
            *fields
        else {
            return Err(
                "expected name, int or float, value, min, max, step, and a rate or none".into()
            );
        };
        let number = |text: &str| {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| format!("{text:?} is not a number"))
        };
        let rate = fields.get(6).map_or(Ok(Self::DEFAULT_RATE), |rate| number(rate))?;
        let [value, min, max, step] = [number(value)?, number(min)?, number(max)?, number(step)?];
        let is_integer = kind == "int";
        let fault = match () {
            () if name.is_empty() || name.contains(char::is_control) => {
                "the name is not a line of text"
            }
            () if name.contains([',', '"']) => "the name has a comma or a quotation mark",
            () if !is_integer && kind != "float" => "the type is neither int nor float",
            () if is_integer && [min.fract(), max.fract()] != [0.0; 2] => {
                "an int needs a whole min and max"
            }
            () if !(min..=max).contains(&value) => "the value is not from min to max",
            () if step <= 0.0 || rate <= 0.0 => "the step and the rate must be above 0",
            () => {
                return Ok(Self { name: name.to_owned(), is_integer, value, min, max, step, rate });
            }
        };
        Err(fault.to_owned())
    }
}

/// `{:#}` keeps every digit of the value.
impl fmt::Display for TunedParameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, is_integer, value, min, max, step, rate } = self;
        let kind = if *is_integer { "int" } else { "float" };
        let value = if f.alternate() { *value } else { shortened(*value).clamp(*min, *max) };
        write!(f, "{name}, {kind}, {value}, {min}, {max}, {step}, {rate}")
    }
}

/// To six significant digits.
fn shortened(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}

#[derive(Debug)]
pub(crate) struct Spsa {
    /// With their values after the games counted.
    pub parameters: Vec<TunedParameter>,
    rounds: u64,
    seed: u64,
    /// The margin that counts as a whole win: `result = clamp(margin / full_win, -1, 1)`.
    full_win: u32,
    counted: HashSet<Pairing>,
}

impl Spsa {
    pub fn new(parameters: Vec<TunedParameter>, rounds: u64, seed: u64, full_win: u32) -> Self {
        Self { parameters, rounds, seed, full_win, counted: HashSet::new() }
    }

    pub fn games(&self) -> u64 {
        self.counted.len() as u64
    }

    pub fn has_counted(&self, pairing: Pairing) -> bool {
        self.counted.contains(&pairing)
    }

    /// Each parameter's name and value for one engine in a round.
    pub fn perturbed(&self, round: u64, engine: usize) -> impl Iterator<Item = (&str, f64)> {
        let scale = if engine == 0 { 1.0 } else { -1.0 } * self.step_scale(round);
        self.parameters.iter().zip(self.draws(round)).map(
            move |(parameter, (direction, dither))| {
                let value = parameter.value + direction * scale * parameter.step;
                // Stochastic rounding lets the fraction of an integer's value count.
                let value =
                    if parameter.is_integer { (value + dither).floor() } else { shortened(value) };
                (parameter.name.as_str(), value.clamp(parameter.min, parameter.max) + 0.0)
            },
        )
    }

    /// Moves the values by Black's margin in a game, unless the game has been counted.
    pub fn count(&mut self, pairing: Pairing, margin: i32) {
        let Pairing { round, black, .. } = pairing;
        if !self.counted.insert(pairing) {
            return;
        }
        let margin = f64::from(if black == 0 { margin } else { -margin });
        let result = (margin / f64::from(self.full_win)).clamp(-1.0, 1.0);
        let rounds = self.rounds as f64;
        let gain =
            ((STABILITY + 1.0) * rounds / (STABILITY * rounds + round as f64 + 1.0)).powf(ALPHA);
        let (shift, draws) = (result * gain / self.step_scale(round), self.draws(round));
        for (parameter, (direction, _)) in self.parameters.iter_mut().zip(draws) {
            let value = parameter.value + direction * shift * parameter.rate * parameter.step;
            parameter.value = value.clamp(parameter.min, parameter.max);
        }
    }

    fn step_scale(&self, round: u64) -> f64 {
        (self.rounds as f64 / (round as f64 + 1.0)).powf(GAMMA)
    }

    /// For each parameter, engine 0's direction and a number from 0 to 1.
    fn draws(&self, round: u64) -> impl Iterator<Item = (f64, f64)> + use<> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(round);
        std::iter::repeat_with(move || (if random.random() { 1.0 } else { -1.0 }, random.random()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parameter(line: &str) -> Result<TunedParameter, String> {
        TunedParameter::from_fields(&line.split(", ").collect::<Vec<_>>())
    }

    #[test]
    fn noisy_games_lead_to_the_optimum_and_leave_an_idle_parameter_near_its_start() {
        let lines = ["x, float, 0, -9, 9, 1", "n, int, 9, 0, 20, 1", "idle, float, 5, 0, 10, 1"];
        let mut spsa = Spsa::new(lines.map(|line| parameter(line).unwrap()).into(), 20_000, 1, 1);
        let mut random = ChaCha8Rng::seed_from_u64(7);
        for (_, pairing) in crate::arena::Schedule::RoundRobin.pairings(2, 2, 40_000) {
            // The first step from the optimum, x = 3 and n = 6, costs 3.5 Elo.
            let [black, white] = [pairing.black, pairing.white].map(|engine| {
                let values: Vec<_> =
                    spsa.perturbed(pairing.round, engine).map(|(_, it)| it).collect();
                assert_eq!(values[1].fract(), 0.0);
                -0.005 * ((values[0] - 3.0).powi(2) + (values[1] - 6.0).powi(2))
            });
            let margin = if random.random_bool(0.5 + black - white) { 2 } else { -2 };
            spsa.count(pairing, margin);
        }
        for (tuned, best) in spsa.parameters.iter().zip([3.0, 6.0, 5.0]) {
            let room = if tuned.name == "idle" { 2.0 } else { 0.6 };
            assert!((tuned.value - best).abs() < room, "{tuned}");
        }
    }

    #[test]
    fn a_game_counts_once_and_a_narrow_win_in_part() {
        let value_after = |margins: &[i32]| {
            let mut spsa = Spsa::new(vec![parameter("x, float, 0, -9, 9, 1").unwrap()], 10, 1, 8);
            let pairing = Pairing { round: 9, black: 1, white: 0 };
            margins.iter().for_each(|&margin| spsa.count(pairing, margin));
            spsa.parameters[0].value.abs()
        };
        assert_eq!(
            [value_after(&[40]), value_after(&[8, 8]), value_after(&[4])],
            [0.002, 0.002, 0.001]
        );
    }

    #[test]
    fn a_line_is_written_as_it_is_read_or_refused_with_its_cause() {
        let line = "Some Name, int, 2.5, -3, 7, 0.5, 0.01";
        assert_eq!(parameter(line).unwrap().to_string(), line);
        for (line, cause) in [
            ("x, int, 1, 0, 2", "expected name"),
            ("\"x, int, 1, 0, 2, 1", "quotation mark"),
            ("x, long, 1, 0, 2, 1", "neither int nor float"),
            ("x, int, 1, -0.5, 2.5, 1", "whole min and max"),
            ("x, float, 3, 0, 2, 1", "from min to max"),
            ("x, float, 1, 0, 2, 0", "above 0"),
            ("x, float, nan, 0, 2, 1", "\"nan\" is not a number"),
        ] {
            assert!(parameter(line).unwrap_err().contains(cause), "{line}");
        }
    }
}
