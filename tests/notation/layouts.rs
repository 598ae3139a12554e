//! The labels, remarks, quotes and encodings that people put around their records.

use serde_json::json;

use super::{START, assert_reads, converted, outcomes, played};

const AFTER_F5: &str = "---------------------------OX------XXX--------------------------";
const THREE: [&str; 3] = ["f5d6", "d3c3", "c4e3"];

#[test]
fn a_stray_quote_costs_no_row() {
    assert_reads("device,moves\n10\" tablet,f5d6\nlaptop,d3c3\na 7\" screen,c4e3\n", &THREE);
    assert_reads("moves;device\nf5d6;10\"\nd3c3;laptop\nc4e3;7\"\n", &THREE);
}

#[test]
fn a_quote_that_a_later_row_closes_costs_only_its_own_row() {
    for text in ["a,moves\n\"x,f5d6\ny,d3c3\n\"z\",c4e3\n", "moves,a\nf5d6,\"x\nd3c3,y\nc4e3,z\"\n"]
    {
        let (rows, errors) = converted(text, "");
        assert_eq!(Vec::from_iter(rows.iter().map(played)), THREE[1..], "{text}");
        assert!(matches!(&errors[..], [error] if error.contains("line 2, record 1: a quote")));
    }
}

#[test]
fn a_cell_may_have_a_line_break_in_a_table_with_no_header() {
    assert_reads("a|f5d6\n\"two\nlines\"|d3c3\nc|c4e3|\"two\nmore\"\n", &THREE);
}

#[test]
fn a_comment_sign_in_a_label_hides_no_record() {
    assert_reads("Game #1: f5d6\n100% sure: d3c3 # a comment\n#3 c4e3\n", &THREE);
    assert_reads("event,moves\n#N/A,f5d6\n# 2nd,d3c3\n# a comment\n%,c4e3\n", &THREE);
    assert_reads("#N/A,1,f5d6\n#REF!;2;d3c3\n# 3: c4e3\n", &THREE);
    assert_reads(&format!("Problem #1: {START}"), &[START]);
}

#[test]
fn a_record_that_is_commented_out_stays_out() {
    let comments = format!("# d3c3\n#d3c3\n%d3c3\n// d3c3\n#{START}\n## 1. d3 c3\n#note\n");
    assert_reads(&format!("f5d6\n{comments}f5f6\n"), &["f5d6", "f5f6"]);
}

#[test]
fn a_header_may_begin_with_a_number_sign() {
    for delimiter in [",", ";", "\t"] {
        let text = "#,black,white,moves\n1,Ada,Bo,f5d6\n".replace(',', delimiter);
        let rows = assert_reads(&text, &["f5d6"]);
        assert_eq!([&rows[0]["black"], &rows[0]["white"]], ["Ada", "Bo"]);
    }
    let rows =
        assert_reads("| # | Black | Moves |\n|---|---|---|\n| 1 | Ada | f5d6 |\n", &["f5d6"]);
    assert_eq!(rows[0]["black"], "Ada");
}

#[test]
fn any_label_may_come_before_the_moves() {
    assert_reads("Line 1 = f5d6\nLine 2 | d3c3\nHeath - c4e3\n", &THREE);
    assert_reads("A1: f5d6\nWe played d3c3 today\nMoves: 1. c4\te3\n", &THREE);
    assert_reads("Moves: 1. f5 d6\n2. c4 d3\n", &["f5d6c4d3"]);
    assert_reads("Round (1): (;GM[Othello]B[f5];)", &["f5"]);
    assert_reads("Start: 8/8/8/3pP3/3Pp3/8/8/8 b", &[START]);
}

#[test]
fn a_few_moves_in_a_sentence_are_a_caption_only_above_a_diagram() {
    let rows =
        Vec::from_iter(AFTER_F5.as_bytes().chunks(8).map(String::from_utf8_lossy)).join("\n");
    let caption = "Like f5d6c3, with White to move";
    assert_reads(
        &format!("{caption}\n{rows}\n\nf5\n{caption}"),
        &[&format!("{AFTER_F5} O"), "f5", "f5d6c3"],
    );
}

