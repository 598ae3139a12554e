//! The shape of a network: which patterns of squares are its features.
//!
//! A shape is text, a pattern to a line: `a1 b1 c1* d1*`. A plain square has three states: empty,
//! the mover's or the opponent's. A starred one has six, since it also tells whether the mover, the
//! opponent, both or neither can play there. `#` begins a comment. A line with the word `mirrored`
//! ties the weights of mirror images.

use std::fmt;
#[cfg(any(test, feature = "cli"))]
use std::io::Read;
use std::str::FromStr;

use crate::board::{Square, Symmetry};
use crate::storage::Fault;

/// Each pattern is read in all quarter turns of the board.
pub(crate) const TURNS: usize = 4;
/// A shape with fewer patterns is filled up with empty ones, so that all shapes share one kernel.
pub(crate) const PATTERNS: usize = 16;
/// The most patterns that can have starred squares.
pub(super) const MOBILITY_PATTERNS: usize = 8;
/// A pattern's index has 16 bits.
const MOST_STATES: usize = 1 << 16;
const MIRRORED: &str = "mirrored";

/// The shape of every weights file of format version 1.
const VERSION_1: &str = "a1 b1 c1 d1 e1 f1 g1 h1
    a1 b1 c1 d1 a2 b2 c2 d2
    a1 a2 a3 a4 b1 b2 b3 b4
    a2 b2 c2 d2 e2 f2 g2 h2
    a3 b3 c3 d3 e3 f3 g3 h3
    a4 b4 c4 d4 e4 f4 g4 h4
    a1 b2 c3 d4 e5 f6 g7 h8
    b1 c2 d3 e4 f5 g6 h7
    c1 d2 e3 f4 g5 h6 b1 h7
    d1 e2 f3 g4 h5 f2 g3 g2
    a1 b1 c1 a2 b2 c2 a3 b3 c3
    b2 c2 d2 b3 c3 d3 b4 c4 d4";

/// One square of a pattern, which is one digit of its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digit {
    pub square: Square,
    pub has_mobility: bool,
}

impl Digit {
    pub fn states(self) -> usize {
        if self.has_mobility { 6 } else { 3 }
    }

    fn parse(word: &str) -> Option<Self> {
        let name = word.strip_suffix('*');
        let has_name =
            |square: &Square| square.to_string().eq_ignore_ascii_case(name.unwrap_or(word));
        Some(Self { square: Square::all().find(has_name)?, has_mobility: name.is_some() })
    }
}

/// Some squares, the least significant digit first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern(pub(super) Vec<Digit>);

impl Pattern {
    pub fn states(&self) -> usize {
        self.0.iter().map(|digit| digit.states()).fold(1, usize::saturating_mul)
    }

    /// Each digit, with its place value in the index.
    pub(super) fn place_values(&self) -> impl Iterator<Item = (Digit, usize)> {
        self.0
            .iter()
            .scan(1, |next, &digit| Some((digit, std::mem::replace(next, *next * digit.states()))))
    }

    /// Maps each state of this pattern to the state of `part` that it implies. `None` unless this
    /// pattern has `moved(square)` for every square of `part`, starred if it is in `part`.
    pub fn states_of(&self, part: &Self, moved: impl Fn(Square) -> Square) -> Option<Vec<u16>> {
        let mut unmatched: Vec<_> = part.place_values().collect();
        let mut states = vec![0];
        for digit in &self.0 {
            let matches = |(other, _): &(Digit, usize)| {
                moved(other.square) == digit.square && other.states() <= digit.states()
            };
            let (skipped, place_value) = match unmatched.iter().position(matches) {
                Some(found) => {
                    let (other, place_value) = unmatched.swap_remove(found);
                    (digit.states() - other.states(), place_value)
                }
                None => (0, 0),
            };
            // A starred digit has its four empty states first, where a plain one has one.
            let added =
                (0..digit.states()).map(|state| state.saturating_sub(skipped) * place_value);
            states = added.flat_map(|it| states.iter().map(move |low| low + it as u16)).collect();
        }
        unmatched.is_empty().then_some(states)
    }

    fn has_mobility(&self) -> bool {
        self.0.iter().any(|digit| digit.has_mobility)
    }
}

/// The patterns, those with starred squares first. Each is read in all four quarter turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    patterns: [Pattern; PATTERNS],
    is_mirrored: bool,
}

