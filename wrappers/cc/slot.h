/* SPDX-License-Identifier: BSD-3-Clause */
/* Variants build side by side, each with jobs enough for every core. Slots keep the sum of those
 * jobs within the cores and the memory. */
#ifndef PKTPGO_CC_SLOT_H
#define PKTPGO_CC_SLOT_H

#include "words.h"

/* Waits until one of the lock files is free, and holds it until exit. */
void slot_take(const Words *slots);

#endif
