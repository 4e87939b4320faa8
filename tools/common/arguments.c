#include "arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/openmp.h"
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

static void find_flag(arguments *args, const char *text) {
    for (int i = 0; (args->flag = manual_row(args->manual, i)); i++) {
        const char *after = args->flag->read ? after_flag(args->flag, text) : NULL;
        if (!after) continue;
        args->value = *after ? after + (*after == '=') : NULL;
        return;
    }
    program_wrong_call("unknown flag '%s'; see --help", text);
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
    args->value = *args->rest++;
    args->flag = NULL;
    if (!args->only_operands && looks_like_flag(args->value)) find_flag(args, args->value);
    return true;
}

/* Only a switch may go without its value, so only what could be one is taken from it. */
static bool is_value_for(const flag *row, const char *word) {
    if (row->read != read_switch) return row->value_name && strncmp(word, "--", 2) != 0;
    return strcasecmp(word, "true") == 0 || strcasecmp(word, "false") == 0 ||
           (*word && word[strspn(word, "0123456789")] == '\0');
}

void arguments_read(arguments *args, void *options) {
    const flag *row = args->flag;
    if (!row) program_wrong_call("unexpected argument '%s'; see --help", args->value);
    if (!args->value && *args->rest && is_value_for(row, *args->rest)) args->value = *args->rest++;
    if (!args->value && row->read == read_switch) args->value = "1";
    if (row->value_name && (!args->value || !*args->value))
        program_wrong_call("%s needs a value", row->name);
    row->read(args, (char *)options + row->field);
    if (!row->value_name && args->value) program_wrong_call("%s takes no value", row->name);
    if (row->given) *(bool *)((char *)options + row->given) = true;
}

static _Noreturn void refuse(const arguments *args, const char *wanted) {
    program_wrong_call("%s must be %s, not '%s'", args->flag->name, wanted, args->value);
}

void read_text(const arguments *args, void *field) {
    *(const char **)field = args->value;
}

void read_true(const arguments *args, void *field) {
    (void)args;
    *(bool *)field = true;
}

void read_switch(const arguments *args, void *field) {
    bool is_on = strcmp(args->value, "1") == 0 || strcasecmp(args->value, "true") == 0;
    if (!is_on && strcmp(args->value, "0") != 0 && strcasecmp(args->value, "false") != 0)
        refuse(args, "0 or 1");
    *(bool *)field = is_on;
}

void read_count(const arguments *args, void *field) {
    const flag *row = args->flag;
    uint64_t *count = field;
    if (args->value[0] == '-' && parse_count(args->value + 1, count))
        program_wrong_call("%s cannot be negative, but is %s", row->name, args->value);
    if (!parse_count(args->value, count) || *count < row->least || *count > row->most)
        program_wrong_call("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                           row->name, row->least, row->most, args->value);
}

void read_int(const arguments *args, void *field) {
    uint64_t count = 0;
    read_count(args, &count);
    *(int *)field = (int)count;
}

void read_bytes(const arguments *args, void *field) {
    if (!parse_bytes(args->value, field)) refuse(args, "a size such as 512M or 4G");
}

static double real_value(const arguments *args, double most, const char *wanted) {
    char *end = NULL;
    double number = strtod(args->value, &end);
    if (*end || !(number >= 0 && number <= most)) refuse(args, wanted);
    return number;
}

void read_fraction(const arguments *args, void *field) {
    *(double *)field = real_value(args, 1, "a number from 0 to 1");
}

void read_seconds(const arguments *args, void *field) {
    *(double *)field = real_value(args, 1e9, "seconds, from 0 to 1e9");
}

static bool parse_scale(const char *text, picture_scale *scale) {
    uint64_t count = 0;
    if (parse_count(text, &count) && count >= 1 && count <= MOST_IMAGE_SIDE) {
        *scale = (picture_scale){.zoom = (int)count};
        return true;
    }
    char *end = NULL;
    double share = strtod(text, &end);
    if (strncmp(text, "1/", 2) == 0 && parse_count(text + 2, &count) && count > 0)
        share = 1 / (double)count;
    else if (*end)
        return false;
    for (*scale = (picture_scale){.zoom = 1}; scale->shift <= LF_MAX_SHADE_SHIFT; scale->shift++)
        if (share * (double)(UINT64_C(1) << scale->shift) == 1) return true;
    return false;
}

void read_scale(const arguments *args, void *field) {
    if (!parse_scale(args->value, field))
        refuse(args, "a whole number of pixels a cell, or 1/2, 1/4, 1/8 and so on");
}

void read_size(const arguments *args, void *field) {
    uint64_t width = 0;
    uint64_t height = 0;
    if (!parse_size(args->value, &width, &height) || width < 1 || height < 1 || width > INT64_MAX ||
        height > INT64_MAX)
        refuse(args, "WIDTHxHEIGHT, each from 1 to 2^63 - 1");
    *(grid_size *)field = (grid_size){(int64_t)width, (int64_t)height};
}

/* It lasts as long as the program. */
void read_rule(const arguments *args, void *field) {
    static lf_automaton *kept;
    lf_automaton_free(kept);
    lf_error error;
    lf_status status = lf_automaton_parse(&kept, args->value, &error);
    if (status == LF_ERROR_MEMORY) exit(program_finish(status, &error));
    if (status != LF_OK) program_wrong_call("%s: %s", args->flag->name, error.message);
    *(const lf_automaton **)field = kept;
}

const char *list_choices(choice_namer *name_of) {
    static char list[256];
    for (int i = 0, used = 0; name_of(i) && used < (int)sizeof list; i++) {
        const char *before = i == 0 ? "" : name_of(i + 1) ? ", " : " or ";
        used += snprintf(list + used, sizeof list - (size_t)used, "%s%s", before, name_of(i));
    }
    return list;
}

void read_choice(const arguments *args, void *field) {
    choice_namer *name_of = args->flag->choices;
    int *index = field;
    for (*index = 0; name_of(*index); ++*index)
        if (strcasecmp(args->value, name_of(*index)) == 0) return;
    refuse(args, list_choices(name_of));
}

static const char *kernel_name(int index) {
    return lf_kernel_name((lf_kernel)index);
}

static _Noreturn void exit_after_printing(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) exit(EXIT_SUCCESS);
    perror("<stdout>: cannot write");
    exit(EXIT_FAILURE);
}

static void show_help(const arguments *args, void *field) {
    (void)field;
    manual_print(args->manual);
    exit_after_printing();
}

static void show_version(const arguments *args, void *field) {
    (void)args, (void)field;
    printf("%s %s\n", program_name(), lf_version());
    if (!LF_HAS_THREADS) puts("This build is without OpenMP, and runs on one thread.");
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
