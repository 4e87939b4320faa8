/* Records of one size, added in order and read in any, that the ranks hold in pages.
 * A failure sticks, and records then read as zeros. */
#ifndef TOOLS_MPI_LEDGER_H
#define TOOLS_MPI_LEDGER_H

#include "life/store.h"

typedef struct ledger {
    lf_store *pages; /* a row each */
    size_t record_size;
    uint64_t count;
    size_t cached_pages;
    struct ledger_page *cache; /* and after those, the page that is being filled */
    lf_status status;
    lf_error failure;
} ledger;

/* Keeps the last `cached_records` or so at hand. Free it after a failure too. */
lf_status ledger_init(ledger *book, lf_job *job, size_t record_size, size_t cached_records,
                      lf_error *error);
void ledger_free(ledger *book);

void ledger_add(ledger *book, const void *record);
void ledger_get(ledger *book, uint64_t index, void *record);

lf_status ledger_status(const ledger *book, lf_error *error);

#endif
