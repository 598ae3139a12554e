//! A record's variations, comments and signs, each placed by the moves from the start of the game.

use super::Refusal;
use crate::game::{Game, Move};
use crate::notation::{Commentary, Property, SIGNS, SideLine, transcript};

#[derive(Default)]
pub(super) struct Study {
    pub variations: Vec<String>,
    pub comments: Vec<(String, String)>,
    pub signs: Vec<(String, String)>,
    /// SGF's marks on squares, times of moves and the like.
    pub marks: Vec<(String, Property)>,
}

impl Study {
    pub fn flatten(game: &Game, commentary: &Commentary) -> Self {
        let mut study = Self::default();
        study.add_line("", game, commentary);
        study
    }

    /// Adds what is written about a line that begins after the moves `before`.
    fn add_line(&mut self, before: &str, game: &Game, commentary: &Commentary) {
        let moves = squares(game.moves());
        for disc in 0..=moves.len() / 2 {
            let Some(annotation) = commentary.get(disc) else { continue };
            let after = |discs: usize| format!("{before}{}", &moves[..2 * discs]);
            // A variation's opening comment is shown with its first move.
            let place = if disc == 0 && !before.is_empty() { 1 } else { disc };
            self.comments.extend(annotation.texts().map(|text| (after(place), text.to_owned())));
            self.marks.extend(annotation.marks().map(|mark| (after(place), mark.clone())));
            if !annotation.sign.is_empty() {
                self.signs.push((after(disc), annotation.sign.to_owned()));
            }
            for SideLine { game, commentary } in &annotation.variations {
                let before = after(disc.saturating_sub(1));
                self.variations.push(before.clone() + &squares(game.moves()));
                self.add_line(&before, game, commentary);
            }
        }
    }

    /// The commentary that [`Self::flatten`] would take apart into this. A variation that goes on
    /// from the end of a line is written as another way to play its last move.
    pub fn nest(&self, game: &Game) -> Result<Commentary, Refusal> {
        let variations: Vec<_> = self.variations.iter().map(String::as_str).collect();
        self.nest_line("", game, &variations, 0)
    }

    /// The line begins after the moves `before`. Notes placed by a transcript shorter than
    /// `first_own` belong to an outer line.
    fn nest_line(
        &self,
        before: &str,
        game: &Game,
        variations: &[&str],
        first_own: usize,
    ) -> Result<Commentary, Refusal> {
        let (line, mut commentary) =
            (before.to_owned() + &squares(game.moves()), Commentary::default());
        let is_own = |moves: &str| moves.len() >= first_own && line.starts_with(moves);
        let disc_of = |moves: &str| (moves.len() - before.len()) / 2;
        for (moves, text) in self.comments.iter().filter(|it| is_own(&it.0)) {
            commentary.comment(disc_of(moves), text);
        }
        for (moves, mark) in self.marks.iter().filter(|it| is_own(&it.0)) {
            commentary.at(disc_of(moves)).properties.push(mark.clone());
        }
        for (moves, text) in self.signs.iter().filter(|it| is_own(&it.0) && !it.0.is_empty()) {
            let sign = SIGNS.iter().find(|&sign| sign == text);
            commentary.at(disc_of(moves)).sign =
                sign.ok_or_else(|| Refusal::Other(format!("{text:?} is not a sign")))?;
        }
        for ((position, _), disc) in game.placements().zip(1..) {
            let played = &line[..before.len() + 2 * disc];
            let shared = &played[..played.len() - 2];
            let leaves = |it: &&str| match it.starts_with(played) {
                true => played == line && it.len() > line.len(),
                false => it.len() > shared.len() && it.starts_with(shared),
            };
            let mut rest: Vec<_> = variations.iter().copied().filter(leaves).collect();
            while let Some(&first) = rest.first() {
                let mut game = Game::new(position);
                transcript::extend(&mut game, &first[shared.len()..])?;
                let head = first.get(..played.len()).unwrap_or(first);
                let alike: Vec<_> = rest.extract_if(.., |it| it.starts_with(head)).collect();
                let first_own = played.len() + if head == played { 2 } else { 0 };
                let inner = self.nest_line(shared, &game, &alike[1..], first_own)?;
                commentary.at(disc).variations.push(SideLine { game, commentary: inner });
            }
        }
        Ok(commentary)
    }
}

/// A transcript with no passes.
pub(super) fn squares(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().filter_map(Move::square).map(|square| square.to_string()).collect()
}
