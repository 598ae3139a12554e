use data_encoding::BASE64;
use serde_json::{Value, json};

use super::{Session, answer};
use crate::engine::{Engine, Stop};
use crate::game::{Game, Position};
use crate::notation::{Format, Reader};

const BLACK_BLOCKED: &str = "d3c3b3b2f5a3a1c1";
const WIPEOUT: &str = "d3c3b3d2e1d6d7e3f4";

fn session() -> Session {
    let mut engine = Engine::default();
    engine.set_hash_mb(1).unwrap();
    engine.into()
}

fn run(session: &mut Session, job: Value) -> Result<Value, String> {
    session.run(job, &Stop::default(), &mut |_| {}).map_err(|refusal| refusal.to_string())
}

fn open(session: &mut Session, text: &str) -> Result<Value, String> {
    open_all(session, &[text])
}

fn open_all(session: &mut Session, texts: &[&str]) -> Result<Value, String> {
    let file = |text: &&str| json!({"name": "games", "data": BASE64.encode(text.as_bytes())});
    run(session, json!({"type": "open", "files": Vec::from_iter(texts.iter().map(file))}))
}

fn read(text: &str) -> Value {
    open(&mut session(), text).unwrap()["games"][0].take()
}

fn write(record: &Value, format: &str) -> String {
    let text = answer(json!({"type": "write", "record": record, "format": format})).unwrap();
    text.as_str().unwrap().to_owned()
}

#[test]
fn a_step_tells_of_a_pass_an_opening_and_the_end() {
    let last = |moves| {
        let steps = answer(json!({"type": "line", "moves": moves})).unwrap();
        steps.as_array().unwrap().last().unwrap().clone()
    };
    let blocked = last(BLACK_BLOCKED);
    assert_eq!(json!([blocked["passed"], blocked["legal"]]), json!([true, ["e3", "f6"]]));
    assert!(blocked["position"].as_str().unwrap().ends_with('O'));
    assert_eq!(last("f5d6c3d3c4")["opening"], "Tiger");
    assert_eq!(json!([last(WIPEOUT)["score"], last(WIPEOUT)["passed"]]), json!([64, false]));
}

#[test]
fn a_resigned_game_is_written_with_its_names_and_result() {
    let record = json!({"moves": "f5d6", "black": "Ada]", "result": "W+R"});
    for format in ["ggf", "sgf", "pgn", "json"] {
        let read = &read(&write(&record, format))["record"];
        for field in ["moves", "black", "result"] {
            assert_eq!(read[field], record[field], "{format}");
        }
    }
}

#[test]
fn nested_variations_and_their_comments_are_written_and_read_again() {
    let record = json!({
        "moves": "f5d6c3",
        "variations": ["c4e3", "f5f6e6f4", "f5f6e6d6", "f5f4", "f5d6c3d3", "f5d6c3g5", "f5d6c5"],
        "comments": [
            ["", "before"], ["c4", "a mirror"], ["f5d6", "usual"], ["f5f6e6d6", "deep"],
            ["f5d6c3", "the last"], ["f5d6c3g5", "after the end"],
        ],
        "signs": [["f5f6", "?!"], ["f5d6c3", "!"]],
    });
    for format in ["ggf", "sgf", "pgn", "json"] {
        let read = &read(&write(&record, format))["record"];
        for field in ["moves", "variations", "comments", "signs"] {
            assert_eq!(read[field], record[field], "{format}");
        }
    }
}

