#include "arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "numbers.h"
#include "program.h"

const flag *manual_row(const manual *program, int index) {
    for (const flag *const *table = program->tables; *table; table++)
        for (const flag *row = *table; row->name || row->heading || row->note; row++)
            if (index-- == 0) return row;
    return NULL;
}

arguments arguments_start(char **argv, const manual *program) {
    return (arguments){.manual = program, .rest = argv[0] ? argv + 1 : argv};
}

/* What follows the flag's name or letter in `text`; NULL if that is another flag. */
static const char *after_flag(const flag *row, const char *text) {
    size_t length = strcspn(text, "=");
    if (strncmp(text, row->name, length) == 0 && !row->name[length]) return text + length;
    return text[1] == row->letter && !isalpha((unsigned char)text[2]) ? text + 2 : NULL;
}

static void find_flag(arguments *args) {
    for (int i = 0; (args->flag = manual_row(args->manual, i)); i++) {
        const char *after = args->flag->read ? after_flag(args->flag, args->current) : NULL;
        if (!after) continue;
        args->attached = *after ? after + (*after == '=') : NULL;
        return;
    }
    program_wrong_call("unknown flag '%s'; see --help", args->current);
}

static bool looks_like_flag(const char *text) {
    return text[0] == '-' && text[1] && !isdigit((unsigned char)text[1]);
}

bool arguments_next(arguments *args) {
    if (*args->rest && !args->only_operands && strcmp(*args->rest, "--") == 0) {
        args->only_operands = true;
        args->rest++;
    }
    if (!*args->rest) return false;
    args->current = *args->rest++;
    args->flag = NULL;
    if (!args->only_operands && looks_like_flag(args->current)) find_flag(args);
    return true;
}

void arguments_read(arguments *args, void *options) {
    const flag *row = args->flag;
    if (!row) program_wrong_call("unexpected argument '%s'; see --help", args->current);
    row->read(args, (char *)options + row->field);
    if (row->given) *(bool *)((char *)options + row->given) = true;
    if (args->attached) program_wrong_call("%s takes no value", row->name);
}

static const char *take_value(arguments *args) {
    const char *value = args->attached;
    args->attached = NULL;
    if (!value && *args->rest && strncmp(*args->rest, "--", 2) != 0) value = *args->rest++;
    if (!value || !*value) program_wrong_call("%s needs a value", args->flag->name);
    return value;
}

static _Noreturn void refuse(const arguments *args, const char *wanted, const char *value) {
    program_wrong_call("%s must be %s, not '%s'", args->flag->name, wanted, value);
}

void read_text(arguments *args, void *field) {
    *(const char **)field = take_value(args);
}

void read_true(arguments *args, void *field) {
    (void)args;
    *(bool *)field = true;
}

static bool means_off(const char *text) {
    return strcmp(text, "0") == 0 || strcasecmp(text, "false") == 0;
}

static bool means_on(const char *text) {
    return strcmp(text, "1") == 0 || strcasecmp(text, "true") == 0;
}

void read_switch(arguments *args, void *field) {
    const char *next = *args->rest;
    bool next_is_value = next && (means_on(next) || means_off(next) ||
                                  (*next && next[strspn(next, "0123456789")] == '\0'));
    const char *value = args->attached || next_is_value ? take_value(args) : "1";
    if (!means_on(value) && !means_off(value)) refuse(args, "0 or 1", value);
    *(bool *)field = means_on(value);
}

