//! A repertoire: the lines that a player means to play, read from records with variations.

use std::collections::{HashMap, HashSet};

use crate::board::{Board, Square};
use crate::game::{Color, Game, Position};
use crate::notation::{Commentary, Record, excerpt};
use crate::storage::Fault;

/// A position in any orientation, after any forced pass. Keys sort by disc count first, so each
/// comes before all its descendants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PositionKey {
    discs: u32,
    board: Board,
    is_whites: bool,
}

impl PositionKey {
    pub fn of(position: &Position) -> Self {
        let position = position.after_forced_pass();
        Self {
            discs: 64 - position.empties(),
            board: position.board().canonical().0,
            is_whites: position.side_to_move() == Color::White,
        }
    }

    /// The key after a legal move.
    pub fn after(position: &Position, square: Square) -> Self {
        Self::of(&position.after_forced_pass().play(square.into()).expect("the move is legal"))
    }

    pub fn position(self) -> Position {
        Position::from_board(self.board, self.mover())
    }

    pub fn mover(self) -> Color {
        if self.is_whites { Color::White } else { Color::Black }
    }

    /// How many moves lead to it from the standard start.
    pub fn moves_played(self) -> u32 {
        self.discs.saturating_sub(4)
    }

    /// The move from `position` that leads to this key. Among symmetric moves it picks `preferred`,
    /// then f5 (the customary first move), then the first from a1.
    pub fn move_from(self, position: &Position, preferred: Option<Square>) -> Square {
        let squares = position.after_forced_pass().legal_squares();
        let fitting = squares.filter(|&square| Self::after(position, square) == self);
        let rank = |&square: &Square| [preferred, Square::new(5, 4)].map(|it| it != Some(square));
        fitting.min_by_key(rank).expect("a move leads there")
    }
}

/// Positions and the moves between them, so transpositions and symmetries are merged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repertoire {
    color: Option<Color>,
    /// Each position's moves in the order of the file, as written and with where they lead.
    moves: HashMap<PositionKey, Vec<(Square, PositionKey)>>,
    /// The moves that are marked as ones to avoid.
    avoided: HashSet<(PositionKey, PositionKey)>,
    starts: Vec<Position>,
}

impl Repertoire {
    /// The most positions of both colours that a file may have. They take about 300 MB.
    const MAX_POSITIONS: usize = 1_000_000;
    /// How many records of a file [`Self::is_likely`] needs.
    pub const SAMPLE: usize = 100;

    /// Merges records. The colour is `color`, or else that of the first record's tag.
    pub fn read(
        records: impl IntoIterator<Item = Result<Record, Fault>>,
        color: Option<Color>,
    ) -> Result<Self, Fault> {
        let mut repertoire = Self { color, ..Self::default() };
        for (record, number) in records.into_iter().zip(1u64..) {
            let record = record?;
            let (tagged, color) = (Self::tagged_color(&record)?, repertoire.color);
            if let Some((tagged, color)) = tagged.zip(color).filter(|(a, b)| a != b) {
                let (tagged, color) = (tagged.title(), color.title());
                return Err(Fault::invalid(format!(
                    "record {number} is for {tagged}, not {color}"
                )));
            }
            if let Some((line, played)) = record.commentary.illegal_move.as_deref() {
                let number = PositionKey::of(&line.position()).moves_played() + 1;
                let after = line.moves().next_back().map(|last| format!(", after {last}"));
                let place = format!("{played} as move {number}{}", after.unwrap_or_default());
                return Err(Fault::invalid(format!("a variation has the illegal {place}")));
            }
            repertoire.color = color.or(tagged);
            if !repertoire.contains(PositionKey::of(&record.game.start())) {
                repertoire.starts.push(record.game.start());
            }
            repertoire.add_line(&record.game, &record.commentary);
            if repertoire.moves.len() > Self::MAX_POSITIONS {
                let most = Self::MAX_POSITIONS;
                return Err(Fault::invalid(format!("it is past the limit of {most} positions")));
            }
        }
        Ok(repertoire)
    }

