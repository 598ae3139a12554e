use rand::RngCore;

use super::shape::ShapeError;
use super::*;
use crate::board::testing::{played_board, seeded, strewn_board};
use crate::board::{Portable, Square};
use crate::storage::Fault;
use crate::storage::assets;

fn features_of(network: &Network, board: Board) -> Features {
    let indexer = network.indexer();
    indexer.features(board, &indexer.indices(board), [board.moves(), board.pass().moves()])
}

#[test]
fn a_move_updates_the_indices() {
    let (mut rng, weights) = (seeded(1), Weights::built_in());
    let indexer = weights.indexer();
    for empties in 1..=60 {
        let board = played_board(&mut rng, empties);
        for square in board.moves() {
            let updated =
                indexer.after(&indexer.indices(board.pass()), square, board.flips(square));
            assert_eq!(updated, indexer.indices(board.play(square)));
        }
    }
}

#[test]
fn each_feature_is_its_patterns_squares_read_as_digits() {
    let (mut rng, network) = (seeded(3), Network::blank(Shape::standard()).unwrap());
    for count in 0..650 {
        let board = strewn_board(&mut rng, count % 65);
        let features = features_of(&network, board);
        assert!(features.counts.iter().all(|count| count.number() < features::COUNT_FEATURES));
        for (place, pattern) in network.shape().patterns().iter().enumerate() {
            for (turn, feature) in features.patterns[place].iter().enumerate() {
                let index = pattern.0.iter().rev().fold(0, |index, digit| {
                    let turned = |at: Square, _| Square::new(7 - at.row(), at.column()).unwrap();
                    let has = |set: SquareSet| {
                        usize::from(set.contains((0..turn).fold(digit.square, turned)))
                    };
                    let access = 3 - has(board.moves()) - 2 * has(board.pass().moves());
                    let discs = has(board.mover()) + 2 * has(board.opponent());
                    index * digit.states() + discs + usize::from(digit.has_mobility) * access
                });
                assert_eq!(network.indexer().features_of(place).nth(index), Some(feature.number()));
            }
        }
    }
}

#[test]
fn every_path_gives_the_same_scores_whatever_the_weights() {
    let mut rng = seeded(2);
    let mut noise = Network::blank(Shape::standard()).unwrap();
    rng.fill_bytes(bytemuck::cast_slice_mut(noise.feature_weights_mut()));
    rng.fill_bytes(bytemuck::cast_slice_mut(&mut noise.buckets[..]));
    for network in [Weights::built_in(), Weights::new(noise)] {
        for count in 0..3000 {
            let board = strewn_board(&mut rng, count % 65);
            for cpu in Cpu::available() {
                let found = with_isa!(cpu, |isa| network.evaluate(isa, board));
                assert_eq!(found, network.evaluate(Portable, board), "{board:?}");
            }
        }
    }
}

#[test]
fn the_built_in_weights_are_whole_and_of_the_standard_shape() {
    let weights = Weights::decode(assets::weights()).unwrap();
    assert!(weights.encode() == assets::weights());
    assert_eq!(weights.shape(), &Shape::standard());
}

#[test]
fn damaged_and_foreign_files_are_refused() {
    let mut damaged = assets::weights().to_vec();
    damaged[1_000_000] ^= 1;
    let faults =
        [&damaged, &assets::weights()[..5000], b"EDAXEVAL"].map(|file| Weights::decode(file).err());
    assert!(matches!(faults, [Some(Fault::Damaged), Some(Fault::Truncated), Some(Fault::Foreign)]));
}

#[test]
fn a_shape_reads_as_people_save_it_and_is_refused_with_its_cause() {
    let saved = Shape::decode("\u{feff}# edge\r\nA1 B1\r\n\r\n c3*\td3 # centre\r\n".as_bytes());
    assert_eq!(saved.unwrap().to_string(), "c3* d3\na1 b1\n");
    for (text, cause) in [
        ("a1\nb1 i9".to_owned(), ShapeError::NoSquare(2, "i9".to_owned())),
        ("a1* b1* c1* d1* e1* f1* g1".to_owned(), ShapeError::TooLarge(1)),
        ("a1\n".repeat(17), ShapeError::Count),
        ("a1*\n".repeat(9), ShapeError::Count),
        ("# nothing".to_owned(), ShapeError::Count),
    ] {
        assert_eq!(text.parse::<Shape>(), Err(cause));
    }
}
