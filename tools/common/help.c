/* Prints a manual as --help, as a man page, or as words to complete. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "program.h"

enum { HELP_COLUMN = 25, LABEL_SIZE = 80 };

/* Such as "-n, --num-steps N". */
static const char *label_of(const flag *row, char label[LABEL_SIZE]) {
    int used = row->letter ? snprintf(label, LABEL_SIZE, "-%c, ", row->letter) : 0;
    snprintf(label + used, LABEL_SIZE - (size_t)used, "%s%s%s", row->name,
             row->value_name ? " " : "", row->value_name ? row->value_name : "");
    return label;
}

static void print_indented(const char *text, int first_indent, int indent) {
    printf("%*s", first_indent, "");
    for (; *text; text++)
        printf("%c%*s", *text, *text == '\n' ? indent : 0, "");
    putchar('\n');
}

static void print_entry(const flag *row) {
    char label[LABEL_SIZE];
    int used = printf("%*s%s", row->letter || row->command ? 2 : 6, "", label_of(row, label));
    if (used >= HELP_COLUMN) putchar('\n');
    print_indented(row->help, used < HELP_COLUMN ? HELP_COLUMN - used : HELP_COLUMN, HELP_COLUMN);
}

static void print_plain(const manual *program) {
    printf("Usage: %s %s\n%s\n", program_name(), program->usage, program->summary);
    const flag *row;
    for (int i = 0; (row = manual_row(program, i)); i++) {
        if (i == 0 || !row->name || manual_row(program, i - 1)->note) putchar('\n');
        if (row->heading) printf("%s:\n", row->heading);
        if (row->note) puts(row->note);
        if (row->name) print_entry(row);
    }
    puts("\nExamples:");
    print_indented(program->examples, 2, 2);
}

/* `request` is roff already. The \& keeps a line of the text from being taken for a request. */
static void print_roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\') putchar('\\');
        putchar(*text);
        if (*text == '\n') fputs("\\&", stdout);
    }
    putchar('\n');
}

static void print_man_row(const flag *row) {
    char label[LABEL_SIZE];
    if (row->heading) print_roff(".SS ", row->heading);
    if (row->note) print_roff(".PP\n", row->note);
    if (!row->name) return;
    print_roff(".TP\n\\fB", label_of(row, label));
    print_roff("\\fR", row->help);
}

static void print_man_page(const manual *program) {
    const char *name = program_name();
    fputs(".TH ", stdout);
    for (const char *letter = name; *letter; letter++)
        putchar(toupper(*letter));
    printf(" 1 \"\" \"%s %s\"\n.SH NAME\n%s", name, lf_version(), name);
    print_roff(" \\- ", program->summary);
    printf(".SH SYNOPSIS\n%s", name);
    print_roff(" ", program->usage);
    print_roff(".SH DESCRIPTION\n", program->summary);
    for (int i = 0; manual_row(program, i); i++)
        print_man_row(manual_row(program, i));
    print_roff(".SH EXAMPLES\n.nf\n", program->examples);
    print_roff(".fi\n.SH EXIT STATUS\n", "0 on success, 1 on bad input or a failed read or write, "
                                         "2 on a wrong call, and 130 on Ctrl-C.");
}

static void print_words(const manual *program) {
    const flag *row;
    for (int i = 0; (row = manual_row(program, i)); i++) {
        if (!row->name) continue;
        fputs(row->name, stdout);
        for (int choice = 0; row->choices && row->choices(choice); choice++)
            printf(" %s", row->choices(choice));
        putchar('\n');
    }
}

void manual_print(const manual *program) {
    const char *form = getenv("LIFE_FAST_HELP");
    if (form && strcmp(form, "man") == 0)
        print_man_page(program);
    else if (form && strcmp(form, "words") == 0)
        print_words(program);
    else
        print_plain(program);
}
