//! The searches of `outflank.Engine`.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use outflank::{Analysis, Engine, Hint, IllegalMove, Level, Limits, Line, Review, ReviewOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::background::Watch;
use crate::errors::{illegal, in_file, refused};
use crate::moves::names;
use crate::position::Position;
use crate::records::Fields;

// Python aligns its objects to 16 bytes, and PyO3 does not check that this is enough.
const _: () = assert!(align_of::<EnginePool>() <= 16);

/// Engines with the same settings. Each search borrows one, so that Python's threads and a
/// batch's jobs search at once, and an engine that panicked is never used again.
#[pyclass(module = "outflank._core", frozen)]
pub struct EnginePool {
    pub model: Engine,
    threads: usize,
    hash_mb: usize,
    idle: Mutex<Vec<Engine>>,
}

/// The attributes of `outflank.limits.Limits`.
#[derive(FromPyObject)]
pub struct SearchLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<f64>,
    lines: usize,
    wld: bool,
}

impl From<SearchLimits> for Limits {
    fn from(given: SearchLimits) -> Self {
        let time =
            given.movetime.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX));
        let limits = Self::NONE.lines(given.lines);
        let limits = given.depth.map_or(limits, |depth| limits.depth(depth));
        let limits = given.nodes.map_or(limits, |nodes| limits.nodes(nodes));
        let limits = time.map_or(limits, |time| limits.movetime(time));
        if given.wld { limits.outcome_only() } else { limits }
    }
}

/// How to choose a move.
pub struct Style {
    level: Level,
    seed: Option<u64>,
    use_book: bool,
}

impl Style {
    /// From a tuple. A derived conversion would turn a wrong level into a `TypeError`.
    pub fn extract(style: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (level, seed, use_book): (String, _, _) = style.extract()?;
        Ok(Self { level: level.parse().map_err(refused)?, seed, use_book })
    }

    /// Each place in a batch has a seed of its own, so that equal positions get various moves.
    pub fn apply(&self, engine: &mut Engine, place: usize) {
        engine.set_level(self.level);
        engine.set_seed(self.seed.map(|seed| seed.wrapping_add(place as u64)));
        engine.set_use_book(self.use_book);
    }
}

/// A level's name if it has one, and otherwise its number.
#[pyfunction]
pub fn check_level(level: &str) -> PyResult<String> {
    Ok(level.parse::<Level>().map_err(refused)?.to_string())
}

/// The arguments of `outflank.Line`.
type LineFields = (String, f64, bool, Vec<String>);

fn line_fields(line: &Line) -> LineFields {
    (line.first_move().to_string(), line.score, line.exact, names(line.moves.iter().copied()))
}

#[derive(IntoPyObject)]
struct AnalysisFields {
    score: f64,
    exact: bool,
    depth: u32,
    nodes: u64,
    seconds: f64,
    moves: Vec<LineFields>,
}

impl From<&Analysis> for AnalysisFields {
    fn from(analysis: &Analysis) -> Self {
        let &Analysis { score, exact, depth, nodes, elapsed, .. } = analysis;
        let moves = analysis.lines.iter().map(line_fields).collect();
        Self { score, exact, depth, nodes, seconds: elapsed.as_secs_f64(), moves }
    }
}

#[pymethods]
impl EnginePool {
    #[new]
    fn new(
        py: Python<'_>,
        threads: usize,
        hash_mb: usize,
        weights: Option<PathBuf>,
        book: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut model = Engine::default();
        model.set_hash_mb(hash_mb).and_then(|()| model.set_threads(threads)).map_err(refused)?;
        type Load = fn(&mut Engine, File) -> Result<(), outflank::SettingError>;
        let files: [(_, Load); 2] = [(weights, Engine::read_weights), (book, Engine::read_book)];
        for (path, load) in files {
            let Some(path) = path else { continue };
            let file = File::open(&path).map_err(|error| in_file(&path, error))?;
            py.detach(|| load(&mut model, file))
                .map_err(|error| PyValueError::new_err(format!("{}: {error}", path.display())))?;
        }
        Ok(Self { model, threads, hash_mb, idle: Mutex::default() })
    }

