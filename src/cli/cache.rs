//! The folder of cached reviews, which lets a command search only the games that are new to it.
//!
//! Each review is a file of its own, written in one step, so commands can share the folder and an
//! interrupted one loses nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use etcetera::BaseStrategy;

use super::batch::Progress;
use super::stderr::tell;
use crate::engine::Engine;
use crate::eval::Weights;
use crate::game::Game;
use crate::review::{Review, ReviewOptions};
use crate::storage::{Fault, save_atomically};

#[derive(Debug, Args)]
pub(super) struct CacheArgs {
    /// Keep the reviews in this folder [default: outflank/reviews in the user's cache]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,

    /// Review every game afresh, and keep nothing
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
}

#[derive(Clone)]
pub(super) struct ReviewCache {
    folder: Option<PathBuf>,
    /// The part of each key that tells the weights apart.
    weights: String,
}

impl CacheArgs {
    pub fn open(&self, weights: Option<&Path>) -> anyhow::Result<ReviewCache> {
        let folder = match &self.cache {
            _ if self.no_cache => None,
            Some(folder) => Some(folder.clone()),
            None => {
                let places =
                    etcetera::choose_base_strategy().context("give --cache or --no-cache")?;
                Some(places.cache_dir().join("outflank").join("reviews"))
            }
        };
        if let Some(folder) = &folder {
            fs::create_dir_all(folder).with_context(|| {
                format!("cannot keep reviews in {} (see --cache and --no-cache)", folder.display())
            })?;
        }
        // Weights that cannot be read are refused when the engines start.
        let checksum = weights.and_then(|path| fs::read(path).ok()).map(|it| crc32fast::hash(&it));
        let weights = checksum.map_or_else(Weights::built_in_name, |it| format!("{it:08x}"));
        Ok(ReviewCache { folder, weights })
    }
}

impl ReviewCache {
    /// The cached review of a game, or else a new one, which is then kept.
    pub fn review(
        &self,
        engine: &mut Engine,
        game: &Game,
        options: &ReviewOptions,
        progress: Progress,
    ) -> Review {
        let key = options.key(game) + &self.weights;
        let name = format!("{:08x}.review", crc32fast::hash(key.as_bytes()));
        let mut path = self.folder.as_ref().map(|folder| folder.join(name));
        let cached = path.as_ref().and_then(|path| File::open(path).ok());
        match cached.map(|file| Review::decode(file, game, &key)) {
            Some(Ok(review)) => return review,
            // A later release's file is left for it.
            Some(Err(Fault::Newer { .. })) => path = None,
            Some(Err(fault)) => log::warn!("a cached review is made again: {fault}"),
            None => {}
        }
        log::info!("reviewing {game}");
        let review = Review::with_progress(engine, game, options, &mut |number| {
            progress(&|| format!("moves left to review: {number}"));
        });
        if let Some(path) = path
            && let Err(error) = save_atomically(&path, &review.encode(&key)[..])
        {
            tell(format_args!("cannot keep the review {}: {error}", path.display()));
        }
        review
    }
}