    /// Whether this annotation, on one of the player's moves, marks it as one to avoid.
    pub fn is_warning(sign: &str) -> bool {
        matches!(sign, "?" | "??")
    }

    pub fn tagged_color(record: &Record) -> Result<Option<Color>, Fault> {
        let parse = |text: &str| {
            let cause = format!("its Repertoire tag is {}, not black or white", excerpt(text));
            text.trim().parse().map_err(|_| Fault::invalid(cause))
        };
        record.tag(Record::REPERTOIRE).map(parse).transpose()
    }

    /// Whether the first records of a file are a repertoire, and not games: one is tagged so, or
    /// none has a result and they have variations.
    pub fn is_likely<'a>(mut records: impl Iterator<Item = &'a Record> + Clone) -> bool {
        let has_lines = records.clone().any(|it| !it.commentary.lines().is_empty());
        records.clone().any(|it| it.tag(Record::REPERTOIRE).is_some())
            || has_lines && records.all(|it| it.outcome().is_none())
    }

    fn add_line(&mut self, game: &Game, commentary: &Commentary) {
        self.moves.entry(PositionKey::of(&game.start())).or_default();
        let mut variations = Vec::new();
        for ((position, square), disc) in game.placements().zip(1..) {
            let annotation = commentary.get(disc);
            variations.extend(annotation.into_iter().flat_map(|it| &it.variations));
            let is_own = self.color != Some(!position.side_to_move());
            if is_own && annotation.is_some_and(|it| Self::is_warning(it.sign)) {
                let next = PositionKey::after(&position, square);
                self.avoided.insert((PositionKey::of(&position), next));
                break;
            }
            self.add_move(&position, square);
        }
        variations.into_iter().for_each(|line| self.add_line(&line.game, &line.commentary));
    }

    /// Adds a legal move, unless it is there.
    pub fn add_move(&mut self, position: &Position, square: Square) {
        let next = PositionKey::after(position, square);
        let moves = self.moves.entry(PositionKey::of(position)).or_default();
        if moves.iter().all(|&(_, known)| known != next) {
            moves.push((square, next));
            self.moves.entry(next).or_default();
        }
    }

    /// The player's colour, if the file or the user gave one.
    pub fn color(&self) -> Option<Color> {
        self.color
    }

    /// The positions in which its records begin.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    pub fn contains(&self, key: PositionKey) -> bool {
        self.moves.contains_key(&key)
    }

    pub fn avoids(&self, from: PositionKey, to: PositionKey) -> bool {
        self.avoided.contains(&(from, to))
    }

    /// The positions after the repertoire's moves from `key`.
    pub fn next(&self, key: PositionKey) -> impl ExactSizeIterator<Item = PositionKey> {
        self.written(key).iter().map(|&(_, next)| next)
    }

    /// The repertoire's moves, in the orientation of `position`. Symmetric moves count as one.
    pub fn moves(&self, position: &Position) -> Vec<Square> {
        let written = self.written(PositionKey::of(position)).iter();
        written.map(|&(square, next)| next.move_from(position, Some(square))).collect()
    }

    /// The move from `position` to `next`. Among symmetric moves it prefers the one in the file.
    pub fn move_to(&self, position: &Position, next: PositionKey) -> Square {
        let written = self.written(PositionKey::of(position)).iter().find(|it| it.1 == next);
        next.move_from(position, written.map(|&(square, _)| square))
    }

    fn written(&self, key: PositionKey) -> &[(Square, PositionKey)] {
        self.moves.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The number of positions to learn: those in which the player has a move.
    pub fn positions_to_learn(&self) -> usize {
        let own = self.moves.iter().filter(|(key, _)| self.color != Some(!key.mover()));
        own.filter(|(_, moves)| !moves.is_empty()).count()
    }

    /// The number of the last move of the longest line.
    #[cfg(feature = "cli")]
    pub fn longest_line(&self) -> u32 {
        self.moves.keys().map(|key| key.moves_played()).max().unwrap_or(0)
    }
}
