#include "io/expansion.h"

#include "core/bits.h"
#include "io/reader.h"

enum { MOST_RATIO = 100, MOST_TEXT_A_BYTE = 256, LONGEST_LINE = 128 << 20, MOST_LINES = 1 << 22 };
/* Bytes of excess, which is the text beyond MOST_RATIO times the gzip. */
enum { UNWATCHED_EXCESS = 256 << 10, FREE_EXCESS = 16 << 20, TRIAL_EXCESS = 48 << 20 };
enum { TRIAL_GROWTH = 64 << 20 };
/* Games take far longer than their text does, and FREE_EXCESS of them many seconds. */
enum { MOST_GAMES = 1 << 15, MOST_MOVES_A_BYTE = 64 };

/* Whether memory would run out if it went on growing as it has. A pipe's end cannot be told. */
static bool would_fill_memory(lf_reader *reader, double excess, double built) {
    const lf_source *source = reader->source;
    lf_expansion *trial = &reader->expansion;
    if (trial->taken_before == 0) {
        trial->taken_before = source->taken;
        trial->built_before = built;
    }
    double grown = built - trial->built_before;
    if (grown <= 0 || (excess < TRIAL_EXCESS && grown < TRIAL_GROWTH)) return false;
    return source->size == 0 ||
           grown * ((double)source->size - (double)source->taken) >
               (double)lf_budget_left(&reader->job->budget) *
                   (double)(source->taken - trial->taken_before + sizeof source->holding);
}

static bool builds_too_little(const lf_reader *reader, double excess) {
    double one_line = (double)lf_min(reader->end - reader->at, LONGEST_LINE);
    return !reader->job->remote &&
           excess >= FREE_EXCESS + one_line + MOST_TEXT_A_BYTE * reader->expansion.most_built;
}

static lf_status refuse(lf_reader *reader, const char *how) {
    return lf_reader_fail(reader, (lf_place){0},
                          "this gzip expands over %d times, %s; if that is meant, gunzip it first",
                          MOST_RATIO, how);
}

lf_status lf_check_expansion(lf_reader *reader) {
    const lf_source *source = reader->source;
    lf_expansion *seen = &reader->expansion;
    double built = (double)(reader->job->budget.used - reader->buffer.size);
    if (built > seen->most_built) seen->most_built = built;
    double excess = (double)reader->end_offset - MOST_RATIO * (double)source->taken;
    if (!source->gzip || excess < UNWATCHED_EXCESS) return LF_OK;

    if (reader->line > MOST_LINES && excess >= FREE_EXCESS)
        return refuse(reader, "to more than 2^22 lines");
    if (seen->played && seen->played->games > MOST_GAMES)
        return refuse(reader, "to more than 2^15 boards");
    if (seen->played && seen->played->moves > MOST_MOVES_A_BYTE * source->taken)
        return refuse(reader, "to more than 64 moves a byte");
    if (would_fill_memory(reader, excess, built))
        return refuse(reader, source->size ? "at a rate that would fill the memory"
                                           : "from a pipe whose end cannot be told");
    return builds_too_little(reader, excess) ? refuse(reader, "to little effect") : LF_OK;
}
