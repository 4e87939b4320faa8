/* The job's ranks, and words passing between them. Any failure of MPI ends the whole job. */
#ifndef TOOLS_MPI_RANKS_H
#define TOOLS_MPI_RANKS_H

#include <mpi.h>

#include "core/error.h"
#include "lifefast/lifefast.h"

/* One transfer is cut into at most this many messages. */
enum { MOST_MESSAGES = 256 };

typedef struct transfers {
    MPI_Request requests[4 * MOST_MESSAGES];
    int count;
} transfers;

/* How many ranks a launcher says that it has started; 0 without one. */
int ranks_launched(void);

void ranks_start(void);
int ranks_own(void);
int ranks_count(void);

/* Works out default threads and memory, which the ranks of one node divide among them. */
void ranks_share_node(lf_settings *settings);

/* Starts one of up to four transfers. `list` starts as zero. */
void transfers_add(transfers *list, bool sends, uint64_t *words, int64_t size, int rank, int tag);

/* Lets MPI move them on. */
void transfers_poll(transfers *list);
void transfers_wait(transfers *list);

/* One transfer, from start to end. */
void transfer(bool sends, uint64_t *words, int64_t size, int rank);

#endif
