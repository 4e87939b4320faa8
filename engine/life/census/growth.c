/* Catagolue names a gun or a puffer by how its population rises: "yl", the period p after which the
 * rises repeat, the period q of the rise over p, and sums over p of the rise over q and of its
 * powers.
 */
#include <inttypes.h>
#include <stdio.h>

#include "core/digest.h"
#include "life/census/catalogue.h"

static bool rise_repeats(const uint64_t *populations, int over, int after) {
    for (int i = 0; i < LF_LONGEST_GROWTH_PERIOD; i++)
        if (populations[i + over] - populations[i] !=
            populations[i + after + over] - populations[i + after])
            return false;
    return true;
}

/* False if the population does not grow. */
static bool spell(const uint64_t *populations, int period, char *code, size_t size) {
    int shorter = 1;
    while (!rise_repeats(populations, period, shorter))
        shorter++;
    uint32_t sums[3] = {0};
    for (int i = 0; i < period; i++) {
        uint32_t rise = (uint32_t)(populations[i + shorter] - populations[i]);
        sums[0] += rise;
        sums[1] += rise * rise;
        sums[2] += rise * rise * rise;
    }
    uint8_t digest[LF_MD5_BYTES];
    int length = snprintf(code, size, "%" PRId32 "#%" PRId32, (int32_t)sums[1], (int32_t)sums[2]);
    lf_md5(code, (size_t)length, digest);
    length = snprintf(code, size, "yl%d_%d_%" PRId32 "_", period, shorter, (int32_t)sums[0]);
    for (int i = 0; i < LF_MD5_BYTES; i++)
        length += snprintf(code + length, size - (size_t)length, "%02x", digest[i]);
    return (int32_t)sums[0] > 0;
}

lf_status lf_catalogue_identify_growth(lf_catalogue *catalogue, lf_cells cells,
                                       uint64_t most_population, lf_object *found) {
    *found = (lf_object){.box = LF_EMPTY_BOX};
    lf_list *populations = &catalogue->populations;
    LF_TRY(lf_trial_load(catalogue->trial, cells, catalogue->error));
    LF_TRY(lf_trial_populations(catalogue->trial, LF_GROWTH_GENERATIONS, most_population,
                                populations, catalogue->budget, catalogue->error));
    if (populations->count <= LF_GROWTH_GENERATIONS) return LF_OK;
    int period = 1;
    while (period < LF_LONGEST_GROWTH_PERIOD &&
           !rise_repeats(populations->block.data, period, period))
        period++;
    char code[80];
    if (period == LF_LONGEST_GROWTH_PERIOD ||
        !spell(populations->block.data, period, code, sizeof code))
        return LF_OK;
    found->motion.period = (uint64_t)period;
    found->grows = true;
    return lf_catalogue_add_part(catalogue, code, found);
}
