//! The work of `outflank.batch`, on flat arrays.

use std::sync::{LazyLock, Mutex};
use std::thread;

use numpy::{Element, IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use outflank::{Analysis, Color, Engine, Move, Position, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::background::Watch;
use crate::engine::{EnginePool, SearchLimits, Style};
use crate::errors::IllegalMoveError;
use crate::moves::{NO_MOVE, PASS, canonical_symmetry, image, no_such_move, number, numbered};

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Bitboards<'py> = (Array<'py, u64>, Array<'py, u64>);

/// The positions for one thread at a time. Applying the rules to this many takes about as long as
/// starting a thread.
const RULES_CHUNK: usize = 1 << 14;
const EVALUATION_CHUNK: usize = 1 << 9;

/// Checked positions, copied so that no other Python thread can change them.
#[pyclass(module = "outflank._core", frozen)]
pub struct Boards {
    positions: Vec<Position>,
    threads: usize,
}

/// The keywords of `outflank.batch.Analyses`.
#[derive(IntoPyObject)]
struct Analyses<'py> {
    r#move: Array<'py, i8>,
    score: Array<'py, f32>,
    exact: Array<'py, bool>,
    depth: Array<'py, i8>,
    nodes: Array<'py, i64>,
    move_scores: Option<Array<'py, f32>>,
}

/// What is kept of one analysis.
#[derive(Clone, Default)]
struct Found {
    best: i8,
    score: f32,
    exact: bool,
    depth: i8,
    nodes: i64,
    scores: Box<[(i8, f32)]>,
}

impl Found {
    fn new(analysis: &Analysis, all_moves: bool) -> Self {
        let lines = analysis.lines.iter().filter(|_| all_moves);
        Self {
            best: analysis.best_move().map_or(NO_MOVE, number),
            score: analysis.score as f32,
            exact: analysis.exact,
            depth: analysis.depth as i8,
            nodes: analysis.nodes as i64,
            scores: lines.map(|line| (number(line.first_move()), line.score as f32)).collect(),
        }
    }
}

#[pymethods]
impl Boards {
    #[new]
    fn new(
        mover: PyReadonlyArray1<u64>,
        opponent: PyReadonlyArray1<u64>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let mut positions = Vec::with_capacity(mover.len()?);
        for (&mover, &opponent) in mover.as_slice()?.iter().zip(opponent.as_slice()?) {
            let Some(position) = Position::from_bitboards(mover, opponent, Color::Black) else {
                let cause = format!("position {}: the bitboards share a square", positions.len());
                return Err(PyValueError::new_err(cause));
            };
            positions.push(position);
        }
        // Cached: on Linux this reads several files, which takes longer than a small batch.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        Ok(Self { positions, threads: threads.unwrap_or(*CORES) })
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Array<'py, u64> {
        self.map(py, RULES_CHUNK, |_, position| position.legal_bitboard()).into_pyarray(py)
    }

    fn is_over<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.map(py, RULES_CHUNK, |_, position| position.is_over()).into_pyarray(py)
    }

    fn final_score<'py>(&self, py: Python<'py>) -> Array<'py, f32> {
        let score = |_, it: &Position| it.final_score().map_or(f32::NAN, |score| score as f32);
        self.map(py, RULES_CHUNK, score).into_pyarray(py)
    }

    fn canonical<'py>(&self, py: Python<'py>) -> Bitboards<'py> {
        let boards = self.map(py, RULES_CHUNK, |_, position| position.canonical().bitboards());
        (column(py, &boards, |it| it.0), column(py, &boards, |it| it.1))
    }

    fn canonical_symmetry<'py>(&self, py: Python<'py>) -> Array<'py, i8> {
        self.map(py, RULES_CHUNK, |_, position| canonical_symmetry(position)).into_pyarray(py)
    }

    fn transform<'py>(
        &self,
        py: Python<'py>,
        symmetries: PyReadonlyArray1<i64>,
    ) -> PyResult<Bitboards<'py>> {
        let pairs = self.positions.iter().zip(symmetries.as_array());
        let boards = pairs.map(|(position, &symmetry)| Ok(image(position, symmetry)?.bitboards()));
        let boards = boards.collect::<PyResult<Vec<_>>>()?;
        Ok((column(py, &boards, |it| it.0), column(py, &boards, |it| it.1)))
    }

    fn play<'py>(&self, py: Python<'py>, moves: PyReadonlyArray1<i64>) -> PyResult<Bitboards<'py>> {
        /// Marks an illegal move. No position has a disc of each side on one square.
        const REFUSED: (u64, u64) = (1, 1);
        let moves = moves.to_vec()?;
        let boards = self.map(py, RULES_CHUNK, |at, position| {
            after(position, moves[at]).map_or(REFUSED, |next| next.bitboards())
        });
        if let Some(at) = boards.iter().position(|&board| board == REFUSED)
            && let Err(cause) = after(&self.positions[at], moves[at])
        {
            return Err(IllegalMoveError::new_err(format!("position {at}: {cause}")));
        }
        Ok((column(py, &boards, |it| it.0), column(py, &boards, |it| it.1)))
    }

    fn static_eval<'py>(&self, py: Python<'py>, pool: &EnginePool) -> Array<'py, f32> {
        let score = |_, position: &Position| pool.model.static_eval(position) as f32;
        self.map(py, EVALUATION_CHUNK, score).into_pyarray(py)
    }

    fn analyze<'py>(
        &self,
        py: Python<'py>,
        pool: &EnginePool,
        limits: SearchLimits,
        all_moves: bool,
        watch: Watch<'py>,
    ) -> PyResult<Analyses<'py>> {
        let limits = limits.into();
        let found = self.search(py, pool, watch, |engine, _, position, stop| {
            Found::new(&engine.search_afresh(position, &limits, stop, &mut |_| {}), all_moves)
        })?;
        let row = |found: &Found| {
            let mut row = [f32::NAN; PASS as usize + 1];
            found.scores.iter().for_each(|&(played, score)| row[played as usize] = score);
            row
        };
        Ok(Analyses {
            r#move: column(py, &found, |it| it.best),
            score: column(py, &found, |it| it.score),
            exact: column(py, &found, |it| it.exact),
            depth: column(py, &found, |it| it.depth),
            nodes: column(py, &found, |it| it.nodes),
            move_scores: all_moves.then(|| PyArray1::from_iter(py, found.iter().flat_map(row))),
        })
    }

    fn choose_moves<'py>(
        &self,
        py: Python<'py>,
        pool: &EnginePool,
        limits: SearchLimits,
        #[pyo3(from_py_with = Style::extract)] style: Style,
        watch: Watch<'py>,
    ) -> PyResult<Array<'py, i8>> {
        let limits = limits.into();
        let moves = self.search(py, pool, watch, |engine, at, position, stop| {
            if position.is_over() {
                return NO_MOVE;
            }
            style.apply(engine, at);
            // Otherwise the move would depend on what this thread searched before.
            engine.forget();
            number(engine.choose_move(position, &limits, stop, &mut |_| {}).played)
        })?;
        Ok(moves.into_pyarray(py))
    }
}