/// The mirror image of a pattern: some pattern of the shape, perhaps the same one, rotated by
/// `turn` quarter turns.
pub(super) struct MirrorImage {
    pub pattern: usize,
    pub turn: usize,
    /// The image's state for each state of the original.
    pub states: Vec<u16>,
}

/// Why some text is no shape.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ShapeError {
    #[error("line {0} of the shape has {1:?}, which is no square")]
    NoSquare(usize, String),
    #[error("line {0} of the shape has more than {MOST_STATES} states")]
    TooLarge(usize),
    #[error(
        "a shape has 1 to {PATTERNS} patterns, at most {MOBILITY_PATTERNS} of them with a star"
    )]
    Count,
    #[error("the shape is mirrored, but lacks the mirror image of {0}")]
    NoMirrorImage(String),
}

impl From<ShapeError> for Fault {
    fn from(error: ShapeError) -> Self {
        Self::invalid(error.to_string())
    }
}

impl Shape {
    pub(super) fn version_1() -> Self {
        VERSION_1.parse().expect("it is tested")
    }

    pub fn patterns(&self) -> &[Pattern; PATTERNS] {
        &self.patterns
    }

    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    /// The image of the pattern at this place, when the columns are mirrored.
    pub(super) fn mirror_image(&self, place: usize) -> Option<MirrorImage> {
        let original = &self.patterns[place];
        let size = |pattern: &Pattern| (pattern.0.len(), pattern.states());
        // Try the pattern itself first, so that two identical patterns are not paired up.
        let others = [place].into_iter().chain(0..PATTERNS);
        others.filter(|&other| size(&self.patterns[other]) == size(original)).find_map(|pattern| {
            (0..TURNS).find_map(|turn| {
                let moved = |at| Symmetry::MIRROR.square((0..turn).fold(at, |at, _| at.turned()));
                let states = original.states_of(&self.patterns[pattern], moved)?;
                Some(MirrorImage { pattern, turn, states })
            })
        })
    }
}

#[cfg(any(test, feature = "cli"))]
impl Shape {
    /// The shape of new networks.
    pub fn standard() -> Self {
        include_str!("../../assets/shape.txt").parse().expect("it is tested")
    }

    /// Reads a file that declares a shape.
    pub fn decode(file: impl Read) -> Result<Self, Fault> {
        const LONGEST: u64 = 1 << 16;
        let text = std::io::read_to_string(file.take(LONGEST))?;
        Ok(text.trim_start_matches('\u{feff}').parse()?)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (mut patterns, mut is_mirrored) = (Vec::new(), false);
        for (line, number) in text.lines().zip(1..) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if line.eq_ignore_ascii_case(MIRRORED) {
                is_mirrored = true;
                continue;
            }
            let digit = |word: &str| {
                Digit::parse(word)
                    .ok_or_else(|| ShapeError::NoSquare(number, word.chars().take(12).collect()))
            };
            let pattern = Pattern(line.split_whitespace().map(digit).collect::<Result<_, _>>()?);
            match pattern.states() {
                1 => {}
                ..=MOST_STATES => patterns.push(pattern),
                _ => return Err(ShapeError::TooLarge(number)),
            }
        }
        patterns.sort_by_key(|pattern| !pattern.has_mobility());
        if !(1..=PATTERNS).contains(&patterns.len())
            || patterns.get(MOBILITY_PATTERNS).is_some_and(Pattern::has_mobility)
        {
            return Err(ShapeError::Count);
        }
        let mut patterns = patterns.into_iter();
        let patterns = std::array::from_fn(|_| patterns.next().unwrap_or_default());
        let shape = Self { patterns, is_mirrored };
        match (0..PATTERNS).find(|&place| is_mirrored && shape.mirror_image(place).is_none()) {
            Some(place) => Err(ShapeError::NoMirrorImage(shape.patterns[place].to_string())),
            None => Ok(shape),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |digit: &Digit| {
            format!("{}{}", digit.square, ["", "*"][usize::from(digit.has_mobility)])
        };
        f.write_str(&self.0.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for pattern in self.patterns.iter().filter(|pattern| !pattern.0.is_empty()) {
            writeln!(f, "{pattern}")?;
        }
        if self.is_mirrored { writeln!(f, "{MIRRORED}") } else { Ok(()) }
    }
}
