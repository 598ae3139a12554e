//! The checkpoint of an unfinished fit: which fit it is, how far it has come, and its model.

use std::io::Read;
use std::path::Path;

use anyhow::Context;

use super::model::Model;
use crate::storage::{self, Fault, FileHeader, LoadError, field, save_atomically};

const FORMAT: FileHeader = FileHeader { magic: *b"OUTFCKPT", version: 1 };

#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'a> {
    pub path: &'a Path,
    /// A checksum of the data and of all settings.
    pub fit: u32,
}

impl Checkpoint<'_> {
    pub fn save(&self, buffers_done: usize, model: &mut Model) -> anyhow::Result<()> {
        let head = [self.fit, buffers_done as u32].map(u32::to_le_bytes);
        let payload = [head.as_flattened(), model.as_bytes()].concat();
        save_atomically(self.path, FORMAT.stream(&payload))
            .with_context(|| format!("cannot save {}", self.path.display()))
    }

    /// Restores the model, if there is a checkpoint, and returns how many buffers are done.
    pub fn restore(&self, model: &mut Model) -> Result<usize, LoadError> {
        if !self.path.exists() {
            return Ok(0);
        }
        storage::load("checkpoint", self.path, |file| self.decode(file, model))
    }

    fn decode(&self, file: impl Read, model: &mut Model) -> Result<usize, Fault> {
        let payload = FORMAT.decode(file)?;
        let (head, floats) = payload.split_at_checked(8).ok_or(Fault::Truncated)?;
        if u32::from_le_bytes(field(head, 0)) != self.fit || floats.len() != model.as_bytes().len()
        {
            return Err(Fault::invalid(
                "it is of a fit with other data or settings, or by another release; remove it, or \
                 choose another --out",
            ));
        }
        model.as_bytes().copy_from_slice(floats);
        Ok(u32::from_le_bytes(field(head, 4)) as usize)
    }
}
