/* Training planes. They are kept as bits, and follow the board's log from one move to the next, so
 * that only the groups that a move touches are looked at again. */
#ifndef LF_GO_RECORDS_TRAINING_H
#define LF_GO_RECORDS_TRAINING_H

#include "go/play/game.h"
#include "lifefast/records.h"

typedef struct lf_trainer lf_trainer;

/* Makes *memory a trainer, unless it is one already. */
lf_status lf_trainer_in(lf_block *memory, lf_budget *budget, lf_trainer **trainer, lf_error *error);

/* As lf_records_encode(), whose arguments have been checked. A trainer keeps to one game, of a size
 * that SGF allows. Returns the move's number. */
int lf_trainer_encode(lf_trainer *trainer, const lf_game *game, lf_move move,
                      const lf_encoding *encoding, uint8_t *planes);

#endif