impl Boards {
    /// Maps the positions on all threads, for work so quick that it need not check for Ctrl-C.
    fn map<T: Clone + Default + Send>(
        &self,
        py: Python<'_>,
        chunk: usize,
        work: impl Fn(usize, &Position) -> T + Sync,
    ) -> Vec<T> {
        let jobs = &mut vec![(); self.jobs(chunk)];
        py.detach(|| self.share(chunk, jobs, |(), at, position| work(at, position)))
    }

    /// Searches each position on one thread, and reports each hundredth of the batch.
    fn search<'py, T: Clone + Default + Send>(
        &self,
        py: Python<'py>,
        pool: &EnginePool,
        watch: Watch<'py>,
        search: impl Fn(&mut Engine, usize, &Position, &Stop) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        let (total, done) = (self.positions.len(), Mutex::new(0));
        pool.with_engines(self.jobs(1), 1, |engines| {
            watch.run(py, |stop, report| {
                self.share(1, engines, |engine, at, position| {
                    if stop.is_raised() {
                        return T::default();
                    }
                    let found = search(engine, at, position, stop);
                    let mut done = done.lock().expect("its holder cannot panic");
                    *done += 1;
                    if *done % total.div_ceil(100) == 0 || *done == total {
                        report(*done);
                    }
                    found
                })
            })
        })
    }

    fn jobs(&self, chunk: usize) -> usize {
        self.threads.min(self.positions.len() / chunk).max(1)
    }

    /// Deals chunks of positions to a thread for each of `states`. The threads end with the call:
    /// a lasting pool would hang in a process that `multiprocessing` has forked.
    fn share<S: Send, T: Clone + Default + Send>(
        &self,
        chunk: usize,
        states: &mut [S],
        work: impl Fn(&mut S, usize, &Position) -> T + Sync,
    ) -> Vec<T> {
        let mut results = vec![T::default(); self.positions.len()];
        let chunks = Mutex::new(results.chunks_mut(chunk).zip((0..).step_by(chunk)));
        let next = || chunks.lock().expect("its holder cannot panic").next();
        let job = |state: &mut S| {
            for (results, first) in std::iter::from_fn(next) {
                for (result, at) in results.iter_mut().zip(first..) {
                    *result = work(state, at, &self.positions[at]);
                }
            }
        };
        let (own, others) = states.split_first_mut().expect("there is a job");
        thread::scope(|scope| {
            for state in others {
                // If a thread is refused, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || job(state));
            }
            job(own);
        });
        results
    }
}

fn column<'py, R, T: Element>(py: Python<'py>, rows: &[R], field: fn(&R) -> T) -> Array<'py, T> {
    PyArray1::from_iter(py, rows.iter().map(field))
}

/// The position after a numbered move. A finished game stays as it is after [`NO_MOVE`].
fn after(position: &Position, number: i64) -> Result<Position, String> {
    let played = match numbered(number) {
        None if number != i64::from(NO_MOVE) => return Err(no_such_move(number)),
        None if position.is_over() => return Ok(*position),
        None => return Err("the game is not over, so it needs a move".to_owned()),
        Some(Move::Pass) if position.legal_bitboard() != 0 => {
            return Err("the mover has a move and cannot pass".to_owned());
        }
        Some(played) => played,
    };
    position.play(played).map_err(|cause| cause.to_string())
}
