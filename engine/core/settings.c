#include "core/settings.h"

#include "core/bits.h"

lf_settings lf_default_settings(void) {
    return (lf_settings){0};
}

lf_status lf_settings_take(lf_settings *own, const lf_settings *given, lf_error *error) {
    *own = given ? *given : lf_default_settings();
    for (size_t i = 0; i < LF_COUNT(own->reserved); i++)
        if (own->reserved[i])
            return LF_FAIL(error, LF_ERROR_ARGUMENT,
                           "settings must start from lf_default_settings()");
    return LF_OK;
}
