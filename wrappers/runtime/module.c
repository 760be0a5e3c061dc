/* SPDX-License-Identifier: BSD-3-Clause */
/* Linked into every instrumented program and library. Registers its counters, and catches (through
 * the linker's --wrap) the calls that would end the process with its profile unwritten. */
#include "runtime.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

/* Weak, in case the project wraps the same call itself. */
#define WRAPPED(result, name, parameters)                                                          \
    result __real_##name parameters;                                                               \
    __attribute__((visibility("hidden"), weak)) result __wrap_##name parameters;                   \
    result __wrap_##name parameters

#ifdef PKTPGO_RECORD_SITES
#include "../sites/recorder.h"

static ProfileModule module = {pktpgo_sites_reset, pktpgo_sites_write, NULL};
#elif defined __clang__
void __llvm_profile_reset_counters(void);
int __llvm_profile_dump(void);

static void write_counters(void)
{
    __llvm_profile_dump();
}

static ProfileModule module = {__llvm_profile_reset_counters, write_counters, NULL};
#else
void __gcov_reset(void);
void __gcov_dump(void);

static ProfileModule module = {__gcov_reset, __gcov_dump, NULL};
#endif

__attribute__((constructor)) static void on_load(void)
{
    pktpgo_runtime_add(&module);
}

/* The compiler's own runtime writes the profile on exit and on dlclose. */
__attribute__((destructor(101))) static void on_unload(void)
{
    pktpgo_runtime_remove(&module);
#ifdef PKTPGO_RECORD_SITES
    module.write();
#endif
}

WRAPPED(void, _exit, (int status))
{
    pktpgo_runtime_rescue();
    __real__exit(status);
}

WRAPPED(void, _Exit, (int status))
{
    pktpgo_runtime_rescue();
    __real__Exit(status);
}

WRAPPED(void, quick_exit, (int status))
{
    pktpgo_runtime_rescue();
    __real_quick_exit(status);
}

static int after_failed_exec(int result)
{
    const int cause = errno;
    pktpgo_runtime_resume();
    errno = cause;
    return result;
}

WRAPPED(int, execv, (const char *path, char *const *argv))
{
    pktpgo_runtime_rescue();
    return after_failed_exec(__real_execv(path, argv));
}

WRAPPED(int, execvp, (const char *file, char *const *argv))
{
    pktpgo_runtime_rescue();
    return after_failed_exec(__real_execvp(file, argv));
}

WRAPPED(int, execve, (const char *path, char *const *argv, char *const *environment))
{
    pktpgo_runtime_rescue();
    return after_failed_exec(__real_execve(path, argv, environment));
}

/* A program that restores a signal's default action gets ours, and is never shown it. */
static sighandler_t install(sighandler_t (*real)(int, sighandler_t), int number, sighandler_t wish)
{
    const sighandler_t ours = pktpgo_runtime_default_action(number);
    const sighandler_t before = real(number, wish == SIG_DFL ? ours : wish);
    return before == ours ? SIG_DFL : before;
}

WRAPPED(sighandler_t, signal, (int number, sighandler_t handler))
{
    return install(__real_signal, number, handler);
}

WRAPPED(sighandler_t, __sysv_signal, (int number, sighandler_t handler))
{
    return install(__real___sysv_signal, number, handler);
}

WRAPPED(int, sigaction, (int number, const struct sigaction *action, struct sigaction *before))
{
    const struct sigaction ours = {.sa_handler = pktpgo_runtime_default_action(number)};
    const bool restores = action && action->sa_handler == SIG_DFL && ours.sa_handler != SIG_DFL;
    const int result = __real_sigaction(number, restores ? &ours : action, before);
    if (result == 0 && before && before->sa_handler == ours.sa_handler)
        before->sa_handler = SIG_DFL;
    return result;
}
