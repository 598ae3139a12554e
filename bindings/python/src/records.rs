//! Reading and writing game files.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use outflank::Move;
use outflank::notation::{self, Format, GameResult, ReadError, Record};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{in_file, parse, unreadable};
use crate::game::Game;

/// A record as it was read, with the parts that Python has no names for, such as GGF's clocks.
#[pyclass(module = "outflank._core", frozen)]
pub struct StoredRecord(Record);

#[pymethods]
impl StoredRecord {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        // Release 0.1.1 pickled a record as GGF.
        let ggf = text.starts_with("(;").then(|| notation::Reader::new(text.as_bytes()));
        let record = ggf.and_then(|records| records.flatten().next());
        record.map_or_else(|| Record::from_snapshot(text), Ok).map(Self).map_err(unreadable)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.snapshot(),))
    }
}

/// The attributes of `outflank.Record`, and the keywords that make one.
#[derive(FromPyObject, IntoPyObject)]
pub struct Fields {
    game: Py<Game>,
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    date: Option<String>,
    event: Option<String>,
    site: Option<String>,
    id: Option<String>,
    _stored: Option<Py<StoredRecord>>,
}

impl Fields {
    pub fn new(py: Python<'_>, record: Record) -> PyResult<Self> {
        let Record { game, black, white, result, date, event, site, id, .. } = record.clone();
        let (game, _stored) = (Py::new(py, Game(game))?, Some(Py::new(py, StoredRecord(record))?));
        let result = result.map(|result| result.to_string());
        Ok(Self { game, black, white, result, date, event, site, id, _stored })
    }

    pub fn into_record(self, py: Python<'_>) -> PyResult<Record> {
        let mut record = self._stored.map_or_else(Record::default, |it| it.get().0.clone());
        record.set_game(self.game.try_borrow(py)?.0.clone());
        record.result = self.result.as_deref().map(parse).transpose()?;
        (record.black, record.white, record.id) = (self.black, self.white, self.id);
        (record.date, record.event, record.site) = (self.date, self.event, self.site);
        Ok(record)
    }
}

/// Python's `read(size)` as a Rust reader. It may return more than `size` bytes. The library keeps
/// only the text of an error, so an exception is kept in `failure`.
struct Stream {
    read: Py<PyAny>,
    unread: io::Cursor<Vec<u8>>,
    failure: Arc<Mutex<Option<PyErr>>>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let bytes = Python::attach(|py| self.read.call1(py, (buffer.len(),))?.extract(py));
            self.unread = io::Cursor::new(bytes.map_err(|error| {
                *self.failure.lock().expect("its holder cannot panic") = Some(error);
                io::Error::other("the stream raised an exception")
            })?);
        }
        self.unread.read(buffer)
    }
}

/// Yields the fields of each record, or the line and the cause of its refusal.
#[pyclass(module = "outflank._core")]
pub struct Reader {
    records: Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + Sync>,
    failure: Arc<Mutex<Option<PyErr>>>,
}

#[derive(IntoPyObject)]
enum Reading {
    Read(Fields),
    Refused(Option<usize>, String),
}

#[pymethods]
impl Reader {
    #[new]
    fn new(read: Py<PyAny>) -> Self {
        let failure = Arc::default();
        let stream = Stream { read, unread: io::Cursor::default(), failure: Arc::clone(&failure) };
        Self { records: Box::new(notation::Reader::new(stream)), failure }
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        let reader = notation::Reader::open(&path).map_err(|error| in_file(&path, error))?;
        Ok(Self { records: Box::new(reader), failure: Arc::default() })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Reading>> {
        let record = py.detach(|| self.records.next());
        if let Some(failure) = self.failure.lock().expect("its holder cannot panic").take() {
            return Err(failure);
        }
        let reading = record.map(|record| match record {
            Ok(record) => Fields::new(py, record).map(Reading::Read),
            Err(error) => Ok(Reading::Refused(error.line(), error.cause().to_string())),
        });
        reading.transpose()
    }
}

fn format(name: &str) -> PyResult<Format> {
    name.parse().map_err(|why| PyValueError::new_err(format!("{why}")))
}

#[pyfunction]
pub fn format_header(name: &str) -> PyResult<&'static str> {
    Ok(format(name)?.header())
}

#[pyfunction]
pub fn format_record(py: Python<'_>, record: Fields, name: &str) -> PyResult<String> {
    Ok(format(name)?.write(&record.into_record(py)?))
}

/// A move's sign, its comment, and its variations.
type Annotation = (Option<&'static str>, String, Vec<Fields>);

/// What is written before the first move, and then about each disc placed.
#[pyfunction]
pub fn annotations(py: Python<'_>, record: Fields) -> PyResult<Vec<Annotation>> {
    let record = record.into_record(py)?;
    let annotation = |number| {
        let lines = record.variations(number).into_iter().map(|line| Fields::new(py, line));
        Ok((
            record.sign(number),
            record.comments(number).join("\n"),
            lines.collect::<PyResult<_>>()?,
        ))
    };
    (0..=record.game.moves().filter_map(Move::square).count()).map(annotation).collect()
}

/// A result's winner, and Black's margin.
#[pyfunction]
pub fn parse_result(text: &str) -> PyResult<(Option<String>, Option<f64>)> {
    let result: GameResult = parse(text)?;
    Ok((result.winner().map(|color| color.to_string()), result.margin()))
}
