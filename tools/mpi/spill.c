#include "spill.h"

#include <string.h>

#include "ranks.h"

lf_status spill_move(spill *own, int64_t top, int64_t rows, uint64_t *words, bool into_spill,
                     lf_error *error) {
    int holder = (int)(top / rows % ranks_count());
    int64_t count = rows * own->row_words;
    size_t bytes = (size_t)count * sizeof *words;
    size_t offset = (size_t)(top / rows / ranks_count()) * bytes;
    lf_status status = LF_OK;
    if (ranks_own() == holder && offset + bytes > own->words.size)
        status = lf_block_resize(&own->words, (double)(offset + bytes), &own->budget,
                                 "a rank's share of the input so far", error);
    int has_room = status == LF_OK;
    MPI_Bcast(&has_room, 1, MPI_INT, holder, MPI_COMM_WORLD);
    if (!has_room) return status;

    uint64_t *held = ranks_own() == holder ? (uint64_t *)((char *)own->words.data + offset) : NULL;
    if (held && words)
        memcpy(into_spill ? held : words, into_spill ? words : held, bytes);
    else if (held || words)
        transfer(!held == into_spill, held ? held : words, count, held ? 0 : holder);
    return LF_OK;
}

void spill_free(spill *own) {
    lf_block_free(&own->words, &own->budget);
}
