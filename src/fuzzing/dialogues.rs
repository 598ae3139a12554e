//! The protocols from both ends, and what is typed on the command line or in a game.

use super::check::{Verdict, assert_printable};
use crate::arena::ggs::harness::Rehearsal;
use crate::arena::ggs::{Account, Action, answer_prompts};
use crate::arena::harness::{Answer, answers};
use crate::arena::{EngineSettings, TimeControl};
use crate::cli::play::Command;
use crate::game::{Game, Position};
use crate::lines::InputLines;
use crate::notation::ggf;
use crate::protocol::{edax, harness};

/// Each command gets one reply, framed so that a controller finds its end.
pub(super) fn gtp(input: &[u8]) -> Verdict {
    let (commands, output) = harness::gtp(input);
    let replies: Vec<_> = output.split_terminator("\n\n").collect();
    assert_eq!(replies.len(), commands, "{output:?}");
    for reply in &replies {
        assert!(reply.starts_with(['=', '?']), "{reply:?}");
        reply.split('\n').for_each(assert_printable);
    }
    Verdict::of(replies.iter().all(|reply| reply.starts_with('=')))
}

/// Every line is one that the GUI knows.
pub(super) fn nboard(input: &[u8]) -> Verdict {
    const WORDS: [&str; 9] =
        ["set", "pong", "===", "search", "book", "analysis", "nodestats", "status", "learned"];
    let output = harness::nboard(input);
    for line in output.split_terminator('\n') {
        assert!(WORDS.contains(&line.split(' ').next().unwrap_or_default()), "{line:?}");
        assert_printable(line);
    }
    Verdict::of(!output.contains("status error"))
}

/// Each command ends in one prompt, for which a script waits.
pub(super) fn edax_console(input: &[u8]) -> Verdict {
    let (commands, output, warnings) = edax::harness::console(input);
    assert_eq!(output.lines().filter(|&line| line == ">").count(), commands, "{output:?}");
    output.split('\n').chain(warnings.split('\n')).for_each(assert_printable);
    Verdict::of(!warnings.contains("WARNING"))
}

/// Every line is one that Cassio knows, and a result begins with its position.
pub(super) fn cassio(input: &[u8]) -> Verdict {
    const STARTS: [&str; 6] = ["ready.", "ok.", "node ", "version: ", "ERROR: ", "bye bye."];
    let output = edax::harness::cassio(input);
    for line in output.split_terminator('\n') {
        let is_result = line.split_once(',').is_some_and(|(it, _)| it.parse::<Position>().is_ok());
        assert!(is_result || STARTS.iter().any(|start| line.starts_with(start)), "{line:?}");
        assert_printable(line);
    }
    Verdict::of(!output.contains("ERROR"))
}

/// Whatever a game server says, it gets only commands of ours, and each game that is saved reads back.
pub(super) fn ggs(input: &[u8]) -> Verdict {
    const COMMANDS: [&str; 9] =
        ["client", "trust", "rated", "open", "continue", "accept", "decline", "play", "moves"];
    let actions = Rehearsal::default().hear(&String::from_utf8_lossy(input));
    for action in &actions {
        match action {
            Action::Send(line) => {
                let mut words = line.strip_prefix("tell /os ").expect(line).split(' ');
                assert!(COMMANDS.contains(&words.next().unwrap_or_default()), "{line:?}");
                let is_plain = |c: char| c.is_ascii_alphanumeric() || "+-./".contains(c);
                assert!(words.all(|word| word.chars().all(is_plain)), "{line:?}");
            }
            Action::Tell(notice) => assert_printable(notice),
            Action::Save(record) => {
                assert_eq!(
                    ggf::parse(&ggf::write(record)).map(|it| it.game),
                    Ok(record.game.clone())
                );
            }
            Action::Think(_) | Action::Release(..) | Action::Fail(_) => {}
        }
    }
    Verdict::of(!actions.is_empty())
}

/// A server gets the login and then the password, once each, and only if it asks.
pub(super) fn ggs_login(input: &[u8]) -> Verdict {
    let account = Account { server: String::new(), login: "ada".into(), password: "secret".into() };
    let mut sent = Vec::new();
    let ended = answer_prompts(&account, &mut InputLines::new(input), &mut sent);
    match &sent[..] {
        b"" | b"ada\n" => assert!(ended.is_err()),
        b"ada\nsecret\n" => assert!(String::from_utf8_lossy(input).contains("password")),
        _ => panic!("{sent:?}"),
    }
    Verdict::of(ended.inspect_err(|why| assert_printable(&why.to_string())).is_ok())
}

/// Whatever an engine in a match says, its record gets a finite score or a reason of one line.
pub(super) fn replies(input: &[u8]) -> Verdict {
    let answers = answers(&String::from_utf8_lossy(input));
    for answer in &answers {
        match answer {
            Ok(Answer::Move { eval, .. }) => assert!(eval.is_none_or(f64::is_finite), "{eval:?}"),
            Ok(Answer::Resign) => {}
            Err(fault) => assert_printable(&fault.to_string()),
        }
    }
    Verdict::of(answers.iter().any(Result::is_ok))
}

/// Each line as typed in `outflank play`. A space more changes nothing.
pub(super) fn play(input: &[u8]) -> Verdict {
    let mut is_accepted = false;
    for line in String::from_utf8_lossy(input).lines() {
        let command = line.parse::<Command>();
        assert_eq!(format!(" {line} ").parse(), command);
        match command {
            Ok(_) => is_accepted = true,
            Err(advice) => advice.lines().for_each(assert_printable),
        }
    }
    Verdict::of(is_accepted)
}

/// Each line as a position, as a game, and as the settings of an engine in a match.
pub(super) fn arguments(input: &[u8]) -> Verdict {
    let text = String::from_utf8_lossy(input);
    for line in text.lines() {
        if let Ok(position) = line.parse::<Position>() {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        match line.parse::<Game>() {
            Ok(game) => assert_eq!(game.to_string().parse(), Ok(game)),
            Err(error) => assert_printable(&error.to_string()),
        }
    }
    let settings = |line: &str| line.split('\t').map(str::to_owned).collect();
    let options: Vec<_> = text.lines().filter(|line| line.contains('=')).map(settings).collect();
    let engines = EngineSettings::parse_all(&options, TimeControl::Unclocked);
    match &engines {
        Ok(engines) => engines.iter().for_each(|engine| assert_printable(&engine.name)),
        Err(why) => assert_printable(why),
    }
    Verdict::of(engines.is_ok())
}
