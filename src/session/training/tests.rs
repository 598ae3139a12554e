use data_encoding::BASE64;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::engine::{Engine, Limits, Stop};
use crate::game::{Game, Position};
use crate::session::Session;

const BLACK: &str = "[Repertoire \"black\"]\n\n\
    1. f5 d6 (1... f6 2. e6 {Towards f4}) 2. c3 (2. c7? {Never}) d3 3. c4 *\n";
/// White wins with b2 alone.
const MISSED_WIN: &str = "-OOOOO----OOOOOOXXXOOOOOXOOXOOOO-OXOXXOOOOOXXXOO--XXXXXO--XXXXX- O";

/// Does what the page does.
struct Trainee {
    session: Session,
    today: u32,
    time: u64,
}

impl Trainee {
    fn new(black: &str) -> Self {
        let mut engine = Engine::default();
        engine.set_hash_mb(1).unwrap();
        let mut trainee = Self { session: engine.into(), today: 20_000, time: 0 };
        trainee.task(json!({"task": "load", "color": "black", "text": black}));
        trainee
    }

    fn try_task(&mut self, mut job: Value) -> Result<Value, String> {
        self.time += 1;
        (job["type"], job["seed"], job["today"]) =
            ("train".into(), self.time.into(), self.today.into());
        job["extra"] = job["extra"].as_u64().unwrap_or(0).into();
        self.session.run(job, &Stop::default(), &mut |_| {}).map_err(|it| it.to_string())
    }

    fn task(&mut self, job: Value) -> Value {
        self.try_task(job).unwrap()
    }

    fn open(&mut self, games: &[(&str, &str, usize)]) {
        let row = |&(white, moves, times): &(&str, &str, usize)| {
            let game = json!({"white": white, "moves": moves, "result": "W+R", "date": "2020"});
            format!("{game}\n").repeat(times)
        };
        let data = BASE64.encode(games.iter().map(row).collect::<String>().as_bytes());
        let job = json!({"type": "open", "files": [{"name": "", "data": data}]});
        self.session.run(job, &Stop::default(), &mut |_| {}).unwrap();
    }

    fn note(&mut self, mut entry: Value) {
        (entry["time"], entry["day"]) = (self.time.into(), self.today.into());
        assert_eq!(self.task(json!({"task": "journal", "entries": [entry]})), 0);
    }

    fn counts(&mut self) -> Value {
        let counts = &self.task(json!({"task": "progress"}))["drills"];
        json!([counts["due"], counts["new"], counts["next"]])
    }

