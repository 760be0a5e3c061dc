/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/study.h"

SCHEMA(STUDY_POINT_SCHEMA, NamedEstimate, MEMBER_AS("point", name, NULL), MEMBER(estimate));
SCHEMA(STUDY_ANSWER_SCHEMA, StudyAnswer, MEMBER(build), MEMBER(points), MEMBER(estimate),
       NESTED(worst, STUDY_POINT_SCHEMA), NESTED(best, STUDY_POINT_SCHEMA),
       NESTED(points_below, UINT_SCHEMA), NESTED(threshold, REAL_SCHEMA), MEMBER(answer, OPTIONAL),
       MEMBER(published, OPTIONAL));
SCHEMA(STUDY_QUESTION_SCHEMA, StudyQuestion, MEMBER(text), MEMBER(of), MEMBER(against),
       MEMBER(at_least, NULLABLE), MEMBER(at_most, NULLABLE), MEMBER(each_point),
       MEMBER(published, NULLABLE), MEMBER(source, NULLABLE), NESTED(answers, STUDY_ANSWER_SCHEMA));
SCHEMA(STUDY_MARK_SCHEMA, NamedEstimate, MEMBER_AS("x", name, NULL), MEMBER(estimate));
SCHEMA(STUDY_SERIES_SCHEMA, StudySeries, MEMBER(name), NESTED(marks, STUDY_MARK_SCHEMA));
SCHEMA(STUDY_CHART_SCHEMA, StudyChart, MEMBER(text), MEMBER(x), MEMBER(of), MEMBER(against),
       NESTED(series, STUDY_SERIES_SCHEMA));
SCHEMA(PROFILE_GAIN_SCHEMA, ProfileGain, MEMBER(contestant), MEMBER(compiler), MEMBER(estimate));
SCHEMA(STUDY_CONTROL_SCHEMA, StudyControl, MEMBER(median_error), MEMBER(largest_error),
       MEMBER(estimate));
SCHEMA(STUDY_CASE_SCHEMA, StudyCase, MEMBER(point), MEMBER(contestant), MEMBER(build),
       MEMBER(value), MEMBER(estimate));
SCHEMA(STUDY_SCHEMA, StudyFacts, MEMBER(title), MEMBER(reference), MEMBER(launches), MEMBER(points),
       MEMBER(builds), NESTED(questions, STUDY_QUESTION_SCHEMA), NESTED(charts, STUDY_CHART_SCHEMA),
       NESTED(profile_gains, PROFILE_GAIN_SCHEMA), NESTED(control, STUDY_CONTROL_SCHEMA, NULLABLE),
       NESTED(cases, STUDY_CASE_SCHEMA), MEMBER(workload), MEMBER(unit, NULLABLE), MEMBER(seconds));
