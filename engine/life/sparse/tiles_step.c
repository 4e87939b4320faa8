/* Steps the tiles that are awake, and wakes those that their changes reach. */
#include "core/error.h"
#include "life/sparse/tiles.h"

enum { NORTH_WEST, NORTH, NORTH_EAST, WEST, SELF, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST };
enum { STEPS_A_TILE = 256, TILES_A_TASK = 128 };

typedef struct tiles_run {
    const lf_tiles *tiles;
    const lf_compiled_rule *rule;
    const lf_kernels *kernels;
    uint64_t whole[64];
} tiles_run;

static unsigned across(uint64_t columns, int last) {
    return (unsigned)((columns & 1) | (uint64_t)(columns != 0) << 1 | (columns >> last & 1) << 2);
}

static uint16_t reach_of(const lf_tile *tile, lf_square_change change) {
    int last = tile->width - 1;
    if (tile->height < 64) change.last_row = change.columns;
    return (uint16_t)(across(change.first_row, last) | across(change.columns, last) << WEST |
                      across(change.last_row, last) << SOUTH_WEST);
}

static const uint64_t *find_inside(const lf_tile *tile, uint64_t inside[64]) {
    for (int y = 0; y < 64; y++)
        inside[y] = y < tile->height ? lf_low_bits(tile->width) : 0;
    return inside;
}

/* A tile at a grid's edge is cut short, so the row below it must follow its own last one. */
__attribute__((noinline)) static lf_square_change step_cut_tile(const tiles_run *run, lf_tile *tile,
                                                                lf_square square) {
    uint64_t rows[3][64];
    uint64_t inside[64];
    for (int i = 0; i < 3 && tile->height < 64; i++) {
        square.rows[i] = memcpy(rows[i], square.rows[i], sizeof rows[i]);
        rows[i][tile->height] = square.outer[1][i];
    }
    square.inside = find_inside(tile, inside);
    return run->kernels->step_square(&square, lf_tile_rows(run->tiles, tile, !run->tiles->now),
                                     run->rule);
}

static void step_tile(const tiles_run *run, lf_tile *tile) {
    /* A copy with a constant size of tile, for speed. */
    const lf_tiles *tiles = &(lf_tiles){.planes = 1, .all = run->tiles->all};
    ptrdiff_t now = (ptrdiff_t)run->tiles->now * 64;
    int above_last = tile->above_last;
    lf_square square = {
        .inside = run->whole, .last = tile->width - 1, .west_last = tile->west_last};
    for (int i = 0; i < 3; i++) {
        square.outer[0][i] = lf_tile_at(tiles, tile->near[NORTH_WEST + i])->rows[now + above_last];
        square.rows[i] = lf_tile_at(tiles, tile->near[WEST + i])->rows + now;
        square.outer[1][i] = lf_tile_at(tiles, tile->near[SOUTH_WEST + i])->rows[now];
    }
    tile->wakes =
        reach_of(tile, tile->width == 64 && tile->height == 64
                           ? run->kernels->step_square(&square, tile->rows + (64 - now), run->rule)
                           : step_cut_tile(run, tile, square));
    tile->is_listed = false;
}

static void step_tile_by_lines(const tiles_run *run, lf_tile *tile) {
    const lf_tiles *tiles = run->tiles;
    uint64_t inside[64];
    bool is_whole = tile->width == 64 && tile->height == 64;
    lf_tile_view view = {.inside = is_whole ? run->whole : find_inside(tile, inside),
                         .last = tile->width - 1,
                         .west_last = tile->west_last,
                         .height = tile->height,
                         .above_last = tile->above_last};
    for (int i = 0; i < 9; i++)
        view.near[i] = lf_tile_rows(tiles, lf_tile_at(tiles, tile->near[i]), tiles->now);
    tile->wakes = reach_of(tile, run->kernels->step_tile_by_lines(
                                     &view, lf_tile_rows(tiles, tile, !tiles->now), run->rule));
    tile->is_listed = false;
}

static void step_some(void *context, int64_t task, int thread) {
    (void)thread;
    const tiles_run *run = context;
    const uint32_t *awake = LF_LIST_ITEMS(uint32_t, &run->tiles->awake);
    int64_t end = lf_min((task + 1) * TILES_A_TASK, (int64_t)run->tiles->awake.count);
    for (int64_t i = task * TILES_A_TASK; i < end; i++)
        if (run->rule->goes_by_lines)
            step_tile_by_lines(run, lf_tile_at(run->tiles, awake[i]));
        else
            step_tile(run, lf_tile_at(run->tiles, awake[i]));
}

