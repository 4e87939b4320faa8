#ifndef LF_CORE_PROGRESS_H
#define LF_CORE_PROGRESS_H

#include "core/error.h"
#include "lifefast/settings.h"

/* Tells the caller's callback how far the job is, and fails if that asks to stop. */
static inline lf_status lf_report_progress(const lf_settings *settings, lf_activity activity,
                                           uint64_t done, uint64_t total, lf_error *error) {
    lf_progress progress = {activity, done, total};
    if (!settings->on_progress || settings->on_progress(settings->user, &progress)) return LF_OK;
    return LF_FAIL(error, LF_CANCELLED, "cancelled");
}

#endif
