//! A mock of a Generic Game Server on loopback, in the words of the real one. Its player `bob` takes
//! the first legal square.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use outflank::{Color, Game, Move};

use crate::support::{PATIENCE, wait_for};

pub const PASSWORD: &str = "sésame 42";

pub struct Server(TcpListener);

impl Server {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn address(&self) -> String {
        self.0.local_addr().unwrap().to_string()
    }

    /// Takes `ada` through the login, as far as her password.
    pub fn greet(&self) -> (Peer, String) {
        let (stream, _) = wait_for("a connection", || self.0.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut peer = Peer(BufReader::new(stream));
        peer.write("\r\nWelcome\r\n\r\n: Enter login (yours, or one you'd like to use).\r\n");
        assert_eq!(peer.line(), "ada");
        peer.write(": Enter your password.\r\n");
        let password = peer.line();
        (peer, password)
    }

    pub fn admit(&self) -> Peer {
        let (mut peer, password) = self.greet();
        assert_eq!(password, PASSWORD);
        peer.write("READY\r\n");
        peer.expect("client +");
        peer
    }
}

pub struct Peer(BufReader<TcpStream>);

/// A game as the server holds it.
#[derive(Clone)]
pub struct Table {
    pub id: &'static str,
    pub game: Game,
    pub ada: Color,
    /// The type and any komi.
    pub tags: String,
}

impl Table {
    pub fn new(id: &'static str, kind: &str, start: &str, ada: Color) -> Self {
        let game = if start.is_empty() { Game::default() } else { start.parse().unwrap() };
        Self { id, game, ada, tags: format!("TY[{kind}]") }
    }

    pub fn adas_discs(&self) -> i32 {
        let for_black = self.game.position().final_score().unwrap();
        if self.ada == Color::Black { for_black } else { -for_black }
    }
}

impl Peer {
    pub fn write(&mut self, text: &str) {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.0.read_line(&mut line).unwrap() > 0, "the client has gone");
        line.trim_end().to_owned()
    }

    /// A message of the Othello service.
    pub fn say(&mut self, message: &str) {
        self.write(&format!("\r\n/os: {}\r\nREADY\r\n", message.replace('\n', "\r\n|")));
    }

    /// The rest of the next line that has `words`. Only settings may come before it.
    pub fn expect(&mut self, words: &str) -> String {
        loop {
            let line = self.line();
            if let Some((_, rest)) = line.split_once(words) {
                return rest.trim().to_owned();
            }
            assert!(!["play", "accept", "decline"].iter().any(|it| line.contains(it)), "{line}");
        }
    }

    pub fn begin(&mut self, kind: &str, mode: &str, tables: &[Table]) {
        self.say(&format!("+ match .1 1720 ada 1720 bob {kind} {mode}"));
        tables.iter().for_each(|table| self.join(table));
    }

    pub fn join(&mut self, Table { id, game, ada, tags }: &Table) {
        let names = if *ada == Color::Black { "PB[ada]PW[bob]" } else { "PB[bob]PW[ada]" };
        let start = game.start().to_string().replace('X', "*");
        let first = usize::from(game.start().side_to_move() == Color::White);
        let moves =
            game.moves().zip(first..).map(|(it, turn)| format!("{}[{it}]", ["B", "W"][turn % 2]));
        let moves: String = moves.collect();
        self.say(&format!(
            "join {id} (;GM[Othello]PC[GGS/os]\n{names}\nTI[10:00//02:00]\n{tags}RE[?]\nBO[8 {start}]\n{moves};)"
        ));
    }

    /// Plays up to so many turns on each table, in step. Bob's moves are shown after Ada's are in.
    pub fn play(&mut self, tables: &mut [Table], turns: usize) {
        for _ in 0..turns {
            let open = tables.iter_mut().filter(|table| !table.game.position().is_over());
            let (mut adas, bobs): (Vec<_>, Vec<_>) =
                open.partition(|table| table.game.position().side_to_move() == table.ada);
            for _ in 0..adas.len() {
                let command = self.expect("tell /os play");
                let (id, sent) = command.split_once(' ').unwrap();
                let table = adas.iter_mut().find(|table| table.id == id).unwrap();
                table.game.play(sent.split('/').next().unwrap().parse().unwrap()).unwrap();
                self.say(&format!("update {command}"));
            }
            for table in bobs {
                let played =
                    table.game.position().legal_squares().next().map_or(Move::Pass, Move::from);
                table.game.play(played).unwrap();
                self.say(&format!("update {} {played}", table.id));
            }
        }
    }

    /// Plays a rated match to its end.
    pub fn finish(&mut self, tables: &mut [Table], komi: f64) {
        self.play(tables, 128);
        for table in tables.iter().filter(|table| table.id != ".1") {
            self.say(&format!("end {} ( ada vs. bob ) {:+}.00", table.id, table.adas_discs()));
        }
        let mean =
            f64::from(tables.iter().map(Table::adas_discs).sum::<i32>()) / tables.len() as f64;
        self.say(&format!("- match .1 1720 ada 1720 bob 8 R {:+.2}  .9", mean + komi));
    }
}