#[test]
fn games_are_chosen_by_player_date_and_result() {
    let mut session = session();
    let game = |black, date, result| {
        format!(
            "[Black \"{black}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n\n1. f5 {result}\n\n"
        )
    };
    // The last date is in seconds since 1970.
    let games = [("Zoë", 2020, "1-0"), ("Ada", 2021, "0-1"), ("ZOË", 1_620_000_000, "32-32")];
    let file = games.map(|(black, date, result)| game(black, date, result)).concat() + "f5f5\n";
    assert_eq!(open(&mut session, &file).unwrap()["refused"], 1);
    // A lone game, or a file with none, leaves the open file as it is.
    open(&mut session, "f5d6").unwrap();
    assert!(open(&mut session, "f5f5").unwrap_err().contains("f5 is occupied"));
    for (mut filter, numbers) in [
        (json!({"player": "zoë"}), vec![1, 3]),
        (json!({"date": "2021"}), vec![2, 3]),
        (json!({"date": "2021-05-03"}), vec![3]),
        (json!({"result": "W"}), vec![2]),
        (json!({"result": "0", "player": "oe"}), vec![3]),
        (json!({"offset": 2}), vec![3]),
    ] {
        filter["type"] = "games".into();
        let listing = run(&mut session, filter).unwrap();
        let listed: Vec<_> =
            listing["games"].as_array().unwrap().iter().map(|it| &it["number"]).collect();
        assert_eq!(json!(listed), json!(numbers));
    }
}

#[test]
fn a_stopped_search_gives_every_score_and_a_stopped_review_none() {
    let stopped = |job| {
        let stop = Stop::default();
        session().run(job, &stop, &mut |_| stop.raise())
    };
    let limits = json!({"depth": 60});
    let found = stopped(json!({"type": "analyze", "position": Position::START, "limits": limits}));
    assert_eq!(found.unwrap()["moves"].as_array().unwrap().len(), 4);
    let job = json!({"type": "review", "record": {"moves": "f5d6c3"}, "limits": {"depth": 4}});
    assert_eq!(stopped(job).unwrap_err().to_string(), "the review was stopped");
}

#[test]
fn a_summary_has_the_result_and_the_recorded_scores_as_fields() {
    let outcome = |result| {
        let summary = answer(json!({"type": "summary", "moves": "f5", "result": result})).unwrap();
        let fields = ["winner", "margin", "points", "ending"];
        json!(fields.map(|name| &summary["outcome"][name]))
    };
    assert_eq!(outcome("W+12"), json!(["white", 12, [38, 26], "played"]));
    assert_eq!(outcome("B+2.5"), json!(["black", 2.5, null, "played"]));
    assert_eq!(outcome("B+T"), json!(["black", null, null, "timeout"]));
    // Black passes before e3, and each score is the mover's.
    let game = "(;GM[Othello]B[d3/1]W[c3/2]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3/-3.5];)";
    let scores = json!([1, -2, null, null, null, null, null, null, 3.5]);
    assert_eq!(read(game)["summary"]["scores"], scores);
}

#[test]
fn clocks_scores_and_tags_are_written_again_for_the_moves_that_remain() {
    let mut record = read("(;GM[Othello]TI[5:00]RB[1720]B[f5/1.5/2]W[d6/3/1];)")["record"].take();
    let text = write(&record, "ggf");
    assert!(
        ["TI[5:00]", "RB[1720]", "B[F5/1.50/2]W[D6/3.00/1]"].iter().all(|it| text.contains(it))
    );
    record["moves"] = "f5f6".into();
    assert!(write(&record, "ggf").contains("B[F5/1.50/2]W[F6];)"));
}

#[test]
fn a_long_tag_is_kept_and_how_the_game_ended_only_with_its_moves() {
    let remark = format!("[Remark \"{}\"]", "word".repeat(70));
    let pgn = format!("{remark}\n[Termination \"time forfeit\"]\n1. f5 d6 0-1");
    let mut record = read(&pgn)["record"].take();
    assert!([&remark, "time forfeit"].iter().all(|it| write(&record, "pgn").contains(it)));
    record["moves"] = "f5d6c3".into();
    let text = write(&record, "pgn");
    assert!(text.contains(&remark) && !text.contains("time forfeit"), "{text}");
}

#[test]
fn marks_and_times_of_sgf_are_written_again_for_the_moves_that_remain() {
    let sgf = "(;GM[2]LB[aa:A];B[fe]BL[9]C[Usual](;W[df]TR[aa][bb];B[cc]BL[7])\
               (;W[ff]WL[8](;B[ef]CR[hh])(;B[dc]SQ[gg])))";
    let mut record = read(sgf)["record"].take();
    let direct = Reader::new(sgf.as_bytes()).next().unwrap().unwrap();
    assert_eq!(write(&record, "sgf"), Format::Sgf.write(&direct));

    (record["moves"], record["variations"]) = (json!("f5f6"), json!(["f5d6"]));
    let edited = write(&record, "sgf").replace('\n', "");
    assert!(edited.ends_with("(;W[ff]WL[8])(;W[df]TR[aa][bb]))"), "{edited}");
}

