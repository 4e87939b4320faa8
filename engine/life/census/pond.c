#include "life/census/pond.h"

enum { MIDDLE = LF_POND_PLOTS * 4, PANE_PLOTS = 6 };
/* Plots beside the edge stay empty, so that a ship that comes near a cell is inside the pond. */
enum { MARGIN = 6 };
/* What is restless this near the edge is likely to be ships that were missed. */
enum { FAR_OUT = 14, TURNS_BETWEEN_SWEEPS = 7 };
/* A pond that is as it was within so many turns has an oscillator that will never rest. */
enum { TURNS_REMEMBERED = 32 };

static const uint64_t PANE_ROW = (1 << PANE_PLOTS) - 1;

/* With the plot at which its middle starts. */
typedef struct placed_pane {
    lf_pane pane;
    int x, y;
} placed_pane;

typedef struct stepping {
    lf_pond *pond;
    lf_catalogue *catalogue;
    const lf_kernels *kernels;
    lf_compiled_rule *rule;
    placed_pane *panes;
    int pane_count;
    uint64_t fingerprint; /* of the restless plots */
} stepping;

static size_t pane_start(const placed_pane *at) {
    return lf_pond_word((int64_t)(at->x - 1) * 8, (int64_t)(at->y - 1) * 8);
}

static int pane_shift(const placed_pane *at) {
    return (at->x - 1) % 8 * 8;
}

/* Steps panes that cover these plots and their neighbours. `rows` tells which rows have any. */
static void step_around(stepping *run, const lf_plot_map *plots, uint64_t rows, int generations) {
    uint64_t wanted[LF_POND_PITCH] = {0};
    rows |= rows << 1 | rows >> 1;
    for (uint64_t rest = rows; rest; rest &= rest - 1) {
        int y = __builtin_ctzll(rest);
        uint64_t near = plots->rows[y - 1] | plots->rows[y] | plots->rows[y + 1];
        wanted[y] = near | near << 1 | near >> 1;
    }
    run->pane_count = 0;
    for (; rows; rows &= rows - 1) {
        for (int y = __builtin_ctzll(rows); wanted[y];) {
            /* It takes the first plot of the top row, and as much as it can to the left below. */
            uint64_t below = 0;
            for (int i = 0; i < PANE_PLOTS; i++)
                below |= wanted[y + i];
            int first = __builtin_ctzll(wanted[y]);
            placed_pane *at = &run->panes[run->pane_count++];
            at->x = __builtin_ctzll(below & UINT64_MAX << (first - (PANE_PLOTS - 1)));
            at->y = y;
            for (int i = 0; i < PANE_PLOTS; i++)
                wanted[y + i] &= ~(PANE_ROW << at->x);
            run->kernels->step_pane(&at->pane, run->pond->cells + pane_start(at), pane_shift(at),
                                    generations, run->rule);
        }
    }
}

static void take_pane(stepping *run, const placed_pane *at) {
    lf_pond *pond = run->pond;
    run->kernels->put_pane(pond->cells + pane_start(at), pane_shift(at), &at->pane);
    uint64_t kept = ~(PANE_ROW << at->x);
    for (int i = 0; i < PANE_PLOTS; i++) {
        uint64_t *live = &pond->live.rows[at->y + i];
        uint64_t *restless = &pond->restless.rows[at->y + i];
        uint64_t changed = (at->pane.restless >> (8 * i + 9) & PANE_ROW) << at->x;
        *live = (*live & kept) | (at->pane.live >> (8 * i + 9) & PANE_ROW) << at->x;
        *restless = (*restless & kept) | changed;
        pond->restless_rows |= (uint64_t)(changed != 0) << (at->y + i) % 64;
        run->fingerprint += at->pane.rows[3][i + 1] + at->pane.rows[6][i + 1];
    }
    run->fingerprint =
        lf_mix(run->fingerprint + at->pane.restless + (uint64_t)(at->x * 64 + at->y));
}

