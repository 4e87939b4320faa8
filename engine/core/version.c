#include "lifefast/common.h"

const char *lf_version(void) {
    return LF_VERSION;
}
