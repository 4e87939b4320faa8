#include "core/ledger.h"

#include <stdlib.h>

#include "core/error.h"

enum { PAGE_WORDS = 2048 };

typedef struct lf_ledger_page {
    uint64_t number; /* from 1; 0 for none */
    uint64_t words[PAGE_WORDS];
} page;

static uint64_t records_a_page(const lf_ledger *ledger) {
    return PAGE_WORDS * sizeof(uint64_t) / ledger->record_size;
}

lf_status lf_ledger_init(lf_ledger *ledger, const lf_remote_calls *remote, size_t record_size,
                         size_t cached_records, lf_error *error) {
    *ledger = (lf_ledger){.record_size = record_size};
    ledger->cached_pages = cached_records / records_a_page(ledger) + 1;
    ledger->cache = calloc(ledger->cached_pages + 1, sizeof(page));
    if (!ledger->cache) return LF_FAIL_NO_MEMORY(error);
    return lf_plane_init_at(remote, &ledger->pages, INT64_C(64) * PAGE_WORDS, 0, NULL, error);
}

void lf_ledger_free(lf_ledger *ledger) {
    if (ledger->pages.remote) ledger->pages.remote->calls->free(&ledger->pages);
    free(ledger->cache);
}

static void move_page(lf_ledger *ledger, page *moved, bool puts) {
    if (ledger->status != LF_OK) return;
    ledger->status = ledger->pages.remote->calls->move_page(
        &ledger->pages, (int64_t)moved->number - 1, moved->words, puts, &ledger->failure);
}

static char *place_in(page *holder, const lf_ledger *ledger, uint64_t index) {
    return (char *)holder->words + index % records_a_page(ledger) * ledger->record_size;
}

void lf_ledger_add(lf_ledger *ledger, const void *record) {
    page *last = &ledger->cache[ledger->cached_pages];
    last->number = ledger->count / records_a_page(ledger) + 1;
    memcpy(place_in(last, ledger, ledger->count), record, ledger->record_size);
    if (++ledger->count % records_a_page(ledger) != 0) return;
    move_page(ledger, last, true);
    ledger->cache[last->number % ledger->cached_pages] = *last;
}

void lf_ledger_get(lf_ledger *ledger, uint64_t index, void *record) {
    uint64_t number = index / records_a_page(ledger) + 1;
    page *holder = &ledger->cache[ledger->cached_pages];
    if (holder->number != number) holder = &ledger->cache[number % ledger->cached_pages];
    if (holder->number != number) {
        holder->number = number;
        move_page(ledger, holder, false);
    }
    if (ledger->status == LF_OK)
        memcpy(record, place_in(holder, ledger, index), ledger->record_size);
    else
        memset(record, 0, ledger->record_size);
}

lf_status lf_ledger_status(const lf_ledger *ledger, lf_error *error) {
    if (ledger->status == LF_OK) return LF_OK;
    return LF_FAIL(error, ledger->status, "%s", ledger->failure.message);
}
