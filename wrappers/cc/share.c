/* SPDX-License-Identifier: BSD-3-Clause */
#include "share.h"

#include "paths.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* 128-bit FNV-1a. The wrapper links only libc, to start quickly. */
__extension__ typedef unsigned __int128 Digest;
#define DIGEST_START ((Digest)0x6c62272e07bb0142 << 64 | 0x62b821756295c58d)
#define DIGEST_PRIME ((Digest)1 << 88 | 0x13b)

static Digest digest_bytes(Digest digest, const void *data, size_t size)
{
    for (const uint8_t *byte = data; size > 0; size--)
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a digest's own bytes
        digest = (digest ^ *byte++) * DIGEST_PRIME;
    return digest;
}

static Digest digest_words(Digest digest, const Words *words)
{
    for (size_t i = 0; i < words->count; i++)
        digest = digest_bytes(digest, words->items[i], strlen(words->items[i]) + 1);
    return digest;
}

static const char *digest_text(Digest digest)
{
    return format("%016" PRIx64 "%016" PRIx64, (uint64_t)(digest >> 64), (uint64_t)digest);
}

static int64_t nanoseconds(struct timespec time)
{
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* Each variant has its own copy of a generated file, so only the contents can tell. */
static Digest digest_input(Digest digest, const char *path, int64_t *newest)
{
    const bool generated =
        path[0] != '/' && !path_below(path, SOURCE_LINK) && !path_below(path, SUPPORT_LINK);
    if (generated) {
        size_t size = 0;
        const char *data = read_file(path, &size);
        return digest_bytes(digest_bytes(digest, &size, sizeof size), data, size);
    }
    struct stat status = {0};
    stat(path, &status);
    const int64_t identity[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    if (nanoseconds(status.st_ctim) > *newest)
        *newest = nanoseconds(status.st_ctim);
    return digest_bytes(digest, identity, sizeof identity);
}

/* NULL if one of them changed after that time, since the compiler may have read either. */
static const char *digest_inputs(const char *depfile, int64_t since)
{
    char *depfile_text = format("%s", depfile);
    /* Make's syntax has backslashes but no quotes. */
    for (char *wrap = depfile_text; (wrap = strstr(wrap, "\\\n"));)
        *wrap = ' ';
    if (strpbrk(depfile_text, "'\"$"))
        return NULL;
    const Words inputs = words_split(depfile_text);
    Digest digest = DIGEST_START;
    int64_t newest = 0;
    for (size_t i = 0; i < inputs.count; i++)
        if (!has_suffix(inputs.items[i], ":"))
            digest = digest_input(digest, inputs.items[i], &newest);
    return newest > since ? NULL : digest_text(digest);
}

/* GCC writes its coverage notes beside the object. */
static const char *notes_of(const char *object)
{
    const char *dot = strrchr(object, '.');
    return format("%.*s.gcno", (int)(dot ? (size_t)(dot - object) : strlen(object)), object);
}

static bool link_over(const char *from, const char *to)
{
    unlink(to);
    return link(from, to) == 0;
}

Share share_open(const char *folder, const Call *call, const Words *copy_flags)
{
    const Digest command = digest_words(DIGEST_START, &call->words);
    const char *entry = format("%s/%s", folder, digest_text(command));
    const char *copy_entry =
        format("%s/%s", folder, digest_text(digest_words(command, copy_flags)));
    /* Once the object is known to depend on the copy mode, other modes need not wait for it. */
    const bool differs = access(format("%s.differs", entry), F_OK) == 0;
    const int lock =
        open(format("%s.lock", differs ? copy_entry : entry), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (Share){entry, copy_entry, call, nanoseconds(now)};
}

static bool fetch_entry(const char *entry, const Call *call)
{
    size_t size = 0;
    const char *recorded = read_file(format("%s.inputs", entry), NULL);
    char *depfile = recorded ? read_file(format("%s.d", entry), &size) : NULL;
    const char *current = depfile ? digest_inputs(depfile, INT64_MAX) : NULL;
    if (!current || strcmp(current, recorded) != 0)
        return false;
    link_over(format("%s.gcno", entry), notes_of(call->output));
    /* Touched, because Ninja takes an object older than a generated header for a stale one. */
    return link_over(format("%s.o", entry), call->output) &&
           utimensat(AT_FDCWD, call->output, NULL, 0) == 0 &&
           write_file(call->depfile, depfile, size);
}

bool share_fetch(const Share *share)
{
    if (fetch_entry(share->entry, share->call) || fetch_entry(share->copy_entry, share->call))
        return true;
    /* The compiler must not write through a hard link into another variant's files. */
    unlink(share->call->output);
    unlink(notes_of(share->call->output));
    return false;
}

void share_store(const Share *share)
{
    const Call *call = share->call;
    size_t size = 0;
    char *depfile = read_file(call->depfile, &size);
    const char *inputs = depfile ? digest_inputs(depfile, share->opened) : NULL;
    if (!inputs)
        return;
    const bool differs = strstr(depfile, "redirect/rte_memcpy.h");
    const char *entry = differs ? share->copy_entry : share->entry;
    if (differs)
        write_file(format("%s.differs", share->entry), "", 0);
    /* The digest goes first and comes back last, so half an entry is never a hit. */
    unlink(format("%s.inputs", entry));
    link_over(notes_of(call->output), format("%s.gcno", entry));
    if (link_over(call->output, format("%s.o", entry)) &&
        write_file(format("%s.d", entry), depfile, size))
        write_file(format("%s.inputs", entry), inputs, strlen(inputs));
}
