//! The folder of cached reviews, which lets a command search only the games that are new to it.
//!
//! Each review is a file of its own, written in one step, so commands can share the folder and an
//! interrupted one loses nothing.

use std::fs::File;
use std::path::PathBuf;

use super::{Review, ReviewOptions};
use crate::engine::Engine;
use crate::game::Game;
use crate::storage::{Fault, save_atomically};

#[derive(Clone)]
pub(crate) struct ReviewCache {
    /// With none, nothing is kept.
    pub folder: Option<PathBuf>,
    /// The part of each key that tells the weights apart.
    pub weights: String,
    /// Called with a warning when a review cannot be saved.
    pub warn: fn(String),
}

impl ReviewCache {
    /// The cached review of a game, or else a new one, which is then kept. `progress` is told how
    /// many moves are left.
    pub fn review(
        &self,
        engine: &mut Engine,
        game: &Game,
        options: &ReviewOptions,
        progress: &mut dyn FnMut(usize),
    ) -> Review {
        let key = options.key(game) + &self.weights;
        let name = format!("{:08x}.review", crc32fast::hash(key.as_bytes()));
        let mut path = self.folder.as_ref().map(|folder| folder.join(name));
        let cached = path.as_ref().and_then(|path| File::open(path).ok());
        match cached.map(|file| Review::decode(file, game, &key)) {
            Some(Ok(review)) => return review,
            // Do not overwrite a file from a later release.
            Some(Err(Fault::Newer { .. })) => path = None,
            Some(Err(fault)) => log::warn!("a cached review is made again: {fault}"),
            None => {}
        }
        log::info!("reviewing {game}");
        let review = Review::with_progress(engine, game, options, progress);
        if let Some(path) = path
            && let Err(error) = save_atomically(&path, &review.encode(&key)[..])
        {
            (self.warn)(format!("cannot keep the review {}: {error}", path.display()));
        }
        review
    }
}
