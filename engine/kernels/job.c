#include "kernels/job.h"

#include "core/machine.h"
#include "core/openmp.h"
#include "core/settings.h"

static const uint64_t DEFAULT_MAX_UNPACKED = UINT64_C(1) << 40;

lf_status lf_job_init(lf_job *job, const lf_settings *settings, lf_error *error) {
    lf_settings own;
    LF_TRY(lf_settings_take(&own, settings, error));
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
    if (own.threads == 0 || !LF_HAS_THREADS) own.threads = lf_machine_threads();
    if (own.max_memory == 0) own.max_memory = lf_default_memory(1);
    if (own.max_unpacked == 0) own.max_unpacked = DEFAULT_MAX_UNPACKED;
    *job = (lf_job){.settings = own,
                    .kernels = entry->kernels,
                    .budget.limit = own.max_memory,
                    .team.most = own.threads,
                    .planes = 1};
    return LF_OK;
}
