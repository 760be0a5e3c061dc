/* SPDX-License-Identifier: BSD-3-Clause */
/* Ends what a run started when the run itself is killed, and cannot. */
#pragma once

/* Call it before there are threads, and before orphans are adopted. */
void watchdog_start(void);

/* Ends what is left of the run that last held this locked file, in case its watchdog was killed
 * too, and names this run in it instead. */
void watchdog_take_over(int lock);
