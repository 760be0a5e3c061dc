/* SPDX-License-Identifier: BSD-3-Clause */
/* Steps beyond plain PGO, which 'pktpgo tune' tries. Each family lists its own. */
#pragma once

#include "toolchain/compiler.h"

/* In a profile, the functions for STEP_ORDER. For STEP_BOLT, PROGRAM has PROGRAM.fdata. */
#define ORDER_FILE "pktpgo.order"
#define BOLT_PROFILE_SUFFIX ".fdata"

/* The rows that GCC and Clang have alike. */
// clang-format off
#define COMMON_FLAG_STEPS                                                                          \
    {"o2", "-O2", STEP_LEVEL, .compile = WORDS("-O2")},                                            \
    {"o3", "-O3", STEP_LEVEL, .compile = WORDS("-O3")},                                            \
    {"direct-calls", "-fno-semantic-interposition and -fno-plt", STEP_CALLS,                       \
     .compile = WORDS("-fno-semantic-interposition", "-fno-plt")},                                 \
    {"vector-128", "16-byte vectors", STEP_VECTOR_WIDTH, WORDS("-mprefer-vector-width=128"),       \
     .macro = "__AVX__"},                                                                          \
    {"vector-256", "32-byte vectors", STEP_VECTOR_WIDTH, WORDS("-mprefer-vector-width=256"),       \
     .macro = "__AVX512F__"},                                                                      \
    {"vector-512", "64-byte vectors", STEP_VECTOR_WIDTH, WORDS("-mprefer-vector-width=512"),       \
     .macro = "__AVX512F__"},                                                                      \
    {"align-32", "functions and loops aligned to 32 bytes", STEP_ALIGNMENT,                        \
     .compile = WORDS("-falign-functions=32", "-falign-loops=32")},                                \
    {"align-64", "functions and loops aligned to 64 bytes", STEP_ALIGNMENT,                        \
     .compile = WORDS("-falign-functions=64", "-falign-loops=64")}
// clang-format on

/* NULL if the family has no step of that name. */
const Step *step_find(const Family *family, const char *name);

/* Why this compiler cannot take the step, with the remedy; NULL if it can. */
char *step_obstacle(const Step *step, const Compiler *compiler);

/* llvm-bolt or merge-fdata, from the newest BOLT that has its runtime; NULL if there is none. */
char *step_bolt_tool(const char *tool);
