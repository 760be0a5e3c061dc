/* SPDX-License-Identifier: BSD-3-Clause */
/* The fill study: pktcpy_fill against memset, and the size at which libc should take over. */
#include "buffers.h"
#include "pktcpy.h"

#include <string.h>

/* libc's own memset, through a pointer: with a profile, Clang would inline it under any name. */
static inline __attribute__((always_inline)) void libc_memset(void *dst, int byte, size_t n)
{
    void *(*routine)(void *, int, size_t) = memset;

    PKTCPY_HIDE(routine);
    routine(dst, byte, n);
}

#define libc(dst, src, n) ((void)(src), libc_memset(dst, 0, n))
#define compiler(dst, src, n) ((void)(src), memset(dst, 0, n))
#define ours(dst, src, n) ((void)(src), pktcpy_fill(dst, 0, n))
#define never_libc(dst, src, n) ((void)(src), pktcpy_fill_any(dst, 0, n, SIZE_MAX))

static const char *const names[] = {"libc", "memset", "pktcpy_fill", "always-inline"};
#define EACH_ROUTINE(X, size) X(libc, size) X(compiler, size) X(ours, size) X(never_libc, size)

#define EACH_SIZE(size) EACH_ROUTINE(DEFINE_SIZE, size)
#include "each_size.h"

static const struct sized_kernels by_size[][COUNT(names)] = {
#define EACH_SIZE(size) {EACH_ROUTINE(LIST_SIZE, size)},
#include "each_size.h"
};

static void add_cases(const char *name, const struct sized_kernels *kernels, bool aligned)
{
    const char *alignment = aligned ? "aligned" : "unaligned";
    struct buffer_case settings = {
        .size = kernels->size, .aligned = aligned, .cached = true, .fills = true};

    settings.kernel = kernels->variable;
    study_add_case(&settings, sizeof(settings), "%s/variable/%s %u", name, alignment,
                   settings.size);
    settings.kernel = kernels->constant;
    study_add_case(&settings, sizeof(settings), "%s/constant/%s %u", name, alignment,
                   settings.size);
}

static void set_up(void)
{
    buffers_set_up();
    for (int aligned = 1; aligned >= 0; aligned--)
        for (size_t routine = 0; routine < COUNT(names); routine++)
            for (size_t i = 0; i < COUNT(by_size); i++)
                add_cases(names[routine], &by_size[i][routine], aligned);
}

int main(int argc, char **argv)
{
    const struct study study = {set_up, buffers_measure, buffers_verify,
                                "pktcpy_fill/variable/aligned 256", NULL};

    return study_main(&study, argc, argv);
}
