//! Marks a review's comments, so that a later review removes them and nothing that a person wrote.
//!
//! A comment is `outflank: TEXT #CHECKSUM`. The checksum also covers what came with the comment, a
//! sign or the moves of a variation. Once any of it is edited, it is the person's. A bare score has
//! no checksum, since its form shows where it ends.

const PREFIX: &str = "outflank: ";
const MARK: &str = " #";
const DIGITS: usize = 5;
const AFTER_SCORE: &str = " for Black";

pub(super) fn sealed(text: &str, with: &str) -> String {
    let checksum = crc32fast::hash(format!("{text}\n{with}").as_bytes()) % (1 << (4 * DIGITS));
    format!("{PREFIX}{text}{MARK}{checksum:0DIGITS$x}")
}

pub(super) fn bare_score(score: &str) -> String {
    format!("{PREFIX}{score}{AFTER_SCORE}")
}

/// Removes the comments that are unchanged since a review sealed them with one of `companions` (a
/// sign, or a variation's moves). Returns the companions that matched.
pub(super) fn remove<'a>(comments: &mut Vec<String>, companions: &[&'a str]) -> Vec<&'a str> {
    let mut met = Vec::new();
    comments.retain_mut(|line| {
        let (mut kept, mut is_changed) = (Vec::new(), false);
        // Other programs join the comments of a move into one.
        for piece in split_before(line, PREFIX) {
            let (rest, companion) = after_ours(piece, companions).unwrap_or((piece, None));
            is_changed |= rest.len() < piece.len();
            met.extend(companion);
            kept.extend(Some(rest.trim()).filter(|rest| !rest.is_empty()));
        }
        if is_changed {
            *line = kept.join(" ");
        }
        !(is_changed && line.is_empty())
    });
    met
}

fn split_before<'a>(line: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    let ends = line.match_indices(word).map(|(at, _)| at).chain([line.len()]);
    ends.scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]))
}

/// If `piece` begins with a review's comment, the text after it, and that comment's companion.
fn after_ours<'t, 'c>(
    piece: &'t str,
    companions: &[&'c str],
) -> Option<(&'t str, Option<&'c str>)> {
    let body = piece.strip_prefix(PREFIX)?;
    if let Some((text, _)) = body.split_once(MARK)
        && let Some(found) = (companions.iter())
            .find_map(|&with| Some((piece.strip_prefix(&sealed(text, with))?, Some(with))))
    {
        return Some(found);
    }
    let (score, rest) = body.split_once(AFTER_SCORE)?;
    let is_score = score.starts_with(['+', '-']) && score.parse::<f64>().is_ok();
    // With a checksum after it, it is a variation's score.
    let is_bare = rest.is_empty() || rest.starts_with(' ') && !rest.starts_with(MARK);
    (is_score && is_bare).then_some((rest, None))
}