/* Lists the tiles that the awake ones reach, making any that are missing, as the new awake ones. */
static lf_status wake(lf_tiles *tiles, lf_budget *budget, lf_error *error) {
    lf_list *woken = &tiles->next_awake;
    woken->count = 0;
    LF_TRY(lf_list_reserve(woken, 9 * tiles->awake.count + 1, sizeof(uint32_t), budget,
                           "the pattern", error));
    uint32_t *list = LF_LIST_ITEMS(uint32_t, woken);
    size_t count = 0;
    if (tiles->all.count > 0) lf_tile_at(tiles, 0)->is_listed = true;
    for (size_t i = 0; i < tiles->awake.count; i++) {
        uint32_t from = LF_LIST_ITEMS(uint32_t, &tiles->awake)[i];
        for (unsigned wakes = lf_tile_at(tiles, from)->wakes; wakes; wakes &= wakes - 1) {
            int side = __builtin_ctz(wakes);
            const lf_tile *tile = lf_tile_at(tiles, from);
            uint32_t index = tile->near[side];
            if (!index)
                LF_TRY(lf_tiles_get(tiles, tile->x + side % 3 - 1, tile->y + side / 3 - 1, &index,
                                    budget, error));
            list[count] = index;
            count += !lf_tile_at(tiles, index)->is_listed;
            lf_tile_at(tiles, index)->is_listed = true;
        }
    }
    lf_list stepped = tiles->awake;
    tiles->awake = (lf_list){woken->block, count};
    *woken = stepped;
    return LF_OK;
}

/* After an edit the older generation is unknown. It counts as empty, and for two steps all are
 * awake. */
static lf_status start_afresh(lf_tiles *tiles, lf_budget *budget, lf_error *error) {
    tiles->awake.count = 0;
    LF_TRY(lf_list_reserve(&tiles->awake, tiles->all.count + 1, sizeof(uint32_t), budget,
                           "the pattern", error));
    for (uint32_t i = 1; i < tiles->all.count; i++) {
        lf_tile *tile = lf_tile_at(tiles, i);
        const uint64_t *rows = lf_tile_rows(tiles, tile, tiles->now);
        lf_square_change cells = {0};
        for (int plane = 0; plane < tiles->planes; plane++, rows += 64) {
            cells.first_row |= rows[0];
            cells.last_row |= rows[63];
            for (int y = 0; y < 64; y++)
                cells.columns |= rows[y];
        }
        memset(lf_tile_rows(tiles, tile, !tiles->now), 0,
               (size_t)tiles->planes * 64 * sizeof *rows);
        tile->wakes = reach_of(tile, cells) | 1 << SELF;
        tile->is_listed = false;
        LF_LIST_ITEMS(uint32_t, &tiles->awake)[tiles->awake.count++] = i;
    }
    return wake(tiles, budget, error);
}

lf_status lf_tiles_step(lf_tiles *tiles, uint64_t generations, uint64_t *done,
                        lf_compiled_rule *rule, lf_job *job, lf_error *error) {
    tiles_run run = {.tiles = tiles, .rule = rule, .kernels = job->kernels};
    memset(run.whole, 0xff, sizeof run.whole);
    for (; generations > 0; generations--) {
        if (tiles->steps_known == 0) LF_TRY(start_afresh(tiles, &job->budget, error));
        int64_t awake = (int64_t)tiles->awake.count;
        if (awake == 0) {
            tiles->now ^= (int)(generations & 1);
            *done += generations;
            return LF_OK;
        }
        lf_expect_work(job->kernels, rule, (double)awake * 64);
        lf_team_run(&job->team, lf_team_size_for(&job->team, (double)awake * STEPS_A_TILE),
                    lf_ceil_div(awake, TILES_A_TASK), step_some, &run);
        tiles->now ^= 1;
        ++*done;
        for (int64_t i = 0; tiles->steps_known == 0 && i < awake; i++)
            lf_tile_at(tiles, LF_LIST_ITEMS(uint32_t, &tiles->awake)[i])->wakes |= 1 << SELF;
        int known = (int)lf_min(tiles->steps_known + 1, 2);
        tiles->steps_known = 0;
        LF_TRY(wake(tiles, &job->budget, error));
        tiles->steps_known = known;
    }
    return LF_OK;
}
