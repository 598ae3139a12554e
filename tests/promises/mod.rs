//! What a release promises to later ones. Add to these tests, but change and remove nothing.

mod coaching;
mod library;
mod names;
mod playing;
mod stored;
