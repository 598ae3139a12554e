//! `outflank ggs`: an engine on a Generic Game Server.

use std::env;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use encoding_rs_io::DecodeReaderBytes;
use serde_json::json;

use super::figures::{Discs, print_json};
use super::stderr::{tell, wrong_usage};
use crate::arena::ggs::{
    Account, Bot, ClockRules, GameType, News, Preferences, RatedGames, parse_login,
};
use crate::arena::{EngineSettings, PASSWORD_VARIABLE, TimeControl, any_span, positive_span};
use crate::lines::InputLines;
use crate::notation::{Record, ggf, printable};
use crate::storage::{append_line, check_output};
use crate::system::signals;

/// A sentinel for the server's clock. No user can give it, since `tc=` refuses a base of zero.
const SERVERS_CLOCK: TimeControl =
    TimeControl::PerGame { base: Duration::ZERO, increment: Duration::ZERO, period: None };

#[derive(Debug, Args)]
pub(super) struct Ggs {
    /// The server. The connection is not encrypted
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_server)]
    server: String,

    /// The name to play under
    #[arg(long, value_name = "NAME", value_parser = parse_login)]
    login: String,

    /// A file whose first line is the password [default: the variable OUTFLANK_GGS_PASSWORD]
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,

    /// The engine, with the settings that `match` takes [default: cmd="outflank --ponder"]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,

    /// The games to accept and ask for, such as 8, 8k, s8r20 or 8kr14 [default: accept all, ask for 8]
    #[arg(long = "type", value_name = "TYPE", num_args = 1.., value_delimiter = ',')]
    types: Vec<GameType>,

    /// Accept offers only from these players, and those of --ask [default: from anyone]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = parse_login)]
    opponent: Vec<String>,

    /// Whether to play rated games, which need a registered login
    #[arg(long, value_name = "WHICH", default_value = "no", num_args = 0..=1, default_missing_value = "yes")]
    rated: RatedGames,

    /// Decline a clock that gives the engine less for a game
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = positive_span)]
    min_time: Duration,

    /// Decline a clock that gives either side more for a game
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = positive_span)]
    max_time: Duration,

    /// Keep asking these players for games, in turn
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = parse_login)]
    ask: Vec<String>,

    /// The clock to ask for, as GGS writes it
    #[arg(long, value_name = "MAIN/INC/EXT", default_value = "5:00//2:00", requires = "ask")]
    clock: ClockRules,

    /// Join this tournament of the server's director, and take no other games
    #[arg(long, value_name = "ID", conflicts_with_all = ["ask", "opponent", "types"])]
    tournament: Option<u32>,

    /// Leave after finishing so many matches; a synchro match has two games [default: stay]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,

    /// What is kept back of the clock, besides the lag that is measured
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = any_span)]
    time_margin: Duration,

    /// How long the engine may take to start, and to answer between games
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = positive_span)]
    start_timeout: Duration,

    /// Append each game to this GGF file
    #[arg(long, value_name = "FILE", default_value = "ggs.ggf")]
    out: PathBuf,

    /// Write a JSON object for each game
    #[arg(long)]
    json: bool,
}

fn parse_server(text: &str) -> Result<String, &'static str> {
    let parts = text.rsplit_once(':');
    let is_whole =
        parts.is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    is_whole.then(|| text.to_owned()).ok_or("expected HOST:PORT, as in localhost:5000")
}

impl Ggs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (engine, preferences) = (self.engine()?, self.preferences());
        let (server, login) = (self.server.clone(), self.login.clone());
        let account = Account { server, login, password: self.password()? };
        check_output(&self.out, &self.password_file, b"(;")
            .with_context(|| format!("cannot keep the games in {}", self.out.display()))?;
        let bot = Bot::start(account, preferences, engine, self.start_timeout)?;
        signals::on_interrupt(bot.interrupter())?;
        // A closed stdout ends the run as Ctrl-C does, so that every game is still saved.
        let (mut printed, mut leave) = (Ok(()), bot.interrupter());
        bot.run(&mut |news| match news {
            News::Game(record) => {
                append_line(&self.out, &ggf::write(record))
                    .with_context(|| format!("cannot add a game to {}", self.out.display()))?;
                if printed.is_ok() {
                    printed = self.print(record).inspect_err(|_| leave());
                }
                Ok(())
            }
            News::Notice(notice) => {
                tell(notice);
                Ok(())
            }
        })?;
        printed.map(|()| ExitCode::SUCCESS)
    }

    fn engine(&self) -> anyhow::Result<EngineSettings> {
        let is_given = self.engine.iter().any(|setting| setting.starts_with("cmd="));
        let own = (!is_given).then(|| "cmd=outflank --ponder".to_owned());
        let words = own.into_iter().chain(self.engine.iter().cloned()).collect();
        let engines = EngineSettings::parse_all(&[words], SERVERS_CLOCK);
        let mut engine = engines.unwrap_or_else(|why| wrong_usage(why)).remove(0);
        if engine.time != SERVERS_CLOCK && matches!(engine.time, TimeControl::PerGame { .. }) {
            wrong_usage("the server sets the clock, so tc= can only be none");
        }
        if !is_given {
            engine.program = env::current_exe()?.to_string_lossy().into_owned();
        }
        Ok(engine)
    }

    fn preferences(&self) -> Preferences {
        if self.ask.contains(&self.login) {
            wrong_usage("--ask names the --login; two programs need two logins");
        } else if self.min_time > self.max_time {
            wrong_usage("--min-time is above --max-time");
        }
        Preferences {
            types: self.types.clone(),
            opponents: self.opponent.clone(),
            time: self.min_time..=self.max_time,
            rated: self.rated,
            asked: self.ask.clone(),
            clock: self.clock,
            tournament: self.tournament,
            matches: self.matches,
            margin: self.time_margin,
        }
    }

    fn password(&self) -> anyhow::Result<String> {
        let password = match (&self.password_file, env::var(PASSWORD_VARIABLE)) {
            (Some(path), _) => {
                first_line(path).with_context(|| format!("cannot read {}", path.display()))?
            }
            (None, Ok(password)) => password,
            (None, Err(_)) => {
                wrong_usage(format!("give --password-file, or set {PASSWORD_VARIABLE}"))
            }
        };
        ensure!(!password.is_empty(), "the password is empty");
        ensure!(!password.contains(char::is_control), "the password has a control character");
        Ok(password)
    }

    fn print(&self, record: &Record) -> anyhow::Result<()> {
        let [black, white] = [&record.black, &record.white].map(|it| it.as_deref().unwrap_or("?"));
        let (kind, result) =
            (record.tag("TY").unwrap_or("8"), record.result.map(|it| it.to_string()));
        if self.json {
            let discs = record.result.and_then(|result| result.margin()).map(Discs);
            let row = json!({"black": black, "white": white, "type": kind, "result": result, "discs": discs});
            return print_json(&row);
        }
        let row = format!(
            "{black:8}  {white:8}  {kind:5}  {}",
            result.as_deref().unwrap_or("unfinished")
        );
        Ok(writeln!(io::stdout(), "{}", printable(&row))?)
    }
}

fn first_line(path: &Path) -> io::Result<String> {
    let mut lines = InputLines::new(BufReader::new(DecodeReaderBytes::new(File::open(path)?)));
    Ok(lines.next().transpose()?.map(|line| line.text).unwrap_or_default())
}
