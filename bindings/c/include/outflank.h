// outflank: the rules, game files and a strong engine for Othello. MIT OR Apache-2.0.
// cbindgen makes this file from the library's source.
//
// Errors     A call that can fail returns an OutflankStatus, and outflank_last_error() has the cause.
//            A failed call changes nothing, and sets each pointer that it would have made to NULL.
// Ownership  What a call gives through a `T **` is yours, to free with the `_free` of its type,
//            which also takes NULL. A `const char *` that is returned is the library's.
//            The library keeps no pointer that you pass.
// Pointers   NULL is refused unless a comment allows it. Text is UTF-8, and ends in a zero.
// Threads    Any handle may move between threads. Calls that take it as `const` may run at once.
// Squares    0 is a1, 1 is b1, and 63 is h8. Bit n of a bitboard is square n.
// Scores     Discs for the side to move, empty squares going to the winner.

#ifndef OUTFLANK_H
#define OUTFLANK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OUTFLANK_LEVEL_EASY 2

#define OUTFLANK_LEVEL_MEDIUM 5

#define OUTFLANK_LEVEL_HARD 8

#define OUTFLANK_LEVEL_MAX 10

// For `lines` in OutflankOptions: more than any position has moves.
#define OUTFLANK_ALL_MOVES 64

#define OUTFLANK_PASS 64

#define OUTFLANK_NO_MOVE -1

// How a call ended.
typedef enum OutflankStatus {
  OUTFLANK_STATUS_OK = 0,
  // A pointer is NULL, a value is out of range, or there is not enough memory for it.
  OUTFLANK_STATUS_INVALID_ARGUMENT = 1,
  // A text or a record cannot be read.
  OUTFLANK_STATUS_PARSE_ERROR = 2,
  OUTFLANK_STATUS_ILLEGAL_MOVE = 3,
  // A file cannot be opened.
  OUTFLANK_STATUS_FILE_ERROR = 4,
  // The stop flag ended a solve or a review.
  OUTFLANK_STATUS_STOPPED = 5,
  // The engine is in another call.
  OUTFLANK_STATUS_BUSY = 6,
  // A bug in the library. An engine that gave it can only be freed.
  OUTFLANK_STATUS_INTERNAL_ERROR = 7,
} OutflankStatus;

// Searches positions, on the caller's thread and its own helpers. It does one call at a time, and
// answers BUSY to another. All engines share the built-in weights and book.
typedef struct OutflankEngine OutflankEngine;

// A start and the moves played from it, with all that its file says about it.
typedef struct OutflankGame OutflankGame;

// The records of a file in any supported format, which may be gzipped or a zip archive.
typedef struct OutflankReader OutflankReader;

// A flag that ends searches. Once raised it stays so, and a search that begins later ends at once.
typedef struct OutflankStop OutflankStop;

// A square from 0 to 63, OUTFLANK_PASS or OUTFLANK_NO_MOVE.
typedef int32_t OutflankMove;

// A move, its score, and the play that the search expects after it.
typedef struct OutflankLine {
  OutflankMove move;
  // Whether `score` is the proven final score.
  bool exact;
  double score;
  // The move and its continuation, passes included.
  const OutflankMove *pv;
  size_t pv_length;
} OutflankLine;

// The result of a search, or its progress so far. Later releases may add fields at its end.
typedef struct OutflankAnalysis {
  // OUTFLANK_PASS if the side is blocked, and OUTFLANK_NO_MOVE if the game is over.
  OutflankMove best_move;
  // Whether `score` is the proven final score.
  bool exact;
  double score;
  // How many discs ahead the search looked.
  uint32_t depth;
  uint64_t nodes;
  double seconds;
  // The moves asked for, best first.
  const struct OutflankLine *lines;
  size_t line_count;
} OutflankAnalysis;

// What a board shows of a game.
typedef struct OutflankState {
  // Black's discs.
  uint64_t black;
  // White's discs.
  uint64_t white;
  // The squares that the side to move may play. With none, it must pass or the game is over.
  uint64_t legal;
  // The moves so far, passes included.
  size_t move_count;
  // Black's margin once the game is over, and until then 0.
  int32_t final_score;
  // A blocked side stays to move until it passes.
  bool black_to_move;
  bool must_pass;
  bool is_over;
} OutflankState;

