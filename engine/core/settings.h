#ifndef LF_CORE_SETTINGS_H
#define LF_CORE_SETTINGS_H

#include "core/error.h"
#include "lifefast/settings.h"

/* Copies what a caller gave, which may be NULL for the defaults. */
lf_status lf_settings_take(lf_settings *own, const lf_settings *given, lf_error *error);

/* Tells the caller's callback how far the job is, and fails if that asks to stop. */
static inline lf_status lf_report_progress(const lf_settings *settings, lf_activity activity,
                                           uint64_t done, uint64_t total, lf_error *error) {
    lf_progress progress = {activity, done, total};
    if (!settings->on_progress || settings->on_progress(settings->user, &progress)) return LF_OK;
    return LF_FAIL(error, LF_CANCELLED, "cancelled");
}

#endif
