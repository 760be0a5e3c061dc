/* SPDX-License-Identifier: BSD-3-Clause */
/* Ending pktpgo-bench with a message. */
#ifndef BENCH_FAIL_H
#define BENCH_FAIL_H

#include <err.h>

#define EXIT_USAGE 2

#define fail(...) errx(1, __VA_ARGS__)
#define fail_errno(...) err(1, __VA_ARGS__)
#define fail_usage(...) errx(EXIT_USAGE, __VA_ARGS__)

#endif