// The limits and callbacks of a search. A field of 0 or NULL is not set, and so is each field if
// the options are NULL. The first limit reached ends the search.
//
// Callbacks run on the thread that began the search, and must return normally.
typedef struct OutflankOptions {
  // Discs to look ahead. At or above the empty squares, it is an exact solve.
  uint32_t depth;
  // How many of the best moves to score, if more than one.
  uint32_t lines;
  // About how many positions to visit.
  uint64_t nodes;
  // The time to take. INFINITY searches until a proof or the stop flag.
  double seconds;
  const struct OutflankStop *stop;
  // Gets each finished iteration. The analysis lasts only for the call.
  void (*on_progress)(const struct OutflankAnalysis *so_far, void *context);
  // In a review, gets the number of each move as it is judged, from the last to the first.
  void (*on_review_progress)(size_t move_number, void *context);
  // Passed to the callbacks.
  void *context;
} OutflankOptions;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "1.2.3".
const char *outflank_version(void);

// Frees an analysis with its lines.
void outflank_analysis_free(struct OutflankAnalysis *analysis);

// Makes an engine that searches on `threads` threads, with a table of `hash_mb` megabytes.
// 0 gives the defaults, 1 and 64.
enum OutflankStatus outflank_engine_new(size_t threads,
                                        size_t hash_mb,
                                        struct OutflankEngine **engine);

// Frees an engine. No call may be using it.
void outflank_engine_free(struct OutflankEngine *engine);

// Fixes the sequence of outflank_choose_move's random choices from here on.
enum OutflankStatus outflank_engine_set_seed(const struct OutflankEngine *engine, uint64_t seed);

// Sets whether outflank_choose_move plays from the opening book, as it does at first.
enum OutflankStatus outflank_engine_set_use_book(const struct OutflankEngine *engine,
                                                 bool use_book);

// Replaces the built-in opening book with a file of outflank, Edax or Egaroucid.
enum OutflankStatus outflank_engine_load_book(const struct OutflankEngine *engine,
                                              const char *path);

// Replaces the built-in evaluation with weights that `outflank train` wrote.
enum OutflankStatus outflank_engine_load_weights(const struct OutflankEngine *engine,
                                                 const char *path);

enum OutflankStatus outflank_stop_new(struct OutflankStop **stop);

// Raises the flag, from any thread, a callback or a signal handler. NULL does nothing.
void outflank_stop_raise(const struct OutflankStop *stop);

void outflank_stop_free(struct OutflankStop *stop);

// The cause of this thread's last failure, or "". It lasts until the thread's next failure.
const char *outflank_last_error(void);

// Reads a file as it goes. WTHOR games get their names from the lists beside it.
enum OutflankStatus outflank_reader_open(const char *path, struct OutflankReader **reader);

// Reads a copy of a file's bytes, or of a text.
enum OutflankStatus outflank_reader_new(const void *bytes,
                                        size_t length,
                                        struct OutflankReader **reader);

// Gives the next record, or NULL at the end. A refused record is a PARSE_ERROR, and reading can
// go on after it.
enum OutflankStatus outflank_reader_next(struct OutflankReader *reader, struct OutflankGame **game);

void outflank_reader_free(struct OutflankReader *reader);

// Writes a game as "transcript", "obf", "ggf", "sgf", "pgn", "json" or "csv", with a final line break.
enum OutflankStatus outflank_game_write(const struct OutflankGame *game,
                                        const char *format,
                                        char **text);

// Gives a game's "black", "white", "date", "event", "site" or "result", or NULL if it is unknown.
// A result is such as "B+12", "W+R" for a resignation, or "0" for a draw.
enum OutflankStatus outflank_game_get(const struct OutflankGame *game,
                                      const char *field,
                                      char **value);

