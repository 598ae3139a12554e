//! Which positions of the input become rows: `--every-position`, `--empties` and `--unique`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use either::Either;

use super::input::{Entry, Item, Refusals};
use super::options::Shard;
use super::origin::Turn;
use crate::game::{Color, Move};

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct Selection {
    /// Take each position of a game, with its ply, the move played and the result
    #[arg(long)]
    pub every_position: bool,

    /// Take only positions with this many empty squares, such as 20 or 14-20
    #[arg(long, value_name = "A-B", value_parser = empties)]
    empties: Option<RangeInclusive<u32>>,

    /// Drop a position that has come before, even turned or mirrored
    #[arg(long)]
    unique: bool,
}

fn empties(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, second) = text.split_once('-').unwrap_or((text, text));
    match [first, second].map(|count| count.trim().parse::<u32>()) {
        [Ok(first @ ..=64), Ok(second @ ..=64)] => Ok(first.min(second)..=first.max(second)),
        _ => Err("expected a number or a range from 0 to 64, such as 20 or 14-20"),
    }
}

impl Selection {
    /// The rows of one shard. The shards are dealt last, so that they share no position. A refusal
    /// goes to the shard of the row after it.
    pub fn apply<I: Iterator<Item = Item> + Send>(
        &self,
        items: I,
        shard: Option<Shard>,
        refusals: &Refusals,
    ) -> impl Iterator<Item = Item> + Send + use<I> {
        let (selection, unique, refusals) = (self.clone(), self.unique, refusals.clone());
        let (shard, mut place, mut seen) = (shard.unwrap_or(Shard::WHOLE), 0, HashSet::new());
        let rows = items.flat_map(move |item| match item {
            Ok(entry) => Either::Left(selection.rows(entry).map(Ok)),
            Err(refusal) => Either::Right(std::iter::once(Err(refusal))),
        });
        let marked = rows.map_while(move |item| {
            let Some(entry) = item.as_ref().ok().filter(|_| unique) else {
                return Some(Some(item));
            };
            if seen.try_reserve(1).is_err() {
                refusals.add("--unique: the positions do not fit in memory; narrow --empties");
                return None;
            }
            Some(seen.insert(entry.record.position().board().canonical().0).then_some(item))
        });
        marked.flatten().filter(move |item| {
            let is_included = shard.includes(place);
            place += u64::from(item.is_ok());
            is_included
        })
    }

    /// The game as it stood before each disc was placed, if that is asked for, and then all of it.
    fn rows(&self, mut entry: Entry) -> impl Iterator<Item = Entry> + use<> {
        let is_wanted = |empties| self.empties.as_ref().is_none_or(|it| it.contains(&empties));
        let mut rows = Vec::new();
        if self.every_position {
            entry.record.result = entry.record.outcome();
            let game = &entry.record.game;
            let black_score = game.position().final_score();
            let turn = |ply, played: Option<Move>, side: Color| Turn {
                ply,
                played: played.map(|played| played.to_string()),
                final_score: black_score.map(|it| side.for_black(it)),
            };
            for (record, played) in entry.record.before_each_disc(|it| is_wanted(it.empties())) {
                let (ply, side) =
                    (record.game.turns().len(), record.game.position().side_to_move());
                let (source, turn) = (entry.source.clone(), Some(turn(ply, Some(played), side)));
                rows.push(Entry { source, index: entry.index, file: entry.file, record, turn });
            }
            let (last, moves) = (entry.record.position(), game.turns().len());
            let ply = moves + usize::from(last != game.position());
            entry.turn = Some(turn(ply, None, last.side_to_move()));
        }
        rows.into_iter().chain(is_wanted(entry.record.position().empties()).then_some(entry))
    }
}
