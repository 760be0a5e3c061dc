/* SPDX-License-Identifier: BSD-3-Clause */
/* The buffers and size sequences on which the copy and fill studies run their kernels. */
#ifndef STUDY_BUFFERS_H
#define STUDY_BUFFERS_H

#include "study.h"

#define BATCH_LENGTH 256
#define LARGEST_BUFFER 8192

struct place {
    uint32_t dst;
    uint32_t src;
};

/* Works on BATCH_LENGTH buffers, at dst + places[i].dst and so on. */
typedef void buffer_kernel(uint8_t *dst, const uint8_t *src, const struct place *places,
                           const uint16_t *sizes);

/* Defines a kernel that calls routine(dst, src, size). `size` may be a constant or sizes[i]. */
#define DEFINE_KERNEL(name, routine, size)                                                         \
    STUDY_KERNEL void name(uint8_t *dst, const uint8_t *src, const struct place *places,           \
                           const uint16_t *sizes)                                                  \
    {                                                                                              \
        (void)sizes;                                                                               \
        for (size_t i = 0; i < BATCH_LENGTH; i++) {                                                \
            routine(dst + places[i].dst, src + places[i].src, size);                               \
            __asm__ volatile("" : : : "memory");                                                   \
        }                                                                                          \
    }

struct sized_kernels {
    uint16_t size;
    buffer_kernel *constant;
    buffer_kernel *variable;
};

/* Each size has call sites of its own, which a profile can specialise. See each_size.h. */
#define DEFINE_SIZE(routine, size)                                                                 \
    DEFINE_KERNEL(routine##_constant_##size, routine, size)                                        \
    DEFINE_KERNEL(routine##_variable_##size, routine, unknown_size(sizes[i]))
#define LIST_SIZE(routine, size) {size, routine##_constant_##size, routine##_variable_##size},

enum mix {
    MIX_NONE,
    MIX_IMIX,
    MIX_32_TO_256,
    MIX_60_TO_1514,
    MIX_GIVEN,
    MIX_COUNT
};

struct buffer_case {
    buffer_kernel *kernel;
    enum mix mix;
    uint16_t size; /* of a mix, the largest; 0 stands for an Ethernet frame */
    bool aligned;  /* to cache lines; otherwise each buffer starts at a random byte */
    bool cached;   /* in L1; otherwise in main memory */
    bool fills;    /* the kernel writes zeros instead of copying */
};

void buffers_set_up(void);
/* Makes MIX_GIVEN of these sizes, repeated. None is above LARGEST_BUFFER. */
void buffers_give_mix(const uint32_t *sizes, size_t count);
const char *buffers_mix_name(enum mix mix);

/* These take a struct buffer_case, and fit struct study. */
double buffers_measure(const void *settings, unsigned microseconds);
bool buffers_verify(const void *settings);

#endif
