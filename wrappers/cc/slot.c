/* SPDX-License-Identifier: BSD-3-Clause */
#include "slot.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    RETRY_MICROSECONDS = 5000
};

/* A lock that cannot be made holds nothing up. */
static bool try_slot(const char *path)
{
    const int lock = open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close(lock);
    return false;
}

void slot_take(const Words *slots)
{
    for (size_t i = 0; slots->count > 0 && !try_slot(slots->items[i]); i = (i + 1) % slots->count)
        if (i + 1 == slots->count)
            usleep(RETRY_MICROSECONDS);
}