// Sets a field of outflank_game_get. A `value` of NULL makes it unknown. A result that was
// read from a record is unknown while the moves differ from that record's.
enum OutflankStatus outflank_game_set(struct OutflankGame *game,
                                      const char *field,
                                      const char *value);

// Makes a game from a transcript such as "f5d6c3", a board line, or a board line and the moves
// from it. NULL and "" give the usual start.
enum OutflankStatus outflank_game_new(const char *text, struct OutflankGame **game);

// Makes a game that starts with these discs.
enum OutflankStatus outflank_game_from_bitboards(uint64_t black,
                                                 uint64_t white,
                                                 bool black_to_move,
                                                 struct OutflankGame **game);

// Makes a game of eight moves that leave it even. The seed chooses among such openings.
enum OutflankStatus outflank_game_xot(uint64_t seed, struct OutflankGame **game);

enum OutflankStatus outflank_game_copy(const struct OutflankGame *game, struct OutflankGame **copy);

void outflank_game_free(struct OutflankGame *game);

enum OutflankStatus outflank_game_state(const struct OutflankGame *game,
                                        struct OutflankState *state);

// Plays a move, after a pass if one is forced. `flipped`, which may be NULL, gets the discs that
// it turns over.
enum OutflankStatus outflank_game_play(struct OutflankGame *game,
                                       OutflankMove move,
                                       uint64_t *flipped);

// The discs that a legal move would turn over.
enum OutflankStatus outflank_game_flips(const struct OutflankGame *game,
                                        OutflankMove move,
                                        uint64_t *flipped);

// Takes back the last move or pass.
enum OutflankStatus outflank_game_undo(struct OutflankGame *game);

// The move at an index, counted from 0 with the passes.
enum OutflankStatus outflank_game_move(const struct OutflankGame *game,
                                       size_t index,
                                       OutflankMove *move);

// The traditional name of the opening, or "".
enum OutflankStatus outflank_game_opening(const struct OutflankGame *game, char **name);

// A move's name, such as "f5" or "pass". Any other number gives "".
const char *outflank_move_name(OutflankMove move);

// Reads a move's name, in either case.
enum OutflankStatus outflank_move_parse(const char *name, OutflankMove *move);

// Scores the best moves, for a second if no limit is set. A stopped search gives what it has.
// Earlier searches have no effect on the result.
enum OutflankStatus outflank_analyze(const struct OutflankEngine *engine,
                                     const struct OutflankGame *game,
                                     const struct OutflankOptions *options,
                                     struct OutflankAnalysis **analysis);

// Proves the final score. With `outcome_only` it proves only the score's sign, which is faster.
// It takes no limit, and gives a proof or STOPPED.
enum OutflankStatus outflank_solve(const struct OutflankEngine *engine,
                                   const struct OutflankGame *game,
                                   bool outcome_only,
                                   const struct OutflankOptions *options,
                                   struct OutflankAnalysis **analysis);

// The move to play at a level from 1 to 10. Level 10 searches within the limits, or for a second.
// The others have a depth of their own. A stopped search gives the best move so far.
enum OutflankStatus outflank_choose_move(const struct OutflankEngine *engine,
                                         const struct OutflankGame *game,
                                         uint32_t level,
                                         const struct OutflankOptions *options,
                                         OutflankMove *move);

// A move to suggest, with sentences that say why, as JSON: {"move", "score", "exact", "notes"}.
// It is `null` if the side to move has no square.
enum OutflankStatus outflank_hint(const struct OutflankEngine *engine,
                                  const struct OutflankGame *game,
                                  char **json);

// What each move of a game lost, and why, as the JSON of `outflank review`. The limits are for
// each position. Positions with up to `exact_empties` empty squares are solved whatever the
// limits; -1 gives the command's default.
enum OutflankStatus outflank_review(const struct OutflankEngine *engine,
                                    const struct OutflankGame *game,
                                    int32_t exact_empties,
                                    const struct OutflankOptions *options,
                                    char **json);

// Frees text that a call gave through a `char **`.
void outflank_string_free(char *text);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* OUTFLANK_H */
