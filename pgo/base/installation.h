/* SPDX-License-Identifier: BSD-3-Clause */
/* Where pktpgo's own parts are, whether it is installed or runs from its build folder. */
#pragma once

/* The folder of pktpgo, pktpgo-cc and the other programs. */
const char *installation_tools(void);

/* The folder of the built-in subject, the redirect, the runtime's source and the ready kinds. */
const char *installation_support(void);

const char *installation_version(void);
