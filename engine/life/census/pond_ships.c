/* A ship that flies alone costs as much to step as a whole fire, and would leave the pond. So it is
 * lifted out and only its place is kept. That is exact, since it is put back before it can touch
 * anything, and is never lifted while on course to meet another. */
#include "life/census/pond.h"

/* In a turn other cells may come eight nearer, and they interact from two away. */
enum { CLEARANCE = LF_POND_TURN + 2 };

static lf_cell move_in_a_turn(const lf_object *ship) {
    int64_t periods = LF_POND_TURN >> __builtin_ctzll(ship->motion.period);
    return (lf_cell){ship->motion.dx * periods, ship->motion.dy * periods};
}

/* The plots in which a cell could touch the ship during the next turn. */
static lf_box plots_near(const lf_object *ship) {
    lf_cell move = move_in_a_turn(ship);
    lf_box box = lf_box_union(ship->box, lf_box_moved(ship->box, move.x, move.y));
    return lf_box_overlap((lf_box){(box.xmin - CLEARANCE) >> 3, (box.ymin - CLEARANCE) >> 3,
                                   (box.xmax + CLEARANCE) >> 3, (box.ymax + CLEARANCE) >> 3},
                          (lf_box){0, 0, LF_POND_PLOTS - 1, LF_POND_PLOTS - 1});
}

static bool is_clear(const lf_pond *pond, const lf_object *ship) {
    lf_box near = plots_near(ship);
    if (lf_box_is_empty(near)) return true;
    uint64_t columns = 0;
    for (int64_t y = near.ymin; y <= near.ymax; y++)
        columns |= pond->live.rows[y];
    return !(columns >> near.xmin & lf_low_bits(lf_box_width(near)));
}

static void move_ship(lf_pond_ship *ship, lf_cell move) {
    ship->corner = (lf_cell){ship->corner.x + move.x, ship->corner.y + move.y};
    ship->object.box = lf_box_moved(ship->object.box, move.x, move.y);
}

void lf_pond_move_ships(lf_pond *pond) {
    for (int i = 0; i < pond->ship_count; i++)
        move_ship(&pond->ships[i], move_in_a_turn(&pond->ships[i].object));
}

/* One that lands may be near another, so the search then starts again. */
void lf_pond_land_ships(lf_pond *pond) {
    for (int i = 0; i < pond->ship_count; i++) {
        lf_pond_ship *ship = &pond->ships[i];
        if (is_clear(pond, &ship->object)) continue;
        for (uint64_t rest = ship->shape; rest; rest &= rest - 1)
            lf_pond_add(pond, lf_ship_cell(ship, rest).x, lf_ship_cell(ship, rest).y);
        *ship = pond->ships[--pond->ship_count];
        i = -1;
    }
}

bool lf_pond_ships_are_gone(const lf_pond *pond) {
    lf_box plots = lf_box_of_rows(pond->live.rows, LF_POND_PLOTS);
    if (lf_box_is_empty(plots)) return true;
    /* A cell wider, for the other phase. */
    lf_object ash = {
        {1}, {plots.xmin * 8 - 1, plots.ymin * 8 - 1, plots.xmax * 8 + 8, plots.ymax * 8 + 8}};
    for (int i = 0; i < pond->ship_count; i++)
        if (lf_may_meet(&pond->ships[i].object, &ash)) return false;
    return true;
}

void lf_pond_forget_ships(lf_pond *pond) {
    memset(pond->shapes, 0, sizeof pond->shapes);
}

static uint64_t cells_from(const lf_pond *pond, int64_t x, int64_t y) {
    const uint64_t *word = &pond->cells[lf_pond_word(x, y)];
    return word[0] >> (x & 63) | word[LF_POND_STRIP_WORDS] << 1 << (63 - (x & 63));
}

/* 0 if it has none. Bit 8y + x is its cell (x, y). */
static uint64_t cells_of_plot(const lf_pond *pond, int64_t x, int64_t y) {
    const uint64_t *words = &pond->cells[lf_pond_word(x * 8, y * 8)];
    uint64_t cells = 0;
    for (ptrdiff_t row = 0; row < 8; row++)
        cells |= (words[row * LF_POND_PITCH] >> x % 8 * 8 & 0xff) << 8 * row;
    return cells;
}

