//! The wipeout search: a full-width proof that the mover takes every disc, like a mate search.
//!
//! The side with few discs usually stands better, unless it is about to be wiped out. The
//! evaluation cannot tell the two cases apart, so ProbCut and reductions would cut the winning
//! line. This search uses no evaluation, and is cheap since the defender's first reply nearly
//! always refutes.

use std::convert::Infallible;

use super::pv::Pv;
use super::worker::{Abortable, Worker};
use crate::board::{Board, Cpu, Isa, Square, SquareSet, lines_through, with_isa};
use crate::eval::Kernel;

/// Wipeouts of up to this many plies take about 0.1 ms to find, so even shallow searches try.
const SHORT_PLIES: u32 = 7;

/// How far to look for a wipeout of a side with this many discs, at a PV node of this depth. Two
/// more plies cost 12 times as much, as do 6 more of the main search.
fn plies_to_search(depth: u32, discs: u32) -> u32 {
    // In random games, nine short wipeouts in ten are of a side with at most 8 discs.
    match discs {
        ..=8 => (depth / 3 + 1).max(depth.min(SHORT_PLIES)),
        9..=12 => (depth / 3 + 1).max(depth.min(SHORT_PLIES - 2)),
        _ => depth / 4,
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The line of a wipeout that begins with one of `moves`, at a PV node of this depth.
    pub(super) fn find_wipeout(
        &mut self,
        board: Board,
        moves: SquareSet,
        depth: u32,
    ) -> Abortable<Option<Pv>> {
        let plies = plies_to_search(depth, board.opponent().len());
        // The main search sees a wipeout in one move.
        if plies < 3 {
            return Ok(None);
        }
        let plies = (plies - 1) | 1;
        if self.data.wipeouts.rules_out(board, plies) {
            return Ok(None);
        }
        let isa = self.isa;
        let count_node = || {
            self.nodes += 1;
            self.check()
        };
        let line = Prover { isa, count_node }.shortest(board, moves, plies)?;
        if line.is_none() && moves == isa.moves(board) {
            self.data.wipeouts.store(board, plies);
        }
        Ok(line)
    }
}

/// The first move of the mover's shortest wipeout, if it takes at most seven plies.
pub(crate) fn short_wipeout(board: Board) -> Option<Square> {
    let count_node = || Ok::<(), Infallible>(());
    let Ok(line) = with_isa!(Cpu::current(), |isa| {
        Prover { isa, count_node }.shortest(board, board.moves(), SHORT_PLIES)
    });
    line?.squares().next()
}

/// `plies` count discs placed, so a pass is free. `count_node` can abort the search.
struct Prover<I, F> {
    isa: I,
    count_node: F,
}

impl<I: Isa, E, F: FnMut() -> Result<(), E>> Prover<I, F> {
    fn shortest(&mut self, board: Board, moves: SquareSet, plies: u32) -> Result<Option<Pv>, E> {
        let mut lines = (1..=plies).step_by(2).map(|plies| self.attack(board, moves, plies));
        lines.find_map(Result::transpose).transpose()
    }

    /// The line by which one of `moves` takes every disc, whatever the replies.
    fn attack(&mut self, board: Board, moves: SquareSet, plies: u32) -> Result<Option<Pv>, E> {
        self.isa.enter(
            #[inline(always)]
            move || {
                if board.opponent().intersects(SquareSet::CORNERS) {
                    return Ok(None);
                }
                (self.count_node)()?;
                for square in moves {
                    let child = self.isa.play(board, square);
                    if let Some(line) = self.defend(child, plies - 1)? {
                        return Ok(Some(line.after(square)));
                    }
                }
                Ok(None)
            },
        )
    }

    /// The mover's longest line, if every line loses all its discs.
    #[inline(always)]
    fn defend(&mut self, board: Board, plies: u32) -> Result<Option<Pv>, E> {
        if board.mover().is_empty() {
            return Ok(Some(Pv::default()));
        } else if plies == 0 {
            return Ok(None);
        }
        let replies = self.isa.moves(board);
        if replies.is_empty() {
            return self.next_attack(board.pass(), plies);
        }
        let mut longest = Pv::default();
        for square in replies {
            let Some(line) = self.next_attack(self.isa.play(board, square), plies - 1)? else {
                return Ok(None);
            };
            if line.len() >= longest.len() {
                longest = line.after(square);
            }
        }
        Ok(Some(longest))
    }

    #[inline(always)]
    fn next_attack(&mut self, board: Board, plies: u32) -> Result<Option<Pv>, E> {
        let moves = self.isa.moves(board);
        match plies {
            0 => Ok(None),
            1 => self.attack(board, moves & in_line_with_ends(board.opponent()), plies),
            _ if moves.is_empty() => self.attacker_passes(board, plies),
            _ => self.attack(board, moves, plies),
        }
    }

    #[cold]
    fn attacker_passes(&mut self, board: Board, plies: u32) -> Result<Option<Pv>, E> {
        if board.is_over() { Ok(None) } else { self.defend(board.pass(), plies) }
    }
}

/// The squares that share a line with both the lowest and the highest square of `discs`. A move
/// that flips all of `discs` must be on one of them.
#[inline(always)]
fn in_line_with_ends(mut discs: SquareSet) -> SquareSet {
    let mut last = SquareSet(1 << (discs.0 | 1).ilog2());
    lines_through(discs.pop()) & lines_through(last.pop())
}
