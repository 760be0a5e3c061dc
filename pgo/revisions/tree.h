/* SPDX-License-Identifier: BSD-3-Clause */
/* A revision's checkout as a tree to build. */
#pragma once

#include "base/out.h"
#include "config/project.h"
#include "model/variant.h"
#include "revisions/git.h"

const char *tree_clone(const Out *out, const char *name);

/* The revision is checked out in the clone of its name. parent is NULL for the base. This gives the
 * revision its subject and its parent's name. */
const Source *tree_survey(const Project *project, const Repository *repository, const Out *out,
                          Revision *revision, const Source *parent, GError **error);

/* Removes the clones that this run has not surveyed. */
void trees_forget_others(const Out *out);
