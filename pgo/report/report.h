/* SPDX-License-Identifier: BSD-3-Clause */
/* The report stage: OUT/report, in every format, from the record alone. */
#ifndef PGO_REPORT_REPORT_H
#define PGO_REPORT_REPORT_H

#include "model/report.h"

/* Adds the answer to the record, and writes it and the formats made from it into a folder. */
gboolean report_write(json_t *record, const char *folder, GError **error);

/* Writes the formats other than report.json. */
gboolean report_render(const json_t *report, const char *folder, GError **error);

json_t *report_read(const char *path, GError **error);

/* The whole report in one format, such as "md". An unknown one is a usage error. */
char *report_as(const json_t *report, const char *format, GError **error);
/* The same for several side by side, which are the members of an object. */
char *reports_as(const json_t *reports, const char *format, GError **error);
/* The same for the copy sites alone, with none left out. */
char *report_sites_as(const json_t *report, const char *format, GError **error);

/* The short form, for a terminal. */
char *report_summary(const json_t *report);

#endif
