//! The files that outflank stores. What opens must also be safe to use.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::check::{Check, Verdict, assert_printable};
use crate::arena::tuning::{Settings, read_parameters};
use crate::arena::{MatchFile, Schedule, Sprt, Standing, Standings};
use crate::board::{Board, Cpu};
use crate::book::{Book, Editor, Leaf};
use crate::cli::solve::parts::parse_row;
use crate::engine::proof_tree::Bounds;
use crate::eval::{Network, Shape, Weights};
use crate::game::Game;
use crate::review::Review;
use crate::search::{Searcher, Task};
use crate::storage::{FileHeader, field};
use crate::train::{ErrorsByPhase, Shard, Trained, blank_optimiser_file};

const LATE_GAME: &str =
    "f5f4e3d6e6g5g4f3d3h4c5c6c4b5d7b4g3d2c3e2f2g1b3c2e1d1b1c1f1a1h1c7a4g2e7d8f6a6a5b6";

/// Checks a file as it is, and with a valid checksum, which a fuzzer could never guess.
pub(super) fn with_valid_header(file: &[u8], check: Check) -> Verdict {
    let as_it_is = check(file);
    let Some(payload) = file.get(FileHeader::HEADER_LEN..) else { return as_it_is };
    check(&FileHeader { magic: field(file, 0), version: 1 }.encode(payload))
}

/// Real weights are too large to fuzz. So the input up to its first zero is a shape, and all of it
/// is laid over the parameters of a network of that shape.
pub(super) fn weights(input: &[u8]) -> Verdict {
    let fault = Weights::decode(input).expect_err("no weights are this short");
    assert_printable(&fault.to_string());
    let text = input.split(|&byte| byte == 0).next().unwrap_or_default();
    let shape = Shape::decode(text).unwrap_or_else(|fault| {
        assert_printable(&fault.to_string());
        "a1* b1".parse().expect("it is a shape")
    });
    let mut network = Network::blank(shape.clone()).expect("memory for the weights");
    let overlay = |bytes: &mut [u8]| {
        bytes.iter_mut().zip(input.iter().cycle()).for_each(|(old, new)| *old = *new)
    };
    overlay(bytemuck::bytes_of_mut(&mut network.sigma));
    overlay(bytemuck::cast_slice_mut(&mut network.buckets[..]));
    overlay(bytemuck::cast_slice_mut(network.policy.rows_mut()));
    overlay(bytemuck::cast_slice_mut(network.feature_weights_mut()));
    let weights = Weights::decode(&network.encode()[..]).expect("what was written opens");
    assert_eq!(weights.shape(), &shape);
    let board = LATE_GAME.parse::<Game>().expect("it is legal").position().board();
    let mut task = Task::new(board, u32::MAX);
    (task.iterative, task.limits.nodes) = (true, Some(20_000));
    let mut searcher = Searcher::new(Cpu::current(), weights, 1 << 16).expect("a small table");
    let best = searcher.search(task, &mut |_| ControlFlow::Continue(())).moves[0];
    assert!(board.moves().contains(best.square));
    Verdict::Accepted
}

/// A real one is too large to fuzz, so the input is also laid over one, after its weights' checksum.
pub(super) fn optimiser(input: &[u8]) -> Verdict {
    let network = Network::blank("a1 b1".parse().expect("it is a shape")).expect("it is small");
    let mut file = blank_optimiser_file(&network);
    file[FileHeader::HEADER_LEN + 4..].iter_mut().zip(input).for_each(|(old, new)| *old = *new);
    let format = FileHeader { magic: Trained::MAGIC, version: 1 };
    let payload = &file[FileHeader::HEADER_LEN..];
    let cut = &payload[..input.len().min(payload.len() - 1)];
    for file in [input.to_vec(), format.encode(input), format.encode(cut)] {
        match Trained::decode(&file[..], &network) {
            Ok(trained) => assert!(trained.is_none()),
            Err(fault) => assert_printable(&fault.to_string()),
        }
    }
    Verdict::of(Trained::decode(&format.encode(payload)[..], &network).is_ok_and(|it| it.is_some()))
}

