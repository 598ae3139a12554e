use rand::Rng;

use super::backprop::{Example, for_each_feature};
use super::matrix::Matrix;
use super::model::{FIRST_SUM_OF_SQUARES, Model, Units};
use super::output_bucket::OutputBucket;
use super::vector::{Vector, dot, floats, floats_mut};
use super::whitening::Whitening;
use crate::board::testing::{played_board, seeded};
use crate::board::{Board, Portable};
use crate::eval::mirror::Twins;
use crate::eval::network::{OUTPUT_ONE, bucket_index};
use crate::eval::shape::PATTERNS;
use crate::eval::{Evaluation, Network, Weights, in_discs};

fn example(network: &Network, board: Board) -> Example {
    Example::new(Portable, network.indexer(), board, 0)
}

/// A random model in which no value reaches a clip. At a clip the gradient leaks on purpose, and so
/// is not the true one.
fn smooth_model(network: &Network, rng: &mut impl Rng) -> Model {
    let mut model = Model::blank(network).unwrap();
    model.randomise(rng);
    let layers = model.layers();
    for weight in floats_mut(layers.feature_weights.as_flattened_mut()) {
        *weight += rng.random_range(-0.003..0.003);
    }
    for bucket in layers.buckets {
        let mut parameters = bucket.parameters;
        parameters.values().iter_mut().for_each(|value| *value += rng.random_range(-0.1..0.1));
        parameters.hidden_biases.fill(Vector::splat(2.0));
        *bucket = OutputBucket::new(parameters);
    }
    model
}

#[test]
fn gradients_match_finite_differences() {
    const OF_OUTPUTS: [f32; 2] = [1.0, -0.7];
    const STEP: f32 = 0.02;
    let network = Network::blank("a1* b1 c1* d1\nc3* d3 c4 d4\nb2 c2 d2".parse().unwrap()).unwrap();
    let mut rng = seeded(1);
    for empties in [9, 30, 47] {
        let mut model = smooth_model(&network, &mut rng);
        let (example, bucket) =
            (example(&network, played_board(&mut rng, empties)), bucket_index(empties));
        let slope = |model: &mut Model, value: &dyn Fn(&mut Model) -> &mut f32| {
            let original = *value(model);
            let [low, high] = [-STEP, STEP].map(|step| {
                *value(model) = original + step;
                let outputs = model.layers().forward(&example).activations.outputs;
                outputs[0] * OF_OUTPUTS[0] + outputs[1] * OF_OUTPUTS[1]
            });
            *value(model) = original;
            (high - low) / (2.0 * STEP)
        };
        let forward = model.layers().forward(&example);
        let of_accumulator = model.layers().backward(&example, &forward, OF_OUTPUTS);

        let mut compared = Vec::new();
        let mut of_bucket = model.layers().buckets[bucket].gradient;
        for (place, &gradient) in of_bucket.values().iter().enumerate() {
            compared.push((
                gradient,
                slope(&mut model, &|model| {
                    &mut model.layers().buckets[bucket].parameters.values()[place]
                }),
            ));
        }
        // A feature that is active in several turns has the sum of their gradients.
        let mut of_features = std::collections::BTreeMap::<_, f32>::new();
        for_each_feature(&example, of_accumulator, |feature, gradient| {
            for (unit, gradient) in floats(gradient).iter().enumerate() {
                *of_features.entry((feature, unit)).or_default() += gradient;
            }
        });
        for ((feature, unit), gradient) in of_features {
            compared.push((
                gradient,
                slope(&mut model, &|model| {
                    &mut floats_mut(&mut model.layers().feature_weights[feature])[unit]
                }),
            ));
        }
        assert!(compared.iter().filter(|(gradient, _)| gradient.abs() > 0.02).count() > 1000);
        for (gradient, slope) in compared {
            assert!((gradient - slope).abs() < 1e-3, "{gradient} against {slope}");
        }
    }
}

/// The float model, with noise below half a step of the bytes, stands for one that a fit left.
#[test]
fn the_quantised_network_scores_as_the_float_one() {
    let (weights, mut rng) = (Weights::built_in(), seeded(2));
    let mut model = Model::blank(&weights).unwrap();
    model.dequantise(&weights, &weights);
    // Rounding must undo this noise.
    let mut noisy = Model::blank(&weights).unwrap();
    noisy.dequantise(&weights, &weights);
    for weight in floats_mut(noisy.layers().feature_weights.as_flattened_mut()) {
        *weight += rng.random_range(-0.49..0.49) / 255.0;
    }
    let mut quantised = Network::blank(weights.shape().clone()).unwrap();
    noisy.quantise(&mut quantised, &[]);
    let mut differences = [const { Vec::new() }; 2];
    for count in 0..1000 {
        let board = played_board(&mut rng, 8 + count % 48);
        let [score, uncertainty] =
            model.layers().forward(&example(&weights, board)).activations.outputs;
        let found = quantised.static_eval(board);
        assert_eq!(found, weights.static_eval(board));
        let score = in_discs((score * OUTPUT_ONE as f32) as i32).clamp(-63.0, 63.0);
        differences[0].push((in_discs(found.score()) - score).abs());
        let usual = f64::from(Evaluation::USUAL_UNCERTAINTY);
        let uncertainty = f64::from(uncertainty).clamp(1.0 / usual, 255.0 / usual);
        differences[1].push((f64::from(found.uncertainty()) / usual - uncertainty).abs());
    }
    for (differences, (mean, worst)) in differences.iter().zip([(0.1, 1.0), (0.02, 0.25)]) {
        let found = (
            differences.iter().sum::<f64>() / 1000.0,
            differences.iter().copied().fold(0.0, f64::max),
        );
        assert!(found.0 < mean && found.1 < worst, "{found:?}");
    }
}

