//! The units of the accumulator, and how a symmetry of the board permutes them.
//!
//! Half the units come in fours, one for each side or corner of the board, so that patterns which
//! share weights still tell the output bucket where they lie. Among those,
//! `unit = block * 16 + side * 4 + product * 2 + factor`.

pub(crate) const WIDTH: usize = 64;
pub(crate) const TURNING_UNITS: usize = 32;

/// Where a quarter turn of the board moves a unit.
pub(crate) const fn turned_unit(unit: usize) -> usize {
    if unit < TURNING_UNITS { unit & !15 | (unit + 4) & 15 } else { unit }
}

/// Where the mirror moves a unit. Of the four products that turn, two stand for corners and two for
/// sides, so each is reflected about an axis of its own.
pub(super) const fn mirrored_unit(unit: usize) -> usize {
    let (axis, side) = ((unit / 16 * 2 + unit / 2 % 2) % 4, unit / 4 % 4);
    if unit < TURNING_UNITS { unit & !12 | ((7 - axis - side) % 4 * 4) } else { unit }
}
