//! What the Train tab stores: repertoires, and the journal.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Verdict, assert_printable};
use crate::coach::practice::{Deck, Exercise, Journal};
use crate::coach::repertoire::{Edit, RepertoireFile, write};
use crate::game::Color;
use crate::notation::Format;

/// What is read is stored whole, and a move that is removed and added again is there again.
pub(super) fn repertoire(input: &[u8]) -> Verdict {
    let file = match RepertoireFile::read(input, Color::Black) {
        Ok(file) => file,
        Err(fault) => {
            assert_printable(&fault.to_string());
            return Verdict::of(false);
        }
    };
    let edited = |file: &RepertoireFile, edit| {
        let text = write(&file.edited(edit).expect("the edit fits"), Format::Sgf);
        RepertoireFile::read(text.as_bytes(), Color::Black).expect("it was written")
    };
    let sorted = |file: &RepertoireFile| {
        let mut keys = file.to_learn.clone();
        keys.sort_unstable();
        keys
    };
    let stored = edited(&RepertoireFile::empty(Color::Black), Edit::Merge(input.to_vec()));
    assert_eq!(sorted(&stored), sorted(&file));
    let Some(&key) = stored.to_learn.get(input.len() % 3) else { return Verdict::of(true) };
    let mut line = stored.lines_to(key).pop().expect("a line leads there");
    line.place(stored.answers(line.position())[0]).expect("an answer is legal");
    let cut = edited(&stored, Edit::Remove(line.clone()));
    assert!(stored.has_line(&line) && !cut.has_line(&line));
    assert!(edited(&cut, Edit::AddLine(line.clone())).has_line(&line));
    Verdict::of(true)
}

/// Each line is an entry. Whatever they say, there is a question just when something is to be asked.
pub(super) fn journal(input: &[u8]) -> Verdict {
    let (mut journal, mut is_accepted) = (Journal::default(), false);
    for line in input.split(|&byte| byte == b'\n') {
        is_accepted |= serde_json::from_slice(line).is_ok_and(|entry| journal.add(entry));
    }
    let read = |color| RepertoireFile::read(b"f5d6c3d3c4", color).expect("it is a transcript");
    let repertoires = &[Color::Black, Color::White].map(read);
    let deck = Deck { repertoires, journal: &journal, today: 20_000, extra: 0 };
    let (counts, question) =
        (deck.counts(None), deck.question(None, None, &mut ChaCha8Rng::seed_from_u64(1)));
    assert_eq!(question.is_some_and(|it| !it.answers.is_empty()), counts.due + counts.new > 0);
    assert!((4..=20).contains(&Exercise::Endgame.empties(&journal)));
    Verdict::of(is_accepted)
}
