/* SPDX-License-Identifier: BSD-3-Clause */
/* Define EACH_SIZE, and include this. A size has a line to itself, since the copy mode "guided"
 * knows a call site by its line. */
EACH_SIZE(1)
EACH_SIZE(8)
EACH_SIZE(16)
EACH_SIZE(32)
EACH_SIZE(60)
EACH_SIZE(64)
EACH_SIZE(128)
EACH_SIZE(200)
EACH_SIZE(256)
EACH_SIZE(512)
EACH_SIZE(1024)
EACH_SIZE(1514)
EACH_SIZE(2048)
EACH_SIZE(4096)
EACH_SIZE(8192)
#undef EACH_SIZE
