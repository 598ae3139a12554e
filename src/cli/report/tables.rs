//! A report as tables for the terminal.

use crate::cli::figures::amount;
use crate::cli::origin::place;
use crate::cli::table::table;
use crate::coach::report::{Example, Report, Results};
use crate::notation::{Rounded, printable};
use crate::review::counted;

/// A longer list is cut here. The JSON has all of it.
const MOST_ROWS: usize = 12;

struct Section {
    title: &'static str,
    /// A sentence above the table, or nothing.
    remark: String,
    columns: Vec<&'static str>,
    /// How many of the first columns are words, not numbers.
    words: usize,
    rows: Vec<Vec<String>>,
}

pub(super) fn text(name: &str, report: &Report) -> String {
    let section = |section: Section| {
        let texts: Vec<_> = (0..section.words).collect();
        let rows = match section.rows.is_empty() {
            true => String::new(),
            false => table(&section.columns, &texts, section.rows),
        };
        let parts = [section.title.to_owned(), section.remark, rows];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let heading = format!("{}: {}", printable(name), summary(&report.total));
    [heading].into_iter().chain(sections(report).map(section)).collect::<Vec<_>>().join("\n\n")
}

fn summary(total: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = *total;
    let (games, accuracy) = (counted(games, "game"), accuracy(total.accuracy));
    format!("{games}, {wins} won, {draws} drawn, {losses} lost; accuracy {accuracy}")
}

fn accuracy(value: Option<Rounded<1>>) -> String {
    value.map_or("-".to_owned(), |it| format!("{:.0}", it.0))
}

fn sections(report: &Report) -> impl Iterator<Item = Section> {
    let periods = report.periods.iter().map(|it| (vec![it.period.clone()], it.results));
    let colors = report.colors.iter().map(|it| (vec![it.color.to_string()], it.results));
    let openings = report.openings.iter().take(MOST_ROWS).map(|it| {
        (vec![it.opening.unwrap_or("no name").to_owned(), it.color.to_string()], it.results)
    });
    [
        results("Over time", &["period"], periods),
        phases(report),
        mistakes(report),
        costliest(report),
        results("By colour", &["side"], colors),
        results("By opening", &["opening", "side"], openings),
        departures(report),
    ]
    .into_iter()
}

fn results(
    title: &'static str,
    names: &[&'static str],
    groups: impl Iterator<Item = (Vec<String>, Results)>,
) -> Section {
    let row = |(mut cells, it): (Vec<String>, Results)| {
        cells.extend([it.games, it.wins, it.draws, it.losses].map(|count| count.to_string()));
        cells.push(accuracy(it.accuracy));
        cells
    };
    let columns = [names, &["games", "won", "drawn", "lost", "accuracy"]].concat();
    Section {
        title,
        remark: String::new(),
        columns,
        words: names.len(),
        rows: groups.map(row).collect(),
    }
}

fn phases(report: &Report) -> Section {
    let rows = report.phases.iter().map(|it| {
        let mut cells = vec![it.phase.to_owned()];
        cells
            .extend([it.moves, it.inaccuracies, it.mistakes, it.blunders].map(|it| it.to_string()));
        cells.extend([amount(it.discs_lost.0, true), accuracy(it.accuracy)]);
        cells
    });
    Section {
        title: "By phase",
        remark: String::new(),
        columns: vec!["phase", "moves", "?!", "?", "??", "discs lost", "accuracy"],
        words: 1,
        rows: rows.collect(),
    }
}

fn mistakes(report: &Report) -> Section {
    let all: f64 = report.mistakes.iter().map(|it| it.chance_lost.0).sum();
    let percent = |part: f64, whole: f64| if whole > 0.0 { 100.0 * part / whole } else { 0.0 };
    let rows = report.mistakes.iter().take(MOST_ROWS).map(|it| {
        let share = format!("{:.0}%", percent(it.chance_lost.0, all));
        let numbers = [it.count.to_string(), amount(it.discs_lost.0, true), share];
        [it.reason.to_owned(), whereabouts(report, &it.worst)].into_iter().chain(numbers).collect()
    });
    Section {
        title: "Costliest mistakes",
        remark: match report.mistakes.is_empty() {
            true => "There is none.".to_owned(),
            false => "The share is of all the chance of winning that mistakes lost.".to_owned(),
        },
        columns: vec!["kind", "worst", "times", "discs lost", "share"],
        words: 2,
        rows: rows.collect(),
    }
}

fn whereabouts(report: &Report, example: &Example) -> String {
    let game = report.history.iter().find(|game| game.id == example.game);
    let game = game.expect("an example is from one of the games");
    format!("{}, move {}", place(&game.source, game.index), example.move_number)
}

fn costliest(report: &Report) -> Section {
    let row = |it: &Example| {
        let played = format!("{}{}", it.played, it.grade.sign());
        let lost = format!("{:.0}%", 100.0 * it.chance_lost.0);
        vec![whereabouts(report, it), played, it.best.to_string(), lost]
    };
    Section {
        title: "Costliest moves",
        remark: if report.costliest.is_empty() { "There is none." } else { "" }.to_owned(),
        columns: vec!["game", "played", "best", "chance lost"],
        words: 3,
        rows: report.costliest.iter().map(row).collect(),
    }
}

fn departures(report: &Report) -> Section {
    let known = &report.known_play;
    let rows = known.departures.iter().take(MOST_ROWS).map(|it| {
        let usual = it.known.map_or("-".to_owned(), |usual| usual.to_string());
        let played = format!("{}. {}", it.move_number, it.played);
        let numbers = [it.games.len().to_string(), amount(it.loss.0, false)];
        [it.after.clone(), played, usual].into_iter().chain(numbers).collect()
    });
    let remark = known.median_move.map_or("No game leaves it.".to_owned(), |number| {
        let (own, others) = (counted(known.by_player, "game"), known.by_opponent);
        format!("The median game leaves it at move {number}: the player in {own}, the opponent in {others}.")
    });
    Section {
        title: "Leaving known play",
        remark,
        columns: vec!["after", "played", "known", "games", "discs lost"],
        words: 3,
        rows: rows.collect(),
    }
}
