#include "arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "numbers.h"
#include "program.h"

arguments arguments_start(char **argv, const char *help) {
    return (arguments){.rest = argv[0] ? argv + 1 : argv, .help = help};
}

bool arguments_next(arguments *args) {
    if (args->attached) program_wrong_call("%s takes no value", args->flag);
    if (*args->rest && !args->only_operands && strcmp(*args->rest, "--") == 0) {
        args->only_operands = true;
        args->rest++;
    }
    args->current = *args->rest;
    if (args->current) args->rest++;
    return args->current != NULL;
}

bool argument_is_operand(const arguments *args) {
    const char *text = args->current;
    return args->only_operands || text[0] != '-' || text[1] == '\0' ||
           (text[1] >= '0' && text[1] <= '9');
}

bool argument_is(arguments *args, const char *name, char letter) {
    if (argument_is_operand(args)) return false;
    const char *text = args->current;
    size_t length = strlen(name);
    if (strncmp(text, name, length) == 0 && (text[length] == '\0' || text[length] == '='))
        text += length;
    else if (letter && text[1] == letter && !isalpha((unsigned char)text[2]))
        text += 2;
    else
        return false;
    args->flag = name;
    args->attached = *text ? text + (*text == '=') : NULL;
    return true;
}

const char *argument_text(arguments *args) {
    const char *value = args->attached;
    args->attached = NULL;
    if (!value && *args->rest && strncmp(*args->rest, "--", 2) != 0) value = *args->rest++;
    if (!value || !*value) program_wrong_call("%s needs a value", args->flag);
    return value;
}

static _Noreturn void refuse(const arguments *args, const char *wanted, const char *value) {
    program_wrong_call("%s must be %s, not '%s'", args->flag, wanted, value);
}

static bool means_off(const char *text) {
    return strcmp(text, "0") == 0 || strcasecmp(text, "false") == 0;
}

static bool means_on(const char *text) {
    return strcmp(text, "1") == 0 || strcasecmp(text, "true") == 0;
}

bool argument_switch(arguments *args) {
    const char *next = *args->rest;
    bool next_is_value = next && (means_on(next) || means_off(next) ||
                                  (*next && next[strspn(next, "0123456789")] == '\0'));
    if (!args->attached && !next_is_value) return true;
    const char *value = argument_text(args);
    if (!means_on(value) && !means_off(value)) refuse(args, "0 or 1", value);
    return means_on(value);
}

uint64_t argument_count(arguments *args, uint64_t least, uint64_t most) {
    const char *value = argument_text(args);
    uint64_t count = 0;
    if (value[0] == '-' && parse_count(value + 1, &count))
        program_wrong_call("%s cannot be negative, but is %s", args->flag, value);
    if (!parse_count(value, &count) || count < least || count > most) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
        refuse(args, wanted, value);
    }
    return count;
}

double argument_fraction(arguments *args) {
    const char *value = argument_text(args);
    char *end = NULL;
    double fraction = strtod(value, &end);
    if (*end || !(fraction >= 0 && fraction <= 1)) refuse(args, "a number from 0 to 1", value);
    return fraction;
}

double argument_seconds(arguments *args) {
    const char *value = argument_text(args);
    char *end = NULL;
    double seconds = strtod(value, &end);
    if (*end || !(seconds >= 0 && seconds <= 1e9)) refuse(args, "seconds, from 0 to 1e9", value);
    return seconds;
}

picture_scale argument_scale(arguments *args) {
    const char *value = argument_text(args);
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
    refuse(args, "a whole number of pixels a cell, or 1/2, 1/4, 1/8 and so on", value);
}

grid_size argument_size(arguments *args) {
    const char *value = argument_text(args);
    uint64_t width = 0;
    uint64_t height = 0;
    if (!parse_size(value, &width, &height) || width < 1 || height < 1 || width > INT64_MAX ||
        height > INT64_MAX)
        refuse(args, "WIDTHxHEIGHT, each from 1 to 2^63 - 1", value);
    return (grid_size){(int64_t)width, (int64_t)height};
}

lf_rule argument_rule(arguments *args) {
    lf_rule rule;
    lf_error error;
    const char *text = argument_text(args);
    if (strchr(text, ':'))
        program_wrong_call(
            "%s takes no grid after ':'; give --size WxH, and --edges wrap for a torus",
            args->flag);
    if (lf_rule_parse(text, &rule, &error) != LF_OK)
        program_wrong_call("%s: %s", args->flag, error.message);
    return rule;
}

int argument_choice(arguments *args, const char *(*name_of)(int index)) {
    const char *value = argument_text(args);
    char wanted[256] = "";
    for (int i = 0; name_of(i); i++) {
        if (strcasecmp(value, name_of(i)) == 0) return i;
        const char *before = i == 0 ? "" : name_of(i + 1) ? ", " : " or ";
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s%s", before, name_of(i));
    }
    refuse(args, wanted, value);
}

static const char *edges_name(int index) {
    return lf_edges_name((lf_edges)index);
}

lf_edges argument_edges(arguments *args) {
    return (lf_edges)argument_choice(args, edges_name);
}

static const char *kernel_name(int index) {
    return lf_kernel_name((lf_kernel)index);
}

uint64_t argument_bytes(arguments *args) {
    const char *value = argument_text(args);
    uint64_t bytes = 0;
    if (!parse_bytes(value, &bytes)) refuse(args, "a size such as 512M or 4G", value);
    return bytes;
}

static _Noreturn void exit_after_printing(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) exit(EXIT_SUCCESS);
    perror("<stdout>: cannot write");
    exit(EXIT_FAILURE);
}

void argument_common(arguments *args, lf_settings *settings) {
    if (argument_is(args, "--kernel", 0)) {
        settings->kernel = (lf_kernel)argument_choice(args, kernel_name);
    } else if (argument_is(args, "--threads", 0)) {
        settings->threads = (int)argument_count(args, 1, LF_MAX_THREADS);
    } else if (argument_is(args, "--max-memory", 0)) {
        settings->max_memory = argument_bytes(args);
    } else if (argument_is(args, "--help", 'h')) {
        fputs(args->help, stdout);
        exit_after_printing();
    } else if (argument_is(args, "--version", 0)) {
        printf("%s %s\n", program_name(), lf_version());
        exit_after_printing();
    } else {
        program_wrong_call("%s '%s'; see --help",
                           argument_is_operand(args) ? "unexpected argument" : "unknown flag",
                           args->current);
    }
}
