/* Patterns as life-mpi reads them, with this file in place of the ranks. Each must make the same
 * grid as it does when read in the usual way. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "life/checksum.h"
#include "life/formats/formats.h"

enum { MOST_BYTES = 1 << 20 };

typedef struct held_grid {
    struct lf_remote remote;
    lf_budget budget;
    lf_plane rows;
} held_grid;

static const lf_remote_calls calls;

static held_grid *held(const lf_plane *plane) {
    return (held_grid *)plane->remote;
}

static void free_grid(lf_plane *plane) {
    lf_plane_free(&held(plane)->rows, &held(plane)->budget);
    free(plane->remote);
    plane->remote = NULL;
}

static lf_status create(lf_plane *plane, lf_error *error) {
    held_grid *grid = malloc(sizeof *grid);
    REQUIRE(grid);
    *grid = (held_grid){{&calls}, {.limit = MOST_BYTES}};
    plane->remote = &grid->remote;
    lf_status status =
        lf_plane_init(&grid->rows, plane->width, plane->height, &grid->budget, error);
    if (status != LF_OK) free_grid(plane);
    return status;
}

static uint64_t *row(const lf_plane *plane, int64_t y, bool will_edit) {
    (void)will_edit;
    REQUIRE(y >= 0 && y < plane->height);
    return lf_plane_row(&held(plane)->rows, y);
}

static lf_status move_page(lf_plane *plane, int64_t y, uint64_t *words, bool puts,
                           lf_error *error) {
    lf_plane *rows = &held(plane)->rows;
    if (puts) LF_TRY(lf_plane_add_row(rows, 0, &held(plane)->budget, error));
    REQUIRE(y < rows->height);
    memcpy(puts ? lf_plane_row(rows, y) : words, puts ? words : lf_plane_row(rows, y),
           (size_t)rows->row_words * sizeof *words);
    return LF_OK;
}

static uint64_t checksum(const lf_plane *plane) {
    return lf_plane_checksum(&held(plane)->rows, 0);
}

static const lf_remote_calls calls = {
    .create = create, .free = free_grid, .row = row, .move_page = move_page, .checksum = checksum};

/* The checksums before and after it is made a grid, and that grid's size. */
static lf_status summarize(const lf_remote_calls *remote, const char *path, lf_format format,
                           uint64_t summary[4]) {
    lf_settings settings = fuzz_settings();
    lf_world *world = NULL;
    LF_TRY(lf_world_load_at(remote, &world, path, format, &settings, NULL));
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
        lf_status status = summarize(NULL, path, format, usual);
        lf_status waited_status = summarize(&calls, path, format, waited);
        if (status == LF_ERROR_MEMORY || waited_status == LF_ERROR_MEMORY) continue;
        REQUIRE(status == waited_status);
        REQUIRE(status != LF_OK || memcmp(usual, waited, sizeof usual) == 0);
    }
    close(file);
    return 0;
}
