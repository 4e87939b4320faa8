#include "life/soup.h"

enum { DENSITY_BITS = 32, STEPS_A_DRAW = 8 /* takes as long as this many words stepped */ };

typedef struct soup {
    lf_patch rows;
    uint64_t seed;
    uint64_t odds; /* the density is odds / 2^draws, in lowest terms */
    int draws;
    int bands;
    int64_t round, rounds;
} soup;

static const uint64_t SPLITMIX_STEP = 0x9e3779b97f4a7c15;

static uint64_t splitmix64(uint64_t *state) {
    uint64_t z = *state += SPLITMIX_STEP;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* From the density's last binary digit to its first: a 1 takes the odds p to (1 + p) / 2, and a
 * 0 to p / 2. Density 0.5 is thus one plain output. */
static uint64_t random_word(uint64_t odds, int draws, uint64_t *state) {
    if (draws == 1) return splitmix64(state);
    uint64_t word = odds >> draws ? UINT64_MAX : 0;
    for (int digit = 0; digit < draws; digit++)
        word = odds >> digit & 1 ? word | splitmix64(state) : word & splitmix64(state);
    return word;
}

static void fill_band(void *context, int64_t band, int thread) {
    (void)thread;
    const soup start = *(const soup *)context;
    const lf_patch rows = start.rows;
    const int64_t words = lf_patch_words_a_row(&rows);
    int64_t top = rows.box.ymin + lf_part_start(lf_box_height(rows.box), start.bands, band);
    int64_t height =
        rows.box.ymin + lf_part_start(lf_box_height(rows.box), start.bands, band + 1) - top;
    int64_t y = top + lf_part_start(height, start.rounds, start.round);
    int64_t end = top + lf_part_start(height, start.rounds, start.round + 1);
    /* The state is a counter, so a band can jump to its own place in the stream. */
    uint64_t state = start.seed + (uint64_t)(y * words * start.draws) * SPLITMIX_STEP;
    for (; y < end; y++) {
        uint64_t *row = lf_patch_row(&rows, y);
        for (int64_t i = 0; i < words; i++)
            row[i] = random_word(start.odds, start.draws, &state);
        row[words - 1] &= lf_low_bits(rows.box.xmax % 64 + 1);
        for (int plane = 1; plane <= rows.upper_planes; plane++)
            memset(row + plane * rows.plane_words, 0, (size_t)words * sizeof *row);
    }
}

void lf_soup_fill(const lf_patch *rows, double density, uint64_t seed, lf_job *job, int64_t round,
                  int64_t rounds) {
    uint64_t halves = (uint64_t)(density * (double)(UINT64_C(2) << DENSITY_BITS));
    soup start = {.rows = *rows,
                  .seed = seed,
                  .odds = (halves + 1) / 2,
                  .draws = DENSITY_BITS,
                  .round = round,
                  .rounds = rounds};
    for (; start.draws > 0 && start.odds % 2 == 0; start.draws--)
        start.odds /= 2;
    double draws = (double)rows->row_words * (double)lf_box_height(rows->box) * start.draws;
    /* The rounds must agree on the bands, though a team's size may change between them. */
    start.bands = job->settings.threads;
    lf_team_run(&job->team, lf_team_size_for(&job->team, draws * STEPS_A_DRAW), start.bands,
                fill_band, &start);
}
