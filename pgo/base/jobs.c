/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/jobs.h"

#include "base/cpus.h"

/* A large source takes GCC about half of this. */
#define BYTES_PER_SLOT 1e9

typedef struct {
    Job job;
    const void *context;
    GError *first_failure;
} Batch;

static void run_one(void *item, void *data)
{
    Batch *batch = data;
    GError *error = NULL;
    if (g_atomic_pointer_get(&batch->first_failure) || batch->job(item, batch->context, &error))
        return;
    if (!g_atomic_pointer_compare_and_exchange(&batch->first_failure, NULL, error))
        g_error_free(error);
}

gboolean jobs_run(const GPtrArray *items, Job job, const void *context, GError **error)
{
    Batch batch = {job, context, NULL};
    GThreadPool *pool = g_thread_pool_new(run_one, &batch, (int)jobs_core_count(), FALSE, NULL);
    FOR_EACH(void *, item, items)
        g_thread_pool_push(pool, item, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    if (batch.first_failure)
        g_propagate_error(error, batch.first_failure);
    return !batch.first_failure;
}

guint jobs_core_count(void)
{
    const cpu_set_t allowed = cpus_allowed();
    return (guint)CPU_COUNT(&allowed);
}

/* A container's limit does not show in /proc/meminfo. */
static double free_bytes(void)
{
    g_autofree char *memory = NULL;
    g_file_get_contents("/proc/meminfo", &memory, NULL, NULL);
    g_autofree char *kilobytes = text_match(memory ? memory : "", "^MemAvailable: *(\\d+)");
    g_autofree char *limit = sysfs_read("fs/cgroup/memory.max");
    return MIN(kilobytes ? 1024 * g_ascii_strtod(kilobytes, NULL) : G_MAXDOUBLE,
               g_ascii_isdigit(*limit) ? g_ascii_strtod(limit, NULL) : G_MAXDOUBLE);
}

guint jobs_slot_count(void)
{
    return (guint)CLAMP(free_bytes() / BYTES_PER_SLOT, 1, jobs_core_count());
}