#[test]
fn rounding_by_examples_moves_the_score_less_than_rounding_to_the_nearest() {
    let (weights, mut rng) = (Weights::built_in(), seeded(3));
    let mut model = Model::blank(&weights).unwrap();
    model.dequantise(&weights, &weights);
    let boards: Vec<_> = (0..600).map(|count| played_board(&mut rng, 12 + count % 36)).collect();
    let examples: Vec<_> = boards.iter().map(|&board| example(&weights, board)).collect();
    let whitening = model.layers().whitening(&examples);
    for example in &examples {
        model.layers().learn([example; 2], &whitening, 0.5);
    }
    model.tie(&Twins::of(weights.shape(), weights.indexer()));
    let [nearest, fed_back] = [&[], &examples[..300]].map(|known| {
        let mut quantised = Network::blank(weights.shape().clone()).unwrap();
        model.quantise(&mut quantised, known);
        let squared_error = |(&board, example)| {
            let score = model.layers().forward(example).activations.outputs[0] * OUTPUT_ONE as f32;
            (score - quantised.static_eval(board).score() as f32).powi(2)
        };
        boards.iter().zip(&examples).skip(300).map(squared_error).sum::<f32>()
    });
    assert!(fed_back < 0.8 * nearest, "{fed_back} {nearest}");
}

#[test]
fn whitening_evens_out_correlated_gradients_and_keeps_their_size() {
    let mut rng = seeded(6);
    let gradients: Vec<Units> = (0..4000)
        .map(|_| {
            let (mut units, shared) = ([Vector::ZERO; 8], rng.random_range(-1.0..1.0));
            floats_mut(&mut units).fill_with(|| shared + rng.random_range(-1.0..1.0));
            units
        })
        .collect();
    let whitening = Whitening::new(gradients.iter().copied());
    let whitened: Vec<_> = gradients.iter().map(|gradient| whitening.apply(gradient)).collect();
    let [before, after] = [&gradients, &whitened].map(|vectors| {
        let size: f32 = vectors.iter().map(|vector| dot(vector, vector)).sum();
        (size, Matrix::second_moments(vectors.iter().copied()).0[3][40])
    });
    assert!((after.0 / before.0 - 1.0).abs() < 1e-3, "{before:?} {after:?}");
    assert!(before.1 > 0.4 && after.1.abs() < 0.01, "{before:?} {after:?}");
}

#[test]
fn another_shape_keeps_the_weights_of_the_patterns_that_it_shares() {
    let source = Weights::built_in();
    let shape = source.shape().to_string();
    let (place, last) = shape.lines().enumerate().nth(PATTERNS - 1).unwrap();
    let mut target = Network::blank(format!("{last}\nd4 d5").parse().unwrap()).unwrap();
    let mut model = Model::blank(&target).unwrap();
    model.dequantise(&source, &target);
    model.quantise(&mut target, &[]);
    let bytes = |network: &Network, pattern| -> Vec<u8> {
        bytemuck::cast_slice(&network.feature_weights()[network.indexer().features_of(pattern)])
            .to_vec()
    };
    assert!(
        bytes(&target, 0) == bytes(&source, place)
            && bytes(&target, 0).iter().any(|&byte| byte != 0)
    );
    assert!(bytes(&target, 1).iter().all(|&byte| byte == 0));
}

#[test]
fn a_larger_pattern_starts_from_the_weights_of_one_that_it_contains() {
    let mut source = Network::blank("a1 b1* c1\nc3 d3".parse().unwrap()).unwrap();
    let mut rng = seeded(4);
    for weights in source.feature_weights_mut() {
        weights.0.fill_with(|| rng.random_range(-9..9));
    }
    source.buckets = Weights::built_in().buckets.clone();
    let mut target = Network::blank("c1* b2 a1 b1*\nd3 e3 c3".parse().unwrap()).unwrap();
    let mut model = Model::blank(&target).unwrap();
    model.dequantise(&source, &target);
    model.quantise(&mut target, &[]);
    for empties in 5..50 {
        let board = played_board(&mut rng, empties);
        assert_eq!(target.static_eval(board), source.static_eval(board));
    }
}

#[test]
fn tying_gives_twins_the_mean_that_their_file_will_give_both() {
    let mut network = Network::blank("a1* b1 c1\na1* a2 a3\nmirrored".parse().unwrap()).unwrap();
    let (twins, mut rng) = (Twins::of(network.shape(), network.indexer()), seeded(5));
    let mut model = Model::blank(&network).unwrap();
    model.layers().sums_of_squares.fill(FIRST_SUM_OF_SQUARES);
    floats_mut(model.layers().feature_weights.as_flattened_mut())
        .fill_with(|| f32::from(2 * rng.random_range(-9_i8..9)) / 255.0);
    let total = |model: &mut Model| {
        floats(model.layers().feature_weights.as_flattened()).iter().sum::<f32>()
    };
    let before = total(&mut model);
    model.tie(&twins);
    assert!((total(&mut model) - before).abs() < 0.01);
    model.quantise(&mut network, &[]);
    let mut again = Model::blank(&network).unwrap();
    again.dequantise(&network, &network);
    let [a, b] = [&mut model, &mut again]
        .map(|it| floats(it.layers().feature_weights.as_flattened()).to_vec());
    assert!(a.into_iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-6));
}
