// Reads board lines from stdin, and prints each exact score on a line.
// usage: solve [THREADS]

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "outflank.h"

static bool solve(const OutflankEngine *engine, const char *line) {
    OutflankGame *game = NULL;
    OutflankAnalysis *proof = NULL;
    bool solved = outflank_game_new(line, &game) == OUTFLANK_STATUS_OK &&
                  outflank_solve(engine, game, false, NULL, &proof) == OUTFLANK_STATUS_OK;
    if (solved) {
        printf("%d\n", (int)proof->score);
        fflush(stdout);
    }
    outflank_analysis_free(proof);
    outflank_game_free(game);
    return solved;
}

int main(int argc, char **argv) {
    size_t threads = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    OutflankEngine *engine;
    if (outflank_engine_new(threads, 0, &engine) != OUTFLANK_STATUS_OK) {
        fprintf(stderr, "%s\n", outflank_last_error());
        return EXIT_FAILURE;
    }

    int status = EXIT_SUCCESS;
    char line[4096];
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        bool is_blank = line[strspn(line, " \t\r\n")] == '\0';
        if (!is_blank && !solve(engine, line)) {
            fprintf(stderr, "line %d: %s\n", number, outflank_last_error());
            status = EXIT_FAILURE;
        }
    }
    outflank_engine_free(engine);
    return status;
}
