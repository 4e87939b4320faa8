#include "diagram_trials.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "go/records/records.h"
#include "random.h"

enum { POINTS = 1 << 21, MOST_WIDTH = 3000 };

typedef struct diagram {
    char *text;
    size_t size;
    const char *path;
} diagram;

typedef struct reading {
    uint64_t hash;
    bool used_threads;
} reading;

static char *put_row(char *to, int64_t width, bool is_spaced, rng *random) {
    for (int64_t x = 0; x < width; x++) {
        if (x > 0 && is_spaced) *to++ = ' ';
        *to++ = ".#o"[rng_next(random) % 3];
    }
    *to++ = '\n';
    return to;
}

/* Each makes a line of the usual length that is something else: another spelling, a fault, two
 * short rows, a gap between boards, a comment, or a row that ends as on another system. */
static void make_odd(char *line, int64_t length, rng *random) {
    static const char *const starts[] = {"X", "?", ".\n", "\n", "# a note ", "# oo ", "\t", " "};
    static const char *const ends[] = {"\r", "\r\n", "<=\n", "."};
    bool at_end = rng_between(random, 0, 2) == 0;
    const char *odd = at_end ? RNG_PICK(random, ends) : RNG_PICK(random, starts);
    lf_put_text(at_end ? line + length - strlen(odd) : line, odd);
}

static diagram draw(uint64_t seed, const char *path) {
    rng random = {seed};
    int64_t width = rng_between(&random, 200, MOST_WIDTH);
    bool is_spaced = seed % 4 == 3;
    int64_t length = is_spaced ? 2 * width : width + 1;
    int64_t height = POINTS / width;
    char *text = malloc((size_t)(length * height));
    if (!text) abort();
    for (char *end = text; end < text + length * height;)
        end = put_row(end, width, is_spaced, &random);
    for (uint64_t i = 0; i < seed % 3; i++)
        make_odd(text + rng_between(&random, height * 2 / 3, height - 1) * length, length, &random);
    return (diagram){text, (size_t)(length * height - rng_between(&random, 0, 1)), path};
}

static void mix(reading *result, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        result->hash = (result->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U + 1;
}

static void mix_message(void *result, const char *message) {
    mix(result, message, strlen(message));
}

static reading read_on(int threads, const lf_kernels *kernels, diagram input) {
    reading result = {0};
    lf_settings settings = {.threads = threads, .on_warning = mix_message, .user = &result};
    lf_records *records = NULL;
    if (lf_records_create(&records, 0, &settings, NULL) != LF_OK) abort();
    records->job.kernels = kernels;
    /* As after earlier work, so that even this much is shared. */
    records->job.team.words_offered = 1e9;
    if (input.path)
        lf_records_open(records, input.path, NULL);
    else
        lf_records_open_bytes(records, input.text, input.size, "diagram", NULL);
    while (lf_records_next_game(records))
        for (const lf_plane *plane = records->diagram.planes; plane < records->diagram.planes + 2;
             plane++)
            mix(&result, plane->block.data,
                (size_t)(plane->height * plane->row_words) * sizeof(uint64_t));
    lf_error error;
    if (lf_records_status(records, &error) != LF_OK) mix_message(&result, error.message);
    result.used_threads = records->job.team.started || records->job.team.most == 1;
    lf_records_free(records);
    return result;
}

bool diagram_trial(const lf_kernels *kernels, uint64_t seed, const char *path, lf_error *failure) {
    diagram input = draw(seed, path);
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (file) fwrite(input.text, 1, input.size, file);
    if (path && (!file || fclose(file) != 0)) abort();
    reading alone = read_on(1, kernels, input);
    reading shared = read_on(2 + (int)(seed % 2), kernels, input);
    free(input.text);
    bool is_plain = seed % 3 == 0;
    if (alone.hash == shared.hash && (shared.used_threads || !is_plain)) return true;
    lf_describe(failure, "diagram trial %" PRIu64 ": %s", seed,
                alone.hash == shared.hash ? "no threads were used" : "threads read it differently");
    return false;
}
