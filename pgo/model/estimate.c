/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/estimate.h"

static const char *const NAMES[] = {"unclear", "same", "faster", "slower"};

const char *verdict_name(Verdict verdict)
{
    return NAMES[verdict];
}

Verdict verdict_named(const char *name)
{
    Verdict verdict = VERDICT_SLOWER;
    while (verdict != VERDICT_UNCLEAR && strcmp(name, NAMES[verdict]) != 0)
        verdict--;
    return verdict;
}
