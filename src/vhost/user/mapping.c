/* SPDX-License-Identifier: BSD-3-Clause */
/* Maps a front end's files, and survives the SIGBUS that follows when one of them shrinks. */
#include "mapping.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

struct mapping {
    LIST_ENTRY(mapping) entry;
    uint8_t *start; /* whole pages, which may be huge ones */
    size_t length;
    uint8_t *data;
    volatile sig_atomic_t lost;
};

/* A signal handler can reach only what is global. */
static LIST_HEAD(, mapping) mappings;
static struct sigaction previous_action;

/* Returning repeats the access, now on zeroes. The data path must withstand any ring contents
 * anyway, so it finishes its burst and needs no unwinding. */
static void on_bus_error(int number, siginfo_t *info, void *context)
{
    (void)context;
    for (struct mapping *m = LIST_FIRST(&mappings); m; m = LIST_NEXT(m, entry)) {
        if (info->si_code <= 0 || (uintptr_t)info->si_addr - (uintptr_t)m->start >= m->length)
            continue;
        m->lost = true;
        if (mmap(m->start, m->length, PROT_READ | PROT_WRITE,
                 MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED)
            return;
    }
    sigaction(number, &previous_action, NULL);
    raise(number);
}

static void catch_bus_errors(void)
{
    const struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO};
    static bool caught;

    if (!caught)
        sigaction(SIGBUS, &action, &previous_action);
    caught = true;
}

static const char *check_range(int fd, uint64_t offset, uint64_t size, struct stat *file)
{
    if (fstat(fd, file) != 0 || !S_ISREG(file->st_mode))
        return "its descriptor is not a memory file";
    if (size == 0)
        return "it is empty";
    if (offset > (uint64_t)file->st_size || size > file->st_size - offset)
        return "it reaches past the end of its file";
    return NULL;
}

struct mapping *mapping_create(int fd, uint64_t offset, uint64_t size, const char **problem)
{
    struct stat file;

    *problem = check_range(fd, offset, size, &file);
    if (*problem)
        return NULL;

    uint64_t page = MAX(file.st_blksize, getpagesize()); /* the former for hugetlbfs */
    uint64_t lead = offset % page;
    size_t length = (lead + size + page - 1) / page * page;
    struct mapping *mapping = malloc(sizeof *mapping);
    uint8_t *start = MAP_FAILED;

    if (mapping)
        start = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset - lead);
    if (start == MAP_FAILED) {
        *problem = strerror(errno);
        free(mapping);
        return NULL;
    }
    madvise(start, length, MADV_DONTDUMP); /* a guest's memory is not ours to put in a core file */
    *mapping = (struct mapping){.start = start, .length = length, .data = start + lead};
    LIST_INSERT_HEAD(&mappings, mapping, entry);
    catch_bus_errors();
    return mapping;
}

void mapping_destroy(struct mapping *mapping)
{
    if (!mapping)
        return;
    LIST_REMOVE(mapping, entry);
    munmap(mapping->start, mapping->length);
    free(mapping);
}

bool mapping_is_lost(const struct mapping *mapping)
{
    return mapping && mapping->lost;
}

uint8_t *mapping_data(const struct mapping *mapping)
{
    return mapping->data;
}
