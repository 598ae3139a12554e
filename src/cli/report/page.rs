//! A report as one web page, with no script. All that comes from a file passes through the
//! template's escaping.

use askama::Template;

use super::chart::{self, Cell, Dot};
use super::tables::{self, Section, accuracy};
use crate::coach::report::{MistakeKind, Outcome, PlayedGame, Report};
use crate::review::spaced;

/// How many kinds of mistake get a diagram.
const EXAMPLES: usize = 6;

#[derive(Template)]
#[template(path = "page.html", config = "assets/report/askama.toml")]
struct Page<'a> {
    name: &'a str,
    summary: String,
    dots: Vec<Dot<'a>>,
    trend: String,
    sections: Vec<Section>,
    examples: Vec<Illustration<'a>>,
    games: &'a [PlayedGame],
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("../../../assets/report/page.css");
}

struct Illustration<'a> {
    kind: &'a MistakeKind,
    /// Each with its caption.
    boards: Vec<(Vec<Cell>, String)>,
}

impl<'a> Illustration<'a> {
    fn new(kind: &'a MistakeKind) -> Self {
        let example = &kind.worst;
        let side = example.position.side_to_move().title();
        let caption = format!("{side} played {}; {} was best.", example.played, example.best);
        let line =
            example.evidence.as_ref().map(|reason| format!("After {}.", spaced(&reason.line)));
        let boards = [(chart::before(example), caption)].into_iter();
        Self { kind, boards: boards.chain(chart::evidence(example).zip(line)).collect() }
    }
}

pub(super) fn render(name: &str, report: &Report) -> askama::Result<String> {
    let dots = chart::dots(&report.history);
    let page = Page {
        name,
        summary: tables::summary(&report.total),
        trend: chart::trend(&dots),
        dots,
        sections: tables::sections(report).collect(),
        examples: report.mistakes.iter().take(EXAMPLES).map(Illustration::new).collect(),
        games: &report.history,
    };
    page.render()
}

fn outcome(game: &PlayedGame) -> &'static str {
    match game.outcome {
        Some(Outcome::Win) => "won",
        Some(Outcome::Draw) => "drawn",
        Some(Outcome::Loss) => "lost",
        None => "unfinished",
    }
}

fn title(game: &PlayedGame) -> String {
    let against = game.opponent.as_ref().map(|name| format!(" against {name}")).unwrap_or_default();
    let facts = [
        game.date.clone(),
        Some(format!("{} as {}{against}", outcome(game), game.color.title())),
        Some(format!("accuracy {}", accuracy(game.accuracy))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
