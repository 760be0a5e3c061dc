/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/tuning.h"

SCHEMA(TRIED_STEP_SCHEMA, TriedStep, MEMBER(variant), MEMBER(change), MEMBER(against, NULLABLE),
       MEMBER(estimate), MEMBER(outcome), MEMBER(reason, NULLABLE), MEMBER(gained));
SCHEMA(KEPT_STEP_SCHEMA, KeptStep, MEMBER(variant), MEMBER(change), MEMBER(against, NULLABLE),
       MEMBER(estimate), NESTED(workloads, NAMED_ESTIMATE_SCHEMA, BY_NAME));
SCHEMA(SKIPPED_STEP_SCHEMA, SkippedStep, MEMBER(compiler), MEMBER(change), MEMBER(reason));
SCHEMA(CONTENDER_SCHEMA, Contender, MEMBER(variant), MEMBER(reason, NULLABLE));
SCHEMA(RECIPE_SCHEMA, RecipeFacts, MEMBER(file), MEMBER(reproduces));
SCHEMA(GAIN_ON_FIRST_SCHEMA, NamedEstimate, MEMBER_AS("against", name, NULL), MEMBER(estimate));
SCHEMA(TUNING_SCHEMA, Tuning, MEMBER(budget), NESTED(candidates, TRIED_STEP_SCHEMA),
       NESTED(skipped, SKIPPED_STEP_SCHEMA), NESTED(steps, KEPT_STEP_SCHEMA),
       MEMBER(winner, NULLABLE), NESTED(contender, CONTENDER_SCHEMA), MEMBER(gain),
       NESTED(gain_on_first, GAIN_ON_FIRST_SCHEMA), NESTED(recipe, RECIPE_SCHEMA), MEMBER(seconds));
