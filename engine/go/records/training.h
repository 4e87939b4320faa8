#ifndef LF_GO_RECORDS_TRAINING_H
#define LF_GO_RECORDS_TRAINING_H

#include "go/play/game.h"

/* The planes of lf_records_planes(), for a board of at most LF_MAX_BATCH_POINTS. */
lf_status lf_training_planes(const lf_game *game, lf_point colour, uint8_t *planes,
                             lf_error *error);

#endif
