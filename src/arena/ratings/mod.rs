//! A rating list: all players fitted jointly to their games, by maximum likelihood.
//!
//! The model is Bradley-Terry, with a draw as half a win: a lead of `x` scores `1 / (1 + e^-x)`.
//! Strengths are in these natural units, of 173.7 Elo each, until the final list.

mod errors;
mod graph;
mod laplacian;
mod model;
mod results;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub(crate) use model::Matchup;
pub(crate) use results::{Results, Unrated};

use super::stats::Elo;
use graph::Graph;
use model::Model;

const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;
const SIGMAS_AT_95_PERCENT: f64 = 1.959_964;

/// A player's place in the list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rated {
    pub player: usize,
    /// From 0, the largest first. No game links two groups, so their ratings do not compare.
    pub group: usize,
    pub elo: Elo,
    /// The likelihood of superiority over the next player of the group.
    pub superiority: Option<f64>,
}

/// Rates the players from 0 to `players`, each of whom is in a matchup. The list is by group, and
/// then best first. A group's first player in `anchors` has the rating given there.
pub(crate) fn fit(players: usize, matchups: &[Matchup], anchors: &[(usize, f64)]) -> Vec<Rated> {
    fit_and_list(players, matchups, anchors, 0)
}

/// As [`fit`], but lists only the anchors and the players with `least_games`.
pub(crate) fn fit_and_list(
    players: usize,
    matchups: &[Matchup],
    anchors: &[(usize, f64)],
    least_games: u64,
) -> Vec<Rated> {
    let mut games = vec![0; players];
    for matchup in matchups {
        matchup.players.into_iter().for_each(|player| games[player] += matchup.games());
    }
    anchors.iter().for_each(|&(player, _)| games[player] = u64::MAX);
    let mut groups = Graph::new(players, matchups).groups();
    groups.sort_by_key(|members| (Reverse(members.len()), members[0]));
    let mut places = vec![(0, 0); players];
    for (group, members) in groups.iter().enumerate() {
        members.iter().enumerate().for_each(|(place, &player)| places[player] = (group, place));
    }
    let mut by_group = vec![Vec::new(); groups.len()];
    for matchup in matchups {
        let [(group, first), (_, second)] = matchup.players.map(|player| places[player]);
        by_group[group].push(Matchup { players: [first, second], ..*matchup });
    }
    let lists = groups.iter().zip(by_group).enumerate().map(|(group, (members, matchups))| {
        let anchor = anchors.iter().find(|&&(player, _)| places[player].0 == group);
        let anchor = anchor.map(|&(player, elo)| (places[player].1, elo));
        let listed = (0..members.len()).filter(|&place| games[members[place]] >= least_games);
        let list = fit_group(members.len(), &matchups, anchor, listed.collect()).into_iter();
        list.map(move |rated| Rated { player: members[rated.player], group, ..rated })
    });
    lists.flatten().collect()
}

fn fit_group(
    players: usize,
    matchups: &[Matchup],
    anchor: Option<(usize, f64)>,
    mut listed: Vec<usize>,
) -> Vec<Rated> {
    let graph = Graph::new(players, matchups);
    let classes = graph.classes();
    let model = Model::new(matchups, &classes);
    let strengths = model.strengths(players);

    // The players whose mean is the scale's fixed point.
    let largest = classes.iter().max_by_key(|class| class.len()).filter(|class| class.len() > 1);
    let everyone: Vec<_> = (0..players).collect();
    let (origin, base) = match anchor {
        Some((player, elo)) => (&everyone[player..=player], elo),
        None => (largest.unwrap_or(&everyone).as_slice(), 0.0),
    };
    let zero = origin.iter().map(|&player| strengths[player]).sum::<f64>() / origin.len() as f64;
    let [has_floor, has_ceiling] = graph.bounded_by(origin);

    listed.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
    let errors = errors::estimate(&model, &strengths, origin, &listed);
    let rated = listed.iter().zip(errors).enumerate().map(|(place, (&player, error))| {
        let value = base + ELO_PER_UNIT * (strengths[player] - zero);
        let margin = ELO_PER_UNIT * SIGMAS_AT_95_PERCENT * error.rating;
        let low = if has_floor[player] { value - margin } else { f64::NEG_INFINITY };
        let high = if has_ceiling[player] { value + margin } else { f64::INFINITY };
        let lead = listed.get(place + 1).map(|&next| strengths[player] - strengths[next]);
        let superiority = lead.map(|lead| normal_cdf(lead / error.lead));
        Rated { player, group: 0, elo: Elo { value, low, high }, superiority }
    });
    rated.collect()
}

fn normal_cdf(sigmas: f64) -> f64 {
    libm::erfc(-sigmas / std::f64::consts::SQRT_2) / 2.0
}
