//! The comments, signs and variations of a record, and how a reader collects them.

use std::collections::BTreeMap;

use super::replay;
use crate::game::{Color, Game, Move, Position};

/// An annotator's signs, in the order of PGN's `$1` to `$6`.
pub(super) const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// What is written about a line of play, by the number of the disc that it follows. Passes are not
/// counted, since formats differ on them, and 0 is before the first move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Commentary(BTreeMap<usize, Annotation>);

/// What is written about one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Annotation {
    /// One of [`SIGNS`], or nothing.
    pub sign: &'static str,
    /// Each is one line of text. An empty one ends a paragraph.
    pub comments: Vec<String>,
    /// SGF's other properties, such as marks on squares and the time left, each with its values.
    pub properties: Vec<(String, Vec<String>)>,
    /// What might have been played in place of the move.
    pub variations: Vec<SideLine>,
}

/// A variation. It has a move, and no variation of its own replaces the first, so variations nest
/// no deeper than a game is long.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SideLine {
    pub game: Game,
    pub commentary: Commentary,
}

impl Commentary {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has more than SGF alone can hold.
    pub fn has_text(&self) -> bool {
        self.0.values().any(Annotation::has_text)
    }

    /// Every variation, at any depth.
    pub fn lines(&self) -> Vec<&SideLine> {
        let own = self.0.values().flat_map(|it| &it.variations);
        own.flat_map(|line| [line].into_iter().chain(line.commentary.lines())).collect()
    }

    /// Makes the commentary of one game fit another, as [`Record::set_game`](super::Record) says.
    pub fn move_to(&mut self, old: &Game, new: &Game) {
        let placed = |game: &Game| -> Vec<(Position, Move)> {
            game.turns().iter().copied().filter(|&(_, played)| played != Move::Pass).collect()
        };
        let (old, new) = (placed(old), placed(new));
        let shared = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let later = self.0.split_off(&(shared + 1));
        let (Some(&(fork, _)), Some(&(position, _))) = (old.get(shared), new.get(shared)) else {
            return;
        };
        if fork == position && !later.is_empty() {
            let mut game = Game::new(fork);
            for square in old[shared..].iter().filter_map(|(_, played)| played.square()) {
                game.place(square).expect("the moves are those of a game");
            }
            let commentary =
                Self(later.into_iter().map(|(disc, it)| (disc - shared, it)).collect());
            self.add_variation(shared + 1, SideLine { game, commentary });
        }
    }

    /// The variations of the line's first move become its siblings.
    fn add_variation(&mut self, disc: usize, mut line: SideLine) {
        let siblings = line.commentary.0.get_mut(&1).map(|it| std::mem::take(&mut it.variations));
        line.commentary.edit(|_| {});
        self.at(disc).variations.extend([line].into_iter().chain(siblings.into_iter().flatten()));
    }

    pub fn get(&self, disc: usize) -> Option<&Annotation> {
        self.0.get(&disc)
    }

    pub fn at(&mut self, disc: usize) -> &mut Annotation {
        self.0.entry(disc).or_default()
    }

    /// Changes each annotation, and drops those that are left empty.
    pub fn edit(&mut self, change: impl FnMut(&mut Annotation)) {
        self.0.values_mut().for_each(change);
        self.0.retain(|_, annotation| *annotation != Annotation::default());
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
        self.0.values().map(of_one).sum()
    }
}

impl Annotation {
    /// The lines of the comments, after those of SGF's game comment and node name.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let titles = self.properties.iter().filter(|(name, _)| name == "GC" || name == "N");
        let lines = titles.flat_map(|(_, values)| values).flat_map(|text| text.lines());
        lines.chain(self.comments.iter().map(String::as_str))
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

/// Follows a record's tree of moves. What cannot be played in a variation is kept as a comment, so
/// that a fault there neither refuses the game nor loses the text.
pub(super) struct Collector {
    /// The main line, and then each variation that is open.
    open: Vec<OpenLine>,
}

struct OpenLine {
    game: Game,
    commentary: Commentary,
    /// The number of the parent's disc that this line replaces.
    replaces: usize,
    /// The text since the first word that could not be played.
    unplayed: String,
}

impl OpenLine {
    fn new(start: Position, replaces: usize) -> Self {
        let (commentary, unplayed) = Default::default();
        Self { game: Game::new(start), commentary, replaces, unplayed }
    }

