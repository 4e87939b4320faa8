/* Between tables and counts of neighbours. Alan Hensel's letters tell apart the ways in which so
 * many neighbours can lie, up to turning and mirroring. */
#include "life/rules/notation.h"

/* Five to eight neighbours take the letter of the cells that are dead. */
static const char *const LETTERS[5] = {"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};

/* A ring for each letter, with north in bit 0 and the others clockwise from there. */
static const uint8_t RINGS[5][13] = {
    {0},
    {0x02, 0x01},
    {0x03, 0x0a, 0x05, 0x11, 0x09, 0x22},
    {0x07, 0x2a, 0x15, 0x0e, 0x0d, 0x25, 0x0b, 0x23, 0x13, 0x29},
    {0x0f, 0xaa, 0x55, 0x1b, 0x35, 0x2d, 0x2e, 0x27, 0x17, 0x39, 0x36, 0x2b, 0x33}};

const char *lf_letters_of(int count) {
    return LETTERS[count > 4 ? 8 - count : count];
}

static int index_of_ring(int ring, int quarter_turns, bool is_mirrored) {
    static const int bits[8] = {7, 6, 3, 0, 1, 2, 5, 8};
    int index = 0;
    for (int i = 0; i < 8; i++)
        index |= (ring >> i & 1) << bits[(2 * quarter_turns + (is_mirrored ? 8 - i : i)) % 8];
    return index;
}

/* The bit of the letter for each index of a table, which is the first in other neighbourhoods. */
static void find_letters(int neighbours, uint8_t letters[LF_TABLE_SIZE]) {
    memset(letters, 0, LF_TABLE_SIZE);
    for (int count = 1; count <= 4 && neighbours == LF_MOORE; count++) {
        for (uint8_t letter = 0; LETTERS[count][letter]; letter++) {
            for (int way = 0; way < 8; way++) {
                int index = index_of_ring(RINGS[count][letter], way / 2, way % 2);
                letters[index] = letter;
                if (count < 4) letters[index ^ LF_MOORE] = letter;
            }
        }
    }
}

lf_table lf_table_of_counts(const lf_counts *counts) {
    uint8_t letters[LF_TABLE_SIZE];
    find_letters(counts->neighbours, letters);
    lf_table table = {{0}};
    for (int index = 0; index < LF_TABLE_SIZE; index++) {
        int near = index & counts->neighbours;
        const uint16_t *by_count = counts->letters[(index & LF_MIDDLE_BIT) != 0];
        lf_table_add(&table, index,
                     by_count[__builtin_popcount((unsigned)near)] >> letters[near] & 1);
    }
    return table;
}

bool lf_counts_of_table(const lf_table *table, lf_counts *counts) {
    uint8_t letters[LF_TABLE_SIZE];
    find_letters(counts->neighbours, letters);
    memset(counts->letters, 0, sizeof counts->letters);
    for (int index = 0; index < LF_TABLE_SIZE; index++) {
        int near = index & counts->neighbours;
        int count = __builtin_popcount((unsigned)near);
        if (lf_table_at(table, index))
            counts->letters[(index & LF_MIDDLE_BIT) != 0][count] |=
                counts->neighbours == LF_MOORE ? 1 << letters[near] : lf_all_letters(count);
    }
    lf_table again = lf_table_of_counts(counts);
    return memcmp(&again, table, sizeof again) == 0;
}

bool lf_rule_of_counts(const lf_counts *counts, lf_rule *rule) {
    uint16_t halves[2] = {0};
    for (int i = 0; i < 18; i++) {
        uint16_t letters = counts->letters[i / 9][i % 9];
        if (letters && letters != lf_all_letters(i % 9)) return false;
        halves[i / 9] |= (uint16_t)((letters != 0) << i % 9);
    }
    *rule = (lf_rule){halves[0], halves[1]};
    return counts->neighbours == LF_MOORE;
}

lf_counts lf_counts_of_rule(lf_rule rule) {
    lf_counts counts = {LF_MOORE};
    for (int count = 0; count <= 8; count++) {
        if (rule.birth >> count & 1) counts.letters[0][count] = lf_all_letters(count);
        if (rule.survival >> count & 1) counts.letters[1][count] = lf_all_letters(count);
    }
    return counts;
}
