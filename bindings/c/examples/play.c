// Plays a game between two levels, and prints it as PGN.

#include <stdio.h>
#include <stdlib.h>

#include "outflank.h"

static void check(OutflankStatus status) {
    if (status != OUTFLANK_STATUS_OK) {
        fprintf(stderr, "%s\n", outflank_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    OutflankEngine *engine;
    OutflankGame *game;
    check(outflank_engine_new(1, 16, &engine));
    check(outflank_game_new(NULL, &game));
    check(outflank_game_set(game, "black", "Medium"));
    check(outflank_game_set(game, "white", "Easy"));

    OutflankState state;
    for (;;) {
        check(outflank_game_state(game, &state));
        if (state.is_over) break;
        OutflankMove move;
        uint32_t level = state.black_to_move ? OUTFLANK_LEVEL_MEDIUM : OUTFLANK_LEVEL_EASY;
        check(outflank_choose_move(engine, game, level, NULL, &move));
        check(outflank_game_play(game, move, NULL));
    }

    char result[16] = "0";
    if (state.final_score != 0) {
        sprintf(result, "%c+%d", state.final_score > 0 ? 'B' : 'W', abs(state.final_score));
    }
    check(outflank_game_set(game, "result", result));

    char *pgn;
    check(outflank_game_write(game, "pgn", &pgn));
    fputs(pgn, stdout);
    outflank_string_free(pgn);
    outflank_game_free(game);
    outflank_engine_free(engine);
}
