//! What a search found, laid out for C.

use outflank::Analysis;

use crate::moves::{OUTFLANK_NO_MOVE, OutflankMove, number};

/// A move, its score, and the play that the search expects after it.
#[repr(C)]
pub struct OutflankLine {
    pub r#move: OutflankMove,
    /// Whether `score` is the proven final score.
    pub exact: bool,
    pub score: f64,
    /// The move and its continuation, passes included.
    pub pv: *const OutflankMove,
    pub pv_length: usize,
}

/// The result of a search, or its progress so far. Later releases may add fields at its end.
#[repr(C)]
pub struct OutflankAnalysis {
    /// OUTFLANK_PASS if the side is blocked, and OUTFLANK_NO_MOVE if the game is over.
    pub best_move: OutflankMove,
    /// Whether `score` is the proven final score.
    pub exact: bool,
    pub score: f64,
    /// How many discs ahead the search looked.
    pub depth: u32,
    pub nodes: u64,
    pub seconds: f64,
    /// The moves asked for, best first.
    pub lines: *const OutflankLine,
    pub line_count: usize,
}

/// An analysis and the memory that it points into. With `repr(C)`, a pointer to it is also a
/// pointer to `analysis`.
#[repr(C)]
pub(crate) struct Owned {
    pub analysis: OutflankAnalysis,
    lines: Vec<OutflankLine>,
    pvs: Vec<Vec<OutflankMove>>,
}

impl From<&Analysis> for Owned {
    fn from(found: &Analysis) -> Self {
        let pvs: Vec<Vec<_>> =
            found.lines.iter().map(|it| it.moves.iter().copied().map(number).collect()).collect();
        let lines = found.lines.iter().zip(&pvs).map(|(line, pv)| OutflankLine {
            r#move: pv[0],
            exact: line.exact,
            score: line.score,
            pv: pv.as_ptr(),
            pv_length: pv.len(),
        });
        let lines: Vec<_> = lines.collect();
        let analysis = OutflankAnalysis {
            best_move: found.best_move().map_or(OUTFLANK_NO_MOVE, number),
            exact: found.exact,
            score: found.score,
            depth: found.depth,
            nodes: found.nodes,
            seconds: found.elapsed.as_secs_f64(),
            lines: lines.as_ptr(),
            line_count: lines.len(),
        };
        Self { analysis, lines, pvs }
    }
}

/// An analysis for the caller to free.
pub(crate) fn owned(found: &Analysis) -> *mut OutflankAnalysis {
    crate::error::boxed(Owned::from(found)).cast()
}

/// Frees an analysis with its lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_analysis_free(analysis: *mut OutflankAnalysis) {
    if !analysis.is_null() {
        // SAFETY: it is from `owned`.
        drop(unsafe { Box::from_raw(analysis.cast::<Owned>()) });
    }
}
