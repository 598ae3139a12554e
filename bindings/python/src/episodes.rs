//! The games of `outflank.env.OthelloVectorEnv`. A step is `act`, a reply, and then `observe`.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use outflank::{Color, Move, Position};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::errors::{illegal, parse};
use crate::moves::{no_such_move, numbered};
use crate::random::random_move;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The boards, the action masks, the rewards, which games have ended, and which by a forfeit.
type Observed<'py> =
    (Array<'py, i8>, Array<'py, i8>, Array<'py, f32>, Array<'py, bool>, Array<'py, bool>);

#[pyclass(module = "outflank._core")]
pub struct Episodes {
    games: Vec<Episode>,
    /// The agent's colour. With `None`, it is drawn at random for each game.
    color: Option<Color>,
    random: ChaCha8Rng,
}

#[derive(Clone, Copy)]
struct Episode {
    position: Position,
    agent: Color,
    is_forfeited: bool,
    has_ended: bool,
}

impl Episode {
    fn new(color: Option<Color>, random: &mut ChaCha8Rng) -> Self {
        let agent =
            color.unwrap_or_else(|| if random.random() { Color::Black } else { Color::White });
        Self { position: Position::START, agent, is_forfeited: false, has_ended: false }
    }

    fn play(&mut self, played: Move) -> Result<(), outflank::IllegalMove> {
        self.position = self.position.play(played)?;
        self.has_ended = self.position.is_over();
        Ok(())
    }

    fn awaits_reply(&self) -> bool {
        !self.has_ended && self.position.side_to_move() != self.agent
    }

    /// The agent's discs, and the opponent's.
    fn discs(&self) -> (u64, u64) {
        let (mover, opponent) = self.position.bitboards();
        if self.position.side_to_move() == self.agent {
            (mover, opponent)
        } else {
            (opponent, mover)
        }
    }

    fn reward(&self) -> f32 {
        let (own, other) = self.discs();
        match (self.is_forfeited, self.has_ended) {
            (true, _) => -1.0,
            (_, true) => own.count_ones().cmp(&other.count_ones()) as i8 as f32,
            _ => 0.0,
        }
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(count: usize, color: Option<&str>, seed: u64) -> PyResult<Self> {
        let (color, mut random) = (color.map(parse).transpose()?, ChaCha8Rng::seed_from_u64(seed));
        let games = (0..count).map(|_| Episode::new(color, &mut random)).collect();
        Ok(Self { games, color, random })
    }

    /// Plays the agent's moves. An illegal one forfeits, and a game that has ended starts again.
    fn act(&mut self, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let check = |(game, &action): (&Episode, &i64)| match game.has_ended {
            true => Ok(Move::Pass),
            false => numbered(action).ok_or_else(|| PyValueError::new_err(no_such_move(action))),
        };
        let moves = self.games.iter().zip(actions.as_array()).map(check);
        let moves = moves.collect::<PyResult<Vec<_>>>()?;
        for (game, played) in self.games.iter_mut().zip(moves) {
            if game.has_ended {
                *game = Episode::new(self.color, &mut self.random);
            } else if game.play(played).is_err() {
                (game.is_forfeited, game.has_ended) = (true, true);
            }
        }
        Ok(())
    }

    fn reply_at_random(&mut self) -> PyResult<()> {
        let mut waiting = self.games.iter_mut().filter(|game| game.awaits_reply());
        waiting
            .try_for_each(|it| it.play(random_move(&it.position, &mut self.random)))
            .map_err(illegal)
    }

    /// The positions in which the opponent is to move.
    fn waiting<'py>(&self, py: Python<'py>) -> (Array<'py, u64>, Array<'py, u64>) {
        let waiting = self.games.iter().filter(|game| game.awaits_reply());
        let (mover, opponent): (Vec<_>, Vec<_>) = waiting.map(|it| it.position.bitboards()).unzip();
        (mover.into_pyarray(py), opponent.into_pyarray(py))
    }

    /// Plays a move in each position of `waiting`.
    fn reply(&mut self, moves: PyReadonlyArray1<i8>) -> PyResult<()> {
        let waiting = self.games.iter_mut().filter(|game| game.awaits_reply());
        for (game, &number) in waiting.zip(moves.as_array()) {
            game.play(numbered(number.into()).unwrap_or(Move::Pass)).map_err(illegal)?;
        }
        Ok(())
    }

    fn observe<'py>(&self, py: Python<'py>) -> Observed<'py> {
        let mut boards = vec![[[0; 2]; 64]; self.games.len()];
        let mut masks = vec![[0; 65]; self.games.len()];
        for ((game, board), mask) in self.games.iter().zip(&mut boards).zip(&mut masks) {
            let (own, other) = game.discs();
            let legal = if game.has_ended { 0 } else { game.position.legal_bitboard() };
            set_bits(own).for_each(|at| board[at][0] = 1);
            set_bits(other).for_each(|at| board[at][1] = 1);
            set_bits(legal).for_each(|at| mask[at] = 1);
            mask[64] = i8::from(legal == 0);
        }
        (
            boards.into_flattened().into_flattened().into_pyarray(py),
            masks.into_flattened().into_pyarray(py),
            PyArray1::from_iter(py, self.games.iter().map(Episode::reward)),
            PyArray1::from_iter(py, self.games.iter().map(|game| game.has_ended)),
            PyArray1::from_iter(py, self.games.iter().map(|game| game.is_forfeited)),
        )
    }
}

fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest as usize
    })
}
