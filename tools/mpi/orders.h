/* Rank 0 runs life-fast's own code on a spread grid. Each call on that becomes an order, which
 * every rank carries out on its band, rank 0 too. So there is one message for any failure. */
#ifndef TOOLS_MPI_ORDERS_H
#define TOOLS_MPI_ORDERS_H

#include "band_files.h"
#include "os/os.h"

typedef enum order_kind {
    ORDER_QUIT,
    ORDER_CREATE,
    ORDER_COPY,
    ORDER_FREE,
    ORDER_GET,
    ORDER_PUT,
    ORDER_RANDOMIZE,
    ORDER_MEASURE,
    ORDER_STEP,
    ORDER_READ,
    ORDER_WRITE
} order_kind;

/* A world, its start and an earlier generation while finding a period, and one being made. */
enum { MOST_GRIDS = 8 };

/* Ranks are taken to be alike, so this and the outcome travel as bytes. */
typedef struct order {
    order_kind kind;
    int grid, source_grid;

    layout shape; /* to create */
    int threads;
    lf_kernel kernel;
    uint64_t max_memory;

    int64_t top, rows; /* to get or put */
    double density;
    uint64_t seed;
    lf_measure wanted;
    stepping step;

    row_file file;
    bool syncs;
    size_t path_size;
    char path[LF_PATH_SIZE];
} order;

typedef struct outcome {
    lf_status status;
    int signal; /* that has reached another rank */
    lf_measures found;
    lf_error error;
} outcome;

void orders_start(void);

/* Ends MPI too. */
void orders_finish(void);

/* For rank 0. `rows` is for getting and putting. */
outcome orders_give(order *given, uint64_t *rows);

/* For the other ranks, until they are told to quit. */
void orders_serve(void);

/* On rank 0: whether the ranks are in the middle of one, and so could not take another. */
bool orders_are_under_way(void);

#endif
