/* SPDX-License-Identifier: BSD-3-Clause */
/* The commands of pktpgo-bench. Each exits with a message if it fails. */
#ifndef BENCH_COMMANDS_H
#define BENCH_COMMANDS_H

#include "bench.h"

void train(struct bench *bench);
void serve(struct bench *bench);
void verify(struct bench *bench);

/* verify() also sends frames of up to this size that are not in the mix. */
#define VERIFY_LARGEST_EXTRA 4200

#endif
