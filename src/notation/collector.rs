//! How a reader collects a record's comments, signs and variations.

use super::{Annotation, Commentary, SideLine, replay};
use crate::game::{Color, Game, Move, Position};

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
        if !line.unplayed.is_empty() {
            self.unplayable(&played.to_string());
        } else if replay::play(&mut line.game, color, played).is_err() {
            let illegal =
                self.is_in_variation().then(|| Box::new((self.line().game.clone(), played)));
            let first = &mut self.open[0].commentary.illegal_move;
            *first = first.take().or(illegal);
            self.unplayable(&played.to_string());
        }
    }

    /// Keeps a word that is no legal move as text. In the main line, the parser refuses it instead.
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
        let start = parent
            .game
            .placements()
            .nth(disc.wrapping_sub(1))
            .filter(|_| parent.unplayed.is_empty());
        let mut line = OpenLine::new(start.map_or(Position::START, |(start, _)| start), disc);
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
