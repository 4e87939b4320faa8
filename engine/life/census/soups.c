/* A soup is the bits of a digest in rows. A symmetry adds mirror images above it and to its left.
 */
#include "life/census/soups.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/digest.h"
#include "life/rules/automaton.h"

/* Sets of images, with a bit for each orientation. */
enum {
    ALONE = 1 << LF_UNTURNED,
    ABOVE = ALONE | 1 << LF_FLIP_Y,
    OPPOSITE = ALONE | 1 << LF_TURN_180,
    ALL_FOUR = ABOVE | OPPOSITE | 1 << LF_FLIP_X
};

typedef struct lf_symmetry {
    const char *name;
    int width, images;
    int gap_x, gap_y; /* 1 if the mirror runs between cells, and 0 if through them */
    bool is_diagonal; /* the cells below the diagonal mirror those above it */
    bool turns;       /* the images that are flipped once are of the transposed digest */
} lf_symmetry;

static const lf_symmetry SYMMETRIES[] = {
    {"C1", 16, ALONE},
    {"C2_1", 16, OPPOSITE, 0, 0},
    {"C2_2", 16, OPPOSITE, 1, 0},
    {"C2_4", 16, OPPOSITE, 1, 1},
    {"C4_1", 16, ALL_FOUR, 0, 0, .turns = true},
    {"C4_4", 16, ALL_FOUR, 1, 1, .turns = true},
    {"D2_+1", 16, ABOVE, 0, 0},
    {"D2_+2", 16, ABOVE, 0, 1},
    {"D2_x", 16, ALONE, .is_diagonal = true},
    {"D4_+1", 16, ALL_FOUR, 0, 0},
    {"D4_+2", 16, ALL_FOUR, 1, 0},
    {"D4_+4", 16, ALL_FOUR, 1, 1},
    {"D4_x1", 16, ALL_FOUR, 0, 0, .is_diagonal = true, .turns = true},
    {"D4_x4", 16, ALL_FOUR, 1, 1, .is_diagonal = true, .turns = true},
    {"D8_1", 16, ALL_FOUR, 0, 0, .is_diagonal = true},
    {"D8_4", 16, ALL_FOUR, 1, 1, .is_diagonal = true},
    {"8x32", 32, ALONE},
    {"4x64", 64, ALONE},
    {"2x128", 128, ALONE},
    {"1x256", 256, ALONE},
};

const char *lf_symmetry_name(int index) {
    return (size_t)index < LF_COUNT(SYMMETRIES) ? SYMMETRIES[index].name : NULL;
}

lf_status lf_recipe_of(lf_recipe *recipe, const lf_soups *soups, lf_error *error) {
    if (strlen(soups->root) > LF_LONGEST_ROOT)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a root has at most %d bytes", LF_LONGEST_ROOT);
    if (soups->rule && lf_has_edges(soups->rule->topology))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "soups run on the infinite plane, but the rule %s names a grid",
                       soups->rule->text);
    const char *name = soups->symmetry ? soups->symmetry : SYMMETRIES[0].name;
    for (size_t i = 0; i < LF_COUNT(SYMMETRIES); i++) {
        *recipe = (lf_recipe){soups->root, &SYMMETRIES[i],
                              soups->rule ? soups->rule->rule : (lf_any_rule){LF_CONWAY}};
        if (strcmp(name, SYMMETRIES[i].name) == 0) return LF_OK;
    }
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no symmetry '%.40s'", name);
}

static size_t add_image(lf_cell *cells, const uint8_t *digest, const lf_symmetry *symmetry,
                        lf_orientation flips) {
    bool transposes = symmetry->turns && (flips == LF_FLIP_X || flips == LF_FLIP_Y);
    size_t count = 0;
    for (int y = 0; y < 256 / symmetry->width; y++) {
        for (int x = 0; x < symmetry->width; x++) {
            bool swaps = transposes != (symmetry->is_diagonal && x < y);
            int bit = swaps ? x * symmetry->width + y : y * symmetry->width + x;
            cells[count] = (lf_cell){flips & LF_FLIP_X ? -x - symmetry->gap_x : x,
                                     flips & LF_FLIP_Y ? -y - symmetry->gap_y : y};
            count += digest[bit / 8] >> (7 - bit % 8) & 1;
        }
    }
    return count;
}

lf_cells lf_make_soup(const lf_recipe *recipe, uint64_t number, lf_cell room[LF_MOST_SOUP_CELLS]) {
    char text[LF_LONGEST_ROOT + 24];
    int length = snprintf(text, sizeof text, "%s%" PRIu64, recipe->root, number);
    uint8_t digest[LF_SHA256_BYTES];
    lf_sha256(text, (size_t)length, digest);
    size_t count = 0;
    for (lf_orientation flips = LF_UNTURNED; flips <= LF_TURN_180; flips++)
        if (recipe->symmetry->images >> flips & 1)
            count += add_image(room + count, digest, recipe->symmetry, flips);
    return (lf_cells){room, count};
}

static lf_status fill(lf_world *world, const lf_recipe *recipe, uint64_t number, lf_error *error) {
    lf_cell room[LF_MOST_SOUP_CELLS];
    lf_world_notes(world)->format = LF_FORMAT_RLE;
    LF_TRY(lf_trial_load(world, lf_make_soup(recipe, number, room), error));
    return lf_world_use_rule(world, &recipe->rule, error);
}

lf_status lf_world_from_soup(lf_world **world, const lf_soups *soups, const lf_settings *settings,
                             lf_error *error) {
    *world = NULL;
    lf_recipe recipe;
    LF_TRY(lf_recipe_of(&recipe, soups, error));
    LF_TRY(lf_trial_create(world, &(lf_any_rule){LF_CONWAY}, settings, error));
    return lf_world_keep_if(fill(*world, &recipe, soups->first, error), world);
}
