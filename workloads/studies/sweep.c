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

#define DEFINE_CONTESTANT(routine, title)                                                          \
    DEFINE_SIZED_KERNELS(routine)                                                                  \
    DEFINE_KERNEL(routine##_any_frame, routine, unknown_size(sizes[i]))                            \
    DEFINE_KERNEL(routine##_imix, routine, unknown_size(sizes[i]))                                 \
    DEFINE_KERNEL(routine##_small_mix, routine, unknown_size(sizes[i]))                            \
    DEFINE_KERNEL(routine##_wide_mix, routine, unknown_size(sizes[i]))                             \
    static const struct contestant routine##_contestant = {                                        \
        title,                                                                                     \
        routine##_by_size,                                                                         \
        {routine##_any_frame, routine##_imix, routine##_small_mix, routine##_wide_mix},            \
    };

struct contestant {
    const char *name;
    const struct sized_kernels *by_size;
    buffer_kernel *by_mix[MIX_GIVEN]; /* MIX_NONE: one site for all frame sizes, in turn */
};

/* rte_memcpy may be a macro of pktpgo's, so the kernels get their names from these. */
#define rte(dst, src, n) rte_memcpy(dst, src, n)
#define cc(dst, src, n) memcpy(dst, src, n)

DEFINE_CONTESTANT(rte, "*")
DEFINE_CONTESTANT(cc, "cc")
DEFINE_CONTESTANT(pktcpy, "pktcpy")
DEFINE_CONTESTANT(pktcpy_dispatch, "dispatch")
DEFINE_CONTESTANT(proposal, "proposal")

static void add(const struct contestant *contestant, const char *sizes, struct buffer_case settings)
{
    const char *alignment = settings.aligned ? "aligned" : "unaligned";
    const char *cache = settings.cached ? "cached" : "uncached";

    if (settings.mix)
        study_add_case(&settings, sizeof(settings), "%s/%s/%s/%s %s", contestant->name, sizes,
                       alignment, cache, buffers_mix_name(settings.mix));
    else
        study_add_case(&settings, sizeof(settings), "%s/%s/%s/%s %u", contestant->name, sizes,
                       alignment, cache, settings.size);
}

/* Both sides of every step in any routine's number of moves, and then samples. */
static void add_frame_sizes(const struct contestant *contestant, struct buffer_case settings)
{
    static const uint16_t sizes[] = {60,  64,  65,  76,  96,  97,   128,  129,  160,  161,
                                     192, 193, 224, 225, 256, 257,  320,  384,  448,  512,
                                     513, 590, 640, 768, 896, 1024, 1152, 1280, 1400, 1514};

    settings.kernel = contestant->by_mix[MIX_NONE];
    for (size_t i = 0; i < COUNT(sizes); i++) {
        settings.size = sizes[i];
        add(contestant, "frames", settings);
    }
}

static void add_cases(const struct contestant *contestant, struct buffer_case conditions)
{
    struct buffer_case settings = conditions;

    for (settings.mix = MIX_IMIX; settings.mix < MIX_GIVEN; settings.mix++) {
        settings.kernel = contestant->by_mix[settings.mix];
        add(contestant, "shuffled", settings);
    }
    if (conditions.cached)
        add_frame_sizes(contestant, conditions);
    for (const struct sized_kernels *kernels = contestant->by_size; kernels->size; kernels++) {
        settings = conditions;
        settings.size = kernels->size;
        settings.kernel = kernels->variable;
        add(contestant, "variable", settings);
        settings.kernel = kernels->constant;
        add(contestant, "constant", settings);
    }
}

static void set_up(void)
{
    static const struct contestant *const contestants[] = {
        &rte_contestant,      &cc_contestant, &pktcpy_contestant, &pktcpy_dispatch_contestant,
        &proposal_contestant,
    };

    buffers_set_up();
    for (int cached = 1; cached >= 0; cached--)
        for (int aligned = 1; aligned >= 0; aligned--)
            for (size_t i = 0; i < COUNT(contestants); i++)
                add_cases(contestants[i],
                          (struct buffer_case){.aligned = aligned, .cached = cached});
}

int main(int argc, char **argv)
{
    const struct study study = {set_up, buffers_measure, buffers_verify,
                                "*/shuffled/aligned/cached IMIX", NULL};

    return study_main(&study, argc, argv);
}
