#include <stdlib.h>

#include "common/program.h"
#include "grid.h"
#include "orders.h"
#include "ranks.h"
#include "worlds.h"

static const flag rank_flags[] = {
    {"--halo", "ROWS", "generations between meetings of the ranks; default up to 64", read_int,
     offsetof(options, halo), .least = 1, .most = 1024},
    {0},
};

static const flag rank_notes[] = {
    {.note =
         "--threads and --max-memory are for each rank. For threads, give mpirun --bind-to none."},
    {0},
};

static const manual program = {
    .usage = "[FILE | --random WxH] [flags]",
    .summary =
        "Runs life-fast on a grid with dead or wrapped edges, spread over the ranks of an MPI job.",
    .tables = {rank_flags, life_flags, common_flags, rank_notes},
    .examples =
        "mpirun -n 4 life-mpi --random 262144x262144 --num-steps 1000 --output-file out.pbm\n"
        "mpirun -n 9 life-mpi run.pbm --until-generation 1e6 --checkpoint run.pbm --summary",
};

static options parse_for_ranks(char **argv, lf_settings settings) {
    options chosen = options_parse(argv, &program, settings);
    if (chosen.edges == LF_EDGES_INFINITE)
        program_wrong_call("--edges must be dead or wrap; life-fast has the infinite plane");
    return chosen;
}

/* However rank 0 ends, a wrong call too. If it cannot tell them, the launcher ends the rest. */
static void dismiss_ranks(void) {
    if (orders_are_under_way()) return;
    orders_give(&(order){ORDER_QUIT}, NULL);
    orders_finish();
}

int main(int argc, char **argv) {
    (void)argc;
    lf_settings settings = program_start("life-mpi", &argv);
    /* Without a launcher, help and wrong calls need not wait for MPI to start. */
    if (ranks_launched() == 0) parse_for_ranks(argv, settings);
    ranks_start();
    orders_start();
    if (ranks_own() > 0) {
        program_wind_up_patiently();
        orders_serve();
        orders_finish();
        return EXIT_SUCCESS;
    }
    atexit(dismiss_ranks);
    if (ranks_launched() > ranks_count())
        program_wrong_call("%d processes were started, but MPI has joined %d: use the launcher of "
                           "the MPI that this was built with",
                           ranks_launched(), ranks_count());
    options chosen = parse_for_ranks(argv, settings);
    program_wind_up_patiently();
    grid_start(&chosen.settings, chosen.halo);
    world_maker maker = spread_world_maker();
    return run_life(&chosen, &maker);
}