/* A ship by itself has a pane to itself, with a few restless plots and nothing else beside them. */
static lf_status look_for_ship(stepping *run, const placed_pane *at) {
    const uint64_t middle = 0x007e7e7e7e7e7e00;
    uint64_t alive = at->pane.restless & at->pane.live & middle;
    if (!alive) return LF_OK;
    int plot = __builtin_ctzll(alive);
    uint64_t two_by_two = (uint64_t)0x0303 << (plot - (int)(alive >> (plot + 7) & 1));
    uint64_t near = two_by_two << 1 | two_by_two >> 1;
    near |= near << 8 | near >> 8;
    if ((alive | (at->pane.live & near)) & ~two_by_two) return LF_OK;
    return lf_pond_lift_ship(run->pond, at->x - 1 + plot % 8, at->y - 1 + plot / 8, run->catalogue);
}

/* Ships that fly close together only get clear if they are all lifted at once. */
static lf_status look_for_ships_everywhere(stepping *run) {
    lf_pond *pond = run->pond;
    for (int y = 0; y < LF_POND_PLOTS; y++)
        for (uint64_t rest = pond->restless.rows[y] & pond->live.rows[y]; rest; rest &= rest - 1)
            LF_TRY(lf_pond_lift_ship(pond, __builtin_ctzll(rest), y, run->catalogue));
    return LF_OK;
}

/* Whether a restless plot is this near the edge. */
static bool is_within(const lf_pond *pond, int margin) {
    uint64_t places = pond->restless_rows;
    for (uint64_t rest = pond->restless_rows; rest; rest &= rest - 1)
        places |= pond->restless.rows[__builtin_ctzll(rest)];
    return places & ~(UINT64_MAX >> 2 * margin << margin);
}

static lf_status take_turn(stepping *run) {
    lf_pond *pond = run->pond;
    step_around(run, &pond->restless, pond->restless_rows, LF_POND_TURN);
    pond->restless_rows = run->fingerprint = 0;
    for (int i = 0; i < run->pane_count; i++)
        take_pane(run, &run->panes[i]);
    pond->generation += LF_POND_TURN;
    lf_pond_move_ships(pond);
    for (int i = 0; i < run->pane_count; i++)
        LF_TRY(look_for_ship(run, &run->panes[i]));
    if (pond->generation / LF_POND_TURN % TURNS_BETWEEN_SWEEPS == 0 && is_within(pond, FAR_OUT))
        LF_TRY(look_for_ships_everywhere(run));
    lf_pond_land_ships(pond);
    return LF_OK;
}

static lf_status run_to_rest(stepping *run, uint64_t most, bool *is_at_rest) {
    lf_pond *pond = run->pond;
    uint64_t remembered = 0;
    double panes = 0;
    while (!(*is_at_rest = !pond->restless_rows && lf_pond_ships_are_gone(pond)) &&
           !is_within(pond, MARGIN) && pond->generation < most) {
        LF_TRY(take_turn(run));
        panes += run->pane_count;
        if (pond->restless_rows && run->fingerprint == remembered) break;
        if (pond->generation / LF_POND_TURN % TURNS_REMEMBERED == 0) remembered = run->fingerprint;
    }
    if (run->rule->goes_by_lines)
        lf_expect_work(run->kernels, run->rule, panes * 64 * LF_POND_TURN);
    return LF_OK;
}

static lf_status reserve_cells(const stepping *run, lf_list *cells, size_t count) {
    return lf_list_reserve(cells, count, sizeof(lf_cell), run->catalogue->budget, "the census",
                           run->catalogue->error);
}

static void list_word(lf_list *cells, int64_t x, int64_t y, uint64_t word) {
    lf_cell *next = LF_LIST_ITEMS(lf_cell, cells) + cells->count;
    for (; word; word &= word - 1)
        *next++ = (lf_cell){x + __builtin_ctzll(word), y};
    cells->count = (size_t)(next - LF_LIST_ITEMS(lf_cell, cells));
}

