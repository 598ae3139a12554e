// Each call of the header, with its failures. `scripts/test_c.sh` runs it under valgrind.

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "outflank.h"

#define OK(call) assert((call) == OUTFLANK_STATUS_OK)
#define FAILS(call, status, words) \
    assert((call) == OUTFLANK_STATUS_##status && strstr(outflank_last_error(), words))

static const char *BLACK_BLOCKED = "d3c3b3b2f5a3a1c1";
static const char *BEFORE_WIPEOUT = "d3c3b3d2e1d6d7e3";
static OutflankEngine *engine;

static OutflankGame *game_of(const char *text) {
    OutflankGame *game;
    OK(outflank_game_new(text, &game));
    return game;
}

static OutflankMove square(const char *name) {
    OutflankMove move;
    OK(outflank_move_parse(name, &move));
    return move;
}

// Whether a text has a part. It frees the text.
static bool has(char *text, const char *part) {
    bool found = strstr(text, part);
    outflank_string_free(text);
    return found;
}

static void the_rules_go_through_a_pass(void) {
    OutflankGame *game = game_of(BLACK_BLOCKED), *copy;
    OutflankState state;
    OutflankMove move;
    uint64_t flipped, foreseen;
    OK(outflank_game_state(game, &state));
    assert(state.black_to_move && state.must_pass && !state.legal && !state.is_over);
    FAILS(outflank_game_play(game, square("h8"), NULL), ILLEGAL_MOVE, "h8 flips no disc");
    FAILS(outflank_game_play(game, 65, NULL), INVALID_ARGUMENT, "not 65");
    OK(outflank_game_copy(game, &copy));
    OK(outflank_game_flips(game, square("E3"), &foreseen));
    OK(outflank_game_play(game, square("e3"), &flipped));
    assert(flipped == foreseen && flipped == (1ull << square("c3") | 1ull << square("d3")));
    OK(outflank_game_move(game, 8, &move));
    assert(!strcmp(outflank_move_name(move), "pass") && !*outflank_move_name(OUTFLANK_NO_MOVE));
    FAILS(outflank_game_move(copy, 8, &move), INVALID_ARGUMENT, "no move 8");
    OK(outflank_game_undo(game));
    OK(outflank_game_state(game, &state));
    assert(!state.black_to_move && state.move_count == 9);
    outflank_game_free(copy);

    OutflankState same;
    OK(outflank_game_from_bitboards(state.black, state.white, false, &copy));
    OK(outflank_game_state(copy, &same));
    assert(same.black == state.black && same.legal == state.legal);
    FAILS(outflank_game_undo(copy), ILLEGAL_MOVE, "no move");
    outflank_game_free(copy);
    outflank_game_free(game);
}

static void bad_arguments_are_named(void) {
    OutflankGame *game = (OutflankGame *)1;
    OutflankEngine *other;
    OutflankReader *reader;
    OutflankState state;
    FAILS(outflank_game_new("f5f5", &game), PARSE_ERROR, "occupied");
    assert(game == NULL);
    FAILS(outflank_game_new("\xff", &game), INVALID_ARGUMENT, "not UTF-8");
    FAILS(outflank_game_new("f5", NULL), INVALID_ARGUMENT, "NULL");
    FAILS(outflank_game_state(NULL, &state), INVALID_ARGUMENT, "game is NULL");
    FAILS(outflank_game_from_bitboards(1, 1, true, &game), INVALID_ARGUMENT, "share");
    FAILS(outflank_engine_new(1000, 0, &other), INVALID_ARGUMENT, "threads");
    FAILS(outflank_engine_new(1, SIZE_MAX, &other), INVALID_ARGUMENT, "hash table");
    FAILS(outflank_reader_open("missing.pgn", &reader), FILE_ERROR, "missing.pgn");
    FAILS(outflank_engine_load_book(engine, "missing.book"), FILE_ERROR, "missing.book");
    FAILS(outflank_engine_load_weights(engine, __FILE__), PARSE_ERROR, "cannot load the weights");
}

static void a_file_keeps_its_names_and_comments(void) {
    const char *file = "f5f5\n\n[Black \"Zo\xc3\xab\"]\n\n1. f5 {mine} d6 2. c3 d3 1-0\n";
    OutflankReader *reader;
    OutflankGame *game, *end;
    char *text;
    OK(outflank_reader_new(file, strlen(file), &reader));
    FAILS(outflank_reader_next(reader, &game), PARSE_ERROR, "line 1");
    OK(outflank_reader_next(reader, &game));
    OK(outflank_reader_next(reader, &end));
    assert(end == NULL);
    outflank_reader_free(reader);

    OK(outflank_game_get(game, "result", &text));
    assert(has(text, "B+"));
    OK(outflank_game_play(game, square("c4"), NULL));
    OK(outflank_game_get(game, "result", &text));
    assert(text == NULL);
    OK(outflank_game_opening(game, &text));
    assert(has(text, "Tiger"));
    OK(outflank_game_get(game, "black", &text));
    assert(has(text, "Zo\xc3\xab"));
    OK(outflank_game_get(game, "white", &text));
    assert(text == NULL);
    OK(outflank_game_set(game, "result", "W+R"));
    FAILS(outflank_game_set(game, "result", "soon"), PARSE_ERROR, "soon");
    OK(outflank_game_write(game, "sgf", &text));
    assert(strstr(text, "RE[W+R") && has(text, "C[mine]"));
    FAILS(outflank_game_write(game, "doc", &text), INVALID_ARGUMENT, "doc");
    outflank_game_free(game);
}

static void stop_at_depth_3(const OutflankAnalysis *so_far, void *stop) {
    FAILS(outflank_engine_set_seed(engine, 1), BUSY, "another call");
    assert(so_far->lines[0].pv[0] == so_far->best_move);
    if (so_far->depth >= 3) outflank_stop_raise(stop);
}

static void a_search_reports_and_stops(void) {
    OutflankGame *game = game_of("f5");
    OutflankAnalysis *found;
    OutflankStop *stop;
    char *json;
    OK(outflank_stop_new(&stop));
    OutflankOptions options = {.stop = stop, .on_progress = stop_at_depth_3, .context = stop};
    options.seconds = INFINITY;
    options.lines = OUTFLANK_ALL_MOVES;
    OK(outflank_analyze(engine, game, &options, &found));
    assert(found->depth >= 3 && !found->exact && found->line_count == 3);
    assert(found->lines[2].score <= found->score && found->lines[2].pv_length > 1);
    outflank_analysis_free(found);
    FAILS(outflank_solve(engine, game, true, &options, &found), INVALID_ARGUMENT, "no limit");
    options.seconds = 0;
    FAILS(outflank_solve(engine, game, true, &options, &found), STOPPED, "stopped");
    FAILS(outflank_review(engine, game, -1, &options, &json), STOPPED, "stopped");
    options.seconds = NAN;
    FAILS(outflank_analyze(engine, game, &options, &found), INVALID_ARGUMENT, "seconds");
    outflank_stop_free(stop);
    outflank_game_free(game);
}

static void count(size_t move_number, void *calls) { *(size_t *)calls += move_number > 0; }

static void a_wipeout_is_played_and_reviewed(void) {
    OutflankGame *game = game_of(BEFORE_WIPEOUT);
    OutflankAnalysis *found;
    OutflankMove move;
    char *json;
    size_t calls = 0;
    OutflankOptions options = {.depth = 2, .on_review_progress = count, .context = &calls};
    FAILS(outflank_choose_move(engine, game, 11, NULL, &move), INVALID_ARGUMENT, "from 1 to 10");
    OK(outflank_engine_set_use_book(engine, false));
    OK(outflank_choose_move(engine, game, OUTFLANK_LEVEL_MAX, &options, &move));
    OK(outflank_game_play(game, move, NULL));
    OK(outflank_solve(engine, game, false, NULL, &found));
    assert(found->score == -64 && found->exact && found->best_move == OUTFLANK_NO_MOVE);
    outflank_analysis_free(found);
    FAILS(outflank_choose_move(engine, game, 1, NULL, &move), ILLEGAL_MOVE, "the game is over");
    OK(outflank_hint(engine, game, &json));
    assert(has(json, "null"));
    OK(outflank_review(engine, game, 0, &options, &json));
    assert(has(json, "\"blunder\"") && calls == 9);
    outflank_game_free(game);
}

// The squares that a seeded level chooses in one position, as digits of a number.
static uint64_t choices(uint64_t seed) {
    OutflankGame *game;
    uint64_t digits = 0;
    OK(outflank_game_xot(1, &game));
    OK(outflank_engine_set_seed(engine, seed));
    for (int turn = 0; turn < 8; turn++) {
        OutflankMove move;
        OK(outflank_choose_move(engine, game, 1, NULL, &move));
        digits = digits << 8 | (uint64_t)move;
    }
    outflank_game_free(game);
    return digits;
}

static void a_seed_fixes_the_choices_and_keeps_their_variety(void) {
    uint64_t first = choices(1);
    assert(first == choices(1) && first != choices(2));
    assert(first != (first & 0xff) * 0x0101010101010101);
}

int main(void) {
    OK(outflank_engine_new(2, 1, &engine));
    the_rules_go_through_a_pass();
    bad_arguments_are_named();
    a_file_keeps_its_names_and_comments();
    a_search_reports_and_stops();
    a_wipeout_is_played_and_reviewed();
    a_seed_fixes_the_choices_and_keeps_their_variety();
    outflank_engine_free(engine);
    printf("outflank %s passes from C\n", outflank_version());
}
