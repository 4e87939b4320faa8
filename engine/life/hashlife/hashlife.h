/* The HashLife store: a quadtree of the infinite plane, whose nodes remember their futures. It is
 * fastest when it is stepped by a power of two. */
#ifndef LF_LIFE_HASHLIFE_HASHLIFE_H
#define LF_LIFE_HASHLIFE_HASHLIFE_H

#include "life/store.h"

lf_store_maker lf_hashlife_create;

/* How often it has had to collect garbage. */
uint64_t lf_hashlife_collections(const lf_store *store);

#endif
