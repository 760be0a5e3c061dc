/* SPDX-License-Identifier: BSD-3-Clause */
/* Resets and writes the profiles of one process, from a thread of its own. */
#include "../include/pktpgo.h"
#include "control.h"
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum {
    RESCUE_PATIENCE_MS = 20000,
    WATCH_PERIOD_NS = 200000000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ProfileModule *modules;
static ControlPage private_page; /* when the program is run by hand */
static ControlPage *page = &private_page;
static ControlSlot *slot;
static pid_t owner;
static _Atomic bool rescue_wanted, written;

static void reset_modules(void)
{
    for (const ProfileModule *module = modules; module; module = module->next)
        module->reset();
    written = false;
}

void pktpgo_runtime_reset(void)
{
    pthread_mutex_lock(&lock);
    reset_modules();
    pthread_mutex_unlock(&lock);
}

void pktpgo_runtime_write(void)
{
    pthread_mutex_lock(&lock);
    for (const ProfileModule *module = modules; module && !written; module = module->next)
        module->write();
    written = true;
    pthread_mutex_unlock(&lock);
}

/* After pthread_exit in main, this thread alone would keep the process alive for ever. */
static bool is_last_thread(void)
{
    FILE *file = fopen("/proc/self/stat", "re");
    char line[512] = "";
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    const char *field = strrchr(line, ')');
    if (!field || strncmp(field, ") Z", 3) != 0)
        return false;
    for (int number = 2; field && number < 20; number++)
        field = strchr(field + 1, ' ');
    return field && strtol(field, NULL, 10) <= 2;
}

static void *watch_requests(void *unused)
{
    const struct timespec period = {0, WATCH_PERIOD_NS};
    for (;;) {
        const uint32_t bell = page->bell, phase = page->phase;
        if (rescue_wanted || phase == PHASE_WRITTEN)
            pktpgo_runtime_write();
        else if (slot && slot->phase != phase)
            pktpgo_runtime_reset();
        if (slot)
            slot->phase = phase;
        const bool idle = syscall(SYS_futex, &page->bell, FUTEX_WAIT, bell, &period, NULL, 0) < 0;
        if (idle && is_last_thread())
            return unused;
    }
}

static ControlSlot *claim_slot(void)
{
    for (ControlSlot *at = page->slots; at < page->slots + CONTROL_SLOTS; at++) {
        int32_t holder = at->pid;
        const bool vacant =
            holder == 0 || holder == owner || (kill(holder, 0) != 0 && errno == ESRCH);
        if (vacant && atomic_compare_exchange_strong(&at->pid, &holder, owner)) {
            /* A late starter has no warm-up to forget, but still has a profile to write. */
            at->phase = page->phase == PHASE_STARTED ? PHASE_STARTED : PHASE_RESET;
            return at;
        }
    }
    return NULL;
}

static void start_watching(void)
{
    const int saved_errno = errno;
    owner = getpid();
    slot = claim_slot();
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch_requests, NULL) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = saved_errno;
}

/* Writing allocates, so it is left to the other thread, and given up if that is stuck. */
void pktpgo_runtime_rescue(void)
{
    if (getpid() != owner) /* a vfork child, which shares its parent's counters */
        return;
    rescue_wanted = true;
    control_ring(page);
    const struct timespec millisecond = {0, 1000000};
    for (int waited = 0; !written && waited < RESCUE_PATIENCE_MS; waited++)
        nanosleep(&millisecond, NULL);
}

void pktpgo_runtime_resume(void)
{
    if (getpid() != owner)
        return;
    rescue_wanted = false;
    pktpgo_runtime_reset();
}

static void die_with_profile(int number)
{
    pktpgo_runtime_rescue();
    /* SA_RESETHAND is not enough, since signal() may have installed this handler. The system call
     * avoids the wrapped sigaction of a static link; all zeros mean SIG_DFL. */
    const uint64_t default_action[8] = {0};
    syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
    raise(number);
}

void (*pktpgo_runtime_default_action(int number))(int)
{
    static const int FATAL[] = {SIGPIPE, SIGTERM, SIGINT,  SIGHUP, SIGQUIT,
                                SIGALRM, SIGABRT, SIGSEGV, SIGBUS};
    for (size_t i = 0; i < sizeof FATAL / sizeof *FATAL; i++)
        if (FATAL[i] == number)
            return die_with_profile;
    return SIG_DFL;
}

static void catch_fatal_signals(void)
{
    for (int number = 1; number < SIGSYS; number++) {
        const struct sigaction ours = {.sa_handler = pktpgo_runtime_default_action(number)};
        struct sigaction current;
        if (ours.sa_handler != SIG_DFL && sigaction(number, NULL, &current) == 0 &&
            current.sa_handler == SIG_DFL)
            sigaction(number, &ours, NULL);
    }
}

/* The parent waits until the child has a slot and closes this. A daemon's parent exits at once, and
 * pktpgo would otherwise find nobody left to ask for a profile. */
static int handover[2];

static void before_fork(void)
{
    pthread_mutex_lock(&lock);
    if (pipe2(handover, O_CLOEXEC) != 0)
        handover[0] = handover[1] = -1;
}

static void after_fork_in_parent(void)
{
    const int saved_errno = errno;
    if (handover[0] >= 0) {
        close(handover[1]);
        poll(&(struct pollfd){handover[0], POLLIN, 0}, 1, RESCUE_PATIENCE_MS);
        close(handover[0]);
    }
    pthread_mutex_unlock(&lock);
    errno = saved_errno;
}

/* The parent writes what was counted before the fork. */
static void after_fork_in_child(void)
{
    if (!written)
        reset_modules();
    pthread_mutex_unlock(&lock);
    start_watching();
    for (int end = 0; end < 2 && handover[end] >= 0; end++)
        close(handover[end]);
}

static void start(void)
{
    const char *path = getenv(CONTROL_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file >= 0) {
        void *mapped = mmap(NULL, sizeof *page, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        page = mapped == MAP_FAILED ? page : mapped;
        close(file);
    }
    catch_fatal_signals();
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
    start_watching();
}

void pktpgo_runtime_add(ProfileModule *module)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_mutex_lock(&lock);
    module->next = modules;
    modules = module;
    pthread_mutex_unlock(&lock);
    pthread_once(&once, start);
}

void pktpgo_runtime_remove(ProfileModule *module)
{
    pthread_mutex_lock(&lock);
    ProfileModule **link = &modules;
    while (*link && *link != module)
        link = &(*link)->next;
    if (*link)
        *link = module->next;
    pthread_mutex_unlock(&lock);
}
