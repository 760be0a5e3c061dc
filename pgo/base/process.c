/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/process.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SHELL_NOT_FOUND = 127,
    STOP_PATIENCE_SECONDS = 2,
    LOG_TAIL_LINES = 20,
    LOG_TAIL_BYTES = 4096,
    LINE_LIMIT = 1 << 20
};

struct Process {
    GPid pid;
    int pidfd; /* -1 on kernels that have none; waits then poll */
    int log, input, output;
    GString *heard;
    siginfo_t end; /* si_pid is 0 until it has ended */
};

static void prepare_child(void *cpus)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (cpus)
        sched_setaffinity(0, sizeof(cpu_set_t), cpus);
}

static GStrv environment_for(const ProcessSpec *spec)
{
    GStrv environment = g_get_environ();
    for (guint i = 0; spec->setenv && i < spec->setenv->len; i++) {
        g_auto(GStrv) pair = g_strsplit(spec->setenv->pdata[i], "=", 2);
        environment = g_environ_setenv(environment, pair[0], pair[1], TRUE);
    }
    return environment;
}

static int open_log(const ProcessSpec *spec, GError **error)
{
    const int log = open(spec->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    g_autofree char *command = g_strjoinv(" ", (char **)spec->argv);
    if (log >= 0 && dprintf(log, "$ %s\n", g_strdelimit(command, "\n", ' ')) >= 0)
        return log;
    fail_on_path(error, "write", spec->log);
    if (log >= 0)
        close(log);
    return -1;
}

static void cannot_run(GError **error, const char *program, const GError *cause)
{
    g_set_error(error, PGO_ERROR, ERROR_CANNOT_RUN, "could not run %s: %s", program,
                g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)
                    ? "it is not installed, or not on PATH"
                    : cause->message);
}

Process *process_start(const ProcessSpec *spec, GError **error)
{
    const int log = interrupt_check(error) ? open_log(spec, error) : -1;
    if (log < 0)
        return NULL;
    Process process = {.log = log, .input = -1, .output = -1};
    g_auto(GStrv) environment = environment_for(spec);
    g_autoptr(GError) cause = NULL;
    const gboolean talks = spec->converses;
    if (!g_spawn_async_with_pipes_and_fds(
            spec->folder, spec->argv, (const char **)environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, (void *)spec->cpus, -1,
            talks ? -1 : log, log, NULL, NULL, 0, &process.pid, talks ? &process.input : NULL,
            talks ? &process.output : NULL, NULL, &cause)) {
        cannot_run(error, spec->argv[0], cause);
        close(log);
        return NULL;
    }
    process.pidfd = (int)syscall(SYS_pidfd_open, process.pid, 0);
    process.heard = g_string_new(NULL);
    return g_memdup2(&process, sizeof process);
}

/* It stays a zombie until it is freed, so that its group's number cannot be reused. */
static gboolean has_ended(Process *process)
{
    if (!process->end.si_pid)
        waitid(P_PID, (id_t)process->pid, &process->end, WEXITED | WNOHANG | WNOWAIT);
    return process->end.si_pid != 0;
}

gboolean process_ended(Process *process, double seconds)
{
    const double deadline = now() + seconds, step = process->pidfd < 0 ? 0.005 : 1;
    while (!has_ended(process) && now() < deadline && interrupt_check(NULL)) {
        interrupt_wait(process->pidfd, MIN(deadline - now(), step));
        progress_tick();
    }
    return has_ended(process);
}

/* Its orphans are ours (see strays.h). Without WEXITED, a zombie is not taken for a child. */
static gboolean group_lives(Process *process)
{
    siginfo_t ignored;
    return has_ended(process) &&
           waitid(P_PGID, (id_t)process->pid, &ignored, WSTOPPED | WNOHANG | WNOWAIT) == 0;
}