#[test]
fn a_name_or_padding_may_follow_the_moves() {
    assert_reads("f5d6   Some Line\nd3c3 = Diagonal, c4 line\nc4 e3 (Ada wins)\n", &THREE);
    assert_reads("f5d6XXXX\nd3c3xxxx,33\nc4e3縦取り\n", &THREE);
    assert_reads("moves,id\nf5d6XXXX,1\n", &["f5d6"]);
}

#[test]
fn a_mistyped_move_is_no_remark() {
    for text in [
        "f5d6 z9",
        "f5 d6 c",
        "f5 d6 cc",
        "f5d6с3",
        "f5d6 oops c3d3",
        "f5d6c3, d3 is best",
        "f5! d3 c3 c4",
        "Tiger: f5d6c3x4d3",
        "Tiger f5 d6 a1",
        "Tiger f5a1",
        &format!("{START}; f5 wins"),
        &format!("{START}; F5:+0; Z9:+2"),
        &format!("{START}; then {START}"),
    ] {
        let read = outcomes(text);
        assert!(matches!(&read[..], [error] if error.starts_with("line 1, ")), "{text}: {read:?}");
    }
}

#[test]
fn a_board_with_a_score_has_black_to_move_only_in_egaroucid_s_shape() {
    let black = format!("{AFTER_F5} X");
    assert_reads(&format!("{AFTER_F5} -2\n{AFTER_F5} 0\n"), &[&black[..]; 2]);
    let initials = AFTER_F5.replace('X', "b").replace('O', "w").replace('-', ".");
    let dotted = AFTER_F5.replace('-', ".");
    for line in
        [initials + " -2", dotted + " 4", format!("{AFTER_F5}\t12"), format!("{AFTER_F5} 0.5")]
    {
        assert!(outcomes(&line)[0].contains("no side to move"), "{line}");
    }
}

#[test]
fn a_value_may_follow_the_side_after_a_colon() {
    let text = format!("{AFTER_F5}O:0.731058578630\n{AFTER_F5}X:2.26e-06\n{AFTER_F5} O: -4\n");
    let [white, black] = ["O", "X"].map(|side| format!("{AFTER_F5} {side}"));
    assert_reads(&text, &[&white, &black, &white]);
}

#[test]
fn bitboards_with_no_header_are_refused_as_such() {
    let text = "00000008100000000000001008000000\n0x0000000810000000 0x0000001008000000\n";
    let read = outcomes(text);
    assert!(read.len() == 2 && read.iter().all(|it| it.contains("bitboards, with no header")));
    assert_reads("f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7", &["f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7"]);
}

#[test]
fn a_board_may_be_in_initials_or_have_zeros_for_white() {
    let white = format!("{AFTER_F5} O");
    let initials = AFTER_F5.replace('X', "b").replace('O', "w").replace('-', ".");
    assert_reads(&format!("1;{initials};w;a remark\n2;{initials};w;\n"), &[&white[..]; 2]);
    assert_reads(&format!("% Zebra\n{}\n", white.replace('O', "0")), &[&white]);
}

#[test]
fn a_board_in_an_unknown_alphabet_is_refused_and_not_skipped() {
    let digits = AFTER_F5.replace('X', "1").replace('O', "2").replace('-', "0");
    let listed = Vec::from_iter(digits.chars().map(String::from)).join(",");
    for board in [digits, listed, AFTER_F5.replace('-', "0") + " X"] {
        let (rows, errors) = converted(format!("Boards\n{board}\n\nf5\n"), "");
        assert!(rows.len() == 1 && errors[0].contains("line 2"), "{board}: {errors:?}");
    }
}

#[test]
fn full_width_forms_are_read_and_names_keep_them() {
    assert_reads("棋譜：Ｆ５Ｄ６\nｄ３、ｃ３\n１．Ｃ４　Ｅ３\n", &THREE);
    assert_eq!(assert_reads("black,moves\nＡｄａ,Ｆ５Ｄ６\n", &["f5d6"])[0]["black"], "Ａｄａ");
    let wide = START.replace('-', "－").replace('X', "Ｘ").replace('O', "Ｏ").replace(' ', "　");
    assert_reads(&wide, &[START]);
}

#[test]
fn a_winner_may_be_a_decimal() {
    let rows = assert_reads("winner;moves\n-1.0;f5d6\n1,0;d3c3\n0.0;c4e3\n", &THREE);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["result"])), ["W+", "B+", "0"]);
}

