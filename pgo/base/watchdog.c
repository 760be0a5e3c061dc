/* SPDX-License-Identifier: BSD-3-Clause */
/* Every process of a run bears its mark: a huge random soft limit on file locks, a limit that Linux
 * keeps but does not enforce. Unlike a process group or a variable, it survives setsid, env -i and
 * a daemon that overwrites its environment, and no stranger comes by it through a reused pid. */
#include "base/watchdog.h"

#include "base/console.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "pgo-watchdog" /* without "pktpgo", so that killing by that name spares it */
#define LEAST_MARK (G_GUINT64_CONSTANT(1) << 62)
#define PATIENCE_SECONDS 10 /* for a process that is stuck in the kernel */

static guint64 our_mark;

static gboolean proc_says(const char *pid, const char *file, const char *words)
{
    g_autofree char *path = path_join("/proc", pid, file);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, words);
}

/* TRUE if it was still running. The descriptor, opened first, can never mean a later process. */
static gboolean end_if_marked(const char *pid, const char *mark)
{
    const pid_t number = (pid_t)g_ascii_strtoll(pid, NULL, 10);
    const int pidfd = (int)syscall(SYS_pidfd_open, number, 0);
    const gboolean hit = number > 0 && proc_says(pid, "limits", mark) &&
                         (pidfd < 0 ? kill(number, SIGKILL)
                                    : syscall(SYS_pidfd_send_signal, pidfd, SIGKILL, NULL, 0)) == 0;
    if (pidfd >= 0)
        close(pidfd);
    return hit && !proc_says(pid, "status", "State:\tZ");
}

static void end_marked(guint64 mark)
{
    g_autofree char *text = g_strdup_printf(" %" G_GUINT64_FORMAT " ", mark);
    const double deadline = now() + PATIENCE_SECONDS;
    for (gboolean any = TRUE; any && now() < deadline; g_usleep(any ? 1000 : 0)) {
        g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
        any = FALSE;
        for (const char *pid; processes && (pid = g_dir_read_name(processes));)
            any |= end_if_marked(pid, text);
    }
}

/* Forks again, to be nobody's child, and holds nothing that anybody could wait for. */
G_GNUC_NORETURN static void watch(int lifeline, guint64 mark)
{
    setsid();
    prctl(PR_SET_NAME, NAME);
    strncpy(program_invocation_name, NAME, strlen(program_invocation_name));
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    if (chdir("/") == 0 && fork() == 0) {
        for (char ignored; read(STDIN_FILENO, &ignored, 1) != 0;)
            continue;
        end_marked(mark);
    }
    _exit(0);
}

void watchdog_start(void)
{
    const guint64 mark = LEAST_MARK | (guint64)g_random_int() << 30 | g_random_int();
    struct rlimit limit;
    int lifeline[2]; /* the writing end stays open for as long as we live */
    if (getrlimit(RLIMIT_LOCKS, &limit) != 0 || pipe2(lifeline, O_CLOEXEC) != 0)
        return;
    const pid_t child = fork();
    if (child == 0)
        watch(lifeline[0], mark);
    close(lifeline[0]);
    limit.rlim_cur = mark;
    if (child > 0 && waitpid(child, NULL, 0) == child && setrlimit(RLIMIT_LOCKS, &limit) == 0)
        our_mark = mark;
}

void watchdog_take_over(int lock)
{
    struct stat file = {0};
    fstat(lock, &file);
    /* With the file's identity, since a copy of the file may name a run that is still going. */
    const guint64 ours[] = {our_mark, file.st_dev, file.st_ino};
    guint64 last[G_N_ELEMENTS(ours)];
    if (pread(lock, last, sizeof last, 0) == sizeof last && last[0] / LEAST_MARK == 1 &&
        last[0] != our_mark && last[1] == ours[1] && last[2] == ours[2])
        end_marked(last[0]);
    if (pwrite(lock, ours, sizeof ours, 0) > 0 && !our_mark)
        warn("if this run is killed, its programs may live on; is 'ulimit -Hx' unlimited?");
}
