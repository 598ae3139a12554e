//! The options that choose among games by player and date.

use clap::{Args, ValueEnum};

use crate::explorer::GameFilter;
use crate::game::Color;
use crate::notation::{Date, DateOrder, PlayerName};

#[derive(Clone, Debug, Default, Args)]
pub(super) struct FilterArgs {
    /// Only this player's games; case, accents and the order of the words do not matter
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,

    /// Only this side: the player's games with it, or that side of every game
    #[arg(long, value_name = "black|white", alias = "colour")]
    pub color: Option<Color>,

    #[command(flatten)]
    pub period: PeriodArgs,
}

#[derive(Clone, Debug, Default, Args)]
pub(super) struct PeriodArgs {
    /// Only games from this date on: 2024, 2024-05 or 2024-05-31
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,

    /// Only games up to the end of this date
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,

    /// How to read a record's date such as 01/02/2024 [default: as its file's other dates show]
    #[arg(long, value_name = "ORDER")]
    dates: Option<Order>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Order {
    DayFirst,
    MonthFirst,
}

/// `--color` in a command that takes whole games, and not a side of each.
pub(super) fn color_of_player(color: clap::Arg) -> clap::Arg {
    color.requires("player").help("Only the player's games with this side")
}

impl FilterArgs {
    pub fn filter(&self) -> GameFilter {
        let player = self.player.as_deref().map(PlayerName::new);
        let PeriodArgs { since, until, .. } = self.period;
        GameFilter { player, color: self.color, since, until }
    }

    pub fn date_order(&self) -> Option<DateOrder> {
        self.period.dates.map(|order| match order {
            Order::DayFirst => DateOrder::DayFirst,
            Order::MonthFirst => DateOrder::MonthFirst,
        })
    }
}
