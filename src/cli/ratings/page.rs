//! A rating list as one web page, with no script. Names pass through the template's escaping.

use askama::Template;

use super::list::{COLUMNS, List, Row, cross_table};
use crate::notation::printable;

const CHARTED_PLAYERS: usize = 50;
const CROSSED_PLAYERS: usize = 20;
/// The most lines of the chart's grid.
const TICKS: f64 = 8.0;

#[derive(Template)]
#[template(path = "page.html", config = "assets/ratings/askama.toml")]
struct Page {
    summary: String,
    groups: Vec<Group>,
}

impl Page {
    const STYLE: &'static str = include_str!("../../../assets/ratings/page.css");
}

struct Group {
    number: usize,
    chart: Chart,
    rows: Vec<Vec<String>>,
    cross_heading: Vec<String>,
    cross_rows: Vec<Vec<String>>,
}

/// Places are percentages of the width.
struct Chart {
    ticks: Vec<(f64, f64)>,
    bars: Vec<Bar>,
}

struct Bar {
    name: String,
    elo: f64,
    low: f64,
    dot: f64,
    high: f64,
}

impl Chart {
    fn new(rows: &[Row]) -> Self {
        let ends = rows.iter().flat_map(|row| [row.elo_low, row.elo, row.elo_high]);
        let ends = ends.filter(|end| end.is_finite());
        let (least, most) = (ends.clone().fold(f64::MAX, f64::min), ends.fold(f64::MIN, f64::max));
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
        let step =
            steps.into_iter().find(|step| (most - least) / step <= TICKS - 2.0).unwrap_or(1.0);
        let (first, last) = ((least / step).ceil() - 1.0, (most / step).floor() + 1.0);
        let place = |elo: f64| (100.0 * (elo / step - first) / (last - first)).clamp(0.0, 100.0);
        let ticks = (first as i64..=last as i64).map(|tick| tick as f64 * step);
        let bar = |row: &Row| Bar {
            name: printable(row.name),
            elo: row.elo.round() + 0.0,
            low: place(row.elo_low),
            dot: place(row.elo),
            high: place(row.elo_high),
        };
        Self {
            ticks: ticks.map(|elo| (place(elo), elo)).collect(),
            bars: rows.iter().map(bar).collect(),
        }
    }
}

pub(super) fn render(list: &List) -> askama::Result<String> {
    let plain = |cells: Vec<String>| cells.iter().map(|cell| printable(cell)).collect();
    let group = |rows: &Vec<Row>| {
        let (cross_heading, cross_rows) = cross_table(rows, CROSSED_PLAYERS);
        Group {
            number: rows[0].group,
            chart: Chart::new(&rows[..rows.len().min(CHARTED_PLAYERS)]),
            rows: (1..).zip(rows).map(|(rank, row)| plain(row.cells(rank))).collect(),
            cross_heading,
            cross_rows: cross_rows.into_iter().map(plain).collect(),
        }
    };
    Page { summary: list.summary(), groups: list.groups.iter().map(group).collect() }.render()
}
