//! SGF's tree of moves, with its comments and variations.

use std::collections::HashSet;

use super::{escape, property};
use crate::board::Square;
use crate::game::{Game, Move};
use crate::notation::collector::Collector;
use crate::notation::commentary::{Commentary, SIGNS};
use crate::notation::{GameResult, token};

/// The property and value for each of [`SIGNS`].
const SIGN_PROPERTIES: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];
/// The properties that are read into a record's fields.
const OWN_PROPERTIES: [&str; 11] =
    ["GM", "FF", "CA", "SZ", "PB", "PW", "DT", "EV", "PC", "RE", GameResult::FULL_TAG];
/// The others that are about the whole game, in whichever node they stand.
pub(super) const GAME_INFO: [&str; 18] = [
    "AN",
    "AP",
    "BR",
    "BT",
    "CP",
    "GN",
    "ON",
    "OT",
    "RO",
    "RU",
    "SO",
    "ST",
    "TM",
    "US",
    "WR",
    "WT",
    "VARIANT",
    "REPERTOIRE",
];
const MOVES_PER_LINE: usize = 12;

/// An open parenthesis.
#[derive(Default)]
struct Subtree {
    /// Whether it is a variation. A first child goes on with its parent's line.
    is_variation: bool,
    /// The number of the first disc in its child subtrees, set when the first child opens.
    fork: Option<usize>,
}

/// The commentary of a record whose main line is this game. `turn` reads the value of a move.
pub(super) fn commentary(
    game: &Game,
    mut text: &str,
    turn: impl Fn(&str) -> Option<Move>,
) -> Option<Commentary> {
    let mut collector = Collector::new(game.start());
    let (mut open, mut node) = (vec![Subtree::default()], Vec::new());
    loop {
        text = text.trim_start();
        if let Ok((rest, (name, values))) = property::property(text) {
            node.push((property::identifier(name), values));
            text = rest;
            continue;
        }
        read_node(&mut collector, std::mem::take(&mut node), &turn);
        let mut rest = text.chars();
        match rest.next() {
            Some('(') => {
                let parent = open.last_mut()?;
                let is_variation = parent.fork.is_some();
                let fork = *parent.fork.get_or_insert(collector.discs() + 1);
                is_variation.then(|| collector.open(fork));
                open.push(Subtree { is_variation, fork: None });
            }
            Some(')') if open.pop()?.is_variation => collector.close(),
            Some(')' | ';') => {}
            Some(_) => return None,
            None => return collector.finish(game),
        }
        text = rest.as_str();
    }
}

fn read_node(
    collector: &mut Collector,
    mut node: Vec<(String, Vec<&str>)>,
    turn: impl Fn(&str) -> Option<Move>,
) {
    // A comment is about its node's move, whichever is written first.
    let has_begun = collector.discs() > 0;
    node.sort_by_key(|(name, _)| name != "B" && name != "W");
    for (name, values) in node {
        let sign = SIGN_PROPERTIES.iter().position(|&it| it == (&name, values[0].trim()));
        let is_main = !collector.is_in_variation();
        match name.as_str() {
            "B" | "W" | "AB" | "AW" | "AE" => {
                for value in values {
                    match name.parse().ok().zip(turn(value)) {
                        Some((color, played)) => collector.play(Some(color), played),
                        None => collector.unplayable(&format!("{name}[{value}]")),
                    }
                }
            }
            "C" => values.iter().for_each(|value| collector.comment(&escape::plain(value))),
            "PL" if is_main && !has_begun => {}
            name if is_main && (OWN_PROPERTIES.contains(&name) || GAME_INFO.contains(&name)) => {}
            _ if sign.is_some_and(|place| collector.sign(SIGNS[place])) => {}
            _ => collector.property(name, values.into_iter().map(escape::plain).collect()),
        }
    }
}

/// Appends the root's comment, and the nodes that follow the root.
pub(super) fn push(out: &mut String, game: &Game, commentary: &Commentary) {
    push_annotation(out, commentary, 0);
    push_moves(out, game, commentary);
}

fn push_moves(out: &mut String, game: &Game, commentary: &Commentary) {
    let turns = game.turns();
    // Quarry has no passes, but one at the end has no later move to imply it.
    let written =
        turns.iter().zip(1..).filter(|&(turn, at)| turn.1 != Move::Pass || at == turns.len());
    let mut forks = Vec::new();
    for (count, (&(position, played), _)) in written.enumerate() {
        if count % MOVES_PER_LINE == 0 {
            out.push('\n');
        }
        let variations = commentary.get(count + 1).map(|it| it.variations_from(position));
        let variations: Vec<_> = variations.into_iter().flatten().collect();
        if !variations.is_empty() {
            out.push('(');
            forks.push(variations);
        }
        out.extend([';', token::initial(position.side_to_move())]);
        push_point(out, played.square());
        push_annotation(out, commentary, count + 1);
    }
    for variations in forks.into_iter().rev() {
        out.push(')');
        for line in variations {
            out.push('(');
            if line.commentary.get(0).is_some() {
                out.push(';');
            }
            push(out, &line.game, &line.commentary);
            out.push(')');
        }
    }
}

fn push_annotation(out: &mut String, commentary: &Commentary, disc: usize) {
    let Some(annotation) = commentary.get(disc) else { return };
    if let Some(place) = SIGNS.iter().position(|&sign| sign == annotation.sign) {
        let (name, value) = SIGN_PROPERTIES[place];
        out.extend([name, "[", value, "]"]);
    }
    if !annotation.comments.is_empty() {
        out.push('C');
        push_value(out, &annotation.comments.join("\n"));
    }
    let mut in_node = HashSet::new();
    for (name, values) in &annotation.properties {
        // A node may have each property only once, so a repeat gets a new node. Repeats come from
        // nodes with no move.
        if !in_node.insert(name) {
            out.push(';');
            in_node = HashSet::from([name]);
        }
        out.push_str(name);
        values.iter().for_each(|value| push_value(out, value));
    }
}

/// Appends a value that may have several lines.
pub(super) fn push_value(out: &mut String, text: &str) {
    for (line, place) in text.split('\n').zip(0..) {
        out.push(if place == 0 { '[' } else { '\n' });
        // With its brackets escaped, no line looks like the start of a game.
        escape::push(out, line, "[]", "");
    }
    out.push(']');
}

pub(super) fn push_point(out: &mut String, square: Option<Square>) {
    out.push('[');
    if let Some(square) = square {
        out.extend([square.column(), square.row()].map(|place| char::from(b'a' + place)));
    }
    out.push(']');
}
