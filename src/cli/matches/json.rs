//! A match for scripts. What is unknown or infinite is `null`.

use serde_json::{Value, json};

use crate::arena::{Elo, EngineStats, FinishedGame, Sprt, Standings};
use crate::cli::figures::to_four_decimals;

pub(super) fn game(finished: &FinishedGame) -> Value {
    json!({
        "round": finished.pairing.round + 1,
        "black": finished.names[0],
        "white": finished.names[1],
        "discs": finished.margin,
        "black_seconds": to_four_decimals(finished.times[0].as_secs_f64()),
        "white_seconds": to_four_decimals(finished.times[1].as_secs_f64()),
        "forfeit": finished.is_forfeit(),
        "reason": finished.reason,
    })
}

pub(super) fn result(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let ranking = standings.ranking().into_iter().map(|row| standing(row.name, row.stats, row.elo));
    let matchups = standings.matchups().map(|([name, opponent], stats)| {
        let mut row = standing(name, stats, stats.elo());
        row["opponent"] = opponent.into();
        row["effective_pairs"] = to_four_decimals(stats.pairs.effective_count()).into();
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
            "llr": to_four_decimals(sprt.llr(&pairs)),
            "lower": to_four_decimals(lower),
            "upper": to_four_decimals(upper),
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
        "score": stats.score().map(to_four_decimals),
        "elo": elo.map(|elo| to_four_decimals(elo.value)),
        "elo_low": elo.map(|elo| to_four_decimals(elo.low)),
        "elo_high": elo.map(|elo| to_four_decimals(elo.high)),
        "pairs": stats.pairs.counts,
        "discs": stats.mean_discs().map(to_four_decimals),
        "seconds_per_game": stats.seconds_per_game().map(to_four_decimals),
    })
}
