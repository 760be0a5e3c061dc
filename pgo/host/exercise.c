/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/exercise.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/strays.h"
#include "host/trial.h"
#include "runtime/control.h"

#include <fcntl.h>
#include <sys/mman.h>

enum {
    PATIENCE_SECONDS = 60
};

/* The page through which instrumented programs are told what to do. */
typedef struct {
    const char *path;
    ControlPage *page;
} Control;

/* Makes it in a folder, and adds the variable that leads programs to it. */
static Control *control_new(const char *folder, Strings *setenv, GError **error)
{
    const char *path = kept_take(path_resolve(kept_path(folder, "control")));
    if (!file_write(path, (const char[sizeof(ControlPage)]){0}, sizeof(ControlPage), error))
        return NULL;
    const int file = open(path, O_RDWR | O_CLOEXEC);
    void *page = mmap(NULL, sizeof(ControlPage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (page == MAP_FAILED)
        fail_on_path(error, "map", path);
    if (file >= 0)
        close(file);
    if (page == MAP_FAILED)
        return NULL;
    strings_addf(setenv, CONTROL_VARIABLE "=%s", path);
    return g_memdup2(&(Control){path, page}, sizeof(Control));
}

static void control_free(Control *control)
{
    munmap(control->page, sizeof *control->page);
    g_free(control);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Control, control_free)

/* The number alone may by now be a zombie's, a stranger's, or that of a program it has exec'ed. */
static gboolean is_alive(const Control *control, gint32 pid)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(Strings) threads = folder_list(tasks);
    FOR_EACH(const char *, thread, threads) {
        g_autofree char *path = path_join(tasks, thread, "maps");
        g_autofree char *maps = NULL;
        if (g_file_get_contents(path, &maps, NULL, NULL) && *maps)
            return strstr(maps, control->path) != NULL;
    }
    return FALSE;
}

/* A live process that has not reached the phase, or 0. */
static gint32 find_behind(const Control *control, guint32 phase)
{
    for (const ControlSlot *slot = control->page->slots;
         slot < control->page->slots + CONTROL_SLOTS && slot->pid; slot++)
        if (slot->phase < phase && is_alive(control, slot->pid))
            return slot->pid;
    return 0;
}

static gboolean control_any_alive(const void *control)
{
    return find_behind(control, PHASE_WRITTEN + 1) != 0;
}

/* Waits until every instrumented process has reached the phase. */
static gboolean control_request(Control *control, ControlPhase phase, GError **error)
{
    control->page->phase = phase;
    control_ring(control->page);
    const double deadline = now() + PATIENCE_SECONDS;
    for (gint32 pid; (pid = find_behind(control, phase)); interrupt_wait(-1, 0.001)) {
        if (!interrupt_check(error))
            return FALSE;
        if (now() > deadline)
            return fail(error, "process %d did not answer for %d s; is it stopped?", pid,
                        PATIENCE_SECONDS);
    }
    return TRUE;
}

static gboolean count_packets(const Workload *workload, const Trial *trial, Exercise *exercise,
                              GError **error)
{
    if (!workload->packets)
        return TRUE;
    g_autofree char *output = trial_output(trial);
    exercise->packets = trial_figure(output, workload->packets);
    return exercise->packets > 0 ||
           fail(error, "it did not print a count above 0 that matches 'packets', which is %s",
                g_regex_get_pattern(workload->packets));
}

/* The clients' traffic is part of the warm-up. */
static gboolean warm_up(Trial *trial, Control *control, double seconds, GError **error)
{
    if (!trial_start_clients(trial, error) || !trial_wait(trial, seconds, error))
        return FALSE;
    if (trial->over)
        return fail(error, "it ended within its warm-up of %g s; shorten that", seconds);
    return control_request(control, PHASE_RESET, error);
}

/* Without a warm-up, the clients wait for the reset, or it would erase their first packets. */
static gboolean leave_set_up_out(Trial *trial, Control *control, const Workload *workload,
                                 GError **error)
{
    if (!trial_await_ready(trial, error))
        return FALSE;
    if (workload->warm_up > 0)
        return warm_up(trial, control, workload->warm_up, error);
    const gboolean has_set_up = workload->ready || workload->ready_output;
    return (!has_set_up || control_request(control, PHASE_RESET, error)) &&
           trial_start_clients(trial, error);
}

static gboolean run(Invocation *invocation, Exercise *exercise, GError **error)
{
    const Workload *workload = invocation->workload;
    g_autoptr(Control) control = control_new(invocation->scratch, invocation->setenv, error);
    g_autoptr(Trial) trial = control ? trial_start(invocation, workload->train, error) : NULL;
    if (!trial)
        return FALSE;
    const double start = now();
    trial->lives = control_any_alive;
    trial->lives_context = control;
    if (!leave_set_up_out(trial, control, workload, error) ||
        !trial_wait(trial, workload->train_for, error) ||
        !control_request(control, PHASE_WRITTEN, error))
        return FALSE;
    exercise->seconds = now() - start;
    if (invocation->linger > 0)
        interrupt_wait(-1, invocation->linger);
    /* The profile is safe by now; only a count of packets is worth waiting for. */
    process_stop(trial->main, workload->packets ? 8 : 0.5);
    return count_packets(workload, trial, exercise, error);
}

gboolean exercise_run(Invocation *invocation, Exercise *exercise, GError **error)
{
    *exercise = (Exercise){0};
    const double cpu_before = strays_cpu_seconds();
    const gboolean done = run(invocation, exercise, error);
    invocation->host->end_strays();
    exercise->cpu_seconds = strays_cpu_seconds() - cpu_before;
    return done || invocation_fail(invocation, error);
}