/* The cells, and as the envelope also those of `next_cells`, which are cleared with them. */
static lf_status list_and_clear(const stepping *run, lf_ash *ash) {
    lf_pond *pond = run->pond;
    ash->cells.count = ash->envelope.count = 0;
    for (int row = 1; row < LF_POND_PLOTS; row++) {
        uint64_t near = pond->live.rows[row - 1] | pond->live.rows[row] | pond->live.rows[row + 1];
        if (!near) continue;
        near |= near << 1 | near >> 1;
        LF_TRY(reserve_cells(run, &ash->cells, 64 * (size_t)LF_POND_PLOTS));
        LF_TRY(reserve_cells(run, &ash->envelope, 64 * (size_t)LF_POND_PLOTS));
        int left = __builtin_ctzll(near) / 8 * 64;
        int right = (63 - __builtin_clzll(near)) * 8;
        for (int y = row * 8; y < row * 8 + 8; y++) {
            for (int x = left; x <= right; x += 64) {
                size_t at = lf_pond_word(x, y);
                if (!(pond->cells[at] | pond->next_cells[at])) continue;
                list_word(&ash->cells, x, y, pond->cells[at]);
                list_word(&ash->envelope, x, y, pond->cells[at] | pond->next_cells[at]);
                pond->cells[at] = pond->next_cells[at] = 0;
            }
        }
    }
    return LF_OK;
}

static lf_status sort_ash(stepping *run, lf_ash *ash, bool *is_settled) {
    lf_pond *pond = run->pond;
    uint64_t rows = 0;
    for (int y = 0; y < LF_POND_PLOTS; y++)
        rows |= (uint64_t)(pond->live.rows[y] != 0) << y;
    step_around(run, &pond->live, rows, 1);
    for (const placed_pane *at = run->panes; at < run->panes + run->pane_count; at++)
        run->kernels->put_pane(pond->next_cells + pane_start(at), pane_shift(at), &at->pane);
    LF_TRY(list_and_clear(run, ash));
    ash->span = 2;
    ash->most_population = 0;
    LF_TRY(lf_ash_sort(ash, run->catalogue, is_settled));
    for (int i = 0; i < pond->ship_count; i++)
        LF_TRY(lf_ash_add(ash, run->catalogue, &pond->ships[i].object));
    return LF_OK;
}

static lf_status hand_over(const stepping *run, lf_ash *ash) {
    const lf_pond *pond = run->pond;
    LF_TRY(list_and_clear(run, ash));
    LF_TRY(reserve_cells(run, &ash->cells, 64 * (size_t)pond->ship_count));
    for (const lf_pond_ship *ship = pond->ships; ship < pond->ships + pond->ship_count; ship++)
        for (uint64_t rest = ship->shape; rest; rest &= rest - 1)
            LF_LIST_ITEMS(lf_cell, &ash->cells)[ash->cells.count++] = lf_ship_cell(ship, rest);
    return LF_OK;
}

lf_status lf_pond_run(lf_pond *pond, lf_cells soup, uint64_t most, lf_catalogue *catalogue,
                      lf_ash *ash, bool *is_settled) {
    /* Two panes that start within six rows of each other have no first column in common. */
    enum { MOST_PANES = LF_POND_PLOTS * (LF_POND_PLOTS / PANE_PLOTS + 1) };
    LF_TRY(lf_block_reserve(&pond->panes, MOST_PANES * sizeof(placed_pane), catalogue->budget,
                            "the census", catalogue->error));
    pond->live = pond->restless = (lf_plot_map){0};
    pond->restless_rows = pond->generation = 0;
    pond->ship_count = 0;
    lf_box box = soup.count ? lf_box_of_cells(soup) : (lf_box){0};
    lf_cell start = {MIDDLE - (box.xmin + box.xmax) / 16 * 8, MIDDLE};
    for (size_t i = 0; i < soup.count; i++)
        lf_pond_add(pond, start.x + soup.at[i].x, start.y + soup.at[i].y);
    stepping run = {pond, catalogue, lf_world_job(catalogue->trial)->kernels,
                    lf_world_compiled_rule(catalogue->trial), pond->panes.data};
    LF_TRY(run_to_rest(&run, most, is_settled));
    return *is_settled ? sort_ash(&run, ash, is_settled) : hand_over(&run, ash);
}
