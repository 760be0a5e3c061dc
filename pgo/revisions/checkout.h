/* SPDX-License-Identifier: BSD-3-Clause */
/* Private clones, which borrow the user's objects. Each function leaves a clone with one commit
 * checked out, submodules too, and returns that commit. Files that are right already stay. */
#pragma once

#include "revisions/git.h"

/* top is the user's working tree, and clone a folder of ours. */
const char *checkout_commit(const char *top, const char *commit, const char *clone, GError **error);

/* All that git does not ignore there, apart from the output folder. */
const char *checkout_working_tree(const char *top, const char *out, const char *clone,
                                  GError **error);

/* A commit with patches or mailboxes on it. */
const char *checkout_patched(const char *top, const char *commit, const Strings *patches,
                             const char *clone, GError **error);

/* Commits the edits to a clone's files. With no author, equal edits give the same commit. */
const char *checkout_record(const char *clone, const char *message, const char *author,
                            GError **error);