/* The cells that steps of up to two lead to from this one, if they fit in 8x8. */
static bool read_shape(const lf_pond *pond, lf_cell seed, lf_pond_ship *found) {
    enum { SIDE = 16, HALF = 8 };
    uint16_t cells[SIDE];
    uint16_t reached[SIDE + 4] = {[HALF + 2] = 1 << HALF};
    for (int y = 0; y < SIDE; y++)
        cells[y] = (uint16_t)cells_from(pond, seed.x - HALF, seed.y - HALF + y);
    for (int turn = 0; turn < 4; turn++) {
        uint16_t next[SIDE];
        for (int y = 0; y < SIDE; y++) {
            uint16_t near =
                reached[y] | reached[y + 1] | reached[y + 2] | reached[y + 3] | reached[y + 4];
            next[y] = (uint16_t)(near | near << 1 | near >> 1 | near << 2 | near >> 2) & cells[y];
        }
        memcpy(reached + 2, next, sizeof next);
    }
    uint64_t rows[SIDE + 8] = {0};
    for (int y = 0; y < SIDE; y++)
        rows[y] = reached[y + 2];
    lf_box box = lf_box_of_rows(rows, SIDE);
    if (lf_box_width(box) > 8 || lf_box_height(box) > 8) return false;
    found->corner = (lf_cell){seed.x - HALF + box.xmin, seed.y - HALF + box.ymin};
    found->shape = 0;
    for (int y = 0; y < 8; y++)
        found->shape |= rows[box.ymin + y] >> box.xmin << 8 * y;
    return true;
}

/* Most shapes are passing sparks, so one is only examined when it is seen again. */
static lf_status recognise(lf_pond *pond, lf_pond_ship *ship, lf_catalogue *catalogue,
                           bool *flies) {
    lf_pond_ship *known = &pond->shapes[lf_mix(ship->shape) % LF_POND_SHAPES];
    if (known->shape != ship->shape) {
        *known = (lf_pond_ship){ship->shape};
    } else if (!known->is_examined) {
        known->is_examined = true;
        lf_cell cells[64];
        size_t count = 0;
        for (uint64_t rest = known->shape; rest; rest &= rest - 1)
            cells[count++] = lf_ship_cell(known, rest);
        LF_TRY(lf_catalogue_identify(catalogue, (lf_cells){cells, count}, LF_POND_TURN,
                                     &known->object));
    }
    const lf_period *motion = &known->object.motion;
    *flies = (motion->dx || motion->dy) && LF_POND_TURN % motion->period == 0;
    ship->object = known->object;
    if (*flies) ship->object.box = lf_box_moved(ship->object.box, ship->corner.x, ship->corner.y);
    return LF_OK;
}

/* The plots stay restless, so that their neighbours are stepped once more. */
static void take_out(lf_pond *pond, const lf_pond_ship *ship) {
    for (uint64_t rest = ship->shape; rest; rest &= rest - 1) {
        lf_cell cell = lf_ship_cell(ship, rest);
        pond->cells[lf_pond_word(cell.x, cell.y)] &= ~(UINT64_C(1) << (cell.x & 63));
    }
    for (int i = 0; i < 4; i++) {
        lf_cell plot = {(ship->corner.x >> 3) + i % 2, (ship->corner.y >> 3) + i / 2};
        if (!cells_of_plot(pond, plot.x, plot.y))
            pond->live.rows[plot.y] &= ~(UINT64_C(1) << plot.x);
    }
    pond->ships[pond->ship_count++] = *ship;
}

lf_status lf_pond_lift_ship(lf_pond *pond, int64_t x, int64_t y, lf_catalogue *catalogue) {
    uint64_t cells = cells_of_plot(pond, x, y);
    lf_pond_ship ship = {.corner = {x * 8, y * 8}};
    if (!cells || pond->ship_count == LF_MOST_POND_SHIPS ||
        !read_shape(pond, lf_ship_cell(&ship, cells), &ship))
        return LF_OK;
    bool flies = false;
    LF_TRY(recognise(pond, &ship, catalogue, &flies));
    for (int i = 0; flies && i < pond->ship_count; i++)
        flies = !lf_may_meet(&ship.object, &pond->ships[i].object);
    if (flies) take_out(pond, &ship);
    return LF_OK;
}
