#include "life/census/census.h"

static const char *const NAMES[][2] = {
    {"xs4_33", "block"},
    {"xp2_7", "blinker"},
    {"xs6_696", "beehive"},
    {"xq4_153", "glider"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xs7_25ac", "long boat"},
    {"xp2_7e", "toad"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xp2_318c", "beacon"},
    {"xs6_25a4", "barge"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater 1"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xs14_69bqic", "paperclip"},
    {"xs9_31ego", "integral sign"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs14_g88b96z123", "big S"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs6_bd", "snake"},
    {"xs10_35ako", "very long ship"},
    {"xs8_178k8", "tub with tail"},
    {"xs9_4aar", "hat"},
    {"xs9_25ako", "very long boat"},
    {"xs8_312ko", "canoe"},
    {"xs12_raar", "table on table"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp2_2a54", "clock"},
    {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"},
    {"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"},
};

const char *lf_object_name(const char *code) {
    for (size_t i = 0; i < LF_COUNT(NAMES); i++)
        if (strcmp(code, NAMES[i][0]) == 0) return NAMES[i][1];
    return "";
}