static void close_if_open(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Not cut short by an interrupt, which is when programs most need the time to tidy up. */
void process_stop(Process *process, double patience)
{
    kill(-process->pid, SIGTERM);
    for (const double deadline = now() + patience; !has_ended(process) && now() < deadline;)
        poll(&(struct pollfd){process->pidfd, POLLIN, 0}, 1, 5);
    /* A shell ends at once, while the program that it ran may still be saying its last words. */
    for (const double deadline = now() + patience; group_lives(process) && now() < deadline;)
        poll(NULL, 0, 5);
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
}

void process_free(Process *process)
{
    if (!process)
        return;
    close_if_open(&process->input);
    process_stop(process, STOP_PATIENCE_SECONDS);
    waitpid(process->pid, NULL, 0);
    close_if_open(&process->output);
    close_if_open(&process->pidfd);
    close_if_open(&process->log);
    g_string_free(process->heard, TRUE);
    g_free(process);
}

int process_fatal_signal(const Process *process)
{
    const int status = process->end.si_status;
    if (process->end.si_code != CLD_EXITED)
        return status;
    return status > 128 && status <= 128 + SIGSYS ? status - 128 : 0;
}

gboolean process_succeeded(const Process *process, GError **error)
{
    const int signal_number = process_fatal_signal(process);
    if (signal_number)
        return fail(error, "it was ended by signal %d (%s)", signal_number,
                    g_strsignal(signal_number));
    if (process->end.si_status == SHELL_NOT_FOUND)
        g_set_error(error, PGO_ERROR, ERROR_CANNOT_RUN,
                    "it exited with status %d, as when a program is not found", SHELL_NOT_FOUND);
    else if (process->end.si_status != 0)
        (void)fail(error, "it exited with status %d", process->end.si_status);
    return process->end.si_status == 0;
}

gboolean process_tell(Process *process, const char *line)
{
    return dprintf(process->input, "%s\n", line) > 0;
}

void process_hang_up(Process *process)
{
    close_if_open(&process->input);
}

static char *next_line(Process *process, double deadline, GError **error)
{
    GString *heard = process->heard;
    const char *end;
    while (!(end = memchr(heard->str, '\n', heard->len)) && heard->len < LINE_LIMIT) {
        if (!interrupt_check(error) || (now() > deadline && !fail(error, "it timed out")))
            return NULL;
        if (!interrupt_wait(process->output, MIN(deadline - now(), 1)))
            continue;
        char block[4096];
        const ssize_t size = read(process->output, block, sizeof block);
        if (size <= 0) {
            if (!process_ended(process, 1) || process_succeeded(process, error))
                (void)fail(error, "its output ended");
            return NULL;
        }
        g_string_append_len(heard, block, size);
    }
    const gsize length = end ? (gsize)(end - heard->str) + 1 : heard->len;
    char *line = g_strndup(heard->str, length);
    g_string_erase(heard, 0, (gssize)length);
    return g_strchomp(line);
}

char *process_hear(Process *process, const char *word, double seconds, GError **error)
{
    const double deadline = now() + seconds;
    for (;;) {
        g_autofree char *line = next_line(process, deadline, error);
        if (!line) {
            g_prefix_error(error, "while waiting for a '%s' line, ", word);
            return NULL;
        }
        if (!*word || (g_str_has_prefix(line, word) && strchr(" ", line[strlen(word)])))
            return g_strdup(g_strchug(line + strlen(word)));
        dprintf(process->log, "%s\n", line);
    }
}

gboolean process_run(const ProcessSpec *spec, GError **error)
{
    g_autoptr(Process) process = process_start(spec, error);
    if (!process)
        return FALSE;
    process_ended(process, G_MAXDOUBLE);
    return interrupt_check(error) &&
           (process_succeeded(process, error) || fail_with_log(error, spec->log));
}

char *process_output(const char *const *argv, GError **error)
{
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) cause = NULL;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                      &status, &cause)) {
        cannot_run(error, argv[0], cause);
        return NULL;
    }
    if (!interrupt_check(error))
        return NULL;
    if (g_spawn_check_wait_status(status, &cause))
        return g_strconcat(out, err, NULL);
    (void)fail(error, "%s failed: %s", argv[0], *g_strstrip(err) ? err : cause->message);
    return NULL;
}

gboolean fail_with_log(GError **error, const char *log)
{
    if (!error || !*error || g_error_matches(*error, PGO_ERROR, ERROR_INTERRUPTED))
        return FALSE;
    g_autofree char *tail = file_text_from(log, file_size(log) - LOG_TAIL_BYTES);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(tail), "\n", -1);
    const guint count = g_strv_length(lines);
    g_autofree char *shown = g_strjoinv("\n  | ", lines + count - MIN(count, LOG_TAIL_LINES));
    return fail_also(error, "\nThe end of %s:\n  | %s", path_shown(log), shown);
}
