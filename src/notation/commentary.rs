//! The comments, signs and variations of a record.

use std::collections::BTreeMap;

use crate::game::{Game, Move, Position};

/// An annotator's signs, in the order of PGN's `$1` to `$6`.
pub(crate) const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What is written about a line of play, by the number of the disc that it follows. Passes are not
/// counted, since formats differ on them, and 0 is before the first move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Commentary {
    annotations: BTreeMap<usize, Annotation>,
    /// The first illegal move that was read in a variation, with the moves of that variation before
    /// it. Its text is kept as a comment, so this is no part of what is written or compared.
    pub illegal_move: Option<Box<(Game, Move)>>,
}

impl PartialEq for Commentary {
    fn eq(&self, other: &Self) -> bool {
        self.annotations == other.annotations
    }
}

/// An SGF property's name and values.
pub(crate) type Property = (String, Vec<String>);

/// What is written about one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Annotation {
    /// One of [`SIGNS`], or nothing.
    pub sign: &'static str,
    /// Each is one line of text. An empty one ends a paragraph.
    pub comments: Vec<String>,
    /// SGF's other properties, such as marks on squares and the time left.
    pub properties: Vec<Property>,
    /// What might have been played in place of the move.
    pub variations: Vec<SideLine>,
}

/// A variation. It has at least one move, and its first move has no variations, so the nesting is
/// bounded by the length of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SideLine {
    pub game: Game,
    pub commentary: Commentary,
}

impl Commentary {
    pub fn is_empty(&self) -> bool {
        self.annotations.is_empty()
    }

    /// Whether it has comments, signs or variations, as opposed to only SGF properties.
    pub fn has_text(&self) -> bool {
        self.annotations.values().any(Annotation::has_text)
    }

    /// Every variation, at any depth.
    pub fn lines(&self) -> Vec<&SideLine> {
        let own = self.annotations.values().flat_map(|it| &it.variations);
        own.flat_map(|line| [line].into_iter().chain(line.commentary.lines())).collect()
    }

    /// Makes the commentary of one game fit another, as [`Record::set_game`](super::Record) says.
    pub fn move_to(&mut self, old: &Game, new: &Game) {
        let [old, new] = [old, new].map(|game| Vec::from_iter(game.placements()));
        let shared = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let later = self.annotations.split_off(&(shared + 1));
        let (Some(&(fork, _)), Some(&(position, _))) = (old.get(shared), new.get(shared)) else {
            return;
        };
        if fork == position && !later.is_empty() {
            let mut game = Game::new(fork);
            for &(_, square) in &old[shared..] {
                game.place(square).expect("the moves are those of a game");
            }
            let annotations = later.into_iter().map(|(disc, it)| (disc - shared, it)).collect();
            let commentary = Self { annotations, illegal_move: None };
            self.add_variation(shared + 1, SideLine { game, commentary });
        }
    }

    /// The variations of the line's first move become its siblings.
    pub(super) fn add_variation(&mut self, disc: usize, mut line: SideLine) {
        let siblings =
            line.commentary.annotations.get_mut(&1).map(|it| std::mem::take(&mut it.variations));
        line.commentary.edit(|_| {});
        self.at(disc).variations.extend([line].into_iter().chain(siblings.into_iter().flatten()));
    }

    pub fn get(&self, disc: usize) -> Option<&Annotation> {
        self.annotations.get(&disc)
    }

    pub fn at(&mut self, disc: usize) -> &mut Annotation {
        self.annotations.entry(disc).or_default()
    }

    /// Changes each annotation, and drops those that are left empty.
    pub fn edit(&mut self, change: impl FnMut(&mut Annotation)) {
        self.annotations.values_mut().for_each(change);
        self.annotations.retain(|_, annotation| *annotation != Annotation::default());
    }

    /// Adds the lines of a text, but for blank ones around it.
    pub fn comment(&mut self, disc: usize, text: &str) {
        let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
        for line in text.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()) {
            self.at(disc).comments.push(line.to_owned());
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const NODE: usize = 1024;
        let of_line = |line: &SideLine| size_of_val(line.game.turns()) + line.commentary.bytes();
        let of_one = |it: &Annotation| {
            let values =
                it.properties.iter().flat_map(|(name, values)| values.iter().chain([name]));
            let comments = values.chain(&it.comments).map(|text| size_of::<String>() + text.len());
            comments.chain(it.variations.iter().map(|line| NODE + of_line(line))).sum::<usize>()
        };
        self.annotations.values().map(of_one).sum()
    }
}

impl Annotation {
    /// The lines of the comments, after those of SGF's game comment and node name.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let titles = self.properties.iter().filter(|(name, _)| is_title(name));
        let lines = titles.flat_map(|(_, values)| values).flat_map(|text| text.lines());
        lines.chain(self.comments.iter().map(String::as_str))
    }

    /// The properties that [`Self::texts`] leaves out.
    pub fn marks(&self) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(|(name, _)| !is_title(name))
    }

    pub(super) fn has_text(&self) -> bool {
        let has_comment = self.texts().any(|text| !text.trim().is_empty());
        has_comment || !self.sign.is_empty() || !self.variations.is_empty()
    }

    /// The variations that fit the position before the move. A caller may have changed the game
    /// since they were read.
    pub(super) fn variations_from(&self, position: Position) -> impl Iterator<Item = &SideLine> {
        self.variations.iter().filter(move |line| line.game.start() == position)
    }
}

fn is_title(property: &str) -> bool {
    property == "GC" || property == "N"
}
