/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/invocation.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/jobs.h"
#include "build/linked.h"
#include "config/command.h"
#include "toolchain/family.h"

#include <string.h>

enum {
    PROJECT_CHECK_SECONDS = 3600,
    MOST_PROGRAMS_NAMED = 8
};

/* An empty place marks a value that is never searched for placeholders. */
G_GNUC_PRINTF(3, 4)
static void set_value(Section *values, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    section_set(values, &(Entry){(char *)name, value, (char *)"", (char *)""});
}

static void set_cpu_values(Invocation *invocation)
{
    const cpu_set_t cpus = invocation->cpus ? *invocation->cpus : cpus_allowed();
    int last = -1, before_last = -1;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus)) {
            before_last = last;
            last = cpu;
        }
    set_value(invocation->values, "cpu", "%d", last);
    set_value(invocation->values, "cpu2", "%d", before_last < 0 ? last : before_last);
    set_value(invocation->values, "cores", "%d", invocation->cpus ? CPU_COUNT(&cpus) : 1);
}

static gboolean set_traffic_values(Invocation *invocation, const Traffic *traffic, GError **error)
{
    g_autofree char *list = traffic_to_list(traffic);
    g_autofree char *lines = traffic_to_lines(traffic);
    g_autofree char *path = path_join(invocation->scratch, "traffic");
    set_value(invocation->values, "sizes", "%s", list);
    set_value(invocation->values, "traffic", "%s", path);
    return file_write(path, lines, -1, error);
}

Invocation *invocation_new(const Plan *plan, const Workload *workload, const char *build,
                           guint seed, const char *log, GError **error)
{
    const double limit = workload ? workload->timeout : PROJECT_CHECK_SECONDS;
    g_autoptr(Invocation) invocation = g_new(Invocation, 1);
    *invocation = (Invocation){.plan = plan,
                               .workload = workload,
                               .log = g_strdup(log),
                               .scratch = g_dir_make_tmp("pktpgo-XXXXXX", error),
                               .values = section_new("values", NULL, ""),
                               .cpus = workload && workload->cores ? &workload->cpus : NULL,
                               .setenv = strings_new(),
                               .prefix = strings_new(),
                               .time_limit = MIN(limit, plan->time_limit)};
    if (!invocation->scratch)
        return NULL;
    if (workload)
        section_set_all(invocation->values, workload->parameters);
    set_value(invocation->values, "build", "%s", build);
    set_value(invocation->values, "source", "%s", plan->project->folder);
    set_value(invocation->values, "tools", "%s", installation_tools());
    set_value(invocation->values, "scratch", "%s", invocation->scratch);
    set_value(invocation->values, "seed", "%u", seed);
    set_cpu_values(invocation);
    if (workload && workload->traffic && !set_traffic_values(invocation, workload->traffic, error))
        return NULL;
    return g_steal_pointer(&invocation);
}

void invocation_free(Invocation *invocation)
{
    if (invocation->scratch)
        folder_remove(invocation->scratch, NULL);
    g_ptr_array_unref(invocation->setenv);
    g_ptr_array_unref(invocation->prefix);
    section_free(invocation->values);
    g_free(invocation->scratch);
    g_free(invocation->log);
    g_free(invocation);
}

/* A command runs where it was written down: beside its file, or where it was typed. A kind's file
 * belongs to pktpgo, so its commands run where the workload chose the kind. */
static const char *folder_for(const Invocation *invocation, const char *command)
{
    if (!invocation->workload)
        return invocation->plan->project->check_folder;
    const Entry *kind = section_find(invocation->workload->entries, "kind");
    FOR_EACH(const Entry *, entry, invocation->workload->entries->entries)
        if (g_str_equal(entry->value, command) && !strstr(entry->place, ".kind:"))
            return entry->folder;
    return kind ? kind->folder : NULL;
}

static gboolean find_other_cpus(const cpu_set_t *taken, cpu_set_t *others)
{
    if (!taken)
        return FALSE;
    *others = cpus_allowed();
    CPU_XOR(others, others, taken);
    return CPU_COUNT(others) > 0;
}

/* What a program prints to a file waits in a buffer, and is lost if the program is stopped. stdbuf
 * preloads a library of this machine, which a ready kind does not need and an emulator cannot use.
 */
static gboolean needs_line_buffering(const Invocation *invocation)
{
    const Workload *workload = invocation->workload;
    if (!workload || section_find(workload->entries, "kind") ||
        invocation->plan->exe_wrapper->len > 0)
        return FALSE;
    g_autofree char *stdbuf = g_find_program_in_path("stdbuf");
    return stdbuf && (workload->ready_output || workload->bench_for > 0 ||
                      workload->clients->entries->len > 0);
}

Process *invocation_start(const Invocation *invocation, const char *command, Role role,
                          GError **error)
{
    g_autofree char *expanded =
        command_expand(command, invocation->values, invocation->plan->exe_wrapper);
    g_autoptr(Strings) helper_setenv = strings_new();
    for (const Family *const *family = FAMILIES; *family; family++)
        (*family)->direct_raw("/", invocation->scratch, helper_setenv);
    cpu_set_t others;
    g_autoptr(Strings) argv = strings_new();
    strings_add_all(argv, role == ROLE_HELPER ? NULL : strings_vector(invocation->prefix));
    if (role == ROLE_MAIN && needs_line_buffering(invocation))
        strings_add_all(argv, WORDS("stdbuf", "-oL"));
    strings_add_all(argv, WORDS("/bin/sh", "-c", expanded));
    ProcessSpec spec = {.argv = strings_vector(argv),
                        .log = invocation->log,
                        .folder = folder_for(invocation, command),
                        .setenv = role == ROLE_HELPER ? helper_setenv : invocation->setenv,
                        .cpus = invocation->cpus,
                        .converses = role == ROLE_SERVER};
    if (role == ROLE_HELPER)
        spec.cpus = find_other_cpus(invocation->cpus, &others) ? &others : NULL;
    return process_start(&spec, error);
}

gboolean invocation_fail(const Invocation *invocation, GError **error)
{
    if (error && g_error_matches(*error, PGO_ERROR, ERROR_CANNOT_RUN)) {
        const char *build = section_find(invocation->values, "build")->value;
        g_autoptr(Strings) files = linked_files(build);
        guint named = 0;
        FOR_EACH(const char *, file, files)
            if (!linked_is_library(build, file) && named++ < MOST_PROGRAMS_NAMED)
                fail_also(error, "%s{build}/%s", named == 1 ? "; the project has " : ", ", file);
    }
    return fail_with_log(error, invocation->log);
}
