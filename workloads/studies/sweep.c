/* SPDX-License-Identifier: BSD-3-Clause */
/* The copy sweep: five routines, over sizes, alignments, cache states and shuffled mixes. */
#include "buffers.h"
#include "pktcpy.h"

#include <rte_config.h>

#include <rte_memcpy.h>
#include <string.h>

/* The idea proposed for DPDK's vhost in 2024, without its assumption of 16-byte alignment. */
static inline __attribute__((always_inline)) void proposal(uint8_t *restrict dst,
                                                           const uint8_t *restrict src, size_t n)
{
    size_t done = 0;

    if (n > 256) {
        memcpy(dst, src, n);
        return;
    }
    for (; n - done >= 32; done += 32)
        memcpy(dst + done, src + done, 32);
    memcpy(dst + done, src + done, n % 32);
}

/* rte_memcpy may be a macro of pktpgo's, so the kernels get their names from these. */
#define rte(dst, src, n) rte_memcpy(dst, src, n)
#define cc(dst, src, n) memcpy(dst, src, n)

/* A build in another copy mode is asked only for its rte_memcpy. */
#if defined PKTPGO_COPY
static const char *const names[] = {"*"};
#define EACH_ROUTINE(X, what) X(rte, what)
#else
static const char *const names[] = {"*", "cc", "pktcpy", "dispatch", "proposal"};
#define EACH_ROUTINE(X, what)                                                                      \
    X(rte, what) X(cc, what) X(pktcpy, what) X(pktcpy_dispatch, what) X(proposal, what)
#endif

#define EACH_SIZE(size) EACH_ROUTINE(DEFINE_SIZE, size)
#include "each_size.h"

static const struct sized_kernels by_size[][COUNT(names)] = {
#define EACH_SIZE(size) {EACH_ROUTINE(LIST_SIZE, size)},
#include "each_size.h"
};

#define DEFINE_MIX(routine, mix) DEFINE_KERNEL(routine##_##mix, routine, unknown_size(sizes[i]))
#define LIST_MIX(routine, mix) routine##_##mix,

EACH_ROUTINE(DEFINE_MIX, any_frame)
EACH_ROUTINE(DEFINE_MIX, imix)
EACH_ROUTINE(DEFINE_MIX, small_mix)
EACH_ROUTINE(DEFINE_MIX, wide_mix)

/* MIX_NONE is one site for all frame sizes, in turn. */
static buffer_kernel *const by_mix[MIX_GIVEN][COUNT(names)] = {
    {EACH_ROUTINE(LIST_MIX, any_frame)},
    {EACH_ROUTINE(LIST_MIX, imix)},
    {EACH_ROUTINE(LIST_MIX, small_mix)},
    {EACH_ROUTINE(LIST_MIX, wide_mix)},
};

static void add(size_t routine, const char *sizes, struct buffer_case settings)
{
    const char *alignment = settings.aligned ? "aligned" : "unaligned";
    const char *cache = settings.cached ? "cached" : "uncached";

    if (settings.mix)
        study_add_case(&settings, sizeof(settings), "%s/%s/%s/%s %s", names[routine], sizes,
                       alignment, cache, buffers_mix_name(settings.mix));
    else
        study_add_case(&settings, sizeof(settings), "%s/%s/%s/%s %u", names[routine], sizes,
                       alignment, cache, settings.size);
}

/* Both sides of every step in any routine's number of moves, and then samples. */
static void add_frame_sizes(size_t routine, struct buffer_case settings)
{
    static const uint16_t sizes[] = {60,  64,  65,  76,  96,  97,   128,  129,  160,  161,
                                     192, 193, 224, 225, 256, 257,  320,  384,  448,  512,
                                     513, 590, 640, 768, 896, 1024, 1152, 1280, 1400, 1514};

    settings.kernel = by_mix[MIX_NONE][routine];
    for (size_t i = 0; i < COUNT(sizes); i++) {
        settings.size = sizes[i];
        add(routine, "frames", settings);
    }
}

static void add_cases(size_t routine, struct buffer_case conditions)
{
    struct buffer_case settings = conditions;

    for (settings.mix = MIX_IMIX; settings.mix < MIX_GIVEN; settings.mix++) {
        settings.kernel = by_mix[settings.mix][routine];
        add(routine, "shuffled", settings);
    }
    if (conditions.cached)
        add_frame_sizes(routine, conditions);
    for (size_t i = 0; i < COUNT(by_size); i++) {
        const struct sized_kernels *kernels = &by_size[i][routine];

        settings = conditions;
        settings.size = kernels->size;
        settings.kernel = kernels->variable;
        add(routine, "variable", settings);
        settings.kernel = kernels->constant;
        add(routine, "constant", settings);
    }
}

static void set_up(void)
{
    buffers_set_up();
    for (int cached = 1; cached >= 0; cached--)
        for (int aligned = 1; aligned >= 0; aligned--)
            for (size_t i = 0; i < COUNT(names); i++)
                add_cases(i, (struct buffer_case){.aligned = aligned, .cached = cached});
}

int main(int argc, char **argv)
{
    const struct study study = {set_up, buffers_measure, buffers_verify,
                                "*/shuffled/aligned/cached IMIX", NULL};

    return study_main(&study, argc, argv);
}
