//! A match for people.

use crate::arena::{Elo, EngineStats, Hypothesis, Sprt, Standing, Standings};
use crate::cli::table::table;

/// The standings, then the cross table or the pairs, then the test.
pub(super) fn result(standings: &Standings, sprt: Option<Sprt>) -> String {
    let mut parts = match standings.ranking().len() {
        0 => return "No game was finished.".to_owned(),
        2 => vec![ranking(standings), pairs(standings)],
        _ => vec![ranking(standings), cross_table(standings)],
    };
    parts.extend(sprt.map(|sprt| test(standings, sprt)));
    parts.join("\n\n")
}

/// The live line: the first of two engines, or the leader of more.
pub(super) fn so_far(standings: &Standings, sprt: Option<Sprt>) -> String {
    let ranking = standings.ranking();
    let shown = ranking.iter().find(|row| row.engine == 0 || ranking.len() > 2);
    let Some(&Standing { name, stats, elo, .. }) = shown else { return String::new() };
    let mut line = format!("{name} +{} ={} -{}", stats.wins, stats.draws, stats.losses);
    line.extend(sprt.map(|sprt| format!("  {}", llr(stats, sprt))));
    line.extend(elo.map(|elo| format!("  Elo {} ({})", signed(elo.value), interval(elo))));
    line
}

fn ranking(standings: &Standings) -> String {
    let header = [
        "Engine",
        "Games",
        "Won",
        "Drawn",
        "Lost",
        "Forfeits",
        "Score",
        "Elo",
        "95% interval",
        "Discs",
        "s/game",
    ];
    let rows = standings.ranking().into_iter().map(|Standing { name, stats, elo, .. }| {
        let counts = [stats.games(), stats.wins, stats.draws, stats.losses, stats.forfeits];
        let measures = [
            stats.score().map(|score| format!("{:.1}%", 100.0 * score)),
            elo.map(|elo| signed(elo.value)),
            elo.map(interval),
            stats.mean_discs().map(|discs| format!("{discs:+.2}")),
            stats.seconds_per_game().map(|seconds| format!("{seconds:.3}")),
        ];
        let mut row = vec![name.to_owned()];
        row.extend(counts.map(|count| count.to_string()));
        row.extend(measures.map(|cell| cell.unwrap_or_else(|| "-".to_owned())));
        row
    });
    aligned(header.map(str::to_owned).into(), rows)
}

fn cross_table(standings: &Standings) -> String {
    let ranking = standings.ranking();
    let cell = |stats: EngineStats| match (stats.games(), stats.mean_discs()) {
        (0, _) => "-".to_owned(),
        (games, None) => format!("{}/{games}", stats.points()),
        (games, Some(discs)) => format!("{}/{games} ({discs:+.1})", stats.points()),
    };
    let rows = ranking.iter().map(|&Standing { engine, name, .. }| {
        let cells = ranking.iter().map(|other| cell(standings.head_to_head(engine, other.engine)));
        std::iter::once(name.to_owned()).chain(cells).collect()
    });
    let names = ranking.iter().map(|row| row.name);
    aligned(std::iter::once("Points (discs)").chain(names).map(str::to_owned).collect(), rows)
}

fn pairs(standings: &Standings) -> String {
    let line = |([name, _], stats): ([&str; 2], &EngineStats)| {
        let counts = stats.pairs.counts.0.map(|count| count.to_string()).join(", ");
        let line = format!("Pairs that gave {name} 0, 0.5, 1, 1.5 and 2 points: {counts}");
        match stats.pairs.effective_count().round() as u64 {
            worth if worth == stats.pairs.counts.count() => line,
            worth => format!("{line}\nTheir openings repeat, so they count as {worth}"),
        }
    };
    standings.matchups().map(line).collect()
}

fn test(standings: &Standings, sprt: Sprt) -> String {
    let stats = standings.head_to_head(0, 1);
    let Sprt { elo0, elo1, alpha, beta, model } = sprt;
    let verdict = match sprt.verdict(&stats.pairs) {
        Some(Hypothesis::H0) => {
            format!("H0 accepted: the lead is less than {elo1} {model} Elo")
        }
        Some(Hypothesis::H1) => {
            format!("H1 accepted: the lead is more than {elo0} {model} Elo")
        }
        None => "No verdict yet: more games are needed".to_owned(),
    };
    format!(
        "SPRT elo0={elo0} elo1={elo1} alpha={alpha} beta={beta} model={model}: {}\n{verdict}",
        llr(&stats, sprt)
    )
}

fn llr(stats: &EngineStats, sprt: Sprt) -> String {
    let (lower, upper) = sprt.bounds();
    format!("LLR {:.2} ({lower:.2}, {upper:.2})", sprt.llr(&stats.pairs))
}

fn interval(elo: Elo) -> String {
    format!("{} to {}", signed(elo.low), signed(elo.high))
}

/// A whole number with its sign. Adding zero turns -0 into 0.
fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() + 0.0)
}

/// A table without borders: the first column to the left, the others to the right.
fn aligned(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    table(&header.iter().map(String::as_str).collect::<Vec<_>>(), &[0], rows)
}
