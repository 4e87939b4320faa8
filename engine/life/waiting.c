#include "life/waiting.h"

#include <stdlib.h>

#include "core/error.h"
#include "core/ledger.h"
#include "life/checksum.h"

enum { SORTED_TOGETHER = 1 << 16 };

typedef struct placed_word {
    int64_t x, y;
    uint64_t cells;
} placed_word;

typedef struct word_list {
    lf_waiting base;
    lf_ledger words;
    placed_word last; /* not in the ledger, since more cells may join it */
} word_list;

static int compare_rows(const void *first, const void *second) {
    const placed_word *a = first;
    const placed_word *b = second;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : (a->x > b->x) - (a->x < b->x);
}

/* Life 1.06 lists cells in any order, and each jump to another row of the grid is a message. */
static lf_status visit_words(lf_waiting *cells, lf_word_visitor *visit, void *context,
                             lf_error *error) {
    word_list *list = (word_list *)cells;
    placed_word *words = malloc(SORTED_TOGETHER * sizeof *words);
    if (!words) return LF_FAIL_NO_MEMORY(error);
    for (uint64_t next = 0; next < list->words.count;) {
        size_t count = 0;
        while (count < SORTED_TOGETHER && next < list->words.count)
            lf_ledger_get(&list->words, next++, &words[count++]);
        if (list->words.status != LF_OK) break;
        qsort(words, count, sizeof *words, compare_rows);
        for (size_t i = 0; i < count; i++)
            visit(context, words[i].x, words[i].y, words[i].cells);
    }
    free(words);
    if (list->last.cells) visit(context, list->last.x, list->last.y, list->last.cells);
    return lf_ledger_status(&list->words, error);
}

static lf_status sum_words(lf_waiting *cells, uint64_t *checksum, lf_error *error) {
    lf_running_checksum running = {.factor = 1};
    lf_status status = visit_words(cells, lf_checksum_word, &running, error);
    *checksum = running.sum;
    return status;
}

static void free_words(lf_waiting *cells) {
    lf_ledger_free(&((word_list *)cells)->words);
    free(cells);
}

static lf_status start_list(lf_waiting **cells, const lf_remote_calls *remote, lf_error *error) {
    word_list *list = calloc(1, sizeof *list);
    if (!list) return LF_FAIL_NO_MEMORY(error);
    list->base = (lf_waiting){LF_EMPTY_BOX, visit_words, sum_words, free_words};
    *cells = &list->base;
    return lf_ledger_init(&list->words, remote, sizeof(placed_word), 0, error);
}

lf_status lf_waiting_add_word(lf_waiting **cells, const lf_remote_calls *remote, int64_t x,
                              int64_t y, uint64_t word, lf_error *error) {
    if (!word) return LF_OK;
    if (!*cells) LF_TRY(start_list(cells, remote, error));
    word_list *list = (word_list *)*cells;
    list->base.box = lf_box_union(list->base.box, lf_box_moved(lf_box_of_rows(&word, 1), x, y));
    placed_word *last = &list->last;
    uint64_t shift = (uint64_t)x - (uint64_t)last->x;
    if (y == last->y && shift <= (uint64_t)__builtin_clzll(word)) {
        last->cells |= word << shift;
        return LF_OK;
    }
    if (last->cells) lf_ledger_add(&list->words, last);
    *last = (placed_word){x, y, word};
    return lf_ledger_status(&list->words, error);
}