    /// The analysis, and whether it was stopped.
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        limits: SearchLimits,
        watch: Watch<'py>,
    ) -> PyResult<(AnalysisFields, bool)> {
        let limits = limits.into();
        self.with_engine(|engine| {
            watch.run(py, |stop, report| {
                let progress = &mut |so_far: &Analysis| report(AnalysisFields::from(so_far));
                let found = engine.search_afresh(&position.0, &limits, stop, progress);
                ((&found).into(), stop.is_raised())
            })
        })
    }

    fn choose_move<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        limits: SearchLimits,
        #[pyo3(from_py_with = Style::extract)] style: Style,
        watch: Watch<'py>,
    ) -> PyResult<String> {
        if position.0.is_over() {
            return Err(illegal(IllegalMove::GameOver));
        }
        let limits = limits.into();
        self.with_engine(|engine| {
            style.apply(engine, 0);
            watch.run(py, |stop, report| {
                let progress = &mut |so_far: &Analysis| report(AnalysisFields::from(so_far));
                engine.choose_move(&position.0, &limits, stop, progress).played.to_string()
            })
        })
    }

    /// The JSON of `outflank review`.
    fn review<'py>(
        &self,
        py: Python<'py>,
        record: Fields,
        limits: Option<SearchLimits>,
        exact: Option<u32>,
        xot: Option<bool>,
        watch: Watch<'py>,
    ) -> PyResult<String> {
        let record = record.into_record(py)?;
        let options = ReviewOptions::default().for_record(&record);
        let options = limits.map_or(options, |limits| options.limits(limits.into()));
        let options = exact.map_or(options, |empties| options.exact_empties(empties));
        let options = xot.map_or(options, |is_xot| options.xot(is_xot));
        self.with_engine(|engine| {
            watch.run(py, |stop, report| {
                let progress = &mut |number: usize| report(number);
                let review = Review::stoppable(engine, &record.game, &options, stop, progress);
                serde_json::json!(review).to_string()
            })
        })
    }

    /// The fields of `outflank.Hint`, as JSON.
    fn hint(&self, py: Python<'_>, position: &Position) -> PyResult<String> {
        let hint = self.with_engine(|engine| Ok(py.detach(|| Hint::new(engine, position.0))))?;
        Ok(serde_json::json!(hint).to_string())
    }

    /// Frees the tables, so that earlier searches have no effect on a move.
    fn forget(&self) {
        self.idle().clear();
    }

    fn static_eval(&self, position: &Position) -> f64 {
        self.model.static_eval(&position.0)
    }

    fn book_moves(&self, position: &Position) -> Vec<LineFields> {
        self.model.book_lines(&position.0).iter().map(line_fields).collect()
    }
}

impl EnginePool {
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> PyResult<T>) -> PyResult<T> {
        self.with_engines(1, self.threads, |engines| work(&mut engines[0]))
    }

    /// Lends `count` engines with `threads` threads each. They return to the pool only if `work`
    /// succeeds.
    pub fn with_engines<T>(
        &self,
        count: usize,
        threads: usize,
        work: impl FnOnce(&mut [Engine]) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut engines = Vec::from_iter(std::iter::from_fn(|| self.idle().pop()).take(count));
        if engines.len() < count {
            // Setting a size takes no memory, but checks that there is room for it.
            let all_tables = self.hash_mb.saturating_mul(count);
            self.model.sibling().set_hash_mb(all_tables).map_err(|error| {
                PyValueError::new_err(format!("{error}; lower hash_mb or threads"))
            })?;
            engines.resize_with(count, || self.model.sibling());
        }
        engines.iter_mut().try_for_each(|engine| engine.set_threads(threads)).map_err(refused)?;
        let result = work(&mut engines)?;
        self.idle().append(&mut engines);
        Ok(result)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().expect("its holder cannot panic")
    }
}
