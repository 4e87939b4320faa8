#include "core/bits.h"
#include "go/records/records.h"

static const char PURPOSE[] = "reading it";

bool lf_records_parse_game(lf_records *records) {
    if (!lf_sgf_next_game(&records->sgf)) return false;
    records->totals.games++;
    lf_sgf_read_rest(&records->sgf);
    return records->reader.status == LF_OK;
}

lf_status lf_records_hand_over(const lf_records *records, lf_list *to, lf_budget *budget,
                               lf_error *error) {
    const lf_sgf *sgf = &records->sgf;
    size_t event_bytes = sgf->events.count * sizeof(lf_event);
    size_t used = sizeof(lf_parsed_game) + event_bytes + sgf->properties.count;
    lf_parsed_game game = {.size = used + -used % _Alignof(lf_parsed_game),
                           .events = sgf->events.count,
                           .property_bytes = sgf->properties.count,
                           .number = records->totals.games,
                           .width = sgf->width,
                           .height = sgf->height,
                           .white_starts = sgf->white_starts};
    LF_TRY(lf_list_reserve(to, game.size, 1, budget, PURPOSE, error));
    lf_list_append(to, &game, sizeof game, budget, PURPOSE, error);
    lf_list_append(to, sgf->events.block.data, event_bytes, budget, PURPOSE, error);
    lf_list_append(to, sgf->properties.block.data, game.property_bytes, budget, PURPOSE, error);
    to->count += game.size - used;
    return LF_OK;
}

static lf_status copy_in(lf_sgf *sgf, const lf_parsed_game *game, lf_budget *budget,
                         lf_error *error) {
    const lf_event *events = (const lf_event *)(game + 1);
    sgf->events.count = sgf->properties.count = 0;
    sgf->depth = 0;
    sgf->width = game->width;
    sgf->height = game->height;
    sgf->white_starts = game->white_starts;
    LF_TRY(lf_list_append(&sgf->events, events, game->events * sizeof *events, budget, PURPOSE,
                          error));
    sgf->events.count = game->events;
    return lf_list_append(&sgf->properties, events + game->events, game->property_bytes, budget,
                          PURPOSE, error);
}

bool lf_records_take_over(lf_records *records, const lf_parsed_game *game, const char *name) {
    records->source.name = name;
    records->reader.status = LF_OK;
    records->totals = (lf_record_totals){.games = game->number};
    records->is_sgf = records->in_game = true;
    records->warned_of_setup = false;
    lf_status status = copy_in(&records->sgf, game, &records->job.budget, &records->failure);
    return lf_reader_check(&records->reader, status, &records->failure) == LF_OK &&
           lf_records_restart(records);
}
