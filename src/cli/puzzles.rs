//! `outflank puzzles`: the positions of games in which one move alone wins or holds.

use std::collections::HashSet;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::batch::Batch;
use super::cache::CacheArgs;
use super::figures::{print_json, score};
use super::filter::FilterArgs;
use super::input::{Entry, Refusals};
use super::origin::place;
use super::picker::GamePicker;
use super::reviewing::{ReviewArgs, moves_left};
use super::stderr::tell;
use crate::coach::puzzle::{Goal, Puzzle, Selection, puzzles};
use crate::notation::{diagram, printable};
use crate::review::spaced;

/// How much of a solution's line is printed.
const SHOWN_PLIES: usize = 10;

#[derive(Debug, Args)]
pub(super) struct Puzzles {
    #[command(flatten)]
    filter: FilterArgs,

    /// Only positions in which the player missed the move
    #[arg(long)]
    missed: bool,

    #[command(flatten)]
    reviewing: ReviewArgs,

    #[command(flatten)]
    cache: CacheArgs,

    #[command(flatten)]
    batch: Batch,
}

#[derive(Serialize)]
struct Row<'a> {
    source: &'a str,
    index: usize,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
}

impl Puzzles {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (filter, options, only_missed) =
            (self.filter.filter(), self.reviewing.options(), self.missed);
        let (cache, refusals) = (self.cache.open(self.batch.weights())?, Refusals::default());
        let (mut seen, mut solutions) = (HashSet::new(), Vec::new());
        self.batch.run(
            GamePicker::new(&self.filter),
            &refusals,
            move |engine, record, progress| {
                let (sides, options) = (&filter.sides(record), options.for_record(record));
                let review =
                    cache.review(engine, &record.game, &options, &mut moves_left(progress));
                progress(&|| "checking puzzles".to_owned());
                puzzles(engine, &review, &options, Selection { sides, only_missed })
            },
            |entry, found| {
                for puzzle in
                    found.iter().filter(|it| seen.insert(it.position.board().canonical().0))
                {
                    if self.batch.json {
                        print_json(&Row { source: &entry.source, index: entry.index, puzzle })?;
                    } else {
                        writeln!(
                            io::stdout(),
                            "{}",
                            question(solutions.len() + 1, &entry, puzzle)
                        )?;
                        solutions.push(solution(solutions.len() + 1, puzzle));
                    }
                }
                Ok(())
            },
        )?;
        if !solutions.is_empty() {
            writeln!(io::stdout(), "Solutions\n\n{}", solutions.join("\n"))?;
        } else if !self.batch.json {
            tell("these games hold no puzzle");
        }
        Ok(refusals.status())
    }
}

fn question(number: usize, entry: &Entry, puzzle: &Puzzle) -> String {
    let Puzzle { position, difficulty, move_number, .. } = puzzle;
    let goal = match puzzle.goal {
        Goal::Win => "win",
        Goal::Hold if puzzle.exact => "draw",
        Goal::Hold => "hold",
    };
    let (side, place) =
        (position.side_to_move().title(), printable(&place(&entry.source, entry.index)));
    let task = format!("{side} to {goal}, difficulty {difficulty} of 5");
    format!("{number}. {task} ({place}, move {move_number})\n{}\n", diagram(position))
}

fn solution(number: usize, puzzle: &Puzzle) -> String {
    let [best, second] = [puzzle.score, puzzle.second_score].map(|it| score(it.0, puzzle.exact));
    let played = puzzle.played.filter(|&played| played != puzzle.solution);
    let heading = format!(
        "{number}. {} scores {best}, and the next best {second}.{} Theme: {}. Line: {}",
        puzzle.solution,
        played.map(|played| format!(" The game had {played}.")).unwrap_or_default(),
        puzzle.theme,
        spaced(&puzzle.pv[..puzzle.pv.len().min(SHOWN_PLIES)]),
    );
    [heading].iter().chain(puzzle.notes.first()).cloned().collect::<Vec<_>>().join("\n    ")
}
