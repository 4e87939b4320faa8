/* Records of one size, added in order and read in any, that other processes hold in pages.
 * A failure sticks, and records then read as zeros. */
#ifndef LF_CORE_LEDGER_H
#define LF_CORE_LEDGER_H

#include "core/remote.h"

typedef struct lf_ledger {
    lf_plane pages; /* a row each */
    size_t record_size;
    uint64_t count;
    size_t cached_pages;
    struct lf_ledger_page *cache; /* and after those, the page that is being filled */
    lf_status status;
    lf_error failure;
} lf_ledger;

/* Keeps the last `cached_records` or so at hand. Free it after a failure too. */
lf_status lf_ledger_init(lf_ledger *ledger, const lf_remote_calls *remote, size_t record_size,
                         size_t cached_records, lf_error *error);
void lf_ledger_free(lf_ledger *ledger);

void lf_ledger_add(lf_ledger *ledger, const void *record);
void lf_ledger_get(lf_ledger *ledger, uint64_t index, void *record);

lf_status lf_ledger_status(const lf_ledger *ledger, lf_error *error);

#endif
