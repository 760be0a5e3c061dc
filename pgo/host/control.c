/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/control.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "runtime/control.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PATIENCE_SECONDS = 60
};

Control *control_new(const char *folder, Strings *setenv, GError **error)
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

void control_free(Control *control)
{
    munmap(control->page, sizeof *control->page);
    g_free(control);
}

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

gboolean control_any_alive(const void *control)
{
    return find_behind(control, PHASE_WRITTEN + 1) != 0;
}

gboolean control_request(Control *control, ControlPhase phase, GError **error)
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
