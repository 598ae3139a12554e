//! Writes a review into its game's record, as scores, signs, comments and variations.

use super::seal::{self, bare_score, sealed};
use super::{Review, ReviewedMove, amount, score};
use crate::game::{Color, Game, Move};
use crate::notation::{Annotation, Commentary, Format, MoveNote, Record, SideLine};

/// An estimated line is given only this far, since its last moves are the least sure.
const ESTIMATED_PLIES: usize = 12;
/// GGF's tag for a checksum of the evaluations that a review wrote.
const EVALS_TAG: &str = "REVIEW";
/// GGF's tag for a comment on the game, which the other formats would leave out.
const COMMENT_TAG: &str = "CO";

impl Review {
    /// The record with this review in it, for writing in `format`. All that people wrote stays.
    /// `summary` goes before the first move.
    pub(crate) fn annotate(&self, record: &Record, summary: &[String], format: Format) -> Record {
        let mut record = record.clone();
        record.commentary.edit(remove_earlier_review);
        // Only GGF has a place for a score.
        if format == Format::Ggf {
            self.write_evals(&mut record);
        } else {
            for (_, text) in record.tags.iter().filter(|(name, _)| name == COMMENT_TAG) {
                record.commentary.comment(0, text);
            }
        }
        let commentary = &mut record.commentary;
        summary.iter().for_each(|text| commentary.comment(0, &sealed(text, "")));
        for (reviewed, disc) in self.moves.iter().zip(1..) {
            if reviewed.is_mistake() {
                annotate_mistake(commentary.at(disc), reviewed);
            } else if format != Format::Ggf {
                commentary.comment(disc, &bare_score(&for_black(reviewed).1));
            }
        }
        record
    }

    /// Evaluations that are not an earlier review's become comments.
    fn write_evals(&self, record: &mut Record) {
        let are_ours = record.tag(EVALS_TAG) == Some(&evals_checksum(record));
        let turns = record.game.turns();
        record.notes.resize(turns.len(), MoveNote::default());
        let placed = (0..turns.len()).filter(|&turn| turns[turn].1 != Move::Pass);
        for ((reviewed, turn), disc) in self.moves.iter().zip(placed).zip(1..) {
            let earlier = record.notes[turn].eval.replace(MoveNote::rounded(reviewed.score));
            if let Some(eval) = earlier.filter(|_| !are_ours) {
                record.commentary.comment(disc, &format!("Recorded evaluation: {eval}"));
            }
        }
        record.tags.retain(|(name, _)| name != EVALS_TAG);
        record.tags.push((EVALS_TAG.to_owned(), evals_checksum(record)));
    }
}

fn evals_checksum(record: &Record) -> String {
    let evals = record.notes.iter().filter_map(|note| note.eval);
    format!("{:08x}", crc32fast::hash(&Vec::from_iter(evals.flat_map(f64::to_le_bytes))))
}

/// The scores of the best move and of the played one.
fn for_black(reviewed: &ReviewedMove) -> (String, String) {
    let (best, played) = reviewed.scores_for(Color::Black);
    (score(best, reviewed.exact), score(played, reviewed.exact))
}

fn annotate_mistake(annotation: &mut Annotation, reviewed: &ReviewedMove) {
    let (best_score, played_score) = for_black(reviewed);
    let verdict = format!(
        "{played_score} for Black. This {} loses {} discs against {}, and takes {}'s chance of \
         winning from {:.0}% to {:.0}%.",
        reviewed.grade(),
        amount(reviewed.loss(), reviewed.exact),
        reviewed.best,
        reviewed.color().title(),
        100.0 * reviewed.best_win_chance(),
        100.0 * reviewed.win_chance(),
    );
    let mut own_sign = "";
    if annotation.sign.is_empty() {
        own_sign = reviewed.grade().sign();
        annotation.sign = own_sign;
    }
    annotation.comments.push(sealed(&verdict, own_sign));
    annotation.comments.extend(reviewed.notes().iter().map(|note| sealed(note, "")));

    let (mut game, mut commentary) = (Game::new(reviewed.position), Commentary::default());
    let plies = if reviewed.exact { usize::MAX } else { ESTIMATED_PLIES };
    for square in reviewed.best_line.iter().take(plies).filter_map(|played| played.square()) {
        game.place(square).expect("lines are legal");
    }
    commentary.comment(1, &sealed(&format!("{best_score} for Black"), &game.to_string()));
    annotation.variations.push(SideLine { game, commentary });
}

/// Removes what an earlier review wrote, except signs, comments and lines that have been edited.
pub(crate) fn remove_earlier_review(annotation: &mut Annotation) {
    if seal::remove(&mut annotation.comments, &["", "?!", "?", "??"]).contains(&annotation.sign) {
        annotation.sign = "";
    }
    annotation.variations.retain(|SideLine { game, commentary }| {
        let (moves, mut rest, mut is_ours) = (game.to_string(), commentary.clone(), false);
        rest.edit(|it| is_ours |= !seal::remove(&mut it.comments, &[&moves]).is_empty());
        !(is_ours && rest.is_empty())
    });
}
