//! A repertoire's records as trees of moves, for editing. An edit preserves all other content.

use std::collections::{BTreeMap, HashSet};
use std::mem::take;

use super::comments::{symmetry_between, turn_squares};
use crate::board::Square;
use crate::book::{PositionKey, Repertoire};
use crate::game::{Color, Game, Position};
use crate::notation::{Annotation, Commentary, Record, SideLine};

pub(super) struct Outline {
    player: Color,
    /// Each record's details, with the tree of its moves.
    chapters: Vec<(Record, Node)>,
}

struct Node {
    /// The move that leads here, and who made it. A root has none.
    played: Option<(Color, Square)>,
    /// After any forced pass.
    position: Position,
    key: PositionKey,
    /// The comments before the move, which only the first of a variation has.
    lead_in: Vec<String>,
    /// It holds no variations: those are the node's siblings.
    note: Annotation,
    children: Vec<Node>,
}

impl Outline {
    pub fn new(records: Vec<Record>, player: Color) -> Self {
        Self { player, chapters: records.into_iter().map(chapter).collect() }
    }

    /// Each is tagged with the player's colour.
    pub fn into_records(self) -> Vec<Record> {
        let finish = |(mut record, root): (Record, Node)| {
            let SideLine { game, mut commentary } = line_of(record.game.start(), root.children);
            *commentary.at(0) = root.note;
            commentary.edit(|_| {});
            record.set_game(game);
            if record.tag(Record::REPERTOIRE).is_none() {
                record.tags.push((Record::REPERTOIRE.to_owned(), self.player.to_string()));
            }
            Record { commentary, ..record }
        };
        self.chapters.into_iter().map(finish).collect()
    }

    /// Adds a line to the record that shares the longest prefix with it. Among symmetric moves it
    /// takes the `preferred` square. The player's moves in it lose any mark as moves to avoid.
    pub fn add_line(&mut self, start: Position, path: &[PositionKey], preferred: &[Square]) {
        let place = self.host(start, path, |_| true).unwrap_or_else(|| {
            self.chapters.push(chapter(Game::new(start).into()));
            self.chapters.len() - 1
        });
        let mut node = &mut self.chapters[place].1;
        for (ply, &key) in path.iter().enumerate() {
            let place = node.children.iter().position(|it| it.key == key).unwrap_or_else(|| {
                let square = key.move_from(&node.position, preferred.get(ply).copied());
                node.children.push(Node::after(node.position, square));
                node.children.len() - 1
            });
            node = &mut node.children[place];
            if node.is_avoided(self.player) {
                node.note.sign = "";
            }
        }
    }

    /// Merges a record's lines and comments into a record with the same start and event, or else
    /// adds it as a new record.
    pub fn merge(&mut self, record: Record) {
        let keys = record.game.placements().map(|(from, square)| PositionKey::after(&from, square));
        let path: Vec<_> = keys.collect();
        let (record, root) = chapter(record);
        match self.host(record.game.start(), &path, |it| it.event == record.event) {
            Some(place) => self.chapters[place].1.absorb(root),
            None => self.chapters.push((record, root)),
        }
    }

    /// Removes a move wherever it is written, with its subtree. Positions that are still reached by
    /// a transposition keep their lines and comments, which move to that transposition.
    pub fn remove(&mut self, from: PositionKey, to: PositionKey) {
        let (player, mut cut) = (self.player, BTreeMap::<_, Vec<Node>>::new());
        let mut reached = HashSet::new();
        for (_, root) in &mut self.chapters {
            root.visit(&mut |node| {
                if node.key == from {
                    let removed = node.children.extract_if(.., |it| it.key == to);
                    cut.entry(to).or_default().extend(removed.filter(|it| !it.is_avoided(player)));
                }
            });
            root.add_keys(player, &mut reached);
        }
        while let Some((key, nodes)) = cut.pop_first() {
            if reached.contains(&key) {
                let mut roots = self.chapters.iter_mut();
                let host = roots.find_map(|(_, root)| root.find(key, player));
                let host = host.expect("it is reached");
                nodes.into_iter().for_each(|node| host.absorb(node));
                host.add_keys(player, &mut reached);
            } else {
                let later = nodes.into_iter().flat_map(|node| node.children);
                for node in later.filter(|it| !it.is_avoided(player)) {
                    cut.entry(node.key).or_default().push(node);
                }
            }
        }
        self.chapters.retain(|(_, root)| !root.children.is_empty() || root.note != <_>::default());
    }

    /// Replaces all the comments on a position. False, if no record has the position.
    pub fn set_comment(&mut self, position: Position, text: &str) -> bool {
        let (key, mut is_written) = (PositionKey::of(&position), false);
        let mut replace = |node: &mut Node| {
            if node.key == key {
                let mut new = Commentary::default();
                if !std::mem::replace(&mut is_written, true) {
                    new.comment(0, &turn_squares(text, symmetry_between(position, node.position)));
                }
                (node.lead_in, node.note.comments) = (Vec::new(), take(&mut new.at(0).comments));
            }
        };
        self.chapters.iter_mut().for_each(|(_, root)| root.visit(&mut replace));
        is_written
    }

    /// The index of the record with this start that shares the longest prefix with `path`. Ties go
    /// to the first.
    fn host(
        &self,
        start: Position,
        path: &[PositionKey],
        fits: impl Fn(&Record) -> bool,
    ) -> Option<usize> {
        let start = PositionKey::of(&start);
        let all = self.chapters.iter().enumerate();
        let fitting = all.filter(|(_, (record, root))| root.key == start && fits(record));
        // Reversed, since `max_by_key` gives ties to the last.
        fitting.rev().max_by_key(|(_, (_, root))| root.shared(path)).map(|(place, _)| place)
    }
}

