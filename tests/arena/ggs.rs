//! `outflank ggs`, against the mock server.

use std::process::{Child, Command, Stdio};

use outflank::Color::{Black, White};
use outflank::notation::{Reader, Record};

use super::ggs_server::{PASSWORD, Server, Table};
use crate::support::{Desk, assert_says, binary, wait_for};

/// White begins, and no game leads here.
const RANDOM: &str = "------------------X-X------XXO-----XX-----OO-O------------------ O";

/// The client, which is killed if a test fails.
struct Ada {
    desk: Desk,
    child: Child,
}

impl Ada {
    fn start(server: &Server, options: &str) -> Self {
        Self::with_engine(server, options, &format!("'{}' --depth 1 --hash 1 --ponder", binary()))
    }

    fn with_engine(server: &Server, options: &str, engine: &str) -> Self {
        let desk = Desk::new();
        desk.write("secret", format!("\u{feff}{PASSWORD}\r\n"));
        let output = |name| std::fs::File::create(desk.path().join(name)).unwrap();
        let child = Command::new(binary())
            .args(["ggs", "--login", "ada", "--password-file", "secret", "--log-file", "log"])
            .args(["--server", &server.address(), "--engine", &format!("cmd={engine}")])
            .args(options.split_whitespace())
            .current_dir(desk.path())
            .stdin(Stdio::null())
            .stdout(output("stdout"))
            .stderr(output("stderr"))
            .spawn();
        Self { child: child.unwrap(), desk }
    }

    fn read(&self, file: &str) -> String {
        String::from_utf8(self.desk.read(file)).unwrap()
    }

    fn exits_with(&mut self, status: i32) {
        let exit = wait_for("the client's end", || self.child.try_wait().unwrap());
        assert_eq!(exit.code(), Some(status), "{}", self.read("stderr"));
    }

    fn games(&self) -> Vec<Record> {
        Reader::new(self.read("ggs.ggf").as_bytes()).map(Result::unwrap).collect()
    }

