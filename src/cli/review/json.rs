//! A reviewed game as JSON.

use serde::Serialize;

use super::game::ReviewedGame;
use crate::book::opening_name;
use crate::review::Review;

#[derive(Serialize)]
pub(super) struct Game<'a> {
    source: &'a str,
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    black: Option<&'a str>,
    white: Option<&'a str>,
    result: Option<String>,
    date: Option<&'a str>,
    event: Option<&'a str>,
    site: Option<&'a str>,
    opening: Option<&'static str>,
    #[serde(flatten)]
    review: &'a Review,
}

impl<'a> Game<'a> {
    pub fn new(ReviewedGame { entry, review }: ReviewedGame<'a>) -> Self {
        let record = &entry.record;
        Self {
            source: &entry.source,
            index: entry.index,
            id: record.id.as_deref(),
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            result: record.result.map(|result| result.to_string()),
            date: record.date.as_deref(),
            event: record.event.as_deref(),
            site: record.site.as_deref(),
            opening: opening_name(&record.game),
            review,
        }
    }
}
