#include "go/records/training.h"

#include "core/error.h"
#include "go/groups/batch.h"

enum { OWN, OPPOSING, ONE_LIBERTY, TWO_LIBERTIES, MORE_LIBERTIES, KO };

lf_status lf_training_planes(const lf_game *game, lf_point colour, uint8_t *planes,
                             lf_error *error) {
    const lf_board *board = &game->board;
    uint8_t points[LF_MAX_BATCH_POINTS];
    uint16_t liberties[LF_MAX_BATCH_POINTS];
    ptrdiff_t count = 0;
    for (int32_t y = 0; y < board->height; y++)
        for (int32_t x = 0; x < board->width; x++)
            points[count++] = (uint8_t)lf_board_point(board, lf_board_index(board, x, y));

    lf_go_flat shape;
    lf_flat_shape(&shape, board->width, board->height);
    lf_batch batch = {1, board->width, board->height, points, NULL, liberties};
    LF_TRY(lf_run_batch(&batch, &shape, game->job, error));

#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        planes[OWN * count + i] = points[i] == colour;
        planes[OPPOSING * count + i] = points[i] == LF_POINT_BLACK + LF_POINT_WHITE - colour;
        planes[ONE_LIBERTY * count + i] = liberties[i] == 1;
        planes[TWO_LIBERTIES * count + i] = liberties[i] == 2;
        planes[MORE_LIBERTIES * count + i] = liberties[i] > 2;
        planes[KO * count + i] = 0;
    }
    lf_move ko;
    if (lf_game_ko(game, &ko) && ko.colour == colour)
        planes[KO * count + ko.y * board->width + ko.x] = 1;
    return LF_OK;
}
