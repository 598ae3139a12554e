//! The index behind `outflank.Explorer`.

use outflank::notation::Record;
use outflank::{Explorer, GameFilter};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{parse, unreadable};
use crate::position::Position;
use crate::records::Fields;

#[pyclass(module = "outflank._core")]
#[derive(Default)]
pub struct GameIndex {
    explorer: Explorer,
    /// Each game, for pickling.
    snapshots: Vec<Box<str>>,
}

#[pymethods]
impl GameIndex {
    #[new]
    #[pyo3(signature = (snapshots = Vec::new()))]
    fn new(py: Python<'_>, snapshots: Vec<String>) -> PyResult<Self> {
        let mut index = Self::default();
        for snapshot in snapshots {
            py.check_signals()?;
            index.explorer.add(&Record::from_snapshot(&snapshot).map_err(unreadable)?);
            index.snapshots.push(snapshot.into());
        }
        Ok(index)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<&str>,)) {
        (py.get_type::<Self>(), (self.snapshots.iter().map(AsRef::as_ref).collect(),))
    }

    fn add(&mut self, py: Python<'_>, record: Fields) -> PyResult<()> {
        let record = record.into_record(py)?;
        self.explorer.add(&record);
        self.snapshots.push(record.snapshot().into());
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.explorer.len()
    }

    /// The JSON of `outflank explore`.
    fn explore(
        &self,
        position: &Position,
        player: Option<&str>,
        color: Option<&str>,
        since: Option<&str>,
        until: Option<&str>,
    ) -> PyResult<String> {
        let mut filter = GameFilter::default();
        if let Some(name) = player {
            filter = filter.player(name);
        }
        if let Some(color) = color {
            filter = filter.color(parse(color)?);
        }
        if let Some(date) = since {
            filter = filter.since(date).map_err(unreadable)?;
        }
        if let Some(date) = until {
            filter = filter.until(date).map_err(unreadable)?;
        }
        Ok(serde_json::json!(self.explorer.explore(&position.0, &filter)).to_string())
    }
}
