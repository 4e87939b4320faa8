#include <stdlib.h>

#include "common/program.h"
#include "grid.h"
#include "orders.h"
#include "ranks.h"

static const char help[] =
    "Usage: life-mpi [FILE | --random WxH] [flags]\n"
    "Runs life-fast on a grid with dead or wrapped edges, spread over the ranks of an MPI job.\n"
    "\n"
    "      --halo ROWS        generations between meetings of the ranks; default up to 64\n"
    "\n" OPTIONS_HELP "\n"
    "--threads and --max-memory are for each rank. For threads, give mpirun --bind-to none.\n"
    "\n"
    "Examples:\n"
    "  mpirun -n 4 life-mpi --random 262144x262144 --num-steps 1000 --output-file out.pbm\n"
    "  mpirun -n 9 life-mpi run.pbm --until-generation 1e6 --checkpoint run.pbm --summary\n";

/* However rank 0 ends, a wrong call too. If it cannot tell them, the launcher ends the rest. */
static void dismiss_ranks(void) {
    if (orders_are_under_way()) return;
    orders_give(&(order){ORDER_QUIT}, NULL);
    MPI_Finalize();
}

int main(int argc, char **argv) {
    (void)argc;
    lf_settings settings = program_start("life-mpi");
    /* Without a launcher, help and wrong calls need not wait for MPI to start. */
    if (ranks_launched() == 0) options_parse_for_ranks(argv, help, settings);
    ranks_start();
    orders_start();
    if (ranks_own() > 0) {
        program_wind_up_patiently();
        orders_serve();
        MPI_Finalize();
        return EXIT_SUCCESS;
    }
    atexit(dismiss_ranks);
    if (ranks_launched() > ranks_count())
        program_wrong_call("%d processes were started, but MPI has joined %d: use the launcher of "
                           "the MPI that this was built with",
                           ranks_launched(), ranks_count());
    options chosen = options_parse_for_ranks(argv, help, settings);
    program_wind_up_patiently();
    world_maker maker = grid_start(&chosen);
    return run_life(&chosen, &maker);
}
