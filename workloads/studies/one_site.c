/* SPDX-License-Identifier: BSD-3-Clause */
/* The copy sweep's loop as an ordinary workload: one call of rte_memcpy, on any traffic. */
#include "buffers.h"
#include "sizes.h"

#include <rte_config.h>

#include <rte_memcpy.h>

STUDY_KERNEL void copy_batch(uint8_t *dst, const uint8_t *src, const struct place *places,
                             const uint16_t *sizes)
{
    for (size_t i = 0; i < BATCH_LENGTH; i++) {
        rte_memcpy(dst + places[i].dst, src + places[i].src, unknown_size(sizes[i]));
        __asm__ volatile("" : : : "memory");
    }
}

static void read_traffic(const char *path)
{
    static uint32_t sequence[SEQUENCE_LENGTH];
    struct size_mix mix = {0};

    size_mix_read_file(&mix, path);
    if (mix.too_large > 0 || mix.largest > LARGEST_BUFFER)
        study_fail("%s: this loop copies up to %d bytes; leave the larger sizes out", path,
                   LARGEST_BUFFER);
    size_mix_shuffle(&mix, study_random(INT32_MAX), sequence);
    buffers_give_mix(sequence, SEQUENCE_LENGTH);

    const struct buffer_case settings = {.kernel = copy_batch,
                                         .mix = MIX_GIVEN,
                                         .size = mix.largest,
                                         .aligned = true,
                                         .cached = true};
    study_add_case(&settings, sizeof(settings), "%s", path);
    size_mix_free(&mix);
}

int main(int argc, char **argv)
{
    const struct study study = {buffers_set_up, buffers_measure, buffers_verify, NULL,
                                read_traffic};

    return study_main(&study, argc, argv);
}
