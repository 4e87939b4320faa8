#include "kernels/job.h"

#include "core/error.h"
#include "core/machine.h"

/* Some ten microseconds of work, against the one or two that it costs to meet at a barrier. */
enum { LEAST_WORDS_A_THREAD = 1 << 15 };

lf_settings lf_default_settings(void) {
    return (lf_settings){0};
}

lf_status lf_job_init(lf_job *job, const lf_settings *settings, lf_error *error) {
    lf_settings own = settings ? *settings : lf_default_settings();
    if (own.threads < 0 || own.threads > LF_MAX_THREADS)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "threads must be from 0 to %d, not %d",
                       LF_MAX_THREADS, own.threads);
    if (!lf_kernel_name(own.kernel))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no kernel number %d", (int)own.kernel);
    const lf_kernel_entry *entry = lf_kernel_find(own.kernel);
    if (!entry)
        return LF_FAIL(error, LF_ERROR_UNSUPPORTED, "this CPU cannot run the %s kernel",
                       lf_kernel_name(own.kernel));

    if (own.kernel == LF_KERNEL_AUTO) own.kernel = entry->id;
    if (own.threads == 0) own.threads = lf_machine_threads();
    if (own.max_memory == 0) own.max_memory = lf_machine_memory() / 8 * 7;
    *job = (lf_job){.settings = own, .kernels = entry->kernels, .budget.limit = own.max_memory};
    return LF_OK;
}

int lf_job_threads_for(const lf_job *job, double words) {
    double worthwhile = words / LEAST_WORDS_A_THREAD;
    if (worthwhile >= job->settings.threads) return job->settings.threads;
    return worthwhile >= 1 ? (int)worthwhile : 1;
}