#[test]
fn variations_before_any_move_are_moves_only_of_a_bare_position() {
    let mut record = json!({"variations": ["f5d6", "c4"], "comments": [["c4", "a mirror"]]});
    let bare = &read(&write(&record, "sgf"))["record"];
    assert_eq!(json!([bare["moves"], bare["variations"]]), json!(["f5d6", ["c4"]]));
    record["result"] = "W+R".into();
    let resigned = &read(&write(&record, "sgf"))["record"];
    let comments = ["After c4: a mirror", "Variation: f5d6", "Variation: c4"].map(|it| ["", it]);
    assert_eq!(json!([resigned["moves"], resigned["comments"]]), json!(["", comments]));
}

#[test]
fn spellings_of_a_name_are_one_player_across_files() {
    let mut session = session();
    let game = |black, white| json!({"black": black, "white": white, "moves": "f5"}).to_string();
    let (first, second) = (game("Ann Lee", "Lévy"), game("Levy", "Lee, Ann"));
    let listing =
        open_all(&mut session, &[&first, &second, &first, &game("Ann Lee", "Bo")]).unwrap();
    assert_eq!(json!([listing["total"], listing["repeats"]]), json!([3, 1]));
    let mut players = |like| run(&mut session, json!({"type": "players", "like": like})).unwrap();
    assert_eq!(players(""), json!([["Ann Lee", 3], ["Levy", 2], ["Bo", 1]]));
    assert_eq!(players("lee an"), json!([["Ann Lee", 3]]));
    let mut explore = |player| {
        let position = Position::START;
        let job = json!({"type": "explore", "position": position, "player": player, "since": "", "until": ""});
        run(&mut session, job).map(|found| found["games"].clone())
    };
    assert_eq!(explore("LÉVY"), Ok(json!(2)));
    assert!(explore("Ann").unwrap_err().contains("No player"));
}

#[test]
fn a_kept_review_gives_the_puzzles_and_the_report_in_another_session() {
    let start = "-OOOOO----OOOOOOXXXOOOOOXOOXOOOO-OXOXXOOOOOXXXOO--XXXXXO--XXXXX- O";
    let record = json!({"start": start, "moves": "a2"});
    let kept = run(&mut session(), json!({"type": "examine", "record": record})).unwrap();
    let marked = &kept["review"]["moves"][0];
    let [verdict, facts] = [0, 1].map(|part| marked["noteParts"][0][part].as_str().unwrap());
    assert!(marked["mark"] == "blunder" && verdict.ends_with('.') && facts.starts_with(" After"));
    assert_eq!(marked["notes"][0], format!("{verdict}{facts}"));

    let mut side = json!({"type": "missed", "number": 7, "record": record, "color": "white"});
    side["searches"] = kept["searches"].clone();
    assert_eq!(run(&mut session(), side.clone()).unwrap()[0]["move"], "b2");
    let report = run(&mut session(), json!({"type": "report", "games": [side]})).unwrap();
    assert_eq!(
        json!([report["history"][0]["index"], report["costliest"][0]["move"]]),
        json!([7, "a2"])
    );
    side["record"]["moves"] = "a2a1".into();
    assert!(run(&mut session(), side).unwrap_err().contains("cannot be read"));
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let position = BLACK_BLOCKED.parse::<Game>().unwrap().position();
    for (job, cause) in [
        (json!({"type": "dance"}), "unknown variant `dance`"),
        (json!({"type": "solve", "position": "XO"}), "2 cells"),
        (json!({"type": "choose", "position": position, "limits": {}, "level": "11"}), "1 to 10"),
        (json!({"type": "analyze", "position": position, "limits": {"movetime": -1}}), "seconds"),
        (json!({"type": "review", "record": {"moves": "f5a1"}, "limits": {}}), "a1 flips no disc"),
    ] {
        let refusal = run(&mut session(), job).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
