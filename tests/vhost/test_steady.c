/* SPDX-License-Identifier: BSD-3-Clause */
/* A steady burst makes no system call, allocates nothing and takes no lock. Bursts run in a child
 * that any system call kills, and the linker diverts the other calls to counters. */
#include "rig.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum verdict {
    CLEAN,
    FORBIDDEN_CALL,
    NO_SECCOMP,
    FRAMES_LOST,
    SYSTEM_CALL,
};

static volatile unsigned forbidden_calls;

#define COUNTED(type, name, parameters, arguments)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        forbidden_calls++;                                                                         \
        return __real_##name arguments;                                                            \
    }

/* clang-format off */
COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
COUNTED(int, pthread_mutex_lock, (pthread_mutex_t *lock), (lock))
COUNTED(int, pthread_spin_lock, (pthread_spinlock_t *lock), (lock))
COUNTED(int, pthread_rwlock_rdlock, (pthread_rwlock_t *lock), (lock))
/* clang-format on */

static bool forbid_system_calls(void)
{
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    struct sock_fprog program = {COUNT_OF(filter), filter};

    return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

/* Simple, chained, indirect and jumbo frames, with idle polls between them. */
static enum verdict run_bursts(struct rig *rig, bool allocate)
{
    const struct shape shapes[] = {WHOLE, WHOLE, {1, {12}, 0}, {2, {12, 30}, 3}};
    const uint32_t lengths[] = {64, 64, 1500, 9000, 64};

    forbidden_calls = 0;
    for (unsigned round = 0; round < 100; round++) {
        while (ring_room(&rig->rings[RX]) > 0)
            guest_offer(rig, RX, 2048, WHOLE);
        for (unsigned i = 0; i < 20; i++)
            guest_send(rig, TX, i, lengths[i % 5], shapes[i % 4]);
        while (vhost_forward(&rig->link, &rig->cache) > 0)
            continue;
        guest_reclaim(rig, TX);
        for (unsigned i = 0; i < 20; i++)
            if (!guest_receive(rig, RX, i, lengths[i % 5]))
                return FRAMES_LOST;
    }
    if (allocate)
        vhost_device_create(1);
    return forbidden_calls > 0 ? FORBIDDEN_CALL : CLEAN;
}

static enum verdict judge_bursts(bool interrupts, bool allocate)
{
    struct rig *rig = rig_open(layout | MERGEABLE | INDIRECT | IN_ORDER | CHECKSUMS, 64);
    int status;

    ring_enable_interrupts(&rig->rings[RX], interrupts);
    ring_enable_interrupts(&rig->rings[TX], false);
    pid_t child = fork();
    assert_true(child >= 0);
    /* Not _exit(), before which a sanitizer makes system calls of its own. */
    if (child == 0)
        syscall(SYS_exit_group,
                allocate || forbid_system_calls() ? run_bursts(rig, allocate) : NO_SECCOMP);
    assert_int_equal(waitpid(child, &status, 0), child);
    rig_close(rig);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    assert_int_equal(WTERMSIG(status), SIGSYS);
    return SYSTEM_CALL;
}

static void bursts_for_a_polling_guest_are_clean(void **state)
{
    (void)state;
    assert_int_equal(judge_bursts(false, false), CLEAN);
}

static void an_interrupt_or_an_allocation_would_be_noticed(void **state)
{
    (void)state;
    assert_int_equal(judge_bursts(true, false), SYSTEM_CALL);
    assert_int_equal(judge_bursts(false, true), FORBIDDEN_CALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bursts_for_a_polling_guest_are_clean),
        cmocka_unit_test(an_interrupt_or_an_allocation_would_be_noticed),
    };

    return run_on_both_layouts(tests);
}
