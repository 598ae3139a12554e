use rand::RngCore;

use super::mirror::Twins;
use super::shape::{ShapeError, TURNS};
use super::units::{WIDTH, mirrored_unit, turned_unit};
use super::*;
use crate::board::testing::{played_board, seeded, strewn_board};
use crate::board::{Portable, Square, Symmetry};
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
        ("a1 b1\nmirrored".to_owned(), ShapeError::NoMirrorImage("a1 b1".to_owned())),
        ("a1* b1 g1 h1\nmirrored".to_owned(), ShapeError::NoMirrorImage("a1* b1 g1 h1".to_owned())),
        ("# nothing".to_owned(), ShapeError::Count),
    ] {
        assert_eq!(text.parse::<Shape>(), Err(cause));
    }
}

/// Random weights, in which each feature that is its own twin is left at zero.
fn mirrored_network() -> Network {
    let shape = "a1* b1 c1 d1*\na1* a2 a3 a4*\nb2 c2 d2 e2 f2 g2\na1 b2* c3 b1 a2\nmirrored";
    let mut network = Network::blank(shape.parse().unwrap()).unwrap();
    seeded(4).fill_bytes(bytemuck::cast_slice_mut(network.feature_weights_mut()));
    let twins = Twins::of(network.shape(), network.indexer());
    for &(feature, _) in twins.iter().flat_map(|it| &it.pairs).filter(|(a, b)| a == b) {
        network.feature_weights_mut()[feature as usize].0.fill(0);
    }
    network.copy_to_twins(&twins);
    network
}

#[test]
fn in_a_mirrored_shape_the_mirror_only_permutes_the_accumulator() {
    let (network, mut rng) = (mirrored_network(), seeded(5));
    let accumulator = |board| {
        let patterns = features_of(&network, board).patterns;
        (0..TURNS).fold([0; WIDTH], |sums, turn| {
            let rows = patterns.map(|turns| network.feature_weights()[turns[turn].number()].0);
            let added = |unit: usize| rows.iter().map(|row| i32::from(row[unit])).sum::<i32>();
            std::array::from_fn(|unit| sums[turned_unit(unit)] + added(unit))
        })
    };
    for empties in 1..60 {
        let board = strewn_board(&mut rng, empties);
        let (plain, mirrored) = (accumulator(board), accumulator(Symmetry::MIRROR.board(board)));
        assert_eq!(mirrored, std::array::from_fn(|unit| plain[mirrored_unit(unit)]));
        assert_ne!(mirrored, plain);
    }
}

#[test]
fn the_file_of_a_mirrored_shape_leaves_out_the_twins_and_gives_them_back() {
    let network = mirrored_network();
    let file = network.encode();
    let loaded = Weights::decode(&file[..]).unwrap();
    let bytes =
        |network: &Network| bytemuck::cast_slice::<_, u8>(network.feature_weights()).to_vec();
    assert!(bytes(&loaded) == bytes(&network) && loaded.shape().is_mirrored());
    let untied = network.shape().to_string().replace("mirrored", "").parse().unwrap();
    // Of 324 + 324 + 729 + 486 states, 324 + 378 + 324 are left.
    assert_eq!(Network::blank(untied).unwrap().encode().len() - file.len(), 837 * WIDTH);
}

#[test]
fn the_policy_favours_the_moves_that_the_network_does() {
    let (weights, mut rng) = (Weights::built_in(), seeded(6));
    let (mut by_policy, mut by_square) = (0, 0);
    for count in 0..500 {
        let board = played_board(&mut rng, 12 + count % 40);
        let (logits, moves) = (weights.policy.logits(board), board.moves().into_iter());
        let best = moves.clone().min_by_key(|&it| weights.static_eval(board.play(it)).score());
        by_policy += u32::from(moves.clone().max_by_key(|&square| logits.of(square)) == best);
        by_square += u32::from(moves.min() == best);
    }
    assert!(by_policy > 225 && by_square < 125, "{by_policy} {by_square}");
}

#[test]
fn older_weights_keep_their_checksum_and_get_the_built_in_policy() {
    let file = include_bytes!("../../tests/fixtures/v2.weights");
    let (old, built_in) = (Weights::decode(&file[..]).unwrap(), Weights::built_in());
    assert_eq!(old.checksum().to_le_bytes(), file[12..16]);
    let bytes = |it: &Weights| bytemuck::cast_slice::<_, u8>(it.policy.rows()).to_vec();
    assert!(bytes(&old) == bytes(&built_in));
}
