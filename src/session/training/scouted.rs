//! The opponent that the page asks about.

use serde::Deserialize;

use crate::coach::practice::Opponent;
use crate::explorer::GameFilter;
use crate::game::Color;
use crate::notation::PlayerName;
use crate::session::Refusal;
use crate::session::library::Library;

/// Only an opponent's last games count, since each job reads them anew.
const MOST_SCOUTED: usize = 2000;

/// A player of the open files, with one colour. An empty date leaves no game out.
#[derive(Deserialize)]
pub(super) struct Scouted {
    player: String,
    pub color: Color,
    since: String,
}

impl Scouted {
    pub fn find(&self, library: &Library) -> Result<Opponent, Refusal> {
        let name = PlayerName::new(&self.player);
        library.players().require(&name)?;
        let is_player = library.players().selection(|it| *it == name);
        let filter = match self.since.as_str() {
            "" => GameFilter::default(),
            date => GameFilter::default().since(date)?,
        };
        let own = library.games().iter().rev().filter(|game| {
            is_player(if self.color == Color::Black { &game.black } else { &game.white })
        });
        let records = own.filter_map(|game| game.record().without_study().into_record().ok());
        let in_time = records.filter(|it| filter.date_fit(it.date_reading()).counts());
        Ok(Opponent::new(self.color, in_time.take(MOST_SCOUTED)))
    }
}
