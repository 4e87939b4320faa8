/* Patterns as life-mpi reads them, with this file in place of the ranks. Each must make the same
 * grid as it does when read in the usual way. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "life/choose/choose.h"
#include "life/dense/dense.h"
#include "life/formats/formats.h"
#include "mpi/grid.h"
#include "mpi/patterns.h"

lf_status grid_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    return lf_dense_create(store, job, topology, error);
}

lf_status grid_move_page(lf_store *store, int64_t y, uint64_t *words, bool puts, lf_error *error) {
    if (puts) LF_TRY(store->type->grid->add_row(store, 0, error));
    lf_patch pages = lf_dense_patch(store);
    REQUIRE(y <= pages.box.ymax);
    uint64_t *page = lf_patch_row(&pages, y);
    memcpy(puts ? page : words, puts ? words : page, (size_t)pages.row_words * sizeof *words);
    return LF_OK;
}

static lf_status create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    if (job->planes > 1) return lf_usual_chooser.create(store, job, topology, error);
    return (lf_is_grid(topology) ? grid_create : word_store_create)(store, job, topology, error);
}

static lf_status create_tree(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    return (job->planes > 1 ? lf_usual_chooser.create_tree : quad_store_create)(store, job,
                                                                                topology, error);
}

static const lf_chooser as_life_mpi = {create, create_tree};

/* The checksums before and after it is made a grid, and that grid's size. */
static lf_status summarize(const lf_chooser *chooser, const char *path, lf_format format,
                           uint64_t summary[4]) {
    lf_settings settings = fuzz_settings();
    lf_world *world = NULL;
    LF_TRY(lf_world_load_with(chooser, &world, path, format, NULL, &settings, NULL));
    /* Life 1.06 may repeat a cell, and is never a checkpoint. */
    summary[0] = 0;
    lf_status status =
        format == LF_FORMAT_LIFE106 ? LF_OK : lf_world_checksum(world, &summary[0], NULL);
    if (status == LF_OK) status = lf_world_set_edges(world, LF_EDGES_DEAD, NULL);
    if (status == LF_OK) status = lf_world_checksum(world, &summary[1], NULL);
    summary[2] = (uint64_t)lf_world_width(world);
    summary[3] = (uint64_t)lf_world_height(world);
    lf_world_free(world);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    int file = memfd_create("input", 0);
    REQUIRE(write(file, bytes, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    for (lf_format format = LF_FORMAT_RLE; format <= LF_FORMAT_MC; format++) {
        uint64_t usual[4];
        uint64_t waited[4];
        lf_status status = summarize(&lf_usual_chooser, path, format, usual);
        lf_status waited_status = summarize(&as_life_mpi, path, format, waited);
        if (status == LF_ERROR_MEMORY || waited_status == LF_ERROR_MEMORY) continue;
        REQUIRE(status == waited_status);
        REQUIRE(status != LF_OK || memcmp(usual, waited, sizeof usual) == 0);
    }
    close(file);
    return 0;
}
