/* SPDX-License-Identifier: BSD-3-Clause */
/* What every study program has: a list of cases, and the commands train, verify and serve. */
#ifndef STUDY_H
#define STUDY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A timed loop stays a function of its own, with its own profile, even if it has a twin. */
#if defined(__clang__)
#define STUDY_KERNEL static __attribute__((noinline))
#else
#define STUDY_KERNEL static __attribute__((noipa))
#endif

/* A size that the compiler knows nothing about, not even that it fits 16 bits. */
static inline size_t unknown_size(size_t size)
{
    __asm__("" : "+r"(size));
    return size;
}

/* In place of a time: run a fixed number of operations, and return no figure. */
#define STUDY_TRAINING 0

struct study {
    /* Calls study_add_case for each case. */
    void (*set_up)(void);
    /* Returns millions of operations a second. */
    double (*measure)(const void *settings, unsigned microseconds);
    bool (*verify)(const void *settings);
    /* The case to run when no index is given. NULL if there is only one, which is not listed. */
    const char *headline;
    /* NULL, unless the command line names a file of "SIZE COUNT" lines. */
    void (*read_traffic)(const char *path);
};

/* Keeps a copy of `settings`. The name has the form "CONTESTANT/PANEL X", where the contestant "*"
 * is rte_memcpy in the build's copy mode. */
void study_add_case(const void *settings, size_t size, const char *name_format, ...)
    __attribute__((format(printf, 3, 4)));

/* Repeats `batch`, which returns how many operations it did: first to warm up, then for the given
 * time. Returns millions of operations a second. */
double study_time(size_t (*batch)(void *context), void *context, unsigned microseconds);

/* A number below `limit`, from the sequence that the command line's seed selects. */
uint32_t study_random(uint32_t limit);

/* Zeroed memory on a cache line boundary. Ends the program if there is none. */
void *study_allocate(size_t size);

_Noreturn void study_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

int study_main(const struct study *study, int argc, char **argv);

#endif
