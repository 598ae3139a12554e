//! Showing a page that we serve.

use super::stderr::tell;

/// The address has been printed, so a failure is no error.
pub(super) fn open(address: &str) {
    if let Err(error) = open::that_detached(address) {
        log::info!("{error}");
        tell("cannot open a browser, so open that address yourself");
    }
}
