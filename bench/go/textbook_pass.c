/* The baseline for Go: union-find by point, then distinct liberties. It uses nothing of the engine.
 * It has a border in place of bounds checks, path halving, one flattening pass and huge pages.
 *
 * Usage: textbook-pass FILE, a clean diagram or several of one size. For several it also writes
 * each point's group and liberties, as the batch path does. */
#include <fcntl.h>
#include <inttypes.h>
#include <omp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baseline_memory.h"

/* The text is the board: its newlines are the border. */
typedef struct board {
    const char *points;
    ptrdiff_t stride, size;
    uint32_t *labels; /* parents at first; 0 where there is no stone */
    struct counts {
        uint32_t stones, liberties;
    } * groups;
} board;

static uint32_t root_of(uint32_t *parents, uint32_t point) {
    while (parents[point] != point)
        point = parents[point] = parents[parents[point]];
    return point;
}

static void join_points(board b) {
    for (ptrdiff_t i = b.stride; i < b.stride + b.size; i++) {
        char colour = b.points[i];
        if (colour != '#' && colour != 'o') {
            b.labels[i] = 0;
            continue;
        }
        bool left = b.points[i - 1] == colour;
        bool up = b.points[i - b.stride] == colour;
        b.labels[i] = left ? b.labels[i - 1] : up ? b.labels[i - b.stride] : (uint32_t)i;
        if (!(left & up & (b.points[i - b.stride - 1] != colour))) continue;
        uint32_t first = root_of(b.labels, (uint32_t)i);
        uint32_t second = root_of(b.labels, (uint32_t)(i - b.stride));
        b.labels[first > second ? first : second] = first < second ? first : second;
    }
}

/* Groups count from 1, and slot 0 takes what belongs to none. */
static uint32_t label_points(board b) {
    uint32_t count = 0;
    for (ptrdiff_t i = b.stride; i < b.stride + b.size; i++) {
        uint32_t parent = b.labels[i];
        if (parent == i)
            b.groups[b.labels[i] = ++count] = (struct counts){1, 0};
        else if (parent)
            b.groups[b.labels[i] = b.labels[parent]].stones++;
    }
    return count;
}

static void count_liberties(board b) {
    for (ptrdiff_t i = b.stride; i < b.stride + b.size; i++) {
        if (b.points[i] != '.') continue;
        uint32_t up = b.labels[i - b.stride];
        uint32_t left = b.labels[i - 1];
        uint32_t right = b.labels[i + 1];
        uint32_t down = b.labels[i + b.stride];
        b.groups[up].liberties++;
        b.groups[left].liberties += left != up;
        b.groups[right].liberties += (right != up) & (right != left);
        b.groups[down].liberties += (down != up) & (down != left) & (down != right);
    }
    b.groups[0].liberties = 0;
}

static void write_points(board b, uint16_t *groups, uint16_t *liberties) {
    for (ptrdiff_t row = b.stride; row < b.stride + b.size; row += b.stride) {
        for (ptrdiff_t i = row; i < row + b.stride - 1; i++) {
            *groups++ = (uint16_t)b.labels[i];
            *liberties++ = (uint16_t)b.groups[b.labels[i]].liberties;
        }
    }
}

static char *read_file(const char *path, size_t *size) {
    struct stat status;
    int fd = open(path, O_RDONLY);
    if (fd < 0 || fstat(fd, &status) != 0) return NULL;
    *size = (size_t)status.st_size;
    char *text = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    close(fd);
    return text == MAP_FAILED ? NULL : text;
}

int main(int argc, char **argv) {
    size_t size = 0;
    const char *text = argc == 2 ? read_file(argv[1], &size) : NULL;
    const char *row_end = text ? memchr(text, '\n', size) : NULL;
    if (!row_end) {
        fputs("Usage: textbook-pass FILE\n", stderr);
        return 2;
    }
    size_t stride = (size_t)(row_end - text) + 1;
    const char *gap = stride < 64 ? memmem(text, size, "\n\n", 2) : NULL;
    size_t board_size = gap ? (size_t)(gap - text) + 1 : size;
    size_t boards = gap ? size / (board_size + 1) : 1;
    size_t points = board_size - board_size / stride;

    char *bordered = allocate_huge(board_size + 2 * stride);
    board b = {bordered, (ptrdiff_t)stride, (ptrdiff_t)board_size,
               allocate_huge((board_size + 2 * stride) * sizeof(uint32_t)),
               allocate_huge((points + 1) * sizeof *b.groups)};
    uint16_t *results =
        gap ? memset(allocate_huge(4 * points * boards), 0, 4 * points * boards) : NULL;
    uint64_t groups = 0;
    uint64_t liberties = 0;
    double start = omp_get_wtime();
    for (size_t i = 0; i < boards; i++) {
        memcpy(bordered + stride, text + i * (board_size + 1), board_size);
        join_points(b);
        uint32_t count = label_points(b);
        count_liberties(b);
        if (results) write_points(b, results + i * points, results + (boards + i) * points);
        groups += count;
        for (uint32_t group = 1; group <= count; group++)
            liberties += b.groups[group].liberties;
    }
    printf("{\"seconds\":%.9f,\"groups\":%" PRIu64 ",\"liberties\":%" PRIu64 "}\n",
           omp_get_wtime() - start, groups, liberties);
    return 0;
}