void read_count(arguments *args, void *field) {
    const flag *row = args->flag;
    const char *value = take_value(args);
    uint64_t *count = field;
    if (value[0] == '-' && parse_count(value + 1, count))
        program_wrong_call("%s cannot be negative, but is %s", row->name, value);
    if (!parse_count(value, count) || *count < row->least || *count > row->most)
        program_wrong_call("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                           row->name, row->least, row->most, value);
}

void read_int(arguments *args, void *field) {
    uint64_t count = 0;
    read_count(args, &count);
    *(int *)field = (int)count;
}

void read_bytes(arguments *args, void *field) {
    const char *value = take_value(args);
    if (!parse_bytes(value, field)) refuse(args, "a size such as 512M or 4G", value);
}

static double take_real(arguments *args, double most, const char *wanted) {
    const char *value = take_value(args);
    char *end = NULL;
    double number = strtod(value, &end);
    if (*end || !(number >= 0 && number <= most)) refuse(args, wanted, value);
    return number;
}

void read_fraction(arguments *args, void *field) {
    *(double *)field = take_real(args, 1, "a number from 0 to 1");
}

void read_seconds(arguments *args, void *field) {
    *(double *)field = take_real(args, 1e9, "seconds, from 0 to 1e9");
}

/* A zoom of 0 if it is no scale. */
static picture_scale parse_scale(const char *value) {
    uint64_t count = 0;
    if (parse_count(value, &count) && count >= 1 && count <= MOST_IMAGE_SIDE)
        return (picture_scale){.zoom = (int)count};
    char *end = NULL;
    double share = strtod(value, &end);
    if (strncmp(value, "1/", 2) == 0 && parse_count(value + 2, &count) && count > 0)
        share = 1 / (double)count;
    else if (*end)
        share = 0;
    for (int shift = 0; shift <= LF_MAX_SHADE_SHIFT; shift++)
        if (share * (double)(UINT64_C(1) << shift) == 1) return (picture_scale){1, shift};
    return (picture_scale){0};
}

void read_scale(arguments *args, void *field) {
    const char *value = take_value(args);
    picture_scale *scale = field;
    *scale = parse_scale(value);
    if (!scale->zoom)
        refuse(args, "a whole number of pixels a cell, or 1/2, 1/4, 1/8 and so on", value);
}

void read_size(arguments *args, void *field) {
    const char *value = take_value(args);
    uint64_t width = 0;
    uint64_t height = 0;
    if (!parse_size(value, &width, &height) || width < 1 || height < 1 || width > INT64_MAX ||
        height > INT64_MAX)
        refuse(args, "WIDTHxHEIGHT, each from 1 to 2^63 - 1", value);
    *(grid_size *)field = (grid_size){(int64_t)width, (int64_t)height};
}

void read_rule(arguments *args, void *field) {
    lf_error error;
    const char *text = take_value(args);
    if (strchr(text, ':'))
        program_wrong_call(
            "%s takes no grid after ':'; give --size WxH, and --edges wrap for a torus",
            args->flag->name);
    if (lf_rule_parse(text, field, &error) != LF_OK)
        program_wrong_call("%s: %s", args->flag->name, error.message);
}

const char *list_choices(choice_namer *name_of) {
    static char list[256];
    for (int i = 0, used = 0; name_of(i) && used < (int)sizeof list; i++) {
        const char *before = i == 0 ? "" : name_of(i + 1) ? ", " : " or ";
        used += snprintf(list + used, sizeof list - (size_t)used, "%s%s", before, name_of(i));
    }
    return list;
}

void read_choice(arguments *args, void *field) {
    choice_namer *name_of = args->flag->choices;
    const char *value = take_value(args);
    int *index = field;
    for (*index = 0; name_of(*index); ++*index)
        if (strcasecmp(value, name_of(*index)) == 0) return;
    refuse(args, list_choices(name_of), value);
}

static const char *kernel_name(int index) {
    return lf_kernel_name((lf_kernel)index);
}

static _Noreturn void exit_after_printing(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) exit(EXIT_SUCCESS);
    perror("<stdout>: cannot write");
    exit(EXIT_FAILURE);
}

static void show_help(arguments *args, void *field) {
    (void)field;
    manual_print(args->manual);
    exit_after_printing();
}

static void show_version(arguments *args, void *field) {
    (void)args, (void)field;
    printf("%s %s\n", program_name(), lf_version());
    exit_after_printing();
}

const flag common_flags[] = {
    {"--kernel", "K", "auto, reference, scalar, sse2, avx2, avx512 or neon", read_choice,
     offsetof(lf_settings, kernel), .choices = kernel_name},
    {"--threads", "N", "default: the cores that this process may use", read_int,
     offsetof(lf_settings, threads), .least = 1, .most = LF_MAX_THREADS},
    {"--max-memory", "SIZE", "such as 512M or 4G; default: most of what it may use", read_bytes,
     offsetof(lf_settings, max_memory)},
    {"--help", NULL, "show this help", show_help, .letter = 'h'},
    {"--version", NULL, "show the version", show_version},
    {0},
};
