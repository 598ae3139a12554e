//! The geometry of the page's pictures: accuracy game by game, and the board of a mistake.

use crate::board::Square;
use crate::coach::report::{Example, PlayedGame};
use crate::game::Color;

/// The trend is the mean of about this share of the games, and of at least three.
const TREND_SHARE: usize = 10;

/// Coordinates are percentages of the chart, from its top left.
pub(super) struct Dot<'a> {
    pub x: f64,
    pub y: f64,
    pub game: &'a PlayedGame,
}

pub(super) fn dots(games: &[PlayedGame]) -> Vec<Dot<'_>> {
    let dots = games.iter().enumerate().filter_map(|(place, game)| {
        let x = 100.0 * (place as f64 + 0.5) / games.len() as f64;
        Some(Dot { x, y: 100.0 - game.accuracy?.0, game })
    });
    dots.collect()
}

/// The points of a line through the dots' moving mean.
pub(super) fn trend(dots: &[Dot]) -> String {
    let reach = (dots.len() / TREND_SHARE / 2).max(1);
    let point = |(place, dot): (usize, &Dot)| {
        let near = &dots[place.saturating_sub(reach)..dots.len().min(place + reach + 1)];
        format!("{:.2},{:.1}", dot.x, near.iter().map(|it| it.y).sum::<f64>() / near.len() as f64)
    };
    dots.iter().enumerate().map(point).collect::<Vec<_>>().join(" ")
}

pub(super) struct Cell {
    pub square: Square,
    pub disc: Option<Color>,
    /// A class for the style sheet, or nothing.
    pub mark: &'static str,
}

/// The board before a mistake, with the played move and the best.
pub(super) fn before(example: &Example) -> Vec<Cell> {
    let marks = [(example.played, "played"), (example.best, "best")];
    let mark = |square| marks.iter().find(|(at, _)| *at == square).map_or("", |(_, mark)| mark);
    let cell = |square| Cell { square, disc: example.position.cell(square), mark: mark(square) };
    Square::all().map(cell).collect()
}

/// The board on which its reason shows, with the reason's squares.
pub(super) fn evidence(example: &Example) -> Option<Vec<Cell>> {
    let reason = example.evidence.as_ref()?;
    let position = example.position.play_all(&reason.line).ok()?;
    let mark = |square| if reason.squares.contains(&square) { "lit" } else { "" };
    Some(
        Square::all()
            .map(|square| Cell { square, disc: position.cell(square), mark: mark(square) })
            .collect(),
    )
}
