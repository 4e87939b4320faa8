/* Reads the formats that have a line to each row: matrix and ascii. */
#include "life/formats/formats.h"

static lf_status add_row(const lf_rows *rows, int64_t expected_height, uint64_t *words[2],
                         lf_error *error) {
    lf_world *world = rows->target;
    if (rows->height == 0)
        LF_TRY(lf_world_start(world, (lf_topology){LF_EDGES_DEAD, rows->width}, error));
    LF_TRY(lf_world_add_row(world, expected_height, error));
    words[0] = lf_world_edit_row(world, rows->height);
    return LF_OK;
}

lf_rows lf_rows_into(lf_world *world) {
    return (lf_rows){add_row, world};
}

lf_status lf_read_life_drawing(lf_reader *reader, lf_drawing *drawing, lf_world *world) {
    lf_rows rows = lf_rows_into(world);
    LF_TRY(lf_read_drawing(reader, drawing, lf_world_job(world), &rows));
    if (rows.height > 0) return lf_finish_reading(reader, world);
    return lf_reader_fail(reader, (lf_place){0}, "no grid: only comments and empty lines");
}

static lf_status read_grid(lf_reader *reader, const lf_alphabet *alphabet, lf_world *world) {
    lf_drawing drawing;
    lf_survey_drawing(reader, alphabet, &drawing);
    return lf_read_life_drawing(reader, &drawing, world);
}

lf_status lf_read_matrix(lf_reader *reader, lf_world *world) {
    LF_TRY(lf_expect_text(reader));
    if (lf_world_states(world) > 2 &&
        lf_is_rows_of_numbers(lf_reader_window(reader, LF_SNIFFED_BYTES)))
        return lf_read_state_matrix(reader, world);
    return read_grid(reader, &lf_matrix_alphabet, world);
}

lf_status lf_read_ascii(lf_reader *reader, lf_world *world) {
    LF_TRY(lf_expect_text(reader));
    return read_grid(reader, &lf_ascii_alphabet, world);
}
