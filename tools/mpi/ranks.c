#include "ranks.h"

#include <stdlib.h>

#include "core/bits.h"
#include "core/machine.h"

/* Open MPI sends this much over TCP at once, without waiting for the other side to call it. */
enum { EAGER_WORDS = 7 << 10 };

static int own, count, on_this_node, cores_of_node, thread_level;

/* gcc warns of the address by which MPICH says that statuses are not wanted. */
static MPI_Status unread[4 * MOST_MESSAGES];

int ranks_launched(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < LF_COUNT(names); i++) {
        const char *size = getenv(names[i]);
        if (size) return (int)strtol(size, NULL, 10);
    }
    return getenv("PMIX_RANK") != NULL;
}

/* Those that any of the node's ranks may use. */
static int count_cores(MPI_Comm node) {
    uint8_t mask[LF_CORE_MASK_BYTES];
    lf_os_allowed_cores(mask);
    MPI_Allreduce(MPI_IN_PLACE, mask, sizeof mask, MPI_BYTE, MPI_BOR, node);
    int cores = 0;
    for (size_t i = 0; i < sizeof mask; i++)
        cores += __builtin_popcount(mask[i]);
    return (int)lf_min(cores, lf_machine_cores());
}

void ranks_start(void) {
    /* Unused here. In Open MPI 4.1 one overflows a buffer on a long path, and the other waits for
     * ever on a semaphore that a killed job has left. */
    setenv("OMPI_MCA_sharedfp", "^lockedfile,sm", 0);
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &thread_level);
    MPI_Comm_rank(MPI_COMM_WORLD, &own);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &on_this_node);
    cores_of_node = count_cores(node);
    MPI_Comm_free(&node);
}

int ranks_own(void) {
    return own;
}

int ranks_count(void) {
    return count;
}

void ranks_share_node(lf_settings *settings) {
    /* A rank that is bound to its own cores has fewer already. */
    int64_t share = lf_max(lf_min(cores_of_node, lf_machine_quota_cores()) / on_this_node, 1);
    if (settings->threads == 0)
        settings->threads = lf_threads_are_given() ? lf_machine_threads()
                                                   : (int)lf_min(lf_machine_threads(), share);
    if (thread_level < MPI_THREAD_FUNNELED) settings->threads = 1;
    if (settings->max_memory == 0) settings->max_memory = lf_default_memory(on_this_node);
}

void transfers_add(transfers *list, bool sends, uint64_t *words, int64_t size, int rank, int tag) {
    /* A count is an int, so this allows 2^42 bytes. */
    int64_t piece = lf_max(EAGER_WORDS, lf_ceil_div(size, MOST_MESSAGES));
    for (int64_t done = 0; done < size; done += piece) {
        MPI_Request *request = &list->requests[list->count++];
        int now = (int)lf_min(piece, size - done);
        if (sends)
            MPI_Isend(words + done, now, MPI_UINT64_T, rank, tag, MPI_COMM_WORLD, request);
        else
            MPI_Irecv(words + done, now, MPI_UINT64_T, rank, tag, MPI_COMM_WORLD, request);
    }
}

void transfers_poll(transfers *list) {
    int are_done = 0;
    MPI_Testall(list->count, list->requests, &are_done, unread);
}

void transfers_wait(transfers *list) {
    MPI_Waitall(list->count, list->requests, unread);
    list->count = 0;
}

void transfer(bool sends, uint64_t *words, int64_t size, int rank) {
    transfers one = {.count = 0};
    transfers_add(&one, sends, words, size, rank, 0);
    transfers_wait(&one);
}