    #[cfg(unix)]
    fn interrupt(&self) {
        assert!(
            Command::new("kill")
                .args(["-INT", &self.child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Ada {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn usual_synchro_and_komi_games_are_played_and_saved_in_either_protocol() {
    for protocol in ["gtp", "nboard"] {
        let server = Server::new();
        let mut ada = Ada::start(&server, &format!("proto={protocol} --rated --matches 3 --json"));
        let mut peer = server.admit();
        peer.say("+   .4 1720.0 bob      10:00//02:00       10 R 1720.0 ada");
        peer.expect("decline .4");
        peer.say("+   .5 1720.0 bob      10:00//02:00        8 R 1720.0 ada");
        peer.expect("accept .5");
        let mut usual = [Table::new(".1", "8", "", White)];
        peer.begin("8", "R", &usual);
        peer.finish(&mut usual, 0.0);

        let mut synchro = [(".1.0", Black), (".1.1", White)]
            .map(|(id, ada)| Table::new(id, "s8r10", RANDOM, ada));
        peer.begin("s8r10", "R", &synchro);
        peer.finish(&mut synchro, 0.0);

        let mut komi = [Table::new(".1", "8k", "", Black)];
        peer.begin("8k", "R", &komi);
        let bid = peer.expect("play .1");
        assert!(bid.split('/').nth(1).unwrap().parse::<f64>().is_ok(), "{bid}");
        komi[0] = Table::new(".1", "8k", "e6", White);
        komi[0].tags += &format!("KB[e6/9.00]KW[{bid}]KM[4.500]");
        peer.join(&komi[0]);
        peer.finish(&mut komi, 4.5);
        peer.expect("quit");
        ada.exits_with(0);

        let (tables, saved) = ([&usual[..], &synchro, &komi].concat(), ada.games());
        assert_eq!((saved.len(), ada.read("stdout").lines().count()), (4, 4));
        for ((table, record), komi) in tables.iter().zip(saved).zip([0.0, 0.0, 0.0, 4.5]) {
            let discs = f64::from(table.game.position().final_score().unwrap()) - komi;
            assert_eq!((&record.game, record.result.unwrap().margin()), (&table.game, Some(discs)));
        }
        assert!(ada.read("log").contains("accept .5") && !ada.read("log").contains(PASSWORD));
    }
}

#[test]
fn a_game_is_resumed_after_a_cut_connection_and_a_restart_of_the_service() {
    let server = Server::new();
    let mut ada = Ada::start(&server, "--rated --matches 1 --ask bob --clock 10:00");
    let mut peer = server.admit();
    assert_eq!(peer.expect("ask"), "8 10:00/0:00/0:00 bob");
    let mut game = [Table::new(".1", "8", "", Black)];
    peer.begin("8", "R", &game);
    peer.play(&mut game, 10);
    drop(peer);

    let mut peer = server.admit();
    peer.expect("continue");
    peer.begin("8", "R", &game);
    peer.play(&mut game, 11);
    peer.write("\r\n: - /os 1\r\nREADY\r\n\r\n: + /os 1\r\nREADY\r\n");
    peer.expect("client +");
    peer.say("+   .2 1720.0 bob      10:00//02:00        8 S 1720.0 ada      .9");
    peer.expect("accept .2");
    peer.begin("8", "R", &game);
    peer.finish(&mut game, 0.0);
    ada.exits_with(0);
    assert_eq!(Vec::from_iter(ada.games().into_iter().map(|it| it.game)), [game[0].game.clone()]);
}

#[test]
fn a_wrong_password_is_tried_once_and_never_shown() {
    let server = Server::new();
    let mut ada = Ada::start(&server, "");
    let (mut peer, password) = server.greet();
    peer.write(&format!(": ERR Password {password} is incorrect.\r\n: Enter login.\r\n"));
    ada.exits_with(1);
    assert_says(&ada.read("stderr"), &["the password is wrong"]);
    assert!(!(ada.read("stderr") + &ada.read("log")).contains(PASSWORD));
}

#[test]
fn there_is_no_default_server_and_no_password_among_the_arguments() {
    let (desk, server) = (Desk::new(), Server::new());
    for (arguments, cause) in [
        ("--login ada", "--server"),
        ("--login ada --server localhost", "HOST:PORT"),
        ("--login ada --server MOCK", "--password-file"),
        ("--login a,b --server MOCK", "--login"),
        ("--login ada --server MOCK --type 8a", "usual board"),
    ] {
        let mut command =
            desk.command(&format!("ggs {arguments}").replace("MOCK", &server.address()));
        let refusal = command.env_remove("OUTFLANK_GGS_PASSWORD").assert().code(2);
        assert_says(&String::from_utf8_lossy(&refusal.get_output().stderr), &[cause]);
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_is_started_again_and_loses_no_game() {
    let server = Server::new();
    let engine = format!("bash '{}' '{}' crash", super::MOCK, binary());
    let mut ada = Ada::with_engine(&server, "--matches 1 --type 8", &engine);
    let (mut peer, mut game) = (server.admit(), [Table::new(".1", "8", "", Black)]);
    peer.begin("8", "U", &game);
    peer.finish(&mut game, 0.0);
    ada.exits_with(0);
    assert_says(&ada.read("stderr"), &["crashed", "out of cheese"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_at_once_with_the_game_saved_and_no_stranger_steers_the_terminal() {
    let server = Server::new();
    let mut ada = Ada::start(&server, "");
    let (mut peer, mut game) = (server.admit(), [Table::new(".1", "8", "", Black)]);
    peer.write(&format!("\r\neve: \x1b[2J{}\r\nREADY\r\n", "x".repeat(100_000)));
    peer.say("ERR user '\x1b[2J' not found.");
    peer.begin("8", "U", &game);
    peer.play(&mut game, 6);
    peer.expect("play .1");
    ada.interrupt();
    peer.expect("quit");
    ada.exits_with(0);
    assert_eq!((&ada.games()[0].game, ada.games()[0].result), (&game[0].game, None));
    assert!(["stdout", "stderr", "log"].iter().all(|file| !ada.read(file).contains('\x1b')));
}

#[cfg(unix)]
#[test]
fn a_tournament_is_joined_and_its_match_is_finished_after_ctrl_c_and_a_cut_connection() {
    let server = Server::new();
    let mut ada = Ada::start(&server, "--tournament 3");
    let (mut peer, _) = server.greet();
    peer.write("READY\r\n");
    peer.expect("tell /td join 3");
    let mut game = [Table::new(".1", "8", "", Black)];
    peer.begin("8", "T", &game);
    peer.play(&mut game, 3);
    ada.interrupt();
    wait_for("the notice", || ada.read("stderr").contains("interrupt again").then_some(()));
    drop(peer);
    let mut peer = server.admit();
    peer.join(&game[0]);
    peer.finish(&mut game, 0.0);
    ada.exits_with(0);
    assert!(ada.games()[0].result.is_some());
}

#[test]
fn a_tournament_that_cannot_be_joined_ends_the_run_but_a_closed_one_may_have_us() {
    let server = Server::new();
    let mut ada = Ada::start(&server, "--tournament 3");
    let (mut peer, _) = server.greet();
    peer.write("READY\r\n");
    peer.expect("tell /td join 3");
    peer.write("/td: ERR 30: join: tournament is closed\r\nREADY\r\n");
    peer.write("/td: ERR 17: join: tournament id does not exist\r\nREADY\r\n");
    ada.exits_with(1);
    let said = ada.read("stderr");
    assert!(said.contains("the server says: ERR 30: join: tournament is closed"), "{said}");
    assert!(said.contains("cannot join the tournament: tournament id does not exist"), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
fn ten_times_the_matches_take_no_more_memory() {
    let server = Server::new();
    let ada = Ada::with_engine(&server, "--rated", &format!("'{}' --depth 1 --hash 1", binary()));
    let mut peer = server.admit();
    let [usual, tenfold] = [100, 900].map(|matches| {
        for _ in 0..matches {
            let mut game = [Table::new(".1", "8", "", Black)];
            peer.begin("8", "R", &game);
            peer.finish(&mut game, 0.0);
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", ada.child.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<u64>().unwrap()
    });
    assert!(tenfold < usual + 1024, "{usual} kB grew to {tenfold}");
}
