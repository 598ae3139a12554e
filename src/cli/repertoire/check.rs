//! `outflank repertoire check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::slice;

use clap::Args;
use serde::Serialize;

use super::files::{COLOR_HELP, color_of, open};
use crate::cli::figures::print_json;
use crate::cli::filter::FilterArgs;
use crate::cli::input::{Entry, InputArgs, Refusals};
use crate::cli::origin::Origin;
use crate::cli::picker::GamePicker;
use crate::coach::repertoire::{Check, Side};
use crate::notation::printable;
use crate::review::counted;

#[derive(Debug, Args)]
#[command(mut_arg("color", |arg| arg.help(COLOR_HELP)))]
pub(in crate::cli) struct CheckGames {
    /// A PGN or SGF file with variations
    repertoire: PathBuf,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// Write one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    check: &'a Check,
}

impl CheckGames {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let repertoire = open(slice::from_ref(&self.repertoire), self.filter.color, |_| {})?;
        let color = color_of(&repertoire)?;
        let picker = GamePicker::new(&FilterArgs { color: Some(color), ..self.filter });
        let (refusals, mut games, mut own, mut others) = (Refusals::default(), 0, 0, 0);
        for entry in picker.items(&self.input, &refusals, false).flatten() {
            let check = Check::new(&repertoire, color, entry.record.game.placements());
            games += 1;
            own += usize::from(check.by == Some(Side::Player));
            others += usize::from(check.by == Some(Side::Opponent));
            match self.json {
                true => print_json(&Row { origin: entry.origin(), check: &check })?,
                false => writeln!(io::stdout(), "{}: {}", name(&entry), verdict(&check))?,
            }
        }
        picker.finish(&refusals)?;
        if !self.json {
            let (games, color) = (counted(games, "game"), color.title());
            let left = format!("the player left it in {own}, and the opponent in {others}");
            writeln!(io::stdout(), "\n{games} with {color}: {left}")?;
        }
        Ok(refusals.status())
    }
}

fn name(Entry { source, index, record, .. }: &Entry) -> String {
    let players = record.black.as_ref().zip(record.white.as_ref());
    let players = players.map(|(black, white)| format!(", {black} vs {white}"));
    printable(&format!("{source} #{index}{}", players.unwrap_or_default()))
}

fn verdict(check: &Check) -> String {
    let Some((number, played)) = check.left_at.zip(check.played) else {
        return match check.followed {
            0 => "no move is in it".to_owned(),
            number => format!("followed it through move {number}"),
        };
    };
    let who = if check.by == Some(Side::Player) { "player" } else { "opponent" };
    let expected = Vec::from_iter(check.expected.iter().map(ToString::to_string)).join(", ");
    let back = check.back_at.map(|number| format!("; back in it at move {number}"));
    let back = back.unwrap_or_default();
    format!("the {who} left it at move {number} with {played} (it has {expected}){back}")
}
