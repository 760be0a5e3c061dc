/* SPDX-License-Identifier: BSD-3-Clause */
/* The report's lists as CSV (RFC 4180), for spreadsheets. */
#ifndef PGO_REPORT_CSV_H
#define PGO_REPORT_CSV_H

#include "base/common.h"

/* Every ratio: results, comparisons, controls, winners and peers. */
char *csv_of_ratios(const json_t *report);
/* The ratios of several reports, which are the members of an object. */
char *csv_of_reports(const json_t *reports);
/* A row for each size at each site. */
char *csv_of_sites(const json_t *report);
char *csv_of_code(const json_t *report);
/* A row for each figure. */
char *csv_of_perf(const json_t *report);

#endif
