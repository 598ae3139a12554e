//! A match for scripts. What is unknown or infinite is `null`.

use serde_json::{Value, json};

use crate::arena::{Elo, EngineStats, Outcome, Sprt, Standings};

pub(super) fn game(outcome: &Outcome) -> Value {
    json!({
        "round": outcome.pairing.round + 1,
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
    let ranking = standings.ranking().into_iter().map(|row| standing(row.name, row.stats, row.elo));
    let matchups = standings.matchups().map(|([name, opponent], stats)| {
        let mut row = standing(name, stats, stats.elo());
        row["opponent"] = opponent.into();
        row["effective_pairs"] = rounded(stats.pairs.effective_count()).into();
        row
    });
    let mut result = json!({
        "games": standings.games(),
        "standings": ranking.collect::<Value>(),
        "pairings": matchups.collect::<Value>(),
    });
    if let Some(sprt) = sprt {
        let pairs = standings.head_to_head(0, 1).pairs;
        let (lower, upper) = sprt.bounds();
        result["sprt"] = json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "alpha": sprt.alpha,
            "beta": sprt.beta,
            "model": sprt.model.to_string(),
            "llr": rounded(sprt.llr(&pairs)),
            "lower": rounded(lower),
            "upper": rounded(upper),
            "accepted": sprt.verdict(&pairs),
        });
    }
    result
}

fn standing(name: &str, stats: &EngineStats, elo: Option<Elo>) -> Value {
    json!({
        "name": name,
        "games": stats.games(),
        "wins": stats.wins,
        "draws": stats.draws,
        "losses": stats.losses,
        "forfeits": stats.forfeits,
        "score": stats.score().map(rounded),
        "elo": elo.map(|elo| rounded(elo.value)),
        "elo_low": elo.map(|elo| rounded(elo.low)),
        "elo_high": elo.map(|elo| rounded(elo.high)),
        "pairs": stats.pairs.counts,
        "discs": stats.mean_discs().map(rounded),
        "seconds_per_game": stats.seconds_per_game().map(rounded),
    })
}

/// To four decimals. Adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
