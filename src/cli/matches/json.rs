//! A match for scripts. What is unknown or infinite is `null`.

use serde_json::{Value, json};

use crate::arena::{Outcome, Sprt, Standings, Tally};

pub(super) fn game(outcome: &Outcome) -> Value {
    json!({
        "round": outcome.fixture.round + 1,
        "black": outcome.names[0],
        "white": outcome.names[1],
        "discs": outcome.margin,
        "black_seconds": rounded(outcome.times[0].as_secs_f64()),
        "white_seconds": rounded(outcome.times[1].as_secs_f64()),
        "forfeit": outcome.is_forfeit(),
        "reason": outcome.reason,
    })
}

pub(super) fn result(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let ranking = standings.ranking().into_iter().map(|(_, name, total)| tally(name, total));
    let pairings = standings.pairings().map(|([name, opponent], duel)| {
        let mut row = tally(name, duel);
        row["opponent"] = opponent.into();
        row
    });
    let mut result = json!({
        "games": standings.games(),
        "standings": ranking.collect::<Value>(),
        "pairings": pairings.collect::<Value>(),
    });
    if let Some(sprt) = sprt {
        let pairs = standings.duel(0, 1).pairs;
        let (lower, upper) = sprt.bounds();
        result["sprt"] = json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "alpha": sprt.alpha,
            "beta": sprt.beta,
            "llr": rounded(sprt.llr(&pairs)),
            "lower": rounded(lower),
            "upper": rounded(upper),
            "accepted": sprt.verdict(&pairs),
        });
    }
    result
}

fn tally(name: &str, tally: &Tally) -> Value {
    let elo = tally.elo();
    json!({
        "name": name,
        "games": tally.games(),
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "forfeits": tally.forfeits,
        "score": tally.score().map(rounded),
        "elo": elo.map(|elo| rounded(elo.value)),
        "elo_low": elo.map(|elo| rounded(elo.low)),
        "elo_high": elo.map(|elo| rounded(elo.high)),
        "pairs": tally.pairs,
        "discs": tally.mean_discs().map(rounded),
        "seconds_per_game": tally.seconds_per_game().map(rounded),
    })
}

/// To four decimals. Adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