fn black(file: &[u8], options: &str) -> serde_json::Value {
    let (rows, errors) = converted(file, options);
    assert_eq!(Vec::from_iter(rows.iter().map(played)), ["f5d6"], "{errors:?}");
    rows[0]["black"].clone()
}

#[test]
fn sgf_declares_its_encoding() {
    // The second byte of 表 is a backslash, and 伟 in GBK is valid UTF-8.
    assert_eq!(black(b"(;GM[2]CA[Shift_JIS]\nPB[\x95\x5c];B[fe];W[df])", ""), "表");
    assert_eq!(black(b"(;GM[2]PB[\xc0\xee\xc4\xc8]CA[GB2312];B[fe];W[df])", ""), "李娜");
    assert_eq!(black(b"(;GM[2]CA[GBK]PB[\xce\xb0];B[fe];W[df])", ""), "伟");
    assert_eq!(black("[Event \"CA[GBK]\"]\n[Black \"表\"]\n1. f5 d6".as_bytes(), ""), "表");
    let joined = "(;GM[2]CA[GBK];B[fe])\n[Event \"?\"]\n[Black \"表\"]\n1. f5";
    assert_eq!(converted(joined, "").0[1]["black"], "表");
    let mislabelled = "(;GM[2]CA[Shift_JIS]PB[表];B[fe];W[df])";
    assert_eq!(black(mislabelled.as_bytes(), "--encoding utf-8"), "表");
    assert_eq!(black(format!("\u{feff}{mislabelled}").as_bytes(), ""), "表");
    assert_eq!(black(b"(;GM[2]CA[UTF-8]PB[Zo\xeb];B[fe];W[df])", ""), "Zoë");
}

