#include "pane_trials.h"

#include <inttypes.h>
#include <math.h>

#include "kernels/code/loops.h"
#include "life/census/pond.h"
#include "life/choose/choose.h"
#include "life/rules/notation.h"
#include "random.h"

enum { SIDE = 64, RIM = 8 };

static lf_any_rule pick_rule(rng *random, uint64_t seed) {
    lf_any_rule rule = {LF_CONWAY};
    if (seed % 4 == 1) rule.counts = (lf_rule){rng_next(random) & 0x1fe, rng_next(random) & 0x1ff};
    lf_table table = {{0}};
    for (int i = 1; i < LF_TABLE_SIZE; i++)
        lf_table_add(&table, i, rng_next(random) % 4 == 0);
    if (seed % 4 > 1) lf_set_table(&rule, &table);
    return rule;
}

static bool cell_of(const uint64_t *pond, int64_t x, int64_t y) {
    return pond[lf_pond_word(x, y)] >> (x & 63) & 1;
}

bool pane_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    static uint64_t pond[LF_POND_WORDS];
    static lf_compiled_rule compiled;
    static uint8_t cells[LF_POND_TURN + 1][SIDE * SIDE];
    rng random = {seed};
    lf_any_rule rule = pick_rule(&random, seed);
    lf_any_rule_compile(&rule, &compiled);
    if (seed % 4 == 3) lf_expect_work(kernels, &compiled, INFINITY);
    lf_cell corner = {rng_between(&random, 1, 54) * 8, rng_between(&random, 1, 54) * 8};
    memset(pond, 0xff, sizeof pond);
    for (int i = 0; i < SIDE * SIDE; i++) {
        lf_cell at = {corner.x + i % SIDE, corner.y + i / SIDE};
        cells[0][i] = rng_between(&random, 0, SIDE) < i / SIDE - 20;
        pond[lf_pond_word(at.x, at.y)] ^= (uint64_t)!cells[0][i] << (at.x & 63);
    }
    lf_reference_rule plain = lf_reference_rule_of(&rule);
    lf_reference_surface surface =
        lf_reference_surface_of((lf_topology){LF_EDGES_DEAD, SIDE, SIDE});
    for (int i = 0; i < LF_POND_TURN; i++)
        lf_reference_step_any(&plain, &surface, cells[i], cells[i + 1]);

    lf_pane pane;
    uint64_t *strip = pond + lf_pond_word(corner.x, corner.y);
    kernels->step_pane(&pane, strip, (int)(corner.x & 63), LF_POND_TURN, &compiled);
    kernels->put_pane(strip, (int)(corner.x & 63), &pane);
    lf_drop_loops(&compiled);

    uint64_t middle = 0;
    uint64_t live = 0;
    uint64_t restless = 0;
    bool agrees = true;
    for (int y = -1; y <= SIDE; y++) {
        for (int x = -1; x <= SIDE; x++) {
            int64_t from_edge = lf_min(lf_min(x, y), SIDE - 1 - lf_max(x, y));
            int at = y * SIDE + x;
            bool expected = from_edge < 0 || cells[from_edge < RIM ? 0 : LF_POND_TURN][at];
            agrees &= cell_of(pond, corner.x + x, corner.y + y) == expected;
            if (from_edge < RIM) continue;
            uint64_t plot = UINT64_C(1) << (y / 8 * 8 + x / 8);
            middle |= plot;
            live |= expected ? plot : 0;
            restless |= expected != cells[LF_POND_TURN - 2][at] ? plot : 0;
        }
    }
    lf_describe(failure, "%s: the pane of seed %" PRIu64 " differs", kernels->name, seed);
    return agrees && (pane.live & middle) == live && (pane.restless & middle) == restless;
}
