/* Draws a board as PNG or SVG: each stone with its group's liberties. */
#include <math.h>

#include "boards.h"
#include "common/program.h"
#include "picture/canvas.h"

enum { WOOD = 0xe3be7a, INK = 0x3a2c14, BLACK = 0x16181d, WHITE = 0xfafaf7 };
enum { ATARI = 0xff8a00, TAKEN = 0xe0202a };
enum { WANTED_SIDE = 840, MOST_SIDE = 4096, MOST_SVG_POINTS = 1 << 20 };
enum { LEAST_PITCH_WITH_LINES = 5, LEAST_PITCH_WITH_COUNTS = 13, LEAST_LABEL_SIZE = 9 };

typedef struct board_picture {
    canvas page;
    const lf_goban *goban;
    const lf_groups *groups;
    int64_t width, height;
    double pitch; /* pixels from one point to the next */
    double margin, label_size;
    bool shows_liberties;
} board_picture;

static void lay_out(board_picture *board, picture_scale scale) {
    double points = (double)lf_max(board->width, board->height);
    double pitch = fmax(floor(WANTED_SIDE / (points + 2)), 2 * LEAST_PITCH_WITH_COUNTS);
    double label_width = canvas_number_width((int64_t)points - 1) + 1.5;
    /* Whole pixels a point while there are several, so that lines are sharp. */
    double most = (MOST_SIDE - 2 * ceil(label_width * (LEAST_LABEL_SIZE + 1))) / points;
    pitch = fmin(pitch, most > 1 ? floor(most) : most);
    board->pitch = scale.zoom ? ldexp(scale.zoom, -scale.shift) : pitch;
    board->label_size = fmax(LEAST_LABEL_SIZE, board->pitch * 0.27);
    board->margin = ceil(board->label_size * label_width);
}

static double place(const board_picture *board, int64_t point) {
    return board->margin + ((double)point + 0.5) * board->pitch;
}

/* 1, 2, 5, 10 and so on: the least that leaves room for each label. */
static int64_t label_spacing(const board_picture *board) {
    int64_t last = lf_max(board->width, board->height) - 1;
    double room = board->label_size * (canvas_number_width(last) + 0.5);
    int64_t spacing = 1;
    for (int i = 0; (double)spacing * board->pitch < room; i++)
        spacing = i % 3 == 1 ? spacing / 2 * 5 : spacing * 2;
    return spacing;
}

static void draw_grid(board_picture *board) {
    canvas *page = &board->page;
    double first = floor(place(board, 0));
    for (int64_t x = 0; board->pitch >= LEAST_PITCH_WITH_LINES && x < board->width; x++)
        canvas_box(page, floor(place(board, x)), first, 1,
                   (double)(board->height - 1) * board->pitch + 1, INK);
    for (int64_t y = 0; board->pitch >= LEAST_PITCH_WITH_LINES && y < board->height; y++)
        canvas_box(page, first, floor(place(board, y)),
                   (double)(board->width - 1) * board->pitch + 1, 1, INK);
    int64_t spacing = label_spacing(board);
    for (int64_t x = 0; x < board->width; x += spacing)
        canvas_number(page, place(board, x), board->margin - board->label_size * 1.2,
                      board->label_size, x, INK);
    for (int64_t y = 0; y < board->height; y += spacing)
        canvas_number(page, board->margin / 2, place(board, y), board->label_size, y, INK);
}

static void draw_stone(board_picture *board, int64_t x, int64_t y, int64_t stride) {
    int64_t liberties = lf_groups_liberties_at(board->groups, x, y);
    if (liberties < 0) return;
    bool is_black = lf_goban_point(board->goban, x, y) == LF_POINT_BLACK;
    uint32_t colour = is_black ? BLACK : WHITE;
    double pitch = board->pitch;
    double at_x = place(board, x);
    double at_y = place(board, y);
    if (pitch < LEAST_PITCH_WITH_LINES) {
        double side = pitch * (double)stride;
        canvas_box(&board->page, at_x - pitch / 2, at_y - pitch / 2, side, side,
                   liberties == 0 ? TAKEN : colour);
        return;
    }
    uint32_t rim = liberties == 0 ? TAKEN : liberties == 1 ? ATARI : BLACK;
    canvas_disc(&board->page, at_x, at_y, pitch * 0.48, rim);
    canvas_disc(&board->page, at_x, at_y, pitch * (liberties < 2 ? 0.37 : 0.455), colour);
    if (pitch >= LEAST_PITCH_WITH_COUNTS && board->shows_liberties)
        canvas_number(&board->page, at_x, at_y,
                      pitch * fmin(0.34, 0.7 / canvas_number_width(liberties)), liberties,
                      is_black ? WHITE : BLACK);
}

/* A square whose area shows how sure the owner is. */
static void draw_owner(board_picture *board, int64_t x, int64_t y, double ownership) {
    double side = round(board->pitch * 0.6 * sqrt(fabs(ownership)));
    canvas_box(&board->page, round(place(board, x) - side / 2), round(place(board, y) - side / 2),
               side, side, ownership > 0 ? BLACK : WHITE);
}

lf_status draw_picture(session *run, lf_goban *goban, uint64_t number, void *context,
                       lf_error *error) {
    (void)number, (void)context;
    return draw_board(run->chosen, goban, NULL, run->output, error);
}

lf_status draw_board(const options *chosen, lf_goban *goban, const double *ownership,
                     lf_output *output, lf_error *error) {
    board_picture board = {.goban = goban,
                           .width = lf_goban_width(goban),
                           .height = lf_goban_height(goban),
                           .shows_liberties = !ownership};
    picture_format format = chosen->picture;
    if (format == PICTURE_SVG && (double)board.width * (double)board.height > MOST_SVG_POINTS)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the board has over 2^20 points, too many for SVG; PNG would do");
    LF_TRY(lf_goban_groups(goban, &board.groups, error));
    lay_out(&board, chosen->scale);
    double width = floor(2 * board.margin + (double)board.width * board.pitch);
    double height = floor(2 * board.margin + (double)board.height * board.pitch);
    LF_TRY(canvas_start(&board.page, format, width, height, lf_goban_settings(goban).max_memory,
                        output, error));
    canvas_box(&board.page, 0, 0, width, height, WOOD);
    draw_grid(&board);
    int64_t stride = (int64_t)ceil(1 / board.pitch);
    for (int64_t y = 0; y < board.height; y += stride)
        for (int64_t x = 0; x < board.width; x += stride)
            draw_stone(&board, x, y, stride);
    for (int64_t i = 0; ownership && i < board.width * board.height; i++)
        draw_owner(&board, i % board.width, i / board.width, ownership[i]);
    return canvas_finish(&board.page, error);
}