/// Its moves are legal, it can grow, and both formats hold it again.
pub(super) fn book(file: &[u8]) -> Verdict {
    let Ok(book) = Book::decode(file) else { return Verdict::Refused };
    let mut visited = 0;
    let Ok(()) = book.walk::<Infallible>(|game| {
        visited += 1;
        for known in book.moves(game.position().board()) {
            assert!(known.score.abs() <= 64.0);
            assert_eq!(book.best_line(game.position(), known.square)[0], known.square.into());
        }
        Ok(())
    });
    assert_eq!(visited, book.len());
    // Edax cannot hold a position with only a value.
    let searched = book.depths().filter(|(_, depth)| depth.is_some()).count();
    assert!(Book::decode(&book.to_edax()[..]).is_ok_and(|again| again.len() >= searched));
    let mut editor = Editor::new(book, 1);
    let subtree = editor.subtree(Board::START);
    editor.add(subtree.frontier.into_iter().take(1));
    for request in editor.pending_searches(1) {
        let square = (request.board.moves() & !request.excluded).pop();
        editor.set_leaf(request, Leaf::new(square, 0.0, 1));
    }
    let book = editor.book();
    assert!(subtree.size <= book.len());
    assert_eq!(Book::decode(&book.encode()[..]).ok().as_ref(), Some(book));
    Verdict::Accepted
}

pub(super) fn shard(file: &[u8]) -> Verdict {
    let Ok(shard) = Shard::decode(file) else { return Verdict::Refused };
    let (weights, mut errors) = (Weights::built_in(), ErrorsByPhase::default());
    shard.samples.iter().for_each(|sample| errors.add(&weights, sample));
    let errors = errors.to_string();
    assert!(shard.samples.is_empty() || !errors.contains("NaN"), "{errors}");
    assert_eq!(shard.encode()[FileHeader::HEADER_LEN..], file[FileHeader::HEADER_LEN..]);
    Verdict::Accepted
}

/// Every game is counted for both sides, and the statistics are numbers.
pub(super) fn match_record(file: &[u8]) -> Verdict {
    let mut standings = Standings::default();
    let read = MatchFile::read_from(file, |finished| {
        standings.add(&finished)?;
        Ok(())
    });
    if let Err(error) = &read {
        assert_printable(&format!("{error:#}"));
    }
    let ranking = standings.ranking();
    assert_eq!(ranking.iter().map(|row| row.stats.games()).sum::<u64>(), 2 * standings.games());
    for Standing { name, stats, elo, .. } in ranking {
        assert_printable(name);
        assert!(elo.is_none_or(|elo| elo.value.is_finite()));
        assert!(!Sprt::DEFAULT.llr(&stats.pairs).is_nan());
    }
    assert!(standings.gaps() == 0 || standings.matchups().count() > 0);
    Verdict::of(read.is_ok())
}

/// Whatever lines and scores were kept, they can be explained, and kept again.
pub(super) fn review(file: &[u8]) -> Verdict {
    let game = LATE_GAME.parse().expect("it is legal");
    let Ok(review) = Review::decode(file, &game, "") else { return Verdict::Refused };
    for reviewed in &review.moves {
        assert!(reviewed.loss().is_finite());
        reviewed.notes().iter().for_each(|note| assert_printable(note));
    }
    serde_json::to_string(&review).expect("a review is JSON");
    Review::decode(&review.encode("")[..], &game, "").expect("what was written opens");
    Verdict::Accepted
}

/// A row of `solve --json` proves only what a final score can be.
pub(super) fn solved_row(line: &[u8]) -> Verdict {
    let Ok((position, Bounds { lower, upper }, _)) = parse_row(&String::from_utf8_lossy(line))
    else {
        return Verdict::Refused;
    };
    assert!(-64 <= lower && lower <= upper && upper <= 64 && lower % 2 == 0 && upper % 2 == 0);
    assert_eq!(position.to_string().parse().ok(), Some(position));
    Verdict::Accepted
}

/// The table that a tuning writes can begin the next one.
pub(super) fn parameters(file: &[u8]) -> Verdict {
    let table = read_parameters(file).inspect_err(|why| assert_printable(&format!("{why:#}")));
    let Ok(table) = table else { return Verdict::Refused };
    let written = String::from_iter(table.iter().map(|parameter| format!("{parameter}\n")));
    let again = read_parameters(written.as_bytes()).expect("what was written opens");
    assert!(again.iter().map(|it| &it.name).eq(table.iter().map(|it| &it.name)), "{written}");
    Verdict::Accepted
}

/// Whatever settings a tuning has kept, games leave each value within its range.
pub(super) fn tuning(file: &[u8]) -> Verdict {
    let Ok(settings) = serde_json::from_slice::<Settings>(file) else { return Verdict::Refused };
    let spsa = settings.spsa().inspect_err(|why| assert_printable(&format!("{why:#}")));
    let Ok(mut spsa) = spsa else { return Verdict::Refused };
    for ((_, pairing), margin) in Schedule::RoundRobin.pairings(2, 2, 4).zip([0, 2, -64, 64]) {
        assert!(spsa.perturbed(pairing.round, 0).all(|(_, value)| value.is_finite()));
        spsa.count(pairing, margin);
    }
    assert!(spsa.parameters.iter().all(|it| (it.min..=it.max).contains(&it.value)), "{spsa:?}");
    Verdict::Accepted
}