impl Node {
    fn new(position: Position, played: Option<(Color, Square)>) -> Self {
        let (position, key) = (position.after_forced_pass(), PositionKey::of(&position));
        let (lead_in, note, children) = Default::default();
        Self { played, position, key, lead_in, note, children }
    }

    fn after(position: Position, square: Square) -> Self {
        let next = position.play(square.into()).expect("the move is legal");
        Self::new(next, Some((position.side_to_move(), square)))
    }

    fn is_avoided(&self, player: Color) -> bool {
        self.played.is_some_and(|(mover, _)| mover == player)
            && Repertoire::is_warning(self.note.sign)
    }

    /// The length of the longest prefix of `path` that lies below this node.
    fn shared(&self, path: &[PositionKey]) -> usize {
        let next = self.children.iter().find(|it| Some(&it.key) == path.first());
        next.map_or(0, |next| 1 + next.shared(&path[1..]))
    }

    fn visit(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        self.children.iter_mut().for_each(|child| child.visit(change));
    }

    fn add_keys(&self, player: Color, keys: &mut HashSet<PositionKey>) {
        keys.insert(self.key);
        let kept = self.children.iter().filter(|it| !it.is_avoided(player));
        kept.for_each(|child| child.add_keys(player, keys));
    }

    fn find(&mut self, key: PositionKey, player: Color) -> Option<&mut Self> {
        if self.key.moves_played() > key.moves_played() || self.key == key {
            return (self.key == key).then_some(self);
        }
        let mut kept = self.children.iter_mut().filter(|it| !it.is_avoided(player));
        kept.find_map(|child| child.find(key, player))
    }

    /// Merges in the moves and comments of `other`, a node of the same position in any orientation.
    fn absorb(&mut self, mut other: Self) {
        if other.position != self.position {
            let symmetry = symmetry_between(other.position, self.position);
            other.visit(&mut |node| {
                node.played = node.played.map(|(mover, square)| (mover, symmetry.square(square)));
                let board = symmetry.board(node.position.board());
                node.position = Position::from_board(board, node.position.side_to_move());
                let texts = node.lead_in.iter_mut().chain(&mut node.note.comments);
                texts.for_each(|text| *text = turn_squares(text, symmetry));
            });
        }
        let own = [&self.lead_in[..], &self.note.comments].concat();
        let theirs = [other.lead_in, other.note.comments].concat();
        // A comment's lines belong together, so only a shared beginning is left out.
        let new = &theirs[std::iter::zip(&own, &theirs).take_while(|(a, b)| a == b).count()..];
        if !new.is_empty() && !own.windows(new.len()).any(|lines| lines == new) {
            self.note.comments.extend_from_slice(new);
        }
        if self.note.properties.is_empty() {
            self.note.properties = other.note.properties;
        }
        for child in other.children {
            let Some(own) = self.children.iter_mut().find(|it| it.key == child.key) else {
                self.children.push(child);
                continue;
            };
            // A `?` is not copied, since it would turn the player's own move into one to avoid.
            if own.note.sign.is_empty() && !Repertoire::is_warning(child.note.sign) {
                own.note.sign = child.note.sign;
            }
            own.absorb(child);
        }
    }
}

fn chapter(mut record: Record) -> (Record, Node) {
    let mut commentary = take(&mut record.commentary);
    let note = take(commentary.at(0));
    let children = first_moves(&record.game, commentary);
    let root = Node { note, children, ..Node::new(record.game.start(), None) };
    (record, root)
}

/// The first move of a line, and those of the variations that replace it.
fn first_moves(game: &Game, mut commentary: Commentary) -> Vec<Node> {
    let (placements, mut nodes) = (Vec::from_iter(game.placements()), Vec::new());
    for (ply, &(position, square)) in placements.iter().enumerate().rev() {
        let mut note = take(commentary.at(ply + 1));
        let variations = take(&mut note.variations);
        let lead_in = if ply == 0 { take(&mut commentary.at(0).comments) } else { Vec::new() };
        nodes = vec![Node { lead_in, note, children: nodes, ..Node::after(position, square) }];
        nodes.extend(variations.into_iter().flat_map(|it| first_moves(&it.game, it.commentary)));
    }
    nodes
}

/// The main line, which takes the first node at each ply, with the other nodes as variations.
fn line_of(start: Position, mut nodes: Vec<Node>) -> SideLine {
    let (mut game, mut commentary, mut disc) = (Game::new(start), Commentary::default(), 0);
    while !nodes.is_empty() {
        let (Node { played, lead_in, mut note, children, .. }, fork) =
            (nodes.remove(0), game.position().after_forced_pass());
        game.place(played.expect("a child has a move").1).expect("the move is legal");
        let variation = |mut node: Node| {
            let lead_in = take(&mut node.lead_in);
            let mut line = line_of(fork, vec![node]);
            line.commentary.at(0).comments = lead_in;
            line.commentary.edit(|_| {});
            line
        };
        note.variations = nodes.into_iter().map(variation).collect();
        note.comments.splice(..0, lead_in);
        disc += 1;
        (*commentary.at(disc), nodes) = (note, children);
    }
    SideLine { game, commentary }
}
