//! ProbCut's sigma: how far a shallow search's score tends to lie from a deeper one's. It depends
//! on the network, so it is fitted and stored with it.

use bytemuck::{Pod, Zeroable};

pub(crate) const SIGMA_TERMS: usize = 6;
/// The number of bias terms: one for each depth from 0 to 6, one each for the odd and the even
/// depths beyond, and one for solves.
pub(crate) const BIASES: usize = 10;

/// A shallow and a deep search of one position. The deep one is a solve if `deep >= empties`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SearchPair {
    pub empties: u32,
    pub shallow: u32,
    pub deep: u32,
}

impl SearchPair {
    /// Solves can be measured only up to this many empty squares. Beyond it the fitted curve is
    /// held constant, not extrapolated.
    const FURTHEST_SOLVE: u32 = 24;

    pub fn is_solve(self) -> bool {
        self.deep >= self.empties
    }

    /// The indices of the shallow and the deep search among the [`BIASES`].
    pub fn biases(self) -> [usize; 2] {
        let place = |depth: u32| depth.min(8 - depth % 2) as usize;
        [place(self.shallow), if self.is_solve() { BIASES - 1 } else { place(self.deep) }]
    }

    /// The regressors: `ln(sigma) = coefficients · terms`.
    pub fn terms(self) -> [f32; SIGMA_TERMS] {
        let empties =
            if self.is_solve() { self.empties.min(Self::FURTHEST_SOLVE) } else { self.empties };
        let phase = empties as f32 / 30.0 - 1.0;
        let shallow = (self.shallow as f32 / 4.0).ln_1p();
        let gap = 1.0 / ((self.deep - self.shallow) as f32).sqrt();
        [1.0, phase, phase * phase, shallow, shallow * phase, gap]
    }
}

/// The coefficients of [`SearchPair::terms`], and the means.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sigma {
    pub midgame: [f32; SIGMA_TERMS],
    pub solve: [f32; SIGMA_TERMS],
    /// By [`SearchPair::biases`], how many discs too high a search scores on average.
    pub biases: [f32; BIASES],
}

impl Sigma {
    /// About five discs everywhere, which serves until a network is calibrated.
    pub const ROUGH: Self = Self {
        midgame: [1.6, 0.0, 0.0, 0.0, 0.0, 0.0],
        solve: [1.6, 0.0, 0.0, 0.0, 0.0, 0.0],
        biases: [0.0; BIASES],
    };

    /// The mean of `deep score - shallow score`, in discs.
    pub fn mean(&self, pair: SearchPair) -> f32 {
        let [shallow, deep] = pair.biases().map(|place| self.biases[place]);
        deep - shallow
    }

    /// The standard deviation of that difference, in discs.
    pub fn between(&self, pair: SearchPair) -> f32 {
        let coefficients = if pair.is_solve() { self.solve } else { self.midgame };
        coefficients.into_iter().zip(pair.terms()).map(|(a, b)| a * b).sum::<f32>().exp()
    }
}
