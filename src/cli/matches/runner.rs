//! Starting the engines of a match or a tuning.

use crate::arena::{MatchConfig, Runner};
use crate::cli::stderr::tell;
use crate::system::{Stop, signals};

/// Ctrl-C raises `stop` from here on, and also the flag that is returned.
pub(super) fn start<'a>(
    config: &'a MatchConfig,
    stop: &'a Stop,
) -> anyhow::Result<(Runner<'a>, Stop)> {
    let interrupt = Stop::default();
    let flags = [stop.clone(), interrupt.clone()];
    signals::on_interrupt(move || flags.iter().for_each(Stop::raise))?;
    let runner = Runner::start(config, stop)?;
    for name in runner.rounded_up_clocks() {
        tell(format_args!(
            "{name} is told its clock in whole seconds, and may overstep one of less than a \
             second; fractions=yes sends it exactly"
        ));
    }
    Ok((runner, interrupt))
}
