/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/comparing.h"

SCHEMA(REVISION_SCHEMA, Revision, MEMBER(name), MEMBER_AS("revision", spelt, NULL),
       MEMBER(commit, NULLABLE), MEMBER(subject, OPTIONAL), MEMBER(parent, NULLABLE),
       MEMBER(is_private));
SCHEMA(FUNCTION_CHANGE_SCHEMA, FunctionChange, MEMBER(variant), MEMBER(against), MEMBER(program),
       MEMBER(function), MEMBER(share), MEMBER(bytes_before), MEMBER(bytes),
       MEMBER(inlining, NULLABLE), MEMBER(copying, NULLABLE));
SCHEMA(COMPARING_SCHEMA, Comparing, NESTED(revisions, REVISION_SCHEMA),
       NESTED(least_seen, NAMED_FIGURE_SCHEMA, BY_NAME),
       NESTED(functions, FUNCTION_CHANGE_SCHEMA, IF_SET), MEMBER(knows_hot), MEMBER(is_identical));

SCHEMA(CALL_SCHEMA, CallFacts, MEMBER(file), MEMBER(line), MEMBER(outcome), MEMBER(in_macro),
       MEMBER(is_built), MEMBER(runs), MEMBER(group, OPTIONAL), MEMBER(bound, OPTIONAL),
       MEMBER(workload, OPTIONAL), MEMBER(compiler, OPTIONAL), MEMBER(reason, OPTIONAL),
       MEMBER(estimate));
SCHEMA(REMEDY_SCHEMA, Remedy, MEMBER(name), MEMBER(frees), MEMBER(workload), MEMBER(compiler),
       MEMBER(estimate));
SCHEMA(MIGRATION_SCHEMA, Migration, NESTED(calls, CALL_SCHEMA), NESTED(remedies, REMEDY_SCHEMA),
       MEMBER(patches));
