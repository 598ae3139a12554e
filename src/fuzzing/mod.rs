//! What must hold of each parser, whatever bytes it gets. `scripts/fuzz.sh` searches for an
//! exception with libFuzzer, and a seeded test does so briefly. No ordinary build has this module.

mod check;
mod dialogues;
mod files;
mod messages;
mod records;
#[cfg(test)]
mod tests;
mod training;

use check::assert_printable;
pub use check::{Check, Verdict};

/// Each check, under the name of its folder in `tests/seeds`.
pub const CHECKS: &[(&str, Check)] = &[
    ("gtp", dialogues::gtp),
    ("nboard", dialogues::nboard),
    ("edax-console", dialogues::edax_console),
    ("cassio", dialogues::cassio),
    ("messages", messages::messages),
    ("repertoire", training::repertoire),
    ("journal", training::journal),
    ("replies", dialogues::replies),
    ("ggs", dialogues::ggs),
    ("ggs-login", dialogues::ggs_login),
    ("play", dialogues::play),
    ("arguments", dialogues::arguments),
    ("transcript", |input| records::in_format("transcript", input)),
    ("obf", |input| records::in_format("obf", input)),
    ("diagram", |input| records::in_format("diagram", input)),
    ("fen", |input| records::in_format("fen", input)),
    ("ggf", |input| records::in_format("tree", input)),
    ("sgf", |input| records::in_format("tree", input)),
    ("pgn", |input| records::in_format("pgn", input)),
    ("wthor", |input| records::in_format("wthor", input)),
    ("logistello", |input| records::in_format("logistello", input)),
    ("csv", |input| records::in_format("csv", input)),
    ("json", |input| records::in_format("json", input)),
    ("mixed", records::in_any_format),
    ("archive", records::in_any_format),
    ("packed", records::packed),
    ("snapshot", records::snapshot),
    ("annotated", records::annotated),
    ("weights", files::weights),
    ("optimiser", files::optimiser),
    ("book", |input| files::with_valid_header(input, files::book)),
    ("edax-book", files::book),
    ("edax-text", files::book),
    ("egaroucid-book", files::book),
    ("shard", |input| files::with_valid_header(input, files::shard)),
    ("match-record", files::match_record),
    ("review", |input| files::with_valid_header(input, files::review)),
    ("solved-row", files::solved_row),
    ("parameters", files::parameters),
    ("tuning", files::tuning),
];
