/* A pattern as a plain list of its words. */
#include <stdlib.h>

#include "ledger.h"
#include "life/checksum.h"
#include "patterns.h"

enum { SORTED_TOGETHER = 1 << 16 };

typedef struct placed_word {
    int64_t x, y;
    uint64_t cells;
} placed_word;

typedef struct word_store {
    lf_store base;
    ledger words;
    lf_box box;
} word_store;

static word_store *list_of(const lf_store *store) {
    return (word_store *)store;
}

static int compare_rows(const void *first, const void *second) {
    const placed_word *a = first;
    const placed_word *b = second;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : (a->x > b->x) - (a->x < b->x);
}

/* Life 1.06 lists cells in any order, and each jump to another row of the grid is a message. */
static lf_status read_words(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                            void *context, lf_error *error) {
    (void)window;
    ledger *all = &list_of(store)->words;
    placed_word *words = malloc(SORTED_TOGETHER * sizeof *words);
    lf_status status = words ? LF_OK : LF_FAIL_NO_MEMORY(error);
    for (uint64_t next = 0; status == LF_OK && next < all->count;) {
        size_t count = 0;
        while (count < SORTED_TOGETHER && next < all->count)
            ledger_get(all, next++, &words[count++]);
        status = ledger_status(all, error);
        qsort(words, count, sizeof *words, compare_rows);
        for (size_t i = 0; status == LF_OK && i < count; i++) {
            lf_patch word = word_patch(words[i].x, words[i].y, &words[i].cells);
            status = visit(context, &word, error);
        }
    }
    free(words);
    return status;
}

static void add_word(void *words, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    (void)planes;
    ledger_add(words, &(placed_word){x, y, word});
}

static lf_status add_patch(lf_store *store, const lf_patch *patch, lf_merge merge,
                           lf_error *error) {
    (void)merge;
    word_store *list = list_of(store);
    list->box = lf_patch_extend_box(patch, list->box);
    lf_patch_visit_words(patch, add_word, &list->words);
    return ledger_status(&list->words, error);
}

typedef struct running_sum {
    int64_t x, y;
    uint64_t factor; /* for that place */
    uint64_t sum;
} running_sum;

/* A short way to the right of the last word is cheap. */
static lf_status sum_word(void *context, const lf_patch *word, lf_error *error) {
    (void)error;
    running_sum *run = context;
    int64_t x = word->box.xmin;
    int64_t y = word->box.ymin;
    uint64_t onwards = (uint64_t)x - (uint64_t)run->x;
    uint64_t factor = y == run->y && onwards <= UINT32_MAX
                          ? lf_checksum_moved(run->factor, (int64_t)onwards, 0)
                          : lf_checksum_moved(1, x, y);
    *run = (running_sum){x, y, factor,
                         lf_checksum_add(run->sum, lf_checksum_multiply(*word->words, factor))};
    return LF_OK;
}

/* A cell that was given twice counts twice in the checksum, but no checkpoint gives one so. */
static lf_status measure(const lf_store *store, lf_measure wanted, lf_measures *found,
                         lf_error *error) {
    running_sum run = {.factor = 1};
    if (wanted == LF_MEASURE_CHECKSUM)
        LF_TRY(read_words(store, LF_EVERYWHERE, sum_word, &run, error));
    *found = (lf_measures){.box = list_of(store)->box, .checksum = run.sum};
    return LF_OK;
}

static void release(lf_store *store) {
    ledger_free(&list_of(store)->words);
}

static const lf_store_type listed = {
    .read = read_words, .write = add_patch, .measure = measure, .free = release};

lf_status word_store_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    (void)topology;
    LF_TRY(lf_store_new(store, sizeof(word_store), &listed, job, error));
    list_of(*store)->box = LF_EMPTY_BOX;
    return ledger_init(&list_of(*store)->words, job, sizeof(placed_word), 0, error);
}
