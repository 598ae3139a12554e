//! Growing a book by drop-out expansion: which positions to add, what to search, and negamax.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;

use super::Book;
use super::entry::{Entry, Leaf, Order, Score, order};
use super::links::{Positions, Step};
use super::parents::parents;
use crate::board::{Board, SquareSet};

/// Each move adds this many discs to the cost of a line. It sets the
/// balance between deep best lines and wide coverage; chosen, not tuned.
pub(super) const COST_OF_A_MOVE: f64 = 0.4;
/// A disc lost by the book's side costs this many times as much as one lost by the opponent, whose
/// mistakes are likelier.
const COST_OF_OWN_LOSS: f64 = 2.5;

/// A search for a leaf: the best move other than the `excluded` ones, which are in the book.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeafSearch {
    pub board: Board,
    pub excluded: SquareSet,
}

/// The part of a book that one position leads to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subtree {
    pub size: usize,
    /// The positions after its leaves, the likeliest to arise first.
    pub frontier: Vec<Board>,
}

/// A book that is being grown. It tracks what has changed, so that the cost of a change does not
/// depend on the size of the book.
pub(crate) struct Editor {
    book: Book,
    /// New positions, until they are merged into the sorted records.
    added: HashMap<Board, Entry>,
    /// The depth that every leaf is to reach.
    depth: u8,
    /// The positions whose leaves may be missing or shallower than `depth`.
    unsearched: BTreeSet<Order>,
    /// The positions whose values may be out of date.
    changed: BTreeSet<Order>,
    #[cfg(test)]
    pub(super) lookups: std::cell::Cell<usize>,
}

impl Positions for Editor {
    fn find(&self, canonical: Board) -> Option<Entry> {
        #[cfg(test)]
        self.lookups.update(|count| count + 1);
        self.book.find(canonical).or_else(|| self.added.get(&canonical).copied())
    }
}

impl Editor {
    /// About the peak memory that editing needs for each position, in addition to the book itself.
    #[cfg(feature = "cli")]
    pub const BYTES_PER_POSITION: usize = 160;

    pub fn new(book: Book, depth: u8) -> Self {
        let is_shallow = |entry: &Entry| entry.leaf.is_none_or(|leaf| leaf.depth < depth);
        let unsearched = book.entries().filter(is_shallow).map(|it| order(it.board)).collect();
        Self { depth, unsearched, ..Self::for_additions(book) }
    }

    /// An editor that does not deepen existing leaves: it searches only where a new position leaves
    /// one missing.
    pub fn for_additions(book: Book) -> Self {
        Self {
            book,
            added: HashMap::new(),
            depth: 0,
            unsearched: BTreeSet::new(),
            changed: BTreeSet::new(),
            #[cfg(test)]
            lookups: 0.into(),
        }
    }

    /// The book with all changes so far. No search for a missing leaf may be pending.
    pub fn book(&mut self) -> &Book {
        self.back_up();
        self.book.insert(mem::take(&mut self.added).into_values().collect());
        &self.book
    }

    #[cfg(feature = "cli")]
    pub fn into_book(mut self) -> Book {
        self.book();
        self.book
    }

    #[cfg(feature = "cli")]
    pub fn contains(&self, board: Board) -> bool {
        self.find(board.canonical().0).is_some()
    }

    /// Adds positions whose movers have a move. They have no score until
    /// [`Self::pending_searches`] are done and the book is backed up.
    pub fn add(&mut self, boards: impl IntoIterator<Item = Board>) {
        for board in boards.into_iter().map(|board| board.canonical().0) {
            let entry = Entry { board, value: Score::default(), leaf: None };
            if entry.is_sound() && self.find(board).is_none() {
                self.added.insert(board, entry);
                // Each parent gains a link, and needs a new leaf if this was its leaf's move.
                let affected = [self.parents_of(board), vec![order(board)]].concat();
                self.unsearched.extend(&affected);
                self.changed.extend(affected);
            }
        }
    }

