//! The files of the built-in weights and book.
//!
//! They are inside the binary. With the feature `external-assets` they are supplied at run time
//! instead, so that a web page need not download them until it searches.

#[cfg(not(feature = "external-assets"))]
pub(crate) use embedded::{book, weights};
#[cfg(feature = "external-assets")]
pub use external::supply_asset;
#[cfg(feature = "external-assets")]
pub(crate) use external::{book, weights};

#[cfg(not(feature = "external-assets"))]
mod embedded {
    // Statics, so that inlining makes no second copy.
    static WEIGHTS: &[u8] = include_bytes!("../../assets/weights.bin");
    static BOOK: &[u8] = include_bytes!("../../assets/book.bin");

    pub fn weights() -> &'static [u8] {
        WEIGHTS
    }

    pub fn book() -> &'static [u8] {
        BOOK
    }
}

#[cfg(feature = "external-assets")]
mod external {
    use std::sync::OnceLock;

    static WEIGHTS: OnceLock<Vec<u8>> = OnceLock::new();
    static BOOK: OnceLock<Vec<u8>> = OnceLock::new();

    /// Takes `assets/NAME.bin`, which the caller has checked, before its first use.
    pub fn supply_asset(name: &str, file: Vec<u8>) {
        let place = match name {
            "weights" => &WEIGHTS,
            "book" => &BOOK,
            _ => panic!("there is no asset {name}"),
        };
        place.get_or_init(|| file);
    }

    pub fn weights() -> &'static [u8] {
        WEIGHTS.get().expect("the weights are supplied before a search")
    }

    pub fn book() -> &'static [u8] {
        BOOK.get().expect("the book is supplied before it is read")
    }
}
