/* SPDX-License-Identifier: BSD-3-Clause */
/* SHA-256 of texts and files, for the fingerprints that bundles and reports hold. */
#pragma once

#include "base/common.h"

typedef GChecksum Fingerprint;

Fingerprint *fingerprint_new(void);
void fingerprint_text(Fingerprint *print, const char *text); /* text may be NULL */
void fingerprint_file(Fingerprint *print, const char *path);
/* Size and time only: for files too large to read. */
void fingerprint_file_status(Fingerprint *print, const char *path);
/* Frees print. */
char *fingerprint_finish(Fingerprint *print);

char *fingerprint_of_folder(const char *path);
