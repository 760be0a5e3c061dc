/* SPDX-License-Identifier: BSD-3-Clause */
/* The report's lists as CSV (RFC 4180), for spreadsheets. */
#pragma once

#include "report/report.h"

/* Every ratio: results, comparisons, controls, winners and peers. */
char *csv_of_ratios(const Report *report);
/* The ratios of several NamedReport. */
char *csv_of_reports(const GPtrArray *reports);
/* A row for each size at each site. */
char *csv_of_sites(const Report *report);
char *csv_of_code(const Report *report);
/* A row for each figure. */
char *csv_of_perf(const Report *report);
