//! The library's items for learning from games: the explorer, grades, hints and annotations.

use outflank::notation::{Format, ParseError, Reader, Record};
use outflank::{Color, Engine, Game, Grade, Hint, Limits, Position, Reason, Square};
use outflank::{ExampleGame, Exploration, ExploredMove, Explorer, GameFilter, VariationMove};
use outflank::{Review, ReviewOptions};

fn record() -> Record {
    let pgn = "[Black \"Ada\"]\n[Date \"2024.01.15\"]\n\n1. f5 {Usual} d6! (1... f6) 1-0";
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn the_explorer() -> Result<(), ParseError> {
    let mut explorer = Explorer::default();
    explorer.add(&record());
    assert_eq!((explorer.len(), explorer.is_empty()), (1usize, false));
    let filter = GameFilter::default().player("Ada").color(Color::Black);
    let (filter, after) =
        (filter.since("2024")?.until("2024-01")?, "f5".parse::<Game>()?.position());
    let Exploration { position, games, moves, variations, ambiguous_dates, .. } =
        explorer.explore(&after, &filter);
    assert_eq!((position, games, ambiguous_dates), (after, 1usize, 0usize));
    let VariationMove { played, lines, .. } = variations[0];
    assert_eq!((played, lines), ("f6".parse()?, 1usize));
    let ExploredMove { played, games, wins, draws, losses, first_year, last_year, .. } = moves[0];
    assert_eq!((played, [games, wins, draws, losses]), ("d6".parse()?, [1usize, 0, 0, 1]));
    assert_eq!([first_year, last_year], [Some(2024u16); 2]);
    let ExampleGame { id, black, white, result, date, event, game, .. } =
        moves[0].examples[0].clone();
    let _: [Option<String>; 4] = [white, result, date, event];
    assert_eq!((id, black.as_deref(), game), (0usize, Some("Ada"), record().game));
    Ok(())
}

#[test]
fn grades_and_hints() {
    let (mut engine, record) = (Engine::default(), record());
    let options = ReviewOptions::default().limits(Limits::NONE.depth(2)).xot(false);
    let review = Review::new(&mut engine, &record.game, &options.for_record(&record));
    let first = &review.moves[0];
    assert_eq!(
        (review.is_xot(), first.grade(), first.changes_result()),
        (false, Grade::Forced, false)
    );
    assert_eq!(
        (first.win_chance(), first.played_line[0]),
        (first.best_win_chance(), first.played.into())
    );
    let _: Option<f64> = review.accuracy(Color::White);
    for Reason { name, text, squares, line, .. } in first.reasons.clone() {
        let _: (&str, String, Vec<Square>, Vec<outflank::Move>) = (name, text, squares, line);
    }
    use Grade::*;
    assert!([Xot, Forced, Best, Good, Inaccuracy, Mistake, Blunder].is_sorted());

    let position = "d3c3b3d2e1d6d7e3".parse::<Game>().unwrap().position();
    let Hint { best, score, notes, exact, .. } = Hint::new(&mut engine, position).unwrap();
    let _: (Vec<String>, bool) = (notes, exact);
    assert_eq!((best.to_string().as_str(), score), ("f4", 64f64));
}

#[test]
fn annotations_and_starts() -> Result<(), ParseError> {
    let mut record = record();
    assert_eq!((record.comments(1usize), record.sign(2usize)), (vec!["Usual"], Some("!")));
    assert_eq!(record.variations(2usize).len(), 1);
    assert_eq!(Record::from_snapshot(&record.snapshot())?, record);
    record.set_game(outflank::xot_opening(7u64));
    assert_eq!((record.position().empties(), "pgn".parse::<Format>()?), (52, Format::Pgn));
    assert_eq!(Position::handicap(2usize, Color::White).map(|it| it.discs(Color::White)), Some(4));
    assert_eq!(Position::START.transform(0usize), Some(Position::START));
    Ok(())
}