    /// Answers until nothing is left, and gives each question. `misses` has the numbers to get wrong.
    fn drill(&mut self, options: Value, misses: &[usize]) -> Vec<Value> {
        let (mut job, mut asked) = (options, Vec::new());
        job["task"] = "drill".into();
        while let question @ Value::Object(_) = self.task(job.clone()) {
            let (position, is_right) =
                (&question["step"]["position"], !misses.contains(&asked.len()));
            self.note(json!({"kind": "drill", "position": position, "isRight": is_right}));
            let [moves, answer] = [&question["line"]["moves"], &question["answers"][0]].map(text);
            job["after"] = json!({"start": question["line"]["start"], "moves": moves + &answer});
            asked.push(question);
        }
        asked
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn at(moves: &str) -> Position {
    moves.parse::<Game>().unwrap().position()
}

/// The questions' positions, in one orientation.
fn positions(questions: &[Value]) -> Vec<Position> {
    let position = |it: &Value| text(&it["step"]["position"]).parse::<Position>().unwrap();
    questions.iter().map(|it| position(it).canonical()).collect()
}

fn column(rows: &Value, names: &[&str]) -> Value {
    let cells = |row: &Value| names.iter().map(|&name| row[name].clone()).collect::<Value>();
    rows.as_array().unwrap().iter().map(cells).collect()
}

#[test]
fn a_line_goes_on_and_a_missed_position_comes_back_sooner() {
    let mut trainee = Trainee::new(BLACK);
    let [tiger, later, diagonal] = ["f5d6", "f5d6c3d3", "f5f6"].map(|it| at(it).canonical());
    assert_eq!(trainee.counts(), json!([0, 3, null]));
    let asked = trainee.drill(json!({}), &[1]);
    assert_eq!(positions(&asked), [tiger, later, diagonal, later]);
    let flags = json!([[false, true], [true, true], [false, true], [false, false]]);
    assert_eq!(column(&asked.into(), &["continues", "isNew"]), flags);
    assert_eq!(trainee.counts(), json!([0, 0, [1, 1]]));
    trainee.today += 1;
    assert_eq!(positions(&trainee.drill(json!({}), &[])), [later]);
    assert_eq!(trainee.counts(), json!([0, 0, [2, 3]]));

    let focus = json!({"color": "black", "position": at("c4e3"), "since": trainee.time});
    assert_eq!(positions(&trainee.drill(json!({"focus": focus}), &[])), [tiger, later]);
}

#[test]
fn a_question_comes_in_four_orientations_with_its_answer_and_comment_turned() {
    let mut trainee = Trainee::new("[Event \"?\"]\n1. f5 d6 2. c3 {Then d3} *");
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..40 {
        let it = trainee.task(json!({"task": "drill"}));
        seen.insert(
            [&it["line"]["moves"], &it["answers"][0], &it["comments"][0][1]].map(text).join(" "),
        );
    }
    let expected = ["c4e3 f6 Then e6", "d3c5 f6 Then f5", "e6f4 c3 Then c4", "f5d6 c3 Then d3"];
    assert_eq!(Vec::from_iter(seen), expected);
}

#[test]
fn a_day_has_twenty_new_positions_unless_more_are_wanted() {
    let mut game = Game::default();
    while let Some(square) = game.position().after_forced_pass().legal_squares().last() {
        game.place(square).unwrap();
    }
    let mut trainee = Trainee::new(&game.to_string());
    assert_eq!(trainee.drill(json!({}), &[0]).len(), 21);
    assert_eq!(trainee.drill(json!({"extra": 2}), &[]).len(), 2);
}

#[test]
fn a_wrong_move_has_its_cost() {
    let mut trainee = Trainee::new("d3c3b3d2e1d6d7e3f4");
    let cost =
        trainee.task(json!({"task": "cost", "position": at("d3c3b3d2e1d6d7e3"), "move": "f2"}));
    assert!(cost["loss"].as_f64() > Some(10.0) && cost["isRight"] == false, "{cost}");
}

#[test]
fn a_mistake_joins_the_queue_until_it_is_dismissed() {
    let mut trainee = Trainee::new(BLACK);
    let mut mistake = json!({"kind": "mistake", "position": MISSED_WIN, "played": "a2", "best": "b2", "note": ""});
    trainee.note(mistake.clone());
    let asked = trainee.drill(json!({}), &[0]);
    assert_eq!(
        json!([asked.len(), asked[0]["answers"], asked[0]["mistake"]["played"]]),
        json!([5, ["b2"], "a2"])
    );
    let cost = trainee.task(json!({"task": "cost", "position": MISSED_WIN, "move": "a2"}));
    assert!(cost["exact"] == true && cost["isRight"] == false && cost["loss"].as_i64() > Some(0));
    trainee.note(json!({"kind": "dismissal", "position": MISSED_WIN}));
    assert_eq!(trainee.counts(), json!([0, 0, [3, 3]]));
    trainee.note(json!({"kind": "reinstatement", "position": MISSED_WIN}));
    assert_ne!(trainee.counts(), json!([0, 0, [3, 3]]));

    (mistake["time"], mistake["day"], mistake["best"]) = (1.into(), 1.into(), "d4".into());
    assert_eq!(
        trainee.task(json!({"task": "journal", "entries": [mistake, {"kind": "later"}]})),
        2
    );
}

#[test]
fn mistakes_under_another_name_are_listed_until_they_are_dismissed() {
    let mut trainee = Trainee::new(BLACK);
    trainee.note(json!({"kind": "mistake", "position": at("f5d6"), "played": "c7", "best": "c3", "note": "", "player": "Lévy"}));
    let others = |trainee: &mut Trainee, name| {
        trainee.task(json!({"task": "mistakesOfOthers", "name": name}))
    };
    assert_eq!(others(&mut trainee, "LEVY"), json!([]));
    assert_eq!(others(&mut trainee, ""), json!([["Lévy", [at("f5d6")]]]));
    // The same position, turned.
    trainee.note(json!({"kind": "dismissal", "position": at("c4e3")}));
    assert_eq!(others(&mut trainee, ""), json!([]));
}

#[test]
fn the_order_of_entries_and_their_repeats_do_not_matter() {
    let entry = |(day, is_right): (u32, bool)| json!({"kind": "drill", "time": day, "day": day, "position": at("f5d6"), "isRight": is_right});
    let counts = |days: &[(u32, bool)]| {
        let mut trainee = Trainee::new(BLACK);
        trainee.task(
            json!({"task": "journal", "entries": Vec::from_iter(days.iter().copied().map(entry))}),
        );
        trainee.counts()
    };
    let [a, b, c] = [(19_990, true), (19_995, false), (19_999, true)];
    assert_eq!(counts(&[a, b, c]), counts(&[c, a, b, a, c]));
    assert_ne!(counts(&[a, b, c]), counts(&[a, c]));
}

#[test]
fn an_opponent_has_a_tree_weak_moves_and_moves_to_imitate() {
    let mut trainee = Trainee::new(BLACK);
    trainee.open(&[
        ("Lévy", "f5d6c3d3c4", 5),
        ("LEVY", "c4e3f6b4", 1),
        ("Levy", "f5f4e3", 2),
        ("Bo", "f5f6", 9),
    ]);
    let mut opponent = json!({"player": "levy", "color": "white", "since": ""});
    let tree = trainee.task(json!({"task": "tree", "opponent": opponent, "position": at("f5")}));
    assert_eq!(
        column(&tree["branches"], &["depth", "moves", "share", "wins"]),
        json!([
            [0, ["d6", "c3"], 0.75, 6],
            [1, ["d6", "c3", "d3", "c4"], 0.8333, 5],
            [0, ["f4", "e3"], 0.25, 2]
        ])
    );
    let habits = trainee.task(json!({"task": "habits", "opponent": opponent}));
    assert_eq!(column(&habits["weak"], &["moves", "games", "of"]), json!([[["f5", "f4"], 2, 8]]));
    assert_eq!(
        column(&habits["unanswered"], &["moves"]),
        json!([[["f5", "f4"]], [["f5", "d6", "c3", "g5"]]])
    );

    let mut spar = |moves| {
        trainee.task(
            json!({"task": "spar", "opponent": opponent, "line": {"moves": moves}, "level": "1"}),
        )
    };
    let usual = (0..400).filter(|_| spar("c4")["move"] == "e3").count();
    assert!((270..330).contains(&usual), "{usual}");
    let unknown = spar("f5d6c5");
    assert!(unknown["known"].is_null() && unknown["move"].is_string());
    assert_eq!(unknown["check"]["expected"], json!(["c3"]));

    opponent["since"] = "2021".into();
    let job =
        |opponent: &Value| json!({"task": "tree", "opponent": opponent, "position": at("f5")});
    assert_eq!(trainee.task(job(&opponent))["results"]["games"], 0);
    opponent["player"] = "Lev".into();
    assert!(trainee.try_task(job(&opponent)).unwrap_err().contains("No player"));
}

#[test]
fn an_endgame_can_be_won_and_lost_and_follows_the_results() {
    let (mut trainee, mut engine, mut sizes) = (Trainee::new(""), Engine::default(), Vec::new());
    let mut was_right = false;
    for is_right in [true, true, true, false, false, false, false, true] {
        let found = trainee.task(json!({"task": "endgame", "exercise": "endgame"}));
        let position: Position = text(&found["position"]).parse().unwrap();
        let lines = engine.analyze(&position, &Limits::NONE.lines(usize::MAX)).lines;
        let wins = lines.iter().filter(|it| it.score > 0.0).count();
        assert!((1..lines.len()).contains(&wins) && (wins == 1 || !was_right), "{position}");
        assert_eq!(json!([found["winningMoves"], found["game"]]), json!([wins, null]));
        trainee.note(json!({"kind": "endgame", "position": position, "isRight": is_right}));
        sizes.push(position.empties());
        was_right = is_right;
    }
    assert_eq!(sizes, [6, 6, 7, 7, 6, 5, 4, 4]);
    let job = json!({"task": "endgame", "exercise": "count", "empties": 21});
    assert!(trainee.try_task(job).unwrap_err().contains("4 to 20"));
}

#[test]
fn a_count_is_from_an_open_game_once_and_its_line_gives_its_discs() {
    let mut game = crate::book::xot_opening(1);
    let mut engine = Engine::default();
    while let Some(best) = engine.analyze(&game.position(), &Limits::NONE.depth(4)).best_move() {
        game.play(best).unwrap();
    }
    let mut trainee = Trainee::new("");
    trainee.open(&[("Ada", &game.to_string(), 2)]);
    for white in [json!("Ada"), Value::Null] {
        let found = trainee.task(json!({"task": "endgame", "exercise": "count", "empties": 4}));
        let position: Position = text(&found["position"]).parse().unwrap();
        let end = position.play_all(&Vec::deserialize(&found["line"]).unwrap()).unwrap();
        let counted = json!([0, found["discs"], white]);
        assert_eq!(
            json!([end.empties(), end.discs(position.side_to_move()), found["game"]["white"]]),
            counted
        );
        trainee.note(json!({"kind": "count", "position": position, "isRight": true}));
    }
}

#[test]
fn a_proposal_answers_the_open_games_and_keeps_the_players_lines() {
    let mut trainee = Trainee::new(BLACK);
    let job = json!({"task": "edit", "color": "black", "edit": {"name": "propose"}});
    assert!(trainee.try_task(job.clone()).unwrap_err().contains("open some games"));
    trainee.open(&[("Bo", "f5f4e3", 2)]);
    let edited = trainee.task(job);
    assert!(edited["added"] == 1 && text(&edited["text"]).contains("C[Never]"), "{edited}");
}
