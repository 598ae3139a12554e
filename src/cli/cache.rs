//! The options that say where reviews are cached.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use etcetera::BaseStrategy;

use super::stderr::tell;
use crate::eval::Weights;
use crate::review::ReviewCache;

#[derive(Debug, Args)]
pub(super) struct CacheArgs {
    /// Keep the reviews in this folder [default: outflank/reviews in the user's cache]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,

    /// Review every game afresh, and keep nothing
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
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
        Ok(ReviewCache { folder, weights, warn: tell })
    }
}
