#include "diagram_trials.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "go/records/records.h"
#include "random.h"

enum { POINTS = 1 << 21, MOST_WIDTH = 3000, LONGEST_ODDITY = 16 };

typedef struct diagram {
    char *text;
    size_t size;
    const char *path;
    bool is_odd;
} diagram;

typedef struct reading {
    uint64_t hash;
    bool used_threads, failed;
} reading;

static char *put_row(char *to, int64_t width, bool is_spaced, rng *random) {
    for (int64_t x = 0; x < width; x++) {
        if (x > 0 && is_spaced) *to++ = ' ';
        *to++ = ".#o"[rng_next(random) % 3];
    }
    *to++ = '\n';
    return to;
}

/* Adds a gap between boards, a comment, an indent or another line end. Or it overwrites a byte,
 * so that the line keeps its length. Returns the new end. */
static char *make_odd(char *line, char *end, rng *random) {
    static const char *const additions[][2] = {
        {"\n", ""}, {"# a note\n", ""}, {"\t", ""}, {"", "\r"}, {"", " "}, {"", " <= a remark"}};
    if (rng_between(random, 0, 2) == 0) {
        char *places[] = {line, line + 1, end - 2, end - 1};
        char byte = "X?.\n\r "[rng_between(random, 0, 5)];
        *RNG_PICK(random, places) = byte;
        return end;
    }
    const char *const *added = RNG_PICK(random, additions);
    char cells[2 * MOST_WIDTH];
    int length = (int)(end - 1 - line);
    memcpy(cells, line, (size_t)length);
    return line + sprintf(line, "%s%.*s%s\n", added[0], length, cells, added[1]);
}

static diagram draw(uint64_t seed, const char *path) {
    rng random = {seed};
    int64_t width = rng_between(&random, 200, MOST_WIDTH);
    int64_t height = POINTS / width;
    char *text = malloc((size_t)((2 * width + LONGEST_ODDITY) * height));
    if (!text) abort();
    char *end = text;
    bool is_odd = false;
    for (int64_t y = 0; y < height; y++) {
        char *line = end;
        end = put_row(line, width, seed % 4 == 3, &random);
        if (y < height / 2 || rng_between(&random, 0, height / 2) >= (int64_t)(seed % 3)) continue;
        end = make_odd(line, end, &random);
        is_odd = true;
    }
    return (diagram){text, (size_t)(end - text - rng_between(&random, 0, 1)), path, is_odd};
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
    result.failed = lf_records_status(records, &error) != LF_OK;
    if (result.failed) mix_message(&result, error.message);
    result.used_threads = records->job.team.started || records->job.team.most == 1;
    lf_records_free(records);
    return result;
}

bool diagram_trial(const lf_kernels *kernels, uint64_t seed, const char *path, int *odd_ones_read,
                   lf_error *failure) {
    diagram input = draw(seed, path);
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (file) fwrite(input.text, 1, input.size, file);
    if (path && (!file || fclose(file) != 0)) abort();
    reading alone = read_on(1, kernels, input);
    reading shared = read_on(2 + (int)(seed % 2), kernels, input);
    free(input.text);
    *odd_ones_read += input.is_odd && !alone.failed;
    if (alone.hash == shared.hash && (shared.used_threads || input.is_odd)) return true;
    lf_describe(failure, "diagram trial %" PRIu64 ": %s", seed,
                alone.hash == shared.hash ? "no threads were used" : "threads read it differently");
    return false;
}
