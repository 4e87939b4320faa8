#include <stdlib.h>

#include "life.h"
#include "picture/life.h"

static json_t *generation_at(const timeline *line, int mark) {
    return api_decimal((int64_t)lf_world_generation(timeline_world(line, mark)));
}

static json_t *describe(const life_table *table) {
    const lf_world *world = life_now(table);
    lf_box box;
    json_t *corners = lf_world_bounding_box(world, &box) ? api_box(box) : json_null();
    char population[LF_POPULATION_TEXT_SIZE];
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    const timeline *line = &table->line;
    return json_pack(
        "{so so sI si si so so ss so sI sI ss si ss ss sb}", "start",
        generation_at(line, MARK_START), "goal",
        table->is_jumping ? api_decimal((int64_t)table->goal) : json_null(), "revision",
        (json_int_t)line->revision, "undos", line->undos.count, "redos", line->redos.count,
        "generation", generation_at(line, MARK_NOW), "earliest", generation_at(line, MARK_EDITED),
        "population", lf_world_population_text(world, population), "bbox", corners, "width",
        (json_int_t)lf_world_width(world), "height", (json_int_t)lf_world_height(world), "rule",
        lf_world_rule_text(world, rule), "states", lf_world_states(world), "edges",
        lf_edges_name(lf_world_edges(world)), "engine", lf_engine_name(lf_world_engine(world)),
        "playing", table->is_playing);
}

/* In place, with the first of each byte in its low bits. `count` is a multiple of 8. */
static size_t pack(uint8_t *shades, size_t count, bool as_tones) {
    if (as_tones) {
        life_tones_of_shades(shades, count);
        for (size_t i = 0; i < count / 2; i++)
            shades[i] = (uint8_t)(shades[2 * i] | shades[2 * i + 1] << 4);
        return count / 2;
    }
    for (size_t i = 0; i < count / 8; i++) {
        unsigned bits = 0;
        for (size_t bit = 0; bit < 8; bit++)
            bits |= shades[8 * i + bit] & 1U << bit;
        shades[i] = (uint8_t)bits;
    }
    return count / 8;
}

void life_send_frame(life_table *table) {
    const api_view *view = &table->link.view;
    message *note = api_start_frame(&table->link, describe(table));
    size_t count = (size_t)(view->width * view->height);
    size_t padded = (count + 7) / 8 * 8;
    uint8_t *shades = note && count > 0 ? message_extend(note, padded) : NULL;
    if (shades) {
        for (size_t i = count; i < padded; i++)
            shades[i] = 0;
        lf_box squares = {view->x, view->y, view->x + view->width - 1, view->y + view->height - 1};
        const lf_world *world = life_now(table);
        bool has_states = view->shift == 0 && lf_world_states(world) > 2;
        note->status =
            has_states ? life_read_states(world, squares, shades, &note->failure)
                       : lf_world_read_shades(world, squares, view->shift, shades, &note->failure);
        if (note->status == LF_OK)
            note->size -= padded - (has_states ? count : pack(shades, padded, view->shift > 0));
    }
    client_send(table->link.peer, note);
}
