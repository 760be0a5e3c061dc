/* SPDX-License-Identifier: BSD-3-Clause */
/* A question is a probe with sizes and flags. Each compiler's result is the verdict of the very
 * script that a maintainer will get. */
#pragma once

#include "commands/upstream/probe.h"
#include "commands/upstream/probed_compiler.h"
#include "commands/upstream/sizes.h"

typedef struct {
    const char *name; /* the probe's, after "siteN-" if it comes from a run */
    const Probe *probe;
    const Sizes *sizes;
    const char *flags;
    guint fortify;               /* the level, for the probe of that name */
    const Family *only;          /* NULL: asked of both */
    const ProbedCompiler *older; /* what version-loss compares with */
    const char *site;            /* FILE:LINE, for the terminal alone; NULL for a plain probe */
    GPtrArray *results;          /* one for each compiler */
} Question;

typedef enum {
    OUTCOME_UNTESTED,
    OUTCOME_SHOWS,
    OUTCOME_ABSENT,
    OUTCOME_NOT_ASKED, /* it concerns the other family */
} Outcome;

typedef struct {
    const Question *question;
    const ProbedCompiler *probed;
    Outcome outcome;
    const char *reason;
    const char *folder;     /* what the script built */
    const char *transcript; /* its commands and their output */
} ProbeResult;

Question *question_new(const Probe *probe, const Sizes *sizes);

/* One for each probe that needs no run. */
GPtrArray *questions_standard(void);

/* A text of the probe, with its placeholders filled. */
char *question_words(const Question *question, const char *text);

/* The result of the newest compiler of a family that shows the behaviour, or NULL. */
const ProbeResult *question_newest_showing(const Question *question, const Family *family);

const char *outcome_name(Outcome outcome);