    /// A search for each position whose leaf is missing or shallower than `depth`. They are in
    /// depth-first order, children before parents, to share transposition table entries.
    pub fn pending_searches(&mut self, depth: u8) -> Vec<LeafSearch> {
        let (mut unvisited, mut stack, mut searches) = (self.unsearched.clone(), vec![], vec![]);
        while let Some(board) = stack.pop().or_else(|| Some(unvisited.first()?.1)) {
            let canonical = board.canonical().0;
            if !unvisited.remove(&order(canonical)) {
                continue;
            }
            let mut excluded = SquareSet::EMPTY;
            for step in Step::all(board).filter(|&step| self.linked_score(step).is_some()) {
                excluded |= step.square.set();
                let next = board.play(step.square);
                stack.push(if step.same_mover { next.pass() } else { next });
            }
            let reached = self.fresh_leaf(&self.entry(canonical)).map(|leaf| leaf.depth);
            if excluded == board.moves() || reached >= Some(self.depth) {
                self.unsearched.remove(&order(canonical));
            } else if reached < Some(depth) {
                searches.push(LeafSearch { board, excluded });
            }
        }
        searches.reverse();
        searches
    }

    pub fn set_leaf(&mut self, request: LeafSearch, leaf: Leaf) {
        let (board, symmetry) = request.board.canonical();
        let leaf = Some(Leaf { square: symmetry.square(leaf.square), ..leaf });
        self.replace(Entry { leaf, ..self.entry(board) });
        self.changed.insert(order(board));
    }

    /// Negamax: gives each changed position the score of its best move, the deepest first, and
    /// goes on to its parents if that score is new.
    pub fn back_up(&mut self) {
        while let Some((_, board)) = self.changed.pop_last() {
            let entry = self.entry(board);
            let best = self.scored_steps(board, &entry).map(|(_, score)| score).max();
            let value = best.unwrap_or(entry.value);
            self.replace(Entry { board, value, leaf: self.fresh_leaf(&entry) });
            if value != entry.value {
                self.changed.extend(self.parents_of(board));
            }
        }
    }

    /// Ranks the leaves below `root` by the cost of the cheapest line to each.
    pub fn subtree(&self, root: Board) -> Subtree {
        let (mut size, mut leaves) = (0, Vec::new());
        self.visit_with_costs(&[root], COST_OF_A_MOVE, |board, entry, cost| match entry {
            Some(_) => size += 1,
            None => leaves.extend((size > 0 && !board.is_over()).then_some((cost, board))),
        });
        Subtree { size, frontier: cheapest_first(leaves).collect() }
    }

    /// Visits each position below `roots` that is in the book or just after a leaf, with the cost
    /// of the cheapest line to it. A line costs its moves and its lost discs, with the book playing
    /// either colour.
    pub(super) fn visit_with_costs(
        &self,
        roots: &[Board],
        cost_of_a_move: f64,
        mut visit: impl FnMut(Board, Option<Entry>, f64),
    ) {
        // For each position, the cost with the book to move, and with its opponent to move.
        let mut open: BTreeMap<_, _> =
            roots.iter().map(|root| (order(root.canonical().0), [0.0f64; 2])).collect();
        while let Some(((_, board), [own, other])) = open.pop_first() {
            let entry = self.find(board);
            visit(board, entry, own.min(other));
            let Some(entry) = entry else { continue };
            for (step, score) in self.scored_steps(board, &entry) {
                let loss = entry.value.discs() - score.discs();
                let own = own + cost_of_a_move + loss * COST_OF_OWN_LOSS;
                let other = other + cost_of_a_move + loss;
                let [own, other] = if step.same_mover { [own, other] } else { [other, own] };
                let costs = open.entry(order(step.board)).or_insert([own, other]);
                *costs = [costs[0].min(own), costs[1].min(other)];
            }
        }
    }

    fn parents_of(&self, board: Board) -> Vec<Order> {
        let candidates = parents(board).map(|parent| parent.canonical().0);
        candidates.filter(|&parent| self.find(parent).is_some()).map(order).collect()
    }

    pub(super) fn entry(&self, canonical: Board) -> Entry {
        self.find(canonical).expect("the position is in the book")
    }

    fn replace(&mut self, entry: Entry) {
        match self.book.index_of(entry.board) {
            Some(index) => self.book.records.to_mut()[index] = entry.encode(),
            None => _ = self.added.insert(entry.board, entry),
        }
    }
}

pub(super) fn cheapest_first(mut boards: Vec<(f64, Board)>) -> impl Iterator<Item = Board> {
    boards.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(order(a.1).cmp(&order(b.1))));
    boards.into_iter().map(|(_, board)| board)
}
