#ifndef LF_LIFE_RULES_BIRTH_SURVIVAL_H
#define LF_LIFE_RULES_BIRTH_SURVIVAL_H

#include "kernels/kernels.h"
#include "lifefast/rule.h"

#define LF_CONWAY ((lf_rule){.birth = 1 << 3, .survival = 1 << 2 | 1 << 3})

lf_rule_masks lf_rule_to_masks(lf_rule rule);

#endif
