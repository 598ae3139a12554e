//! A reviewed game with its record, and the sentences that sum it up.

use crate::book::opening_name;
use crate::cli::figures::{amount, score};
use crate::cli::input::Entry;
use crate::game::Color;
use crate::notation::Ending;
use crate::review::{Review, ReviewedMove, counted};

#[derive(Clone, Copy)]
pub(super) struct ReviewedGame<'a> {
    pub entry: &'a Entry,
    pub review: &'a Review,
}

impl ReviewedGame<'_> {
    /// The players, as `Ada (Black) vs White`.
    pub fn players(&self) -> String {
        let name = |name: &Option<String>, color: Color| match name {
            Some(name) => format!("{name} ({})", color.title()),
            None => color.title().to_owned(),
        };
        let record = &self.entry.record;
        format!("{} vs {}", name(&record.black, Color::Black), name(&record.white, Color::White))
    }

    /// Where the record is from, and what else is known of the game.
    pub fn details(&self) -> String {
        let Entry { source, index, record, .. } = self.entry;
        let source = if source.starts_with('-') { "game" } else { source };
        let details = [
            Some(format!("{source} #{index}")),
            record.event.clone(),
            record.site.clone(),
            record.shown_date(),
            opening_name(&record.game).map(|name| format!("opening: {name}")),
            record.result.map(|result| format!("result: {result}")),
        ];
        details.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The losses, the turning point and the result, a sentence each.
    pub fn summary(&self) -> Vec<String> {
        let losses = [Color::Black, Color::White].map(|color| self.losses(color));
        let rest = [self.turning_point(), self.endgame(), Some(self.result()), self.ending()];
        let xot = "The first eight moves are an XOT opening, and are not judged.";
        let xot = self.review.is_xot().then(|| xot.to_owned());
        [xot].into_iter().chain(losses).chain(rest).flatten().collect()
    }

    fn losses(&self, color: Color) -> Option<String> {
        let moves = || self.review.moves_of(color);
        let lost = amount(self.review.loss(color), moves().next()?.exact);
        let mistakes = counted(moves().filter(|it| it.is_mistake()).count(), "mistake");
        let accuracy = self.review.accuracy(color).map(|it| format!(" and an accuracy of {it:.0}"));
        let (player, accuracy) = (color.title(), accuracy.unwrap_or_default());
        Some(format!("{player} lost {lost} discs, with {mistakes}{accuracy}."))
    }

    fn turning_point(&self) -> Option<String> {
        let index = self.review.turning_point()?;
        let turn = &self.review.moves[index];
        Some(format!(
            "The turning point was move {}: {} took {} from {} to {}.",
            index + 1,
            turn.played,
            turn.color().title(),
            score(turn.best_score, turn.exact),
            score(turn.score, turn.exact),
        ))
    }

    /// The first proven score, and each side's losses from there on.
    fn endgame(&self) -> Option<String> {
        let first = self.review.moves.iter().position(|it| it.exact)?;
        let proven = &self.review.moves[first..];
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let moves = proven.iter().filter(|it| it.color() == color);
            amount(moves.map(ReviewedMove::loss).sum(), true)
        });
        Some(format!(
            "From move {} all is proven: best play gave Black {}, then Black lost {black} and \
             White lost {white}.",
            first + 1,
            score(proven[0].scores_for(Color::Black).0, true),
        ))
    }

    pub fn result(&self) -> String {
        let end = self.entry.record.game.position();
        let score = score(self.review.score, self.review.exact);
        if end.is_over() {
            let (black, white) = (end.discs(Color::Black), end.discs(Color::White));
            format!("The game ended {black}-{white}, {score} for Black.")
        } else {
            format!("The game stops unfinished, at {score} for Black.")
        }
    }

    /// How the game was lost, if not on the board.
    fn ending(&self) -> Option<String> {
        let result = self.entry.record.result?;
        let how = match result.ending {
            Ending::Resigned => "resigned",
            Ending::Timeout => "lost on time",
            Ending::Forfeit => "forfeited",
            Ending::Played | Ending::Agreed => return None,
        };
        Some(format!("{} {how}.", (!result.winner()?).title()))
    }
}