#[test]
fn an_encoding_may_be_given() {
    assert_eq!(black(b"black,moves\n\xc0\xee\xc4\xc8,f5d6\n", "--encoding gbk"), "李娜");
    assert_eq!(black(b"[Black \"\x95\x5c\"]\nf5 d6", "--encoding Shift_JIS"), "表");
    assert_eq!(black("\u{feff}black,moves\n表,f5d6\n".as_bytes(), "--encoding gbk"), "表");
    let wide = Vec::from_iter("black,moves\n表,f5d6".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(black(&wide, "--encoding utf-16le"), "表");
    assert!(converted(&wide, "").1[0].contains("UTF-16 needs a byte order mark"));
    assert!(converted("f5", "--encoding klingon").1[0].contains("not an encoding"));
}

#[test]
fn an_encoding_is_guessed_without_harm_to_western_names() {
    assert_eq!(black(b"black,moves\n\x8d\xb2\x93\xa1,f5d6\n", ""), "佐藤");
    assert_eq!(black(b"black,moves\nBeno\xeet,f5d6\n", ""), "Benoît");
}

#[test]
fn json_may_list_transcripts() {
    let lists = [
        json!(THREE),
        json!([["f5", "d6"], ["d3", "c3"], ["c4", "e3"]]),
        json!({"about": {"tags": ["club"], "best": "f5"}, "games": THREE, "size": [8, 8]}),
        json!({"a": {"b": [{"transcript": "f5d6"}, {"name": "x", "line": "d3c3"}]}, "c4e3": 1}),
    ];
    for list in lists {
        assert_reads(&list.to_string(), &THREE);
        assert_reads(&format!("{list:#}"), &THREE);
    }
    assert_reads("[\nf5d6\nd3c3\nc4e3\n]", &THREE);
    assert_reads(r#"["f5", "d6"] ["f5d6", "c3d3"]"#, &["f5d6", "f5d6c3d3"]);
}

#[test]
fn json_may_have_the_side_beside_the_board() {
    let rows: Vec<_> = AFTER_F5.as_bytes().chunks(8).map(String::from_utf8_lossy).collect();
    let list = json!({"positions": [
        {"board": AFTER_F5, "side_to_move": "white"},
        {"board": rows, "sideToMove": "O"},
        {"board": AFTER_F5, "side_to_move": "white", "moves": ["d6"]},
    ]});
    let white = format!("{AFTER_F5} O");
    assert_reads(&format!("{list:#}"), &[&white, &white, "d6"]);
}

#[test]
fn json_on_one_line_may_be_of_any_length() {
    let game = json!({"moves": "f5d6", "note": "é".repeat(500)});
    let (rows, errors) = converted(json!({"games": vec![game; 2500]}).to_string(), "");
    assert_eq!((rows.len(), errors), (2500, vec![]));
}

#[test]
fn broken_json_costs_its_own_record_and_a_cut_list_is_noticed() {
    for (text, cause) in [
        ("{\"moves\": \"f5d6\"}\n{\"moves\": [\"f5\",\n{\"moves\": \"c4e3\"}\n", "bad JSON"),
        ("{\"games\": [{\"moves\": \"f5d6\"}, {\"id\": 2}, {\"moves\": \"c4e3\"}]}", "no list"),
        ("[\"f5d6\", \"f5a1\", \"c4e3\"]", "illegal move 2"),
        ("{\"games\": [{\"moves\": \"f5d6\"},\n{\"moves\": \"c4e3\"},", "truncated"),
    ] {
        let (rows, errors) = converted(text, "");
        assert_eq!(Vec::from_iter(rows.iter().map(played)), ["f5d6", "c4e3"], "{text}");
        assert!(matches!(&errors[..], [error] if error.contains(cause)), "{text}: {errors:?}");
    }
}

#[test]
fn an_unknown_kind_of_file_gets_one_message() {
    let like_wthor = [&[20, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0][..], &[11; 68_000]];
    let image = [&b"\x89PNG\r\n\x1a\n\0\0"[..], &b"\xc3(a1b2c3d4\n".repeat(999)];
    for (file, cause) in [
        ("a1b2c3 7 9\n".repeat(20_000).into_bytes(), "unknown kind of file"),
        (like_wthor.concat(), "unknown kind of file"),
        (image.concat(), "binary data (png)"),
    ] {
        let (rows, errors) = converted(file, "");
        assert!(
            rows.is_empty() && errors.len() == 1 && errors[0].contains(cause),
            "{:?}",
            errors[0]
        );
    }
}

#[test]
fn a_game_after_a_long_unreadable_start_is_still_read() {
    let (rows, errors) = converted("a1b2c3\n".repeat(20_000) + "f5d6\nf5a1\n", "");
    assert_eq!((rows.len(), &rows[0]["index"], errors.len()), (1, &json!(20_001), 2));
}

/// After f5d6c3.
const TIGER: &str =
    "--------\n--------\n--X-----\n---XX---\n---OXX--\n---O----\n--------\n--------\n";

fn tiger(side: char) -> String {
    format!("{} {side}", TIGER.replace('\n', ""))
}

#[test]
fn a_caption_gives_the_move_to_the_side_that_has_not_just_played() {
    assert_reads(&format!("After Black plays c3, White to move\n{TIGER}"), &[&tiger('O')]);
    assert_reads(&format!("White plays f4 and wins\n{TIGER}"), &[&tiger('O')]);
    assert_reads(&format!("{TIGER}\nWhite to move\n--------\n"), &[&tiger('O')]);
    assert_reads(&format!("{TIGER}Black plays c3. White's turn\n"), &[&tiger('O')]);
}

#[test]
fn each_problem_of_a_sheet_has_its_own_caption() {
    let second = format!("\nProblem 2: Black to move\nAda and Bo, 2024\n{TIGER}");
    assert_reads(
        &format!("Problem 1: White to move\n{TIGER}{second}"),
        &[&tiger('O'), &tiger('X')],
    );
    let outcomes = super::outcomes(format!("{TIGER}{second}"));
    assert!(outcomes[0].contains("no side to move") && outcomes[1].contains(&tiger('X')));
}

#[test]
fn a_diagram_as_white_sees_it_is_read_by_its_labels() {
    let turned = TIGER.lines().zip(1..).map(|(row, number)| {
        format!("{number} {}\n", String::from_iter(row.chars().rev().flat_map(|it| [it, ' '])))
    });
    let rows: String = Vec::from_iter(turned).into_iter().rev().collect();
    let letters = "  h g f e d c b a\n";
    for board in [[letters, &rows, ""], ["", &rows, letters], [letters, &rows, letters]] {
        let text = format!("{}White to move\n", board.concat());
        assert_reads(&text.repeat(2), &[&tiger('O'), &tiger('O')]);
    }
    let noted = format!("{}  White to move\n{letters}\n", rows.trim_end());
    assert_reads(&noted.repeat(2), &[&tiger('O'), &tiger('O')]);
}
