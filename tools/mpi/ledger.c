#include "ledger.h"

#include <stdlib.h>

#include "grid.h"

enum { PAGE_WORDS = 2048 };

typedef struct ledger_page {
    uint64_t number; /* from 1; 0 for none */
    uint64_t words[PAGE_WORDS];
} page;

static uint64_t records_a_page(const ledger *book) {
    return PAGE_WORDS * sizeof(uint64_t) / book->record_size;
}

lf_status ledger_init(ledger *book, lf_job *job, size_t record_size, size_t cached_records,
                      lf_error *error) {
    *book = (ledger){.record_size = record_size};
    book->cached_pages = cached_records / records_a_page(book) + 1;
    book->cache = calloc(book->cached_pages + 1, sizeof(page));
    if (!book->cache) return LF_FAIL_NO_MEMORY(error);
    return grid_create(&book->pages, job, (lf_topology){LF_EDGES_DEAD, INT64_C(64) * PAGE_WORDS, 0},
                       error);
}

void ledger_free(ledger *book) {
    lf_store_free(book->pages);
    free(book->cache);
}

static void move_page(ledger *book, page *moved, bool puts) {
    if (book->status != LF_OK) return;
    book->status =
        grid_move_page(book->pages, (int64_t)moved->number - 1, moved->words, puts, &book->failure);
}

static char *place_in(page *holder, const ledger *book, uint64_t index) {
    return (char *)holder->words + index % records_a_page(book) * book->record_size;
}

void ledger_add(ledger *book, const void *record) {
    page *last = &book->cache[book->cached_pages];
    last->number = book->count / records_a_page(book) + 1;
    memcpy(place_in(last, book, book->count), record, book->record_size);
    if (++book->count % records_a_page(book) != 0) return;
    move_page(book, last, true);
    book->cache[last->number % book->cached_pages] = *last;
}

void ledger_get(ledger *book, uint64_t index, void *record) {
    uint64_t number = index / records_a_page(book) + 1;
    page *holder = &book->cache[book->cached_pages];
    if (holder->number != number) holder = &book->cache[number % book->cached_pages];
    if (holder->number != number) {
        holder->number = number;
        move_page(book, holder, false);
    }
    if (book->status == LF_OK)
        memcpy(record, place_in(holder, book, index), book->record_size);
    else
        memset(record, 0, book->record_size);
}

lf_status ledger_status(const ledger *book, lf_error *error) {
    if (book->status == LF_OK) return LF_OK;
    return LF_FAIL(error, book->status, "%s", book->failure.message);
}
