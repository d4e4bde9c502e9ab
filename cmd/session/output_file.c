#include "session/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/decimal.h"

/* The static functions fail as system calls do, by setting errno. */

enum { LINKS_MAX = 40, NAMING_ATTEMPTS = 1000, NEW_FILE_MODE = 0666 };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Sets `out`, which may be `path` itself, to the file `name` in the folder of `path`. */
static bool name_sibling(char out[PATH_MAX], const char *path, const char *name)
{
    size_t folder_length = name[0] == '/' ? 0 : (size_t)(base_name(path) - path);
    size_t size = strlen(name) + 1;
    if (folder_length + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(out, path, folder_length);
    memcpy(out + folder_length, name, size);
    return true;
}

/* The open descriptor that a path stands for, or -1. Opening it afresh would lose a `>>`. */
static int named_descriptor(const char *path)
{
    if (!strcmp(path, "/dev/stdout"))
        return STDOUT_FILENO;
    if (!strcmp(path, "/dev/stderr"))
        return STDERR_FILENO;
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < BD_COUNT_OF(folders); i++) {
        size_t length = strlen(folders[i]);
        uint64_t number;
        if (!strncmp(path, folders[i], length) &&
            bd_decimal_read(path + length, strlen(path + length), &number) && number <= INT_MAX)
            return (int)number;
    }
    return -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char target[PATH_MAX], const char *path)
{
    if (!name_sibling(target, "", path))
        return false;
    for (int i = 0; i < LINKS_MAX; i++) {
        char link[PATH_MAX];
        ssize_t length = named_descriptor(target) < 0 ? readlink(target, link, PATH_MAX - 1) : -1;
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!name_sibling(target, target, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool write_directly(bd_output_file *file, int descriptor)
{
    file->target[0] = '\0';
    file->writer.descriptor = descriptor;
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status))
        return false;
    file->device = status.st_dev;
    file->inode = S_ISCHR(status.st_mode) ? 0 : status.st_ino;
    return true;
}

typedef struct descriptor_path {
    char text[sizeof "/proc/self/fd/" + BD_DECIMAL_MAX];
} descriptor_path;

static descriptor_path path_of(int descriptor)
{
    descriptor_path path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* -1 if the system cannot make such a file, or could not name it later. */
static int open_unnamed(const char *folder, mode_t mode)
{
#ifdef O_TMPFILE
    int descriptor = open(folder, O_TMPFILE | O_WRONLY, mode);
    if (descriptor < 0 || !access(path_of(descriptor).text, F_OK))
        return descriptor;
    close(descriptor);
#else
    (void)folder, (void)mode;
#endif
    return -1;
}

/* Links the open draft under the name in `draft`, or creates it there if none is open. */
static bool take_name(bd_output_file *file, mode_t mode)
{
    int *descriptor = &file->writer.descriptor;
    if (*descriptor >= 0)
        return !linkat(AT_FDCWD, path_of(*descriptor).text, AT_FDCWD, file->draft,
                       AT_SYMLINK_FOLLOW);
    *descriptor = open(file->draft, O_WRONLY | O_CREAT | O_EXCL, mode);
    return *descriptor >= 0;
}

static bool name_draft(bd_output_file *file, mode_t mode)
{
    sigset_t before = bd_signals_hold();
    bool named = false;
    errno = EEXIST;
    for (int i = 0; !named && errno == EEXIST && i < NAMING_ATTEMPTS; i++) {
        char name[sizeof ".booldiff--.tmp" + BD_DECIMAL_MAX + BD_DECIMAL_MAX];
        (void)snprintf(name, sizeof name, ".booldiff-%ld-%d.tmp", (long)getpid(), i);
        named = name_sibling(file->draft, file->target, name) && take_name(file, mode);
    }
    if (named)
        bd_signals_watch_file(file->draft);
    else
        file->draft[0] = '\0';
    bd_signals_release(&before);
    return named;
}

/* As far as we may: only root gives files away, and some file systems have no modes. */
static void inherit_access(int descriptor, const struct stat *older)
{
    bool has_group = !fchown(descriptor, older->st_uid, older->st_gid) ||
                     !fchown(descriptor, (uid_t)-1, older->st_gid);
    /* Another group gets no more than everyone had. */
    mode_t allowed = has_group ? 0777 : 0707 | (older->st_mode & 07) << 3;
    (void)fchmod(descriptor, older->st_mode & allowed);
}

/* `older` is NULL if the target is new. */
static bool open_draft(bd_output_file *file, const struct stat *older)
{
    char folder[PATH_MAX];
    struct stat status;
    if ((older && access(file->target, W_OK)) || !name_sibling(folder, file->target, ".") ||
        stat(folder, &status))
        return false;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    mode_t mode = older ? S_IRUSR | S_IWUSR : NEW_FILE_MODE;
    file->writer.descriptor = open_unnamed(folder, mode);
    if (file->writer.descriptor < 0 && !name_draft(file, mode))
        return false;
    if (older)
        inherit_access(file->writer.descriptor, older);
    return true;
}

static bool open_path(bd_output_file *file, const char *path)
{
    if (!follow_links(file->target, path))
        return false;
    int descriptor = named_descriptor(file->target);
    if (descriptor >= 0)
        return write_directly(file, dup(descriptor));
    struct stat older;
    if (stat(path, &older))
        return errno == ENOENT && open_draft(file, NULL);
    if (S_ISREG(older.st_mode))
        return open_draft(file, &older);
    return write_directly(file, open(path, O_WRONLY | O_NOCTTY));
}

static bool fail_to_write(const bd_output_file *file, bd_error *err)
{
    return bd_fail_system(err, file->writer.path, "write", errno);
}

bool bd_output_file_open(bd_output_file *file, const char *path, bd_error *err)
{
    bool is_stdout = !path || !strcmp(path, "-");
    *file = (bd_output_file){.writer = bd_writer_to_descriptor(-1, is_stdout ? "stdout" : path)};
    return open_path(file, is_stdout ? "/dev/stdout" : path) || fail_to_write(file, err);
}

bool bd_output_files_collide(const bd_output_file *a, const bd_output_file *b)
{
    return a->inode && a->inode == b->inode && a->device == b->device &&
           !strcmp(base_name(a->target), base_name(b->target));
}

/* Otherwise a crash of the machine could keep the rename and lose the bytes. */
static bool reach_disk(int descriptor)
{
    return !fsync(descriptor) || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
}

bool bd_output_file_finish(bd_output_file *file, bd_error *err)
{
    int descriptor = file->writer.descriptor;
    if (descriptor < 0)
        return true;
    if (!bd_writer_flush(&file->writer, err))
        return false;
    if (file->target[0] && (!reach_disk(descriptor) || (!file->draft[0] && !name_draft(file, 0))))
        return fail_to_write(file, err);
    file->writer.descriptor = -1;
    return !close(descriptor) || fail_to_write(file, err);
}

static void forget_draft(bd_output_file *file)
{
    bd_signals_forget_file(file->draft);
    file->draft[0] = '\0';
}

bool bd_output_file_publish(bd_output_file *file, bd_error *err)
{
    if (!file->draft[0])
        return true;
    if (rename(file->draft, file->target))
        return fail_to_write(file, err);
    forget_draft(file);
    return true;
}

void bd_output_file_free(bd_output_file *file)
{
    if (file->writer.descriptor >= 0)
        close(file->writer.descriptor);
    file->writer.descriptor = -1;
    file->inode = 0;
    bd_writer_free(&file->writer);
    if (file->draft[0]) {
        unlink(file->draft);
        forget_draft(file);
    }
}
