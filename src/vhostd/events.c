/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns signals into flags. */
#include "events.h"

#include <stddef.h>
#include <sys/time.h>

#define TICK_MICROSECONDS 100000

struct events events;

static sigset_t caught;

static void on_signal(int number)
{
    if (number == SIGALRM)
        events.tick = true;
    else if (number != SIGIO)
        events.stop = true;
    events.any = true;
}

void events_catch(void)
{
    static const int numbers[] = {SIGIO, SIGALRM, SIGINT, SIGTERM, SIGHUP};
    /* No SA_RESTART: a tick frees us from an event descriptor that a front end made blocking. */
    const struct sigaction action = {.sa_handler = on_signal};

    sigemptyset(&caught);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction inherited;

        sigaction(numbers[i], NULL, &inherited);
        if (numbers[i] == SIGHUP && inherited.sa_handler == SIG_IGN)
            continue; /* under nohup */
        sigaction(numbers[i], &action, NULL);
        sigaddset(&caught, numbers[i]);
    }
    sigprocmask(SIG_UNBLOCK, &caught, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool events_set_ticking(bool ticking)
{
    static bool is_ticking;
    const struct timeval period = {.tv_usec = ticking ? TICK_MICROSECONDS : 0};

    if (ticking == is_ticking)
        return false;
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
    is_ticking = ticking;
    return true;
}

bool events_wait(struct pollfd *fds, unsigned count)
{
    sigset_t usual;

    /* Blocked between the test and the sleep, so that none slips in unseen. */
    sigprocmask(SIG_BLOCK, &caught, &usual);
    bool readable = !events.any && ppoll(fds, count, NULL, &usual) > 0;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return readable;
}
