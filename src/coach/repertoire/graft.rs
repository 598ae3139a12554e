//! Writes new lines into a repertoire's records, and leaves all that they have as it is.

use crate::book::PositionKey;
use crate::game::Game;
use crate::notation::{Commentary, Record, SideLine};

/// Adds a line from the standard start, given by its positions, to the record that has most of it.
pub(super) fn graft(records: &mut Vec<Record>, path: &[PositionKey]) {
    let fitting = records.iter_mut().filter(|it| PositionKey::of(&it.game.start()) == path[0]);
    // Of equals, `max_by_key` takes the last.
    match fitting.rev().max_by_key(|it| shared(&it.game, &it.commentary, &path[1..])) {
        Some(record) => extend(&mut record.game, &mut record.commentary, &path[1..]),
        None => {
            let mut record = Record::default();
            extend(&mut record.game, &mut record.commentary, &path[1..]);
            records.push(record);
        }
    }
}

/// How many of a path's positions the game itself passes through.
fn on_main_line(game: &Game, path: &[PositionKey]) -> usize {
    let keys = game.placements().map(|(position, square)| PositionKey::after(&position, square));
    keys.zip(path).take_while(|(own, wanted)| own == *wanted).count()
}

fn begins(line: &SideLine, path: &[PositionKey]) -> bool {
    on_main_line(&line.game, &path[..path.len().min(1)]) > 0
}

/// The same, with the variations.
fn shared(game: &Game, commentary: &Commentary, path: &[PositionKey]) -> usize {
    let discs = on_main_line(game, path);
    let mut variations = commentary.get(discs + 1).into_iter().flat_map(|it| &it.variations);
    let line = variations.find(|line| begins(line, &path[discs..]));
    discs + line.map_or(0, |line| shared(&line.game, &line.commentary, &path[discs..]))
}

fn extend(game: &mut Game, commentary: &mut Commentary, path: &[PositionKey]) {
    let discs = on_main_line(game, path);
    let rest = &path[discs..];
    let fork = game.placements().nth(discs).filter(|_| !rest.is_empty());
    let Some((fork, _)) = fork else {
        for next in rest {
            game.place(next.move_from(&game.position(), None)).expect("it is legal");
        }
        return;
    };
    let variations = &mut commentary.at(discs + 1).variations;
    let place = variations.iter().position(|line| begins(line, rest)).unwrap_or_else(|| {
        variations.push(SideLine { game: Game::new(fork), commentary: Commentary::default() });
        variations.len() - 1
    });
    let SideLine { game, commentary } = &mut variations[place];
    extend(game, commentary, rest);
}
