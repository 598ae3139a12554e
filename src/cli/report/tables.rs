//! A report as tables, which the terminal and the page both show.

use crate::cli::figures::amount;
use crate::cli::origin::place;
use crate::cli::table::table;
use crate::coach::report::{Report, Results};
use crate::notation::{Rounded, printable};
use crate::review::counted;

/// A longer list is cut here. The JSON has all of it.
const MOST_ROWS: usize = 12;

pub(super) struct Section {
    pub title: &'static str,
    /// A sentence above the table, or nothing.
    pub remark: String,
    pub columns: Vec<&'static str>,
    /// How many of the first columns are words, not numbers.
    pub words: usize,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub cells: Vec<String>,
    /// The length of its bar on the page, from 0 to 100.
    pub bar: f64,
}

pub(super) fn text(name: &str, report: &Report) -> String {
    let section = |section: Section| {
        let texts: Vec<_> = (0..section.words).collect();
        let is_empty = section.rows.is_empty();
        let rows = section.rows.into_iter().map(|row| row.cells);
        let rows = if is_empty { String::new() } else { table(&section.columns, &texts, rows) };
        let parts = [section.title.to_owned(), section.remark, rows];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let heading = format!("{}: {}", printable(name), summary(&report.total));
    [heading].into_iter().chain(sections(report).map(section)).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn summary(total: &Results) -> String {
    let Results { games, wins, draws, losses, .. } = *total;
    let (games, accuracy) = (counted(games, "game"), accuracy(total.accuracy));
    format!("{games}, {wins} won, {draws} drawn, {losses} lost; accuracy {accuracy}")
}

pub(super) fn accuracy(value: Option<Rounded<1>>) -> String {
    value.map_or("-".to_owned(), |it| format!("{:.0}", it.0))
}

pub(super) fn sections(report: &Report) -> impl Iterator<Item = Section> {
    let periods = report.periods.iter().map(|it| (vec![it.period.clone()], it.results));
    let colors = report.colors.iter().map(|it| (vec![it.color.to_string()], it.results));
    let openings = report.openings.iter().take(MOST_ROWS).map(|it| {
        (vec![it.opening.unwrap_or("no name").to_owned(), it.color.to_string()], it.results)
    });
    [
        results("Over time", &["period"], periods),
        phases(report),
        mistakes(report),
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
        Row { cells, bar: it.accuracy.map_or(0.0, |it| it.0) }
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
        Row { cells, bar: it.accuracy.map_or(0.0, |it| it.0) }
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
    let most = report.mistakes.first().map_or(0.0, |it| it.chance_lost.0);
    let percent = |part: f64, whole: f64| if whole > 0.0 { 100.0 * part / whole } else { 0.0 };
    let rows = report.mistakes.iter().take(MOST_ROWS).map(|it| {
        let game = report.history.iter().find(|game| game.id == it.worst.game);
        let worst = game.map(|game| {
            format!("{}, move {}", place(&game.source, game.index), it.worst.move_number)
        });
        let share = format!("{:.0}%", percent(it.chance_lost.0, all));
        let numbers = [it.count.to_string(), amount(it.discs_lost.0, true), share];
        let cells = [it.reason.to_owned(), worst.unwrap_or_default()].into_iter().chain(numbers);
        Row { cells: cells.collect(), bar: percent(it.chance_lost.0, most) }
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

fn departures(report: &Report) -> Section {
    let known = &report.known_play;
    let rows = known.departures.iter().take(MOST_ROWS).map(|it| {
        let usual = it.known.map_or("-".to_owned(), |usual| usual.to_string());
        let played = format!("{}. {}", it.move_number, it.played);
        let numbers = [it.games.len().to_string(), amount(it.loss.0, false)];
        Row {
            cells: [it.after.clone(), played, usual].into_iter().chain(numbers).collect(),
            bar: 0.0,
        }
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
