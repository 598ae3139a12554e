//! A request to review a game.

use serde::Deserialize;
use serde_json::Value;

use super::Refusal;
use super::record::GameRecord;
use super::search::GivenLimits;
use crate::engine::{Engine, Stop};
use crate::review::{Review, ReviewOptions};

#[derive(Deserialize)]
pub(super) struct ReviewRequest {
    record: GameRecord,
    #[serde(default)]
    limits: GivenLimits,
    exact: Option<u32>,
}

impl ReviewRequest {
    /// The review, and the options that it had. `progress` is told how many moves are left.
    pub fn run(
        self,
        engine: &mut Engine,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<(Review, ReviewOptions), Refusal> {
        let options = ReviewOptions::default();
        let options = self.record.xot.map_or(options, |is_xot| options.xot(is_xot));
        let record = self.record.into_record()?;
        let (game, options) = (&record.game, options.for_record(&record));
        let options = self.limits.given(&game.start()).map_or(options, |it| options.limits(it));
        let options = self.exact.map_or(options, |empties| options.exact_empties(empties));
        let left = &mut |moves: usize| progress(moves.into());
        // Report the total now, since the review's first report comes only after a search.
        left(game.placements().count());
        let review = Review::stoppable(engine, game, &options, stop, left);
        Ok((review.ok_or(Refusal::Stopped)?, options))
    }
}
