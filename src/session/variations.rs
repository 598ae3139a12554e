//! A record's comments and variations, each placed by the moves from the start of the game.

use super::record::squares;
use crate::game::{Game, Move};
use crate::notation::{Commentary, ParseError, SideLine, transcript};

/// Adds the variations and comments of a line that begins after the moves `before`.
pub(super) fn flatten(
    before: &str,
    game: &Game,
    commentary: &Commentary,
    variations: &mut Vec<String>,
    comments: &mut Vec<(String, String)>,
) {
    let moves = squares(game.moves());
    for disc in 0..=moves.len() / 2 {
        let Some(annotation) = commentary.get(disc) else { continue };
        let after = |discs: usize| format!("{before}{}", &moves[..2 * discs]);
        // A variation's opening comment is shown with its first move.
        let place = if disc == 0 && !before.is_empty() { 1 } else { disc };
        comments.extend(annotation.texts().map(|text| (after(place), text.to_owned())));
        for SideLine { game, commentary } in &annotation.variations {
            let before = after(disc.saturating_sub(1));
            variations.push(before.clone() + &squares(game.moves()));
            flatten(&before, game, commentary, variations, comments);
        }
    }
}

/// The commentary that [`flatten`] would take apart into these.
pub(super) fn nest(
    game: &Game,
    variations: &[String],
    comments: &[(String, String)],
) -> Result<Commentary, ParseError> {
    let variations: Vec<_> = variations.iter().map(String::as_str).collect();
    let mut commentary = nest_after("", game, &variations, comments)?;
    for (_, text) in comments.iter().filter(|(moves, _)| moves.is_empty()) {
        commentary.comment(0, text);
    }
    Ok(commentary)
}

fn nest_after(
    before: &str,
    game: &Game,
    variations: &[&str],
    comments: &[(String, String)],
) -> Result<Commentary, ParseError> {
    let (line, mut commentary) =
        (before.to_owned() + &squares(game.moves()), Commentary::default());
    for (moves, text) in comments {
        if moves.len() > before.len() && line.starts_with(moves) {
            commentary.comment((moves.len() - before.len()) / 2, text);
        }
    }
    let placements = game.turns().iter().filter(|(_, played)| *played != Move::Pass);
    for (&(position, _), disc) in placements.zip(1..) {
        let played = &line[..before.len() + 2 * disc];
        let shared = &played[..played.len() - 2];
        let leaves = |it: &&str| {
            it.len() > shared.len() && it.starts_with(shared) && !it.starts_with(played)
        };
        let mut rest: Vec<_> = variations.iter().copied().filter(leaves).collect();
        while let Some(&first) = rest.first() {
            let mut game = Game::new(position);
            transcript::extend(&mut game, &first[shared.len()..])?;
            let head = first.get(..played.len()).unwrap_or(first);
            let alike: Vec<_> = rest.extract_if(.., |it| it.starts_with(head)).collect();
            let inner = nest_after(shared, &game, &alike[1..], comments)?;
            commentary.at(disc).variations.push(SideLine { game, commentary: inner });
        }
    }
    Ok(commentary)
}
