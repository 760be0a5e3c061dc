/* SPDX-License-Identifier: BSD-3-Clause */
/* A child process on a pseudo-terminal. On a pipe, testpmd would buffer its answers. */
#include "child.h"

#include "failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ANSWER_SECONDS = 30,
    EXIT_SECONDS = 3,
    POLL_MILLISECONDS = 10,
    KEPT_OUTPUT_BYTES = 1 << 20,
    QUOTED_OUTPUT_BYTES = 1500,
};

struct Child {
    char *name;
    GPid pid;
    int terminal;
    GString *output;
    gsize consumed; /* how much of the output child_read_until() has returned */
    int answer_seconds;
};

struct setup {
    pid_t parent;
    int cpu;
};

static void set_up_child(gpointer data)
{
    const struct setup *setup = data;
    cpu_set_t cpus;
    sigset_t none;

    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != setup->parent)
        _exit(1);
    if (setup->cpu >= 0) {
        CPU_ZERO(&cpus);
        CPU_SET(setup->cpu, &cpus);
        sched_setaffinity(0, sizeof cpus, &cpus);
    }
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    /* testpmd writes to its own closed vhost socket when it quits. */
    signal(SIGPIPE, SIG_IGN);
}

static gboolean open_terminal(int *ours, int *theirs, GError **error)
{
    struct termios raw = {0};

    cfmakeraw(&raw);
    raw.c_cflag |= CREAD | B38400;
    if (openpty(ours, theirs, NULL, &raw, NULL) != 0)
        return FAIL(error, "cannot open a pseudo-terminal: %s; is /dev/pts mounted?",
                    g_strerror(errno));
    fcntl(*ours, F_SETFL, O_NONBLOCK);
    return TRUE;
}

Child *child_start(const char *role, char **argv, int cpu, const char *runtime_dir, GError **error)
{
    g_auto(GStrv) env = g_environ_setenv(g_get_environ(), "RUNTIME_DIRECTORY", runtime_dir, TRUE);
    struct setup setup = {.parent = getpid(), .cpu = cpu};
    int ours, theirs;
    GPid pid;

    if (!open_terminal(&ours, &theirs, error))
        return NULL;
    gboolean started =
        g_spawn_async_with_fds(NULL, argv, env, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                               set_up_child, &setup, &pid, theirs, theirs, theirs, error);
    close(theirs);
    if (!started) {
        g_prefix_error(error, "cannot start the %s; install it or correct its path: ", role);
        close(ours);
        return NULL;
    }
    Child *child = g_new(Child, 1);
    *child = (Child){.name = g_strdup_printf("the %s (%s)", role, argv[0]),
                     .pid = pid,
                     .terminal = ours,
                     .output = g_string_new(NULL)};
    child->answer_seconds = ANSWER_SECONDS;
    return child;
}

void child_set_patience(Child *child, int seconds)
{
    child->answer_seconds = seconds;
}

GPid child_pid(const Child *child)
{
    return child->pid;
}

static void take_output(Child *child, int wait_milliseconds)
{
    struct pollfd readable = {.fd = child->terminal, .events = POLLIN};
    char text[4096];
    ssize_t length;

    if (poll(&readable, 1, wait_milliseconds) <= 0)
        return;
    if (child->output->len > KEPT_OUTPUT_BYTES) {
        g_string_erase(child->output, 0, KEPT_OUTPUT_BYTES / 2);
        child->consumed -= MIN(child->consumed, KEPT_OUTPUT_BYTES / 2);
    }
    gsize limit = child->output->len + KEPT_OUTPUT_BYTES / 4;
    while (child->output->len < limit && (length = read(child->terminal, text, sizeof text)) > 0)
        for (ssize_t i = 0; i < length; i++)
            if (text[i] != '\0' && text[i] != '\r')
                g_string_append_c(child->output, text[i]);
}

/* Leaves the child unreaped, so that its process group's number stays ours. */
static gboolean has_ended(const Child *child, siginfo_t *how)
{
    how->si_pid = 0;
    return waitid(P_PID, child->pid, how, WEXITED | WNOHANG | WNOWAIT) == 0 && how->si_pid != 0;
}

gboolean child_fail(Child *child, const char *problem, GError **error)
{
    take_output(child, 0);
    gsize length = MIN(child->output->len, QUOTED_OUTPUT_BYTES);
    g_autofree char *tail = g_utf8_make_valid(child->output->str + child->output->len - length, -1);

    if (length == 0)
        return FAIL(error, "%s %s; it printed nothing", child->name, problem);
    return FAIL(error, "%s %s; its last output:\n%s", child->name, problem, g_strchomp(tail));
}

gboolean child_check_alive(Child *child, GError **error)
{
    siginfo_t how;

    take_output(child, 0);
    if (!has_ended(child, &how))
        return TRUE;
    g_autofree char *problem = how.si_code == CLD_EXITED
                                   ? g_strdup_printf("exited with status %d", how.si_status)
                                   : g_strdup_printf("died: %s", g_strsignal(how.si_status));
    return child_fail(child, problem, error);
}

gboolean child_write(Child *child, const char *text, GError **error)
{
    if (write(child->terminal, text, strlen(text)) == (ssize_t)strlen(text))
        return TRUE;
    return child_check_alive(child, error) && child_fail(child, "takes no input", error);
}

char *child_read_until(Child *child, const GRegex *marker, GError **error)
{
    gint64 deadline = g_get_monotonic_time() + child->answer_seconds * G_TIME_SPAN_SECOND;

    for (;;) {
        siginfo_t how;
        gboolean ended = has_ended(child, &how); /* asked first, so that we see its last words */

        take_output(child, 0);
        const char *unread = child->output->str + child->consumed;
        g_autoptr(GMatchInfo) match = NULL;
        int length;

        if (g_regex_match(marker, unread, 0, &match) &&
            g_match_info_fetch_pos(match, 0, NULL, &length)) {
            child->consumed += length;
            return g_strndup(unread, length);
        }
        if (ended && !child_check_alive(child, error))
            break;
        if (g_get_monotonic_time() > deadline) {
            g_autofree char *problem =
                g_strdup_printf("gave no answer in %d s", child->answer_seconds);
            child_fail(child, problem, error);
            break;
        }
        take_output(child, POLL_MILLISECONDS);
    }
    return NULL;
}

void child_pause(Child *child)
{
    siginfo_t how;

    kill(-child->pid, SIGSTOP);
    waitid(P_PID, child->pid, &how, WSTOPPED | WEXITED | WNOWAIT);
}

void child_resume(Child *child)
{
    kill(-child->pid, SIGCONT);
}

gboolean child_terminate(Child *child)
{
    gint64 deadline = g_get_monotonic_time() + EXIT_SECONDS * G_TIME_SPAN_SECOND;
    siginfo_t how;

    /* In this order: a late SIGCONT hangs LeakSanitizer, which stops its process at exit. */
    child_resume(child);
    kill(-child->pid, SIGTERM);
    while (!has_ended(child, &how) && g_get_monotonic_time() < deadline) {
        take_output(child, 0);
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    return has_ended(child, &how) && how.si_code == CLD_EXITED && how.si_status == 0;
}

void child_free(Child *child)
{
    kill(-child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    close(child->terminal);
    g_string_free(child->output, TRUE);
    g_free(child->name);
    g_free(child);
}