    fn discs(&self) -> usize {
        (self.game.start().empties() - self.game.position().empties()) as usize
    }
}

impl Collector {
    pub fn new(start: Position) -> Self {
        Self { open: vec![OpenLine::new(start, 0)] }
    }

    fn line(&mut self) -> &mut OpenLine {
        self.open.last_mut().expect("the main line stays open")
    }

    /// How many discs the innermost open line has placed.
    pub fn discs(&mut self) -> usize {
        self.line().discs()
    }

    pub fn play(&mut self, color: Option<Color>, played: Move) {
        let line = self.line();
        if !line.unplayed.is_empty() || replay::play(&mut line.game, color, played).is_err() {
            self.unplayable(&played.to_string());
        }
    }

    /// Takes a word that stands where a move should. The main line's are its parser's business.
    pub fn unplayable(&mut self, word: &str) {
        if self.is_in_variation() {
            self.line().unplayed.extend([word, " "]);
        }
    }

    pub fn comment(&mut self, text: &str) {
        let (discs, line) = (self.discs(), self.line());
        match line.unplayed.is_empty() {
            true => line.commentary.comment(discs, text),
            false => line.unplayed.extend([text, " "]),
        }
    }

    /// Puts a sign on the last move. False if there is none, or it has a sign.
    pub fn sign(&mut self, sign: &'static str) -> bool {
        let (discs, line) = (self.discs(), self.line());
        let is_free = line.commentary.get(discs).is_none_or(|it| it.sign.is_empty());
        let fits = is_free && discs > 0 && line.unplayed.is_empty();
        if fits {
            line.commentary.at(discs).sign = sign;
        }
        fits
    }

    pub fn is_in_variation(&self) -> bool {
        self.open.len() > 1
    }

    /// Keeps one of SGF's other properties.
    pub fn property(&mut self, name: String, values: Vec<String>) {
        let (discs, line) = (self.discs(), self.line());
        match line.unplayed.is_empty() {
            true => line.commentary.at(discs).properties.push((name, values)),
            false => self.unplayable(&property_text(&name, &values)),
        }
    }

    /// Begins a variation in place of one of the open line's discs.
    pub fn open(&mut self, disc: usize) {
        let parent = self.line();
        let mut before = parent.game.turns().iter().filter(|(_, played)| *played != Move::Pass);
        let start = before.nth(disc.wrapping_sub(1)).filter(|_| parent.unplayed.is_empty());
        let mut line = OpenLine::new(start.map_or(Position::START, |&(start, _)| start), disc);
        if start.is_none() {
            line.unplayed.push(' ');
        }
        self.open.push(line);
    }

    pub fn close(&mut self) {
        if self.open.len() == 1 {
            return;
        }
        let line = self.open.pop().expect("a variation is open");
        let discs = line.discs();
        let OpenLine { mut game, mut commentary, replaces, unplayed } = line;
        commentary.comment(discs, &unplayed);
        let place = replaces.min(self.discs());
        let parent = &mut self.line().commentary;
        if discs == 0 {
            let Annotation { comments, properties, .. } = commentary.at(0);
            parent.comment(place, &comments.join("\n"));
            let properties = properties.iter().map(|(name, values)| property_text(name, values));
            return properties.for_each(|text| parent.comment(place, &text));
        }
        if game.moves().next_back() == Some(Move::Pass) {
            game.undo();
        }
        parent.add_variation(place, SideLine { game, commentary });
    }

    /// The commentary, if its main line is this game.
    pub fn finish(mut self, game: &Game) -> Option<Commentary> {
        while self.open.len() > 1 {
            self.close();
        }
        let line = self.line();
        let squares = |game: &Game| game.moves().filter_map(Move::square).collect::<Vec<_>>();
        (squares(&line.game) == squares(game)).then(|| std::mem::take(&mut line.commentary))
    }
}

fn property_text(name: &str, values: &[String]) -> String {
    format!("{name}[{}]", values.join("]["))
}
