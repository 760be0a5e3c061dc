/* SPDX-License-Identifier: BSD-3-Clause */
/* Fingerprints of a step's inputs, and the stamp that a finished step leaves. The stamp is written
 * last, so an interrupted step has none and is redone. */
#ifndef PGO_BASE_STAMP_H
#define PGO_BASE_STAMP_H

#include "base/common.h"

typedef GChecksum Fingerprint;

Fingerprint *fingerprint_new(void);
void fingerprint_text(Fingerprint *print, const char *text); /* text may be NULL */
void fingerprint_list(Fingerprint *print, const Strings *list);
void fingerprint_file(Fingerprint *print, const char *path);
/* Size and time only: for files too many or too large to read. */
void fingerprint_file_status(Fingerprint *print, const char *path);
/* Frees print. */
char *fingerprint_finish(Fingerprint *print);

char *fingerprint_of(const char *const *texts);
char *fingerprint_of_folder(const char *path);

/* The result that a step with this key stored, or NULL if it has to be done. */
json_t *stamp_read(const char *path, const char *key);
gboolean stamp_write(const char *path, const char *key, json_t *result, GError **error);

/* For a step whose result is a folder. Its stamp lies beside it, and holds only while the folder's
 * contents stay as they were. */
gboolean stamp_holds_for_folder(const char *folder, const char *key);
gboolean stamp_folder(const char *folder, const char *key, GError **error);

#endif
